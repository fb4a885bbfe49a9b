"""What /help says about aspects, fate points and free tags."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, to_try
from sidespeak.ui.panel import Command, Row, line
from sidespeak_rules.state.ruleset import Ruleset


def _fate_points(_rules: Ruleset) -> Iterator[Row]:
    yield line("After a roll, a fate point invokes an aspect for +2 or a reroll. Each aspect counts once on a roll.")
    yield line("With no aspect, a point is +1. Pay to tag an opponent's aspect and the point goes to them.")
    yield to_try("/invoke effect:story", "invokes an aspect to change the story, with no roll.")
    yield to_try("/compel", "pays a point to whoever accepts. Refusing costs one, and the GM may raise to 2, then 3.")


def _free_tags(rules: Ruleset) -> Iterator[Row]:
    yield line("Place, uncover or declare an aspect, and you or an ally can tag it once for free in this scene.")
    limit = {
        "per-player": "any number of free tags, but only one from each player. A second costs a point",
        "one": "one free tag. Any other tag on it costs a point",
        "any": "any number of free tags, whoever earned them",
    }
    yield line(f"One roll can take {limit[rules.free_tags]}.")
    yield line("An aspect placed with under 3 shifts is fragile: one tag, and it is gone.")
    yield line(Command("/maneuver"), ", ", Command("/assess"), " and ", Command("/declare"), " each earn one.")


FATE_POINTS_AND_ASPECTS = Page(_fate_points, "fp, refresh, invoking, compels, reroll", ["tinkerer-refresh"])
FREE_TAGS = Page(_free_tags, "tagging, maneuvers, fragile, sticky, assessing, declaring", ["consequence-tag"])
