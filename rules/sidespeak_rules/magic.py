"""The arithmetic of spells."""

from collections.abc import Collection
from dataclasses import dataclass, field

from sidespeak_rules.ladder import FAIR

CASTING_SKILLS = ("Art", "Mystic Lore")
PLACE_DIFFICULTY = FAIR


@dataclass
class Spell:
    card: int
    caster: int
    size: int  # below zero for a hindrance
    skill: str | None
    rolls: int | None = None  # None on a place: it lasts until it is ended
    place: str | None = None
    spent_on: list[int] = field(default_factory=list)  # cards, so that a change of skill can give the roll back
    known_to: list[int] | None = None

    @property
    def rolls_left(self) -> int | None:
        return None if self.rolls is None else self.rolls - len(self.spent_on)


def casting_penalty(art: int, mystic_lore: int) -> int:
    """Return -1 when the two skills are two or more apart.

    >>> casting_penalty(art=5, mystic_lore=3), casting_penalty(art=5, mystic_lore=4)
    (-1, 0)
    """
    return -1 if abs(art - mystic_lore) >= 2 else 0


def size(result: int, rolls: int) -> int:
    """Trade size for duration, one for one.

    >>> [size(5, rolls) for rolls in (1, 2, 3, 5)]
    [5, 4, 3, 1]
    """
    return result - (rolls - 1)


def free_pieces(mystic_lore: int, *, somatic: bool, round_up: bool = True) -> int:
    lore = max(mystic_lore, 0)
    return (lore + round_up) // 2 if somatic else lore


def strongest(sizes: Collection[int]) -> list[int]:
    """Spells do not stack: return the largest bonus and the largest penalty.

    >>> strongest([2, 3, -1, -2])
    [3, -2]
    """
    return [each for each in (max([0, *sizes]), min([0, *sizes])) if each]
