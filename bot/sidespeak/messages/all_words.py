"""Loads the words for every fact and refusal of the rules. Each module registers its own as it is imported."""

from sidespeak.features.advancement import words as advancement_words
from sidespeak.features.adventures import words as adventure_words
from sidespeak.features.aspects import words as aspect_words
from sidespeak.features.attacks import words as attack_words
from sidespeak.features.calls import words as call_words
from sidespeak.features.campaigns import words as campaign_words
from sidespeak.features.characters import words as character_words
from sidespeak.features.chases import words as chase_words
from sidespeak.features.conflicts import words as conflict_words
from sidespeak.features.followers import words as follower_words
from sidespeak.features.gear import words as gear_words
from sidespeak.features.hazards import words as hazard_words
from sidespeak.features.journal import recap_words as journal_recap_words
from sidespeak.features.journal import words as journal_words
from sidespeak.features.magic import words as magic_words
from sidespeak.features.notes import words as note_words
from sidespeak.features.npcs import words as npc_words
from sidespeak.features.recovery import words as recovery_words
from sidespeak.features.rolls import words as roll_words
from sidespeak.features.rulesets import words as ruleset_words
from sidespeak.features.scenes import thread_words as scenes_thread_words
from sidespeak.features.scenes import words as scene_words
from sidespeak.features.stunts import words as stunt_words
from sidespeak.features.vehicles import words as vehicle_words
from sidespeak.messages import common_refusals
from sidespeak.ui.voice import narrator

__all__ = ["MODULES", "narrator"]

MODULES = (
    advancement_words,
    adventure_words,
    aspect_words,
    attack_words,
    call_words,
    campaign_words,
    character_words,
    chase_words,
    conflict_words,
    follower_words,
    gear_words,
    hazard_words,
    journal_recap_words,
    journal_words,
    magic_words,
    note_words,
    npc_words,
    recovery_words,
    roll_words,
    ruleset_words,
    scenes_thread_words,
    scene_words,
    stunt_words,
    vehicle_words,
    common_refusals,
)
