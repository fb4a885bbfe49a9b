"""The application's own emoji: Fudge dice and stress boxes."""

import io
from functools import cache

from PIL import Image

from sidespeak.painting.canvas import Canvas
from sidespeak.painting.colours import BLOOD, DEEP, MIST, NIGHT, PAPER, Colour, mixed
from sidespeak.ui import emoji_ids

_SIDE, _MIDDLE = 128, 64
_PIPS: dict[int, Colour] = {1: (22, 128, 84), 0: NIGHT, -1: (196, 48, 48)}


def _draw_die(canvas: Canvas, face: int, *, kept: bool) -> None:
    """Draw a Fudge die, small and grey if it was not kept.

    It has a rim, so that it shows on both a light and a dark page.
    """
    body, pip = (PAPER, _PIPS[face]) if kept else ((88, 94, 106), (168, 174, 186))
    side = 120 if kept else 96
    canvas.shape("tile", _MIDDLE, _MIDDLE, side, mixed(body, NIGHT, 0.45))
    canvas.shape("tile", _MIDDLE, _MIDDLE, side - 12, body)
    long, thick = side * 3 // 10, side // 12
    across, down = (long, thick), (thick, long)
    strokes = {1: [across, down], 0: [], -1: [across]}
    for wide, high in strokes[face]:
        canvas.rounded((_MIDDLE - wide, _MIDDLE - high, _MIDDLE + wide, _MIDDLE + high), 4, pip)


def _draw_stress_box(canvas: Canvas, number: int, *, marked: bool) -> None:
    canvas.shape("tile", _MIDDLE, _MIDDLE, 120, mixed(BLOOD, NIGHT, 0.3) if marked else MIST)
    canvas.shape("tile", _MIDDLE, _MIDDLE, 104, BLOOD if marked else DEEP)
    canvas.text(str(number), _MIDDLE, _MIDDLE, 84 if number < 10 else 72, NIGHT if marked else PAPER, "^")


@cache
def pictures() -> dict[str, bytes]:
    """Return each emoji as a PNG, by its name."""
    canvases = {name: Canvas(Image.new("RGBA", (_SIDE, _SIDE), (*MIST, 0))) for name in emoji_ids.EMOJI}
    for yes in (True, False):
        for face in _PIPS:
            _draw_die(canvases[emoji_ids.die(face, kept=yes)], face, kept=yes)
        for number in range(1, emoji_ids.BOXES + 1):
            _draw_stress_box(canvases[emoji_ids.box(number, marked=yes)], number, marked=yes)
    return {name: _encode_as_png(canvas.image) for name, canvas in canvases.items()}


def _encode_as_png(image: Image.Image) -> bytes:
    saved = io.BytesIO()
    image.save(saved, "PNG")
    return saved.getvalue()
