"""Drawing one character's token: its face, its badges, and what is written under it."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageOps

from sidespeak.features.board.picture_data import Ink, Label, Token
from sidespeak.painting.canvas import Canvas, Shape, fitted, stencil, width
from sidespeak.painting.colours import BLOOD, DEEP, EMBER, GOLD, MIST, NIGHT, PAPER, SAND, VIOLET, Colour, mixed
from sidespeak_rules.maths.ways_to_take_a_hit import Track

Portraits = Mapping[str, bytes]  # by key
INKS: dict[Ink, Colour] = {
    "plain": SAND,
    "tag": GOLD,
    "harm": (255, 160, 160),
    "magic": VIOLET,
    "hazard": EMBER,
    "more": PAPER,
    "counter": (130, 230, 190),
}
# For each side, a token's rim and its background. The shapes differ too, for those who can't tell the colours apart.
_SIDES: dict[str, tuple[Colour, Colour]] = {
    "party": ((94, 208, 235), (18, 97, 122)),
    "opposition": ((255, 141, 107), (140, 46, 34)),
}
_UNSEEN = (MIST, (58, 68, 86))
# A phone shows the picture at under a third of its size, so this font is 11 or 12 px there. No text is smaller.
FONT_SIZE, LINE = 38, 42
_TRACK_HEIGHT = 30
_FADED = 0.55
_MOST_MARKS = 3  # for consequences; any more are given as a number


@dataclass(frozen=True)
class Scale:
    """How much room tokens get. A crowded board has smaller faces and fewer words, but never smaller letters."""

    face: int
    cell: int  # the least width for one token
    labels: int  # how many are written out, before a line that counts the rest
    named: bool = True

    def lines(self, token: Token) -> list[Label]:
        """Return the labels to write under a token.

        If some do not fit, the last line says how many.
        """
        if not token.labels or (self.named and len(token.labels) <= self.labels + 1):
            return list(token.labels)
        rest = len(token.labels) - self.labels
        return [*token.labels[: self.labels], Label(f"{rest} more", "more")]

    def height(self, token: Token) -> int:
        track = _TRACK_HEIGHT if token.track or token.track_is_secret else 0
        return self.face + 20 + track + LINE * (self.named + len(self.lines(token)))


SCALES = (
    Scale(104, 296, 2),
    Scale(92, 224, 2),
    Scale(76, 224, 2),
    Scale(76, 224, 1),
    Scale(76, 180, 1),
    Scale(76, 180, 0),
    Scale(76, 148, 0),
    Scale(76, 128, 0, named=False),
)


def _shape(token: Token) -> Shape:
    return "hull" if token.kind == "vehicle" else "disc" if token.side == "party" else "tile"


@lru_cache(maxsize=48)
def _cropped(portrait: bytes, size: int) -> Image.Image:
    """Crop a portrait to a square.

    A tall one keeps its top, where the head is.
    """
    with Image.open(io.BytesIO(portrait), formats=["WEBP"]) as opened:
        return ImageOps.fit(opened.convert("RGBA"), (size, size), Image.Resampling.BILINEAR, centering=(0.5, 0))


def face(canvas: Canvas, token: Token, x: int, y: int, size: int, portraits: Portraits) -> None:
    """Draw a token's shape, holding its portrait or initials, centred on a point."""
    shape, faded = _shape(token), token.out or token.turn == "acted"
    colours = _UNSEEN if token.kind == "unseen" else _SIDES[token.side]
    rim, background = (mixed(each, DEEP, _FADED * faded) for each in colours)
    ink = MIST if faded else PAPER
    if token.turn == "up":
        canvas.shape(shape, x, y, size + size // 9 * 2, GOLD)
        canvas.shape(shape, x, y, size + size // 22 * 2, NIGHT)
    elif token.kind == "minions":
        canvas.shape(shape, x + size // 10, y - size // 14, size, mixed(rim, DEEP, 0.55))
    inner = size - 2 * max(3, size // 20)
    canvas.shape(shape, x, y, size, rim)
    canvas.shape(shape, x, y, inner, background)
    if portrait := portraits.get(token.portrait.key) if token.portrait else None:
        picture = Image.new("RGB", (inner, inner), background)
        picture.paste(_cropped(portrait, inner), mask=_cropped(portrait, inner))
        picture = Image.blend(picture, Image.new("RGB", picture.size, DEEP), _FADED) if faded else picture
        canvas.image.paste(picture, (x - inner // 2, y - inner // 2), stencil(shape, inner))
    else:
        font_size = max(FONT_SIZE, size * (42 if len(token.face) < 3 else 34) // 100)
        canvas.text(token.face, x, y + (size // 14 if shape == "hull" else 0), font_size, ink, "^")
    if token.out:
        canvas.shape("slash", x, y, size + 8, BLOOD)
    if portrait and token.initials:
        _draw_pill(canvas, token.initials, x - size // 4, y + size * 2 // 5, ink)


def _draw_pill(canvas: Canvas, text: str, x: int, y: int, background: Colour) -> None:
    """Draw text on a rounded background."""
    radius = FONT_SIZE // 2 - 1
    half = max(radius, width(text, FONT_SIZE) // 2 + 6)
    canvas.rounded((x - half, y - radius, x + half, y + radius), radius, background)
    canvas.text(text, x, y, FONT_SIZE, NIGHT, "^")


def _draw_badges(canvas: Canvas, token: Token, x: int, y: int, scale: Scale) -> None:
    """Draw the marks around a face: fate points, minions, consequences, and a shield or a tick."""
    reach, mark_size = scale.face * 2 // 5, scale.face // 6 * 2
    points = "" if token.points is None else f"{token.points} FP" if scale.cell > 200 else str(token.points)
    minions = token.face if token.kind == "minions" and token.portrait else ""
    wounds = f"!×{token.consequences}" if token.consequences > _MOST_MARKS else "!" * token.consequences
    for text, side, colour in ((points, 1, (204, 240, 252)), (minions, 1, PAPER), (wounds, -1, BLOOD)):
        if text:
            beside = min(reach + width(text, FONT_SIZE) // 2, (scale.cell - width(text, FONT_SIZE)) // 2)
            _draw_pill(canvas, text, x + side * beside, y - reach + 4, colour)
    if token.guarded:
        canvas.shape("shield", x + reach, y + reach, mark_size + 14, NIGHT)
        canvas.shape("shield", x + reach, y + reach, mark_size + 6, (130, 230, 190))
    elif token.turn == "acted" and not token.out:
        canvas.shape("disc", x + reach, y + reach, mark_size + 4, MIST)
        canvas.shape("tick", x + reach, y + reach, mark_size + 4, NIGHT)


def _draw_track(canvas: Canvas, track: Track, x: int, y: int, box: int, max_width: int) -> None:
    """Draw a stress track as a row of boxes."""
    step = min(box + 4, max_width // max(1, track.size))
    side = max(3, step - min(4, step // 4))
    for at in range(track.size):
        middle = x + (2 * at + 1 - track.size) * step // 2
        canvas.shape("tile", middle, y, side, BLOOD if at + 1 in track.marked else MIST)
        if at + 1 not in track.marked and side > 6:
            canvas.shape("tile", middle, y, side - (6 if side > 18 else 4), DEEP)


def draw_label(
    canvas: Canvas, label: Label, x: int, y: int, font_size: int, max_width: int, *, centred: bool = False
) -> None:
    """Draw a label, with a flame before a hazard, a dot before an aspect with a free tag, and a dial before a clock."""
    mark = icon_width(label, font_size)
    text = fitted(label.text, font_size, max_width - mark)
    left = x - (width(text, font_size) + mark) // 2 if centred else x
    if label.ink == "hazard":
        canvas.shape("flame", left + font_size * 2 // 5, y - 1, font_size * 4 // 5, EMBER)
    elif label.ink == "tag":
        canvas.shape("disc", left + font_size // 4, y + 1, font_size // 2, GOLD)
    elif label.filled is not None:
        canvas.dial(left + font_size // 2, y, font_size - 4, label.filled, INKS[label.ink])
    canvas.text(text, left + mark, y, font_size, INKS[label.ink])


def icon_width(label: Label, font_size: int) -> int:
    """Return the width of the flame, dot or dial before a label, or 0 if it has none."""
    if label.filled is not None:
        return font_size + 6
    return {"hazard": font_size, "tag": font_size * 7 // 10}.get(label.ink, 0)


def draw(canvas: Canvas, token: Token, x: int, top: int, max_width: int, scale: Scale, portraits: Portraits) -> None:
    """Draw a token in a cell, given the middle of its top edge."""
    y, max_width = top + 10 + scale.face // 2, max_width - 10
    face(canvas, token, x, y, scale.face, portraits)
    _draw_badges(canvas, token, x, y, scale)
    y += scale.face // 2 + 4
    if scale.named:
        name = next((each for each in token.names if width(each, FONT_SIZE) <= max_width), token.names[-1])
        colour = GOLD if token.turn == "up" else MIST if token.out or token.turn else PAPER
        canvas.text(fitted(name, FONT_SIZE, max_width), x, y + LINE // 2, FONT_SIZE, colour, "^")
        y += LINE
    if token.track:
        _draw_track(canvas, token.track, x, y + _TRACK_HEIGHT // 2 + 2, _TRACK_HEIGHT - 6, max_width)
    elif token.track_is_secret:
        canvas.text("? ? ?", x, y + _TRACK_HEIGHT // 2 + 2, FONT_SIZE, MIST, "^")
    y += _TRACK_HEIGHT if token.track or token.track_is_secret else 0
    for at, label in enumerate(scale.lines(token)):
        draw_label(canvas, label, x, y + LINE // 2 + at * LINE, FONT_SIZE, max_width, centred=True)
