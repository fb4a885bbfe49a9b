"""The arithmetic of spells."""

from collections.abc import Collection


def casting_penalty(ranks: Collection[int]) -> int:
    """Return -1 when the casting skills are two or more apart.

    >>> casting_penalty([5, 3]), casting_penalty([5, 4])
    (-1, 0)
    """
    return -1 if max(ranks) - min(ranks) >= 2 else 0


def size(result: int, rolls: int) -> int:
    """Trade size for duration, one for one.

    >>> [size(5, rolls) for rolls in (1, 2, 3, 5)]
    [5, 4, 3, 1]
    """
    return result - (rolls - 1)


def free_pieces(lore: int, *, somatic: bool, round_up: bool) -> int:
    lore = max(lore, 0)
    if not somatic:
        return lore
    return (lore + 1) // 2 if round_up else lore // 2


def strongest(sizes: Collection[int]) -> list[int]:
    """Spells do not stack: return the largest bonus and the largest penalty.

    >>> strongest([2, 3, -1, -2])
    [3, -2]
    """
    return [each for each in (max([0, *sizes]), min([0, *sizes])) if each]
