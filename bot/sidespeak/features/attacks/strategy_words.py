"""The words and help for each strategy that says how stress boxes and consequences take a hit."""

from collections.abc import Iterator, Sequence

from sidespeak.english import series
from sidespeak.features.shared.strategies import STRATEGY_WORDS, StressWords
from sidespeak.ui.panel import Row, line
from sidespeak_rules.moves.hits.stress_strategies import ConsequenceCancels, ConsequencesAbsorb, NotEnough
from sidespeak_rules.state.ruleset import Ruleset

_NUMBERED_BOXES = line("A hit of 3 goes in box 3, or in the first free box above it.")


def _numbered_boxes(boxes: Sequence[int]) -> str:
    return f"{'box' if len(boxes) == 1 else 'boxes'} {series(boxes)}"


def _no_numbered_box(refused: NotEnough) -> str:
    left, size = refused.left, refused.track.size
    return f"no box from {left} up is empty" if left <= size else f"the track has {size} boxes"


def _what_each_absorbs(rules: Ruleset) -> str:
    return series(f"{severity} absorbs {absorbs}" for severity, absorbs in rules.consequences.items())


def _absorbing_help(rules: Ruleset) -> Iterator[Row]:
    yield _NUMBERED_BOXES
    yield line("With no box for it you are taken out, unless consequences bring it down.")
    yield line(f"{_what_each_absorbs(rules).capitalize()}. One forced by a stunt absorbs nothing.")


def _cancelling_help(rules: Ruleset) -> Iterator[Row]:
    yield _NUMBERED_BOXES
    yield line("Or take a consequence, which cancels the whole hit, whatever its size. With no box, you must.")
    yield line(f"It fills your lowest empty slot: {series(rules.consequences, 'then')}. With none, you are out.")


STRATEGY_WORDS[ConsequencesAbsorb] = StressWords(
    help=_absorbing_help,
    boxes=_numbered_boxes,
    slot=lambda slot: f"absorbs {slot.absorbs}",
    slot_suffix=lambda slot: f" −{slot.absorbs}",
    consequences=_what_each_absorbs,
    not_enough=_no_numbered_box,
)
STRATEGY_WORDS[ConsequenceCancels] = StressWords(
    help=_cancelling_help,
    boxes=_numbered_boxes,
    slot=lambda _slot: "cancels a hit",
    slot_suffix=lambda _slot: "",
    consequences=lambda rules: f"each cancels a whole hit, in the order {series(rules.consequences)}",
    not_enough=_no_numbered_box,
)
