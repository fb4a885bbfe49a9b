"""The words and help for each strategy for invokes, and for fate points."""

from collections.abc import Callable

from sidespeak.features.shared.strategies import STRATEGY_WORDS, FatePointWords, InvokeWords
from sidespeak.ui.panel import line
from sidespeak_rules.fate3.fate_points_strategy import OwnFatePoints
from sidespeak_rules.fate3.free_tags import AnyFreeTags, OneFreeTag, OneFreeTagEach
from sidespeak_rules.state.character import Character


def _one_each(maker: Character) -> str:
    giver = maker if maker.player is None else f"{maker}'s player"
    return f"{giver} has already given this roll a free tag. Each player can give only one."


def _fate3_invokes(limit: str, in_full: str, over_the_limit: Callable[[Character], str]) -> InvokeWords:
    """Return the words for one of Fate 3's limits on free tags. Its other rules for invokes never vary."""
    return InvokeWords(
        help=lambda _rules: [line(f"On one roll you can use {in_full}.")],
        limit=limit,
        over_the_limit=over_the_limit,
        repeats="each aspect counts once",
        no_aspect="If no aspect fits, a point gives +1.",
        no_aspect_advice="Without an aspect, a fate point only adds +1.",
    )


STRATEGY_WORDS[AnyFreeTags] = _fate3_invokes(
    "any number", "any number of free tags, whoever earned them", lambda _maker: ""
)
STRATEGY_WORDS[OneFreeTagEach] = _fate3_invokes(
    "one from each player",
    "any number of free tags, but only one from each player. A second one costs a fate point",
    _one_each,
)
STRATEGY_WORDS[OneFreeTag] = _fate3_invokes(
    "one",
    "only one free tag. Any others cost a fate point each",
    lambda _maker: "This roll has already used a free tag, and this game allows only one on each roll.",
)
STRATEGY_WORDS[OwnFatePoints] = FatePointWords(
    help=lambda _rules: [
        line("If you accept, you get 1 fate point. If you refuse, you pay 1."),
        line("After you refuse, the GM may raise the offer to 2 points, and then to 3."),
    ],
    paying_opponents="If you pay to use an opponent's aspect, they get the point.",
)
