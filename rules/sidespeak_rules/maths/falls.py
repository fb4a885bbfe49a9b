"""How badly a fall hurts."""

HEIGHTS = ("short", "medium", "long", "extreme")  # numbered from 1
FATAL = len(HEIGHTS)


def to_meet(height: int) -> int | None:
    """Return the total that makes a fall one step lighter, or None if no roll can change it."""
    return 2 * height if 0 < height < FATAL else None


def harm(height: int, total: int) -> int:
    """Return a fall's harm: 0 for none, 1 to 3 for a mild to severe consequence, or `FATAL` for being taken out.

    >>> [harm(2, total) for total in (-1, 3, 4)]
    [3, 2, 1]
    """
    mark = to_meet(height)
    if mark is None:
        return height
    return height + 1 if total < 0 else height - 1 if total >= mark else height
