"""What /help says about magic."""

from collections.abc import Iterator

from sidespeak.english import series
from sidespeak.features.shared.help_page import Page, skills_or_dice, to_try
from sidespeak.ui.panel import Row, line, row
from sidespeak_rules.extras.magic import PLACE_DIFFICULTY, Magic
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.ruleset import Ruleset


def _magic_help(rules: Ruleset) -> Iterator[Row]:
    yield line("A spell makes a person, a thing or a place better or worse at what it does. Only a magus can cast one.")
    yield line("It can't make something from nothing, throw fire, teleport anyone or help another casting roll.")
    yield to_try(
        "/cast",
        f"rolls {skills_or_dice(rules, 'casting')} against a person's {skills_or_dice(rules, 'resist-magic')}, "
        f"or against {ladder.rung(PLACE_DIFFICULTY)} for a place. If you win by 2, the spell gives +2 or -2.",
    )
    yield line("On a person it lasts for one roll. Each extra roll makes the spell 1 weaker.")
    yield to_try("/dispel", "ends a spell on a place, when its work is done.")


def _magus_help(rules: Ruleset) -> Iterator[Row]:
    yield line(
        f"A magus casts spells with art, and starts a session with {rules.creation.magus_refresh} fewer fate points."
    )
    yield to_try("/prepare", "makes a piece of art, but not during a conflict. Each spell uses up one piece.")
    lore = skills_or_dice(rules, "preparing")
    yield row(
        "A physical magus",
        f"paints or carves. You get one free piece for each rank of {lore}. More cost a fate point each.",
    )
    yield row(
        "A somatic magus",
        f"sings or dances. You get half as many, rounded {rules.settings.half_lore}, "
        "but can pay a fate point to cast without one.",
    )
    if rules.skills_for("casting")[1:]:
        yield line(f"You cast at -1 if your {series(rules.skills_for('casting'))} are 2 or more ranks apart.")


MAGIC = Page(_magic_help, "spell, cast, dispel", topics=[Magic], see=["Being a magus"])
BEING_A_MAGUS = Page(
    _magus_help, "magus, magi, mage, wizard, pieces, prepare spell, somatic", topics=[Magic], see=["Magic"]
)
