"""Stress tracks and consequences."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import Literal

TrackName = Literal["Health", "Composure"]
TRACKS: tuple[TrackName, ...] = ("Health", "Composure")


class Severity(IntEnum):
    """A consequence, valued at the stress that it absorbs."""

    MILD = 2
    MODERATE = 4
    SEVERE = 6

    @property
    def word(self) -> str:
        return self.name.lower()


SEVERITIES = {severity.word: severity for severity in Severity}


@dataclass(frozen=True)
class Track:
    size: int
    marked: tuple[int, ...] = ()


@dataclass(frozen=True)
class Way:
    """One way to survive a hit: the consequences taken, and the box marked if any stress is left."""

    taking: tuple[Severity, ...]
    box: int | None


def boxes(rank: int) -> int:
    """Return the size of the track that Endurance or Resolve gives.

    >>> [boxes(rank) for rank in range(7)]
    [3, 4, 4, 5, 5, 6, 6]
    """
    return 3 + min(3, (max(rank, 0) + 1) // 2)


def absorb(track: Track, stress: int, taking: Collection[Severity] = ()) -> Way | None:
    """Return how a hit lands, or None if it takes the character out.

    >>> absorb(Track(5), 8, [Severity.MODERATE]).box
    4
    >>> absorb(Track(5), 8, [Severity.MILD]) is None
    True
    """
    absorbed = sum(taking)
    if absorbed >= stress:
        return Way(tuple(taking), None)
    free = (box for box in range(stress - absorbed, track.size + 1) if box not in track.marked)
    return next((Way(tuple(taking), box) for box in free), None)


def ways(track: Track, stress: int, empty: Sequence[Severity], *, stack: bool = True) -> list[Way]:
    """List the ways to survive a hit, cheapest first, leaving out any with a consequence that does nothing."""
    sets = _cheapest_first(tuple(sorted(empty)), len(empty) if stack else 1)
    survived = (way for taking in sets if (way := absorb(track, stress, taking)))
    return [way for way in survived if not wasted(track, stress, way.taking)]


def wasted(track: Track, stress: int, taking: Sequence[Severity]) -> Severity | None:
    """Return the dearest of these consequences without which the hit would land just the same.

    >>> wasted(Track(5, (2, 3)), 4, [Severity.MILD])
    <Severity.MILD: 2>
    """
    way = absorb(track, stress, taking)
    for at, spare in sorted(enumerate(taking), key=lambda each: -each[1]):
        without = absorb(track, stress, [*taking[:at], *taking[at + 1 :]])
        if way and without and without.box == way.box:
            return spare
    return None


@cache
def _cheapest_first(empty: tuple[Severity, ...], most: int) -> list[tuple[Severity, ...]]:
    sets = {taking for size in range(most + 1) for taking in combinations(empty, size)}
    return sorted(sets, key=lambda taking: (sum(taking), len(taking), taking))


def forced_slot(empty: Collection[Severity], at_least: Severity) -> Severity | None:
    """Return the slot that a forced consequence fills, or None if the character is taken out."""
    return min((slot for slot in empty if slot >= at_least), default=None)


def first_aid(track: Track, shifts: int) -> int | None:
    """Return the best box that first aid can clear.

    >>> first_aid(Track(5, (1, 3, 4)), 1), first_aid(Track(5, (1, 3, 4)), 5)
    (1, 3)
    """
    return max((box for box in track.marked if box <= (shifts + 1) // 2), default=None)
