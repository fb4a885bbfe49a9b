"""The arithmetic of minions."""

from dataclasses import dataclass


def group_bonus(size: int) -> int:
    """Return the bonus for a group, its leader counted.

    >>> [group_bonus(size) for size in (1, 2, 3, 4, 6, 7, 9, 10, 20)]
    [0, 1, 1, 2, 2, 3, 3, 4, 4]
    """
    return 0 if size < 2 else min(4, (size + 2) // 3)


def standing(count: int, quality: int, stress: int) -> int:
    return max(0, count - stress // quality)


@dataclass(frozen=True)
class Spill:
    soaked: int
    felled: int
    overflow: int


def spill(count: int, quality: int, stress: int, hit: int) -> Spill:
    """Fill the group's boxes one after another.

    >>> spill(count=5, quality=2, stress=0, hit=5)
    Spill(soaked=5, felled=2, overflow=0)
    """
    soaked = min(hit, count * quality - stress)
    felled = standing(count, quality, stress) - standing(count, quality, stress + soaked)
    return Spill(soaked, felled, hit - soaked)
