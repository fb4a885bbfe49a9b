"""The words and help for each strategy for invokes, and for fate points."""

from collections.abc import Callable

from sidespeak.features.shared.help_page import to_try
from sidespeak.features.shared.strategies import STRATEGY_WORDS, FatePointWords, InvokeWords
from sidespeak.ui.panel import line
from sidespeak_rules.fate3.fate_points_strategy import OwnFatePoints
from sidespeak_rules.fate3.free_tags import AnyFreeTags, OneFreeTag, OneFreeTagEach
from sidespeak_rules.state.character import Character


def _one_each(maker: Character) -> str:
    giver = maker if maker.player is None else f"{maker}'s player"
    return f"{giver} has already given this roll a free tag, and each player gives one at most."


def _fate3_invokes(limit: str, in_full: str, over_the_limit: Callable[[Character], str]) -> InvokeWords:
    """Return the words for one of Fate 3's limits on free tags. Its other rules for invokes never vary."""
    return InvokeWords(
        help=lambda _rules: [line(f"One roll can take {in_full}.")],
        limit=limit,
        over_the_limit=over_the_limit,
        repeats="each aspect counts once",
        no_aspect="With no aspect, a point is +1.",
        no_aspect_advice="With no aspect, a fate point buys +1.",
    )


STRATEGY_WORDS[AnyFreeTags] = _fate3_invokes(
    "any number", "any number of free tags, whoever earned them", lambda _maker: ""
)
STRATEGY_WORDS[OneFreeTagEach] = _fate3_invokes(
    "one from each player", "any number of free tags, but only one from each player. A second costs a point", _one_each
)
STRATEGY_WORDS[OneFreeTag] = _fate3_invokes(
    "one",
    "one free tag. Any other tag on it costs a point",
    lambda _maker: "This roll has its free tag already, and in these rules a roll takes one.",
)
STRATEGY_WORDS[OwnFatePoints] = FatePointWords(
    help=lambda _rules: [
        to_try("/compel", "pays a point to whoever accepts. Refusing costs one, and the GM may raise to 2, then 3.")
    ],
    paying_opponents="Pay to tag an opponent's aspect and the point goes to them.",
)
