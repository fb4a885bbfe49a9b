"""One token: its face, its badges, and what is written under it."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageOps

from sidespeak.features.board.chart import Ink, Label, Token
from sidespeak.painting import canvas as painting_canvas
from sidespeak.painting.canvas import BLOOD, DEEP, EMBER, GOLD, MIST, NIGHT, PAPER, SAND, VIOLET, Canvas, Colour, Shape
from sidespeak_rules.maths.stress import Track

Portraits = Mapping[str, bytes]  # by key
INKS: dict[Ink, Colour] = {
    "plain": SAND,
    "tag": GOLD,
    "harm": (255, 160, 160),
    "magic": VIOLET,
    "hazard": EMBER,
    "more": PAPER,
}
# For each side, a token's rim and its ground. The shapes differ too, for those who can't tell the colours apart.
_SIDES: dict[str, tuple[Colour, Colour]] = {
    "party": ((94, 208, 235), (18, 97, 122)),
    "opposition": ((255, 141, 107), (140, 46, 34)),
}
_UNSEEN = (MIST, (58, 68, 86))
_FADED = 0.55
_MOST_MARKS = 3  # for consequences; any more are given as a number


@dataclass(frozen=True)
class Scale:
    face: int
    cell: int  # the least width for one token
    direct_messages: int  # 0 leaves names out
    labels: int  # how many are written out, before a line that counts the rest

    @property
    def box(self) -> int:
        return max(12, self.face // 4)

    @property
    def label_letters(self) -> int:
        return max(22, self.direct_messages - 5)

    @property
    def badge_letters(self) -> int:
        return max(20, self.direct_messages * 3 // 4)

    def lines(self, token: Token) -> list[Label]:
        """Return the lines under a token. Any labels that do not fit are counted on a line of their own."""
        if not token.labels or (self.direct_messages and len(token.labels) <= self.labels + 1):
            return list(token.labels)
        return [*token.labels[: self.labels], Label(f"{len(token.labels) - self.labels} more", "more")]

    def height(self, token: Token) -> int:
        name = self.direct_messages + 2 if self.direct_messages else 0
        return self.face + self.box + 32 + name + len(self.lines(token)) * (self.label_letters + 5)


SCALES = (
    Scale(112, 210, 36, 2),
    Scale(92, 172, 32, 2),
    Scale(76, 140, 29, 1),
    Scale(60, 112, 26, 1),
    Scale(60, 112, 26, 0),
    Scale(54, 80, 0, 0),
)


def _shape(token: Token) -> Shape:
    return "hull" if token.kind == "vehicle" else "disc" if token.side == "party" else "tile"


@lru_cache(maxsize=48)
def _cropped(portrait: bytes, size: int) -> Image.Image:
    """Return a portrait as a square. A tall one keeps its top, where the head is."""
    with Image.open(io.BytesIO(portrait), formats=["WEBP"]) as opened:
        return ImageOps.fit(opened.convert("RGBA"), (size, size), Image.Resampling.BILINEAR, centering=(0.5, 0))


def face(canvas: Canvas, token: Token, x: int, y: int, size: int, portraits: Portraits) -> None:
    shape, faded = _shape(token), token.out or token.turn == "acted"
    rim, ground = (
        painting_canvas.mixed(each, DEEP, _FADED * faded)
        for each in (_UNSEEN if token.kind == "unseen" else _SIDES[token.side])
    )
    if token.turn == "up":
        canvas.shape(shape, x, y, size + size // 9 * 2, GOLD)
        canvas.shape(shape, x, y, size + size // 22 * 2, NIGHT)
    elif token.kind == "minions":
        canvas.shape(shape, x + size // 10, y - size // 14, size, painting_canvas.mixed(rim, DEEP, 0.55))
    inner = size - 2 * max(3, size // 20)
    canvas.shape(shape, x, y, size, rim)
    canvas.shape(shape, x, y, inner, ground)
    if portrait := portraits.get(token.portrait.key) if token.portrait else None:
        picture = Image.new("RGB", (inner, inner), ground)
        picture.paste(_cropped(portrait, inner), mask=_cropped(portrait, inner))
        picture = Image.blend(picture, Image.new("RGB", picture.size, DEEP), _FADED) if faded else picture
        canvas.image.paste(picture, (x - inner // 2, y - inner // 2), painting_canvas.stencil(shape, inner))
    else:
        direct_messages = size * (42 if len(token.face) < 3 else 34) // 100
        canvas.text(
            token.face, x, y + (size // 14 if shape == "hull" else 0), direct_messages, MIST if faded else PAPER, "^"
        )
    if token.out:
        canvas.shape("slash", x, y, size + 8, BLOOD)
    if portrait and token.initials:
        _pill(canvas, token.initials, x - size // 4, y + size * 2 // 5, max(22, size // 4), MIST if faded else PAPER)


def _pill(canvas: Canvas, text: str, x: int, y: int, direct_messages: int, ground: Colour) -> None:
    half, radius = painting_canvas.width(text, direct_messages) // 2 + direct_messages // 3, direct_messages * 3 // 5
    canvas.rounded((x - max(half, radius), y - radius, x + max(half, radius), y + radius), radius, ground)
    canvas.text(text, x, y, direct_messages, NIGHT, "^")


def _badges(canvas: Canvas, token: Token, x: int, y: int, scale: Scale) -> None:
    reach, small = scale.face * 2 // 5, scale.face * 3 // 10 // 2 * 2
    if token.points is not None:
        text = f"{token.points} FP" if scale.labels > 1 else str(token.points)
        _pill(canvas, text, x + reach + 6, y - reach, scale.badge_letters, (204, 240, 252))
    if token.kind == "minions" and token.portrait:
        _pill(canvas, token.face, x + reach, y - reach, scale.badge_letters, PAPER)
    if token.consequences > _MOST_MARKS:
        _pill(canvas, f"!×{token.consequences}", x - reach, y - reach, scale.badge_letters, BLOOD)
    else:
        for at in range(token.consequences):
            spot = x - scale.face // 2 - (0, 4, 0)[at] + 2, y - reach + 4 + at * (small - 2)
            canvas.shape("disc", *spot, small + 4, NIGHT)
            canvas.shape("disc", *spot, small, BLOOD)
            canvas.text("!", *spot, small * 4 // 5, NIGHT, "^")
    if token.guarded:
        canvas.shape("shield", x + reach, y + reach, small + 14, NIGHT)
        canvas.shape("shield", x + reach, y + reach, small + 6, (130, 230, 190))
    elif token.turn == "acted" and not token.out:
        canvas.shape("disc", x + reach, y + reach, small + 4, MIST)
        canvas.shape("tick", x + reach, y + reach, small + 4, NIGHT)


def _track(canvas: Canvas, track: Track, x: int, y: int, box: int, room: int) -> None:
    step = min(box + 4, room // max(1, track.size))
    side = max(3, step - min(4, step // 4))
    for at in range(track.size):
        middle = x + (2 * at + 1 - track.size) * step // 2
        canvas.shape("tile", middle, y, side, BLOOD if at + 1 in track.marked else MIST)
        if at + 1 not in track.marked and side > 6:
            canvas.shape("tile", middle, y, side - (6 if side > 18 else 4), DEEP)


def label(
    canvas: Canvas, said: Label, x: int, y: int, direct_messages: int, room: int, *, centred: bool = False
) -> None:
    """A hazard has a flame before it, and an aspect with a free tag a dot."""
    mark = marked_width(said, direct_messages)
    text = painting_canvas.fitted(said.text, direct_messages, room - mark)
    left = x - (painting_canvas.width(text, direct_messages) + mark) // 2 if centred else x
    if said.ink == "hazard":
        canvas.shape("flame", left + direct_messages * 2 // 5, y - 1, direct_messages * 4 // 5, EMBER)
    elif said.ink == "tag":
        canvas.shape("disc", left + direct_messages // 4, y + 1, direct_messages // 2, GOLD)
    canvas.text(text, left + mark, y, direct_messages, INKS[said.ink])


def marked_width(said: Label, direct_messages: int) -> int:
    return {"hazard": direct_messages, "tag": direct_messages * 7 // 10}.get(said.ink, 0)


def draw(canvas: Canvas, token: Token, x: int, top: int, room: int, scale: Scale, portraits: Portraits) -> None:
    """Draw a token in a cell, given the middle of its top edge."""
    y, room = top + 10 + scale.face // 2, room - 10
    face(canvas, token, x, y, scale.face, portraits)
    _badges(canvas, token, x, y, scale)
    y += scale.face // 2 + 10
    if direct_messages := scale.direct_messages:
        name = next(
            (each for each in token.names if painting_canvas.width(each, direct_messages) <= room), token.names[-1]
        )
        colour = GOLD if token.turn == "up" else MIST if token.out or token.turn else PAPER
        canvas.text(
            painting_canvas.fitted(name, direct_messages, room),
            x,
            y + direct_messages // 2 + 2,
            direct_messages,
            colour,
            "^",
        )
        y += direct_messages + 6
    if token.track:
        _track(canvas, token.track, x, y + scale.box // 2 + 2, scale.box, room)
    elif token.track_is_secret:
        canvas.text("? ? ?", x, y + scale.box // 2 + 2, scale.box + 2, MIST, "^")
    y += scale.box + 4 if token.track or token.track_is_secret else 0
    step = scale.label_letters + 5
    for at, said in enumerate(scale.lines(token)):
        label(canvas, said, x, y + step // 2 + at * step, scale.label_letters, room, centred=True)
