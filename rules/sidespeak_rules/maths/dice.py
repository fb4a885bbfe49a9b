"""Dice, which of a pool count, and how a roll is written."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

FACES = (-1, 0, 1)
POOL = 4


@dataclass(frozen=True)
class Dice:
    """The source of randomness: one function that rolls a Fudge die, and one that rolls a die with numbered sides."""

    fudge: Callable[[], int]
    numbered: Callable[[int], int] = lambda _sides: 1


BLANK = Dice(fudge=lambda: 0)


@dataclass(frozen=True)
class Throw:
    """One group of dice in a roll's notation, such as 4dF or 6dFk4."""

    count: int = POOL
    sides: int | None = None  # None: Fudge dice
    keep: int = POOL
    lowest: bool = False
    sign: int = 1

    def __str__(self) -> str:
        keeping = f"k{'l' if self.lowest else ''}{self.keep}" if self.keep < self.count else ""
        return f"{'-' if self.sign < 0 else ''}{self.count}d{self.sides or 'F'}{keeping}"


def written(throws: Sequence[Throw], skill: str | None, numbers: Sequence[int]) -> str:
    """Write a roll in dice notation.

    >>> written([Throw()], "Stealth", [-1])
    '4dF + Stealth - 1'
    """
    terms = [*map(str, throws), *filter(None, [skill]), *map(str, numbers)]
    return " + ".join(terms).replace("+ -", "- ")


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
