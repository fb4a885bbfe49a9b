"""The arithmetic of spells."""

from collections.abc import Collection


def casting_penalty(ranks: Collection[int]) -> int:
    """Return the penalty to a spell: -1 if the casting skills are two or more ranks apart, or else 0.

    >>> casting_penalty([5, 3]), casting_penalty([5, 4])
    (-1, 0)
    """
    return -1 if max(ranks) - min(ranks) >= 2 else 0


def size(result: int, rolls: int) -> int:
    """Return the size of a spell, which is its result less one for each roll that it lasts beyond the first.

    >>> [size(5, rolls) for rolls in (1, 2, 3, 5)]
    [5, 4, 3, 1]
    """
    return result - (rolls - 1)


def free_pieces(lore: int, *, somatic: bool, round_up: bool) -> int:
    """Return how many pieces a magus may prepare for free: their rank in lore, or half of it if somatic."""
    lore = max(lore, 0)
    if not somatic:
        return lore
    return (lore + 1) // 2 if round_up else lore // 2


def strongest(sizes: Collection[int]) -> list[int]:
    """Return the largest bonus and the largest penalty among some spells, since spells do not stack.

    >>> strongest([2, 3, -1, -2])
    [3, -2]
    """
    return [each for each in (max([0, *sizes]), min([0, *sizes])) if each]
