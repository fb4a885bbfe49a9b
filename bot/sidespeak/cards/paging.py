"""A long list, a page at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from sidespeak.cards.panel import Step
from sidespeak.cards.taps import Press
from sidespeak_rules.text import tidy

T = TypeVar("T")
_SEARCH_BYTES = 30  # that a button has room to carry


def page_of(
    things: Sequence[T], page: int, size: int, turning: Callable[[int], Press]
) -> tuple[Sequence[T], list[Step]]:
    """Return one page, and the buttons to the pages beside it."""
    last = max(0, (len(things) - 1) // size)
    page, steps = min(max(page, 0), last), []
    if page:
        steps.append(Step("Previous", turning(page - 1)))
    if page < last:
        steps.append(Step(f"Next ({page + 2} of {last + 1})", turning(page + 1)))
    return things[page * size : (page + 1) * size], steps


def short(search: str) -> str:
    return tidy(search).encode()[:_SEARCH_BYTES].decode(errors="ignore")
