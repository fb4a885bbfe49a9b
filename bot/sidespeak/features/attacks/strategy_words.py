"""The words and help for each strategy that says how stress boxes and consequences take a hit."""

from collections.abc import Iterator, Sequence

from sidespeak.english import count, series
from sidespeak.features.shared.strategies import STRATEGY_WORDS, StressWords
from sidespeak.ui.panel import Row, line
from sidespeak_rules.moves.hits.stress_strategies import ConsequenceCancels, ConsequencesAbsorb, NotEnough
from sidespeak_rules.state.ruleset import Ruleset

_NUMBERED_BOXES = line("A hit of 3 marks box 3. If that is full, it marks the next empty box above.")


def _numbered_boxes(boxes: Sequence[int]) -> str:
    return f"{'box' if len(boxes) == 1 else 'boxes'} {series(boxes)}"


def _no_numbered_box(refused: NotEnough) -> str:
    left, size = refused.left, refused.track.size
    return (
        f"box {left} and all above it are full" if left <= size else f"the track has only {count(size, 'box', 'boxes')}"
    )


def _what_each_absorbs(rules: Ruleset) -> str:
    return series(f"{severity} absorbs {absorbs}" for severity, absorbs in rules.consequences.items())


def _absorbing_help(rules: Ruleset) -> Iterator[Row]:
    yield _NUMBERED_BOXES
    sizes = series(f"{severity} by {absorbs}" for severity, absorbs in rules.consequences.items())
    several = "several" if rules.settings.stack_consequences else "only one"
    yield line(f"A consequence makes a hit smaller: {sizes}. You can take {several} for one hit.")


def _cancelling_help(rules: Ruleset) -> Iterator[Row]:
    yield _NUMBERED_BOXES
    yield line("You can take a consequence instead, which cancels the whole hit.")
    yield line(f"You take them in this order: {', '.join(rules.consequences)}.")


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
