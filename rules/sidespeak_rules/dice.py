"""Dice, and which of a pool count."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sidespeak_rules.errors import Refused

FACES = (-1, 0, 1)
POOL = 4


def _no_numbered_dice(sides: int) -> int:
    raise Refused(f"There is no d{sides} at this table. Roll Fudge dice.")


@dataclass(frozen=True)
class Dice:
    """Where chance comes from: one Fudge face a call, or one face of a die with that many sides."""

    fudge: Callable[[], int]
    numbered: Callable[[int], int] = _no_numbered_dice


BLANK = Dice(fudge=lambda: 0, numbered=lambda _sides: 1)


def kept(faces: Sequence[int], keep: int = POOL, *, lowest: bool = False) -> list[bool]:
    """Say which dice count: the best few, or the worst."""
    order = sorted(range(len(faces)), key=faces.__getitem__, reverse=not lowest)
    chosen = set(order[:keep])
    return [index in chosen for index in range(len(faces))]


def total(faces: Sequence[int], keep: int = POOL, *, lowest: bool = False) -> int:
    """Add up the dice that count.

    >>> total([1, 1, 0, -1, -1, 1])
    3
    """
    return sum(sorted(faces, reverse=not lowest)[:keep])
