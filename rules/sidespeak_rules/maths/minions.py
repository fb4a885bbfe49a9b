"""The arithmetic of minions."""

from dataclasses import dataclass


def group_bonus(size: int) -> int:
    """Return the bonus for a group of this size, which includes its leader.

    >>> [group_bonus(size) for size in (1, 2, 3, 4, 6, 7, 9, 10, 20)]
    [0, 1, 1, 2, 2, 3, 3, 4, 4]
    """
    return 0 if size < 2 else min(4, (size + 2) // 3)


def standing(count: int, quality: int, stress: int) -> int:
    """Return how many of a group's minions are left after it has taken this much stress."""
    return max(0, count - stress // quality)


@dataclass(frozen=True)
class Spill:
    """What a hit does to minions: the stress that they absorb, how many fall, and the stress left over."""

    soaked: int
    felled: int
    overflow: int


def spill(count: int, quality: int, stress: int, hit: int) -> Spill:
    """Work out what a hit does to a group of minions, filling their boxes one after another.

    >>> spill(count=5, quality=2, stress=0, hit=5)
    Spill(soaked=5, felled=2, overflow=0)
    """
    soaked = min(hit, count * quality - stress)
    felled = standing(count, quality, stress) - standing(count, quality, stress + soaked)
    return Spill(soaked, felled, hit - soaked)
