"""The list of help pages, and the first page. Every name and number on a page comes from the ruleset."""

from sidespeak.features.advancement.help import ADVANCEMENT
from sidespeak.features.aspects.help import FATE_POINTS_AND_ASPECTS, FREE_TAGS
from sidespeak.features.attacks.help import BLOCKS_AND_COUNTERATTACKS, STRESS_AND_CONSEQUENCES
from sidespeak.features.campaigns.help import PLAY_BY_POST
from sidespeak.features.characters.help import LANGUAGES, MAKING_A_CHARACTER, WILD_TALENTS
from sidespeak.features.conflicts.help import CONFLICTS
from sidespeak.features.followers.help import MINIONS_AND_COMPANIONS
from sidespeak.features.gear.help import BUYING_AND_INVENTING, GEAR, TINKERING
from sidespeak.features.hazards.help import HAZARDS_AND_FALLS
from sidespeak.features.magic.help import MAGIC
from sidespeak.features.notes.help import NOTES_AND_THE_RECAP
from sidespeak.features.rolls.help import DICE, LADDER, SKILLS, TIME_LADDER
from sidespeak.features.rulesets.help import THIS_GAME
from sidespeak.features.scenes.help import SCENES_AND_PREPARATION
from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.features.stunts.help import STUNTS
from sidespeak.features.vehicles.help import VEHICLES_AND_CHASES
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Row
from sidespeak_rules.moves import invoking
from sidespeak_rules.state.ruleset import Ruleset


def start(rules: Ruleset) -> list[Row]:
    """Return the rows of the first page, which lists the commands to try first."""
    terms = terms_for(rules)
    return [
        to_try("/roll", f"rolls four Fudge dice, anywhere. Try {rules.first_attack} vs Fair, or 4dF+2."),
        to_try("/character create", "makes your character in a few forms."),
        to_try("/attack", "rolls both sides. Whoever is hit answers on the card."),
        to_try("/invoke", f"spends a fate point or a {terms.free_tag} for +{invoking.BONUS} or a reroll."),
        to_try("/cast", "works a spell, if you are a magus."),
        to_try("/status", "shows what waits on you, and what you missed."),
        to_try("/undo", "takes back a slip."),
    ]


PAGES = {
    "Dice": DICE,
    "Ladder": LADDER,
    "Skills": SKILLS,
    "Time ladder": TIME_LADDER,
    "Fate points and aspects": FATE_POINTS_AND_ASPECTS,
    "Free tags": FREE_TAGS,
    "Stress and consequences": STRESS_AND_CONSEQUENCES,
    "Conflicts": CONFLICTS,
    "Blocks and counterattacks": BLOCKS_AND_COUNTERATTACKS,
    "Minions and companions": MINIONS_AND_COMPANIONS,
    "Hazards and falls": HAZARDS_AND_FALLS,
    "Vehicles and chases": VEHICLES_AND_CHASES,
    "Buying and inventing": BUYING_AND_INVENTING,
    "Magic": MAGIC,
    "Wild Talents": WILD_TALENTS,
    "Gear": GEAR,
    "Tinkering": TINKERING,
    "Languages": LANGUAGES,
    "Making a character": MAKING_A_CHARACTER,
    "Stunts": STUNTS,
    "Advancement": ADVANCEMENT,
    "Scenes and preparation": SCENES_AND_PREPARATION,
    "Notes and the recap": NOTES_AND_THE_RECAP,
    "Play by post": PLAY_BY_POST,
    "This game": THIS_GAME,
}


def pages_for(rules: Ruleset) -> dict[str, Page]:
    """Return every page, by its name in the terms of a ruleset's game."""
    terms = terms_for(rules)
    names = {"Skills": terms.skills.capitalize(), "Free tags": f"{terms.free_tag.capitalize()}s"}
    return {names.get(name, name): page for name, page in PAGES.items()}
