"""The colours of the board and the emoji."""

Colour = tuple[int, int, int]

NIGHT, DEEP = (13, 24, 40), (22, 33, 50)
PAPER, MIST, SAND, GOLD = (246, 242, 233), (163, 179, 199), (240, 217, 168), (255, 209, 102)
BLOOD, EMBER, VIOLET = (255, 94, 94), (255, 150, 70), (205, 170, 255)


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """Blend two colours. `share` is how much of `other` to use, from 0 to 1."""
    red, green, blue = (round(ours + (theirs - ours) * share) for ours, theirs in zip(colour, other, strict=True))
    return red, green, blue
