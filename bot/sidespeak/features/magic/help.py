"""What /help says about magic."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, skills_or_dice, to_try
from sidespeak.ui.panel import Row, line, row
from sidespeak_rules.extras.magic import PLACE_DIFFICULTY, Magic
from sidespeak_rules.maths import ladder
from sidespeak_rules.state.ruleset import Ruleset


def _magic_help(rules: Ruleset) -> Iterator[Row]:
    yield row(
        "It can", "make a person, a thing or a place better or worse at what it does: a surer blade, thicker ice."
    )
    yield row("It can't", "make something from nothing, throw fire, move anyone in an instant or boost a casting roll.")
    apart = ", at -1 when they differ by 2 or more" if rules.skills_for("casting")[1:] else ""
    yield to_try("/cast", f"rolls {skills_or_dice(rules, 'casting')}{apart}, and uses up a prepared piece.")
    yield line(
        f"A person resists with {skills_or_dice(rules, 'resist-magic')}; a place is {ladder.word(PLACE_DIFFICULTY)}. "
        "The difference is the bonus or the penalty."
    )
    yield line("On a person it lasts one roll, and each further roll costs 1 of its size.")
    yield to_try("/dispel", "ends one on a place, once its task is done.")
    yield to_try("/prepare", "readies a piece, outside a conflict.")
    lore = skills_or_dice(rules, "preparing")
    yield row("A physical magus", f"paints or carves: up to {lore} pieces, then more at a fate point each.")
    yield row("A somatic magus", "sings or dances: half as many, and can cast with none for a fate point.")
    yield line(f"Either talent costs {rules.creation.magus_refresh} refresh.")


MAGIC = Page(_magic_help, "spell, spells, casting, magus, mage, pieces", ["half-lore"], topics=[Magic])
