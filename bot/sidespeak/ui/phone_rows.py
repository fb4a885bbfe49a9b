"""Works out how buttons wrap on a phone that is 390 px wide."""

from collections.abc import Sequence
from functools import lru_cache

from sidespeak.ui.panel import Button

IN_A_MESSAGE, IN_A_CARD = 302, 268  # the room for one row, in pixels
_PADDING, _GAP, _MOST_ACROSS = 24, 8, 5


@lru_cache(maxsize=512)
def _width(label: str) -> float:
    """Estimate a button's width from its letters, since each app has its own font."""
    letters = (5 if each in " ':.,()fijlrt" else 13.5 if each in "MWmw%" or each > "\u2e80" else 8.5 for each in label)
    return _PADDING + sum(letters)


def wrap(buttons: Sequence[Button], room: int = IN_A_MESSAGE) -> list[list[Button]]:
    """Break buttons into the rows that they take on a phone."""
    rows: list[list[Button]] = []
    for button in buttons:
        if (
            not rows
            or len(rows[-1]) == _MOST_ACROSS
            or sum(_width(each.label) + _GAP for each in rows[-1]) + _width(button.label) > room
        ):
            rows.append([])
        rows[-1].append(button)
    return rows


def fitting(buttons: Sequence[Button], rows: int, room: int = IN_A_MESSAGE) -> list[Button]:
    """Return as many of the first buttons as fit in a number of rows."""
    return [button for row in wrap(buttons, room)[:rows] for button in row]
