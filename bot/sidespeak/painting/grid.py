"""Arranging a scene's zones in rows and columns.

The arrangement depends only on the zones' borders, so the map never rearranges itself in play.
"""

from functools import lru_cache
from itertools import combinations

Cell = tuple[int, int]  # a row, and a column


def _columns(zones: int) -> int:
    return 1 if zones <= 4 else 2 if zones <= 10 else 3


@lru_cache(maxsize=256)
def rows(zones: int, borders: tuple[tuple[int, int], ...]) -> tuple[tuple[int, ...], ...]:
    """Return the zones of each row, placed so that neighbours touch where they can.

    The zones start in order, in a zigzag down the page. Any two are then swapped while that joins more neighbours.

    >>> rows(5, ((0, 1), (1, 2), (2, 3), (3, 4)))
    ((0, 1), (3, 2), (4,))
    """
    wide = _columns(zones)
    cells = [(at // wide, wide - 1 - at % wide if at // wide % 2 else at % wide) for at in range(zones)]
    neighbours = [[one + other - zone for one, other in borders if zone in (one, other)] for zone in range(zones)]

    def joined(*moved: int) -> int:
        return sum(_touch(cells[zone], cells[other]) for zone in moved for other in neighbours[zone])

    improving = True
    while improving:
        improving = False
        for one, other in combinations(range(zones), 2):
            before = joined(one, other)
            cells[one], cells[other] = cells[other], cells[one]
            if joined(one, other) > before:
                improving = True
            else:
                cells[one], cells[other] = cells[other], cells[one]
    in_order = sorted(range(zones), key=lambda zone: cells[zone])
    return tuple(tuple(in_order[at : at + wide]) for at in range(0, zones, wide))


def _touch(one: Cell, other: Cell) -> bool:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1
