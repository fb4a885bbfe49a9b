"""Loads the words for every fact and refusal of the rules. Each module registers its own as it is imported."""

from sidespeak.features.advancement import words as advancement_words
from sidespeak.features.adventures import words as adventures_words
from sidespeak.features.aspects import words as aspects_words
from sidespeak.features.attacks import words as attacks_words
from sidespeak.features.calls import words as calls_words
from sidespeak.features.campaigns import words as campaigns_words
from sidespeak.features.characters import words as characters_words
from sidespeak.features.chases import words as chases_words
from sidespeak.features.conflicts import words as conflicts_words
from sidespeak.features.followers import words as followers_words
from sidespeak.features.gear import words as gear_words
from sidespeak.features.hazards import words as hazards_words
from sidespeak.features.journal import recap_words as journal_recap_words
from sidespeak.features.journal import words as journal_words
from sidespeak.features.magic import words as magic_words
from sidespeak.features.notes import words as notes_words
from sidespeak.features.npcs import words as npcs_words
from sidespeak.features.recovery import words as recovery_words
from sidespeak.features.rolls import words as rolls_words
from sidespeak.features.rulesets import words as rulesets_words
from sidespeak.features.scenes import thread_words as scenes_thread_words
from sidespeak.features.scenes import words as scenes_words
from sidespeak.features.stunts import words as stunts_words
from sidespeak.features.vehicles import words as vehicles_words
from sidespeak.messages import common_refusals
from sidespeak.ui.voice import narrator

__all__ = ["MODULES", "narrator"]

MODULES = (
    advancement_words,
    adventures_words,
    aspects_words,
    attacks_words,
    calls_words,
    campaigns_words,
    characters_words,
    chases_words,
    conflicts_words,
    followers_words,
    gear_words,
    hazards_words,
    journal_recap_words,
    journal_words,
    magic_words,
    notes_words,
    npcs_words,
    recovery_words,
    rolls_words,
    rulesets_words,
    scenes_thread_words,
    scenes_words,
    stunts_words,
    vehicles_words,
    common_refusals,
)
