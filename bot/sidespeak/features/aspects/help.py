"""What /help says about aspects, fate points and free tags."""

from collections.abc import Iterator

from sidespeak.features.shared.help_page import Page, game_has, to_try
from sidespeak.features.shared.strategies import words_for
from sidespeak.terms import terms_for
from sidespeak.ui.panel import Command, Part, Row, line
from sidespeak_rules.fate3.assessing import Assessing
from sidespeak_rules.fate3.maneuvers import STICKY_FROM, Maneuvers
from sidespeak_rules.moves import invoking
from sidespeak_rules.state.ruleset import Ruleset


def _fate_points_help(rules: Ruleset) -> Iterator[Row]:
    words = words_for(rules)
    repeats = words.invokes.repeats.capitalize()
    yield line(f"After a roll, a fate point invokes an aspect for +{invoking.BONUS} or a reroll. {repeats} on a roll.")
    yield line(f"{words.invokes.no_aspect} {words.fate_points.paying_opponents}")
    yield to_try("/invoke effect:story", "invokes an aspect to change the story, with no roll.")
    yield from words.fate_points.help(rules)


def _free_tags_help(rules: Ruleset) -> Iterator[Row]:
    tag = terms_for(rules).tag
    yield line(f"Place, uncover or declare an aspect, and you or an ally can {tag} it once for free in this scene.")
    yield from words_for(rules).invokes.help(rules)
    if game_has(rules, Maneuvers):
        yield line(f"An aspect placed with under {STICKY_FROM} shifts is fragile: one {tag}, and it is gone.")
        assess: list[Part] = [", ", Command("/assess")] if game_has(rules, Assessing) else []
        yield line(Command("/maneuver"), *assess, " and ", Command("/declare"), " each earn one.")


FATE_POINTS_AND_ASPECTS = Page(_fate_points_help, "fp, refresh, invoking, compels, reroll", ["tinkerer-refresh"])
FREE_TAGS = Page(_free_tags_help, "tagging, maneuvers, fragile, sticky, assessing, declaring", ["consequence-tag"])
