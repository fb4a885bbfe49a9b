"""Text and smooth shapes.

Pillow's own shapes are jagged, so each is drawn large, then shrunk and cached.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from sidespeak.painting.colours import NIGHT, Colour

Shape = Literal["disc", "tile", "hull", "shield", "flame", "tick", "slash"]
Box = tuple[int, int, int, int]

_FONT = files("fontpkg_source_sans_3") / "files" / "SourceSans3[wght].ttf"
_LAST_NUMBER = re.compile(r" [(+-]?[\d,]{1,11}(/\d+)?\)?$")
_OVERSAMPLING = 4  # times the size at which a shape is drawn
_OUTLINES: dict[str, Sequence[tuple[float, float]]] = {
    "shield": ((0.5, 0), (0.94, 0.16), (0.9, 0.58), (0.74, 0.84), (0.5, 1), (0.26, 0.84), (0.1, 0.58), (0.06, 0.16)),
    "flame": (
        *((0.5, 0), (0.66, 0.24), (0.84, 0.48), (0.88, 0.7), (0.78, 0.9), (0.5, 1), (0.22, 0.9), (0.12, 0.7)),
        *((0.18, 0.48), (0.3, 0.32), (0.38, 0.48), (0.46, 0.28)),
    ),
    "hull": (
        *((0.5, 0), (0.78, 0.14), (0.98, 0.42), (0.98, 0.8), (0.84, 1)),
        *((0.16, 1), (0.02, 0.8), (0.02, 0.42), (0.22, 0.14)),
    ),
    "tick": ((0.2, 0.52), (0.3, 0.42), (0.43, 0.55), (0.71, 0.27), (0.81, 0.37), (0.43, 0.75)),
    "slash": ((0.06, 0.88), (0.88, 0.06), (0.94, 0.12), (0.12, 0.94)),
}


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Return the board's font at a size."""
    face = ImageFont.truetype(str(_FONT), size, layout_engine=ImageFont.Layout.BASIC)
    face.set_variation_by_axes([650])
    return face


@lru_cache(maxsize=4096)
def width(text: str, size: int) -> int:
    """Return the width of some text in pixels, at a font size."""
    return round(font(size).getlength(text))


@lru_cache(maxsize=2048)
def fitted(text: str, size: int, max_width: int) -> str:
    """Shorten text with an ellipsis until it fits in `max_width` pixels.

    A number at its end is kept, as in "Harbour Gu… 2".
    """
    if width(text, size) <= max_width:
        return text
    number = _LAST_NUMBER.search(text)
    words, ending = (text[: number.start()], f"…{number[0]}") if number else (text, "…")
    keep = max(1, len(text) * max_width // width(text, size))
    while keep > 1 and font(size).getlength(words[:keep].rstrip() + ending) > max_width:
        keep -= 1
    return words[:keep].rstrip() + ending


@lru_cache(maxsize=512)
def _text_mask(text: str, size: int) -> Image.Image:
    """Draw text in greyscale, as a mask through which any colour can be painted."""
    mask = Image.new("L", (width(text, size) + 4, size * 3 // 2))
    ImageDraw.Draw(mask).text((2, size * 3 // 4), text, 255, font(size), anchor="lm")
    return mask


@lru_cache(maxsize=256)
def stencil(shape: Shape, size: int) -> Image.Image:
    """Return a shape as a mask with smooth edges."""
    side = size * _OVERSAMPLING
    mask = Image.new("L", (side, side))
    draw = ImageDraw.Draw(mask)
    if shape == "disc":
        draw.ellipse((0, 0, side - 1, side - 1), 255)
    elif shape == "tile":
        draw.rounded_rectangle((0, 0, side - 1, side - 1), side // 5, 255)
    else:
        draw.polygon([(x * side, y * side) for x, y in _OUTLINES[shape]], 255)
    return mask.reduce(_OVERSAMPLING)


class Canvas:
    """An image to draw on.

    Shapes are placed by their centres, and text by the middle of its height.
    """

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    def fill(self, box: Box, colour: Colour) -> None:
        self.image.paste(colour, box)

    def shape(self, shape: Shape, x: int, y: int, size: int, colour: Colour) -> None:
        self.image.paste(colour, (x - size // 2, y - size // 2), stencil(shape, size))

    def dial(self, x: int, y: int, size: int, share: float, colour: Colour) -> None:
        """Draw a ring that is filled clockwise from its top, to a share between 0 and 1."""
        self.shape("disc", x, y, size, colour)
        self.shape("disc", x, y, size - 6, NIGHT)
        side = size * _OVERSAMPLING
        mask = Image.new("L", (side, side))
        if share:
            ImageDraw.Draw(mask).pieslice((0, 0, side - 1, side - 1), -90, 360 * share - 90, 255)
        self.image.paste(colour, (x - size // 2, y - size // 2), mask.reduce(_OVERSAMPLING))

    def rounded(self, box: Box, radius: int, colour: Colour) -> None:
        """Fill a rectangle with rounded corners."""
        left, top, right, bottom = box
        self.fill((left + radius, top, right - radius, bottom), colour)
        self.fill((left, top + radius, left + radius, bottom - radius), colour)
        self.fill((right - radius, top + radius, right, bottom - radius), colour)
        for x in (left + radius, right - radius):
            for y in (top + radius, bottom - radius):
                self.shape("disc", x, y, 2 * radius, colour)

    def text(self, text: str, x: int, y: int, size: int, colour: Colour, align: Literal["<", "^", ">"] = "<") -> None:
        left = x - {"<": 0, "^": width(text, size) // 2, ">": width(text, size)}[align]
        self.image.paste(colour, (left - 2, y - size * 3 // 4), _text_mask(text, size))
