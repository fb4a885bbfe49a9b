"""The board as a picture. It is opaque and dark, so that it reads the same in both of Discord's themes."""

import io
from collections.abc import Sequence

from PIL import Image

from sidespeak.features.board.chart import Chart, Label, Token
from sidespeak.painting import canvas as painting_canvas
from sidespeak.painting import placement, tokens
from sidespeak.painting.canvas import EMBER, GOLD, MIST, NIGHT, PAPER, SAND, Canvas, Colour
from sidespeak.painting.placement import GAP, HEADING, LETTERS, LINE, MARGIN, PAD, WIDTH, Door, Room
from sidespeak.painting.tokens import Portraits, Scale

_GROUNDS: Sequence[Colour] = ((35, 58, 92), (31, 68, 70), (56, 50, 86), (40, 66, 52), (68, 56, 54), (44, 60, 82))
_TITLE, _ORDER = 84, 96  # heights
_THE_REST = "Some aspects and effects do not fit here. Tap Text board to read them."
_IN_ORDER = 9  # as many as fit across


def paint(chart: Chart, portraits: Portraits) -> bytes:
    lines = placement.flowed(chart.labels, WIDTH - 2 * MARGIN - 20)
    top = _TITLE + (_ORDER if chart.order else 0)
    laid = placement.lay_out(chart, top + LINE * len(lines) + (14 if lines else 6))
    canvas = Canvas(Image.new("RGB", (WIDTH, laid.height + (LINE if laid.counts_labels else 0)), NIGHT))
    if laid.counts_labels:
        canvas.text(_THE_REST, WIDTH // 2, laid.height + 6, LETTERS - 2, MIST, "^")
    _heading(canvas, chart)
    _order(canvas, chart.order, portraits)
    _lines(canvas, lines, MARGIN + 10, top, WIDTH - 2 * MARGIN - 20)
    for room in laid.rooms:
        _room(canvas, room)
    for door in laid.doors:
        _door(canvas, door)
    for room in laid.rooms:
        _tokens(canvas, room, laid.scale, portraits)
    saved = io.BytesIO()
    canvas.image.quantize(256, Image.Quantize.FASTOCTREE).save(saved, "PNG", compress_level=1)
    return saved.getvalue()


def _heading(canvas: Canvas, chart: Chart) -> None:
    corner = painting_canvas.fitted(chart.subtitle, 30, 380) if chart.subtitle else ""
    room = WIDTH - 2 * MARGIN - 44 - painting_canvas.width(corner, 30)
    canvas.text(painting_canvas.fitted(chart.title, 46, room), MARGIN + 10, 46, 46, GOLD)
    canvas.text(corner, WIDTH - MARGIN - 10, 50, 30, MIST, ">")


def _order(canvas: Canvas, order: Sequence[Token], portraits: Portraits) -> None:
    """Of a long order, show the part from just before whoever is up."""
    up = next((at for at, token in enumerate(order) if token.turn == "up"), 0)
    fits = _IN_ORDER if len(order) <= _IN_ORDER else _IN_ORDER - 1
    first = max(0, min(up - 1, len(order) - fits))
    shown, left, step, y = order[first : first + fits], MARGIN + 52, 100, _TITLE + 42
    if shown[1:]:
        canvas.fill((left, y - 2, left + step * (len(shown) - 1), y + 2), painting_canvas.mixed(NIGHT, MIST, 0.3))
    for at, token in enumerate(shown):
        tokens.face(canvas, token, left + step * at, y, 66, portraits)
    if len(order) > fits:
        canvas.text(f"+{len(order) - fits}", left + step * fits, y, 34, MIST, "^")


def _lines(canvas: Canvas, lines: Sequence[Sequence[Label]], left: int, top: int, room: int) -> None:
    for at, labels in enumerate(lines):
        x = left
        for said in labels:
            if x > left:
                canvas.shape(
                    "disc", x - 13, top + at * LINE + LINE // 2 + 1, 6, painting_canvas.mixed(MIST, NIGHT, 0.4)
                )
            tokens.label(canvas, said, x, top + at * LINE + LINE // 2, LETTERS, room)
            x += placement.label_width(said)


def _ground(room: Room) -> Colour:
    ground = _GROUNDS[room.number % len(_GROUNDS)]
    return ground if room.area.tokens else painting_canvas.mixed(ground, NIGHT, 0.35)


def _room(canvas: Canvas, room: Room) -> None:
    area, (left, top, right, bottom) = room.area, room.box
    rim = painting_canvas.mixed(_ground(room), MIST, 0.22)
    if any(said.ink == "hazard" for said in area.labels):
        rim = EMBER
    elif area.name and any(token.turn == "up" for token in area.tokens):
        rim = painting_canvas.mixed(GOLD, NIGHT, 0.25)
    canvas.rounded(room.box, 26, rim)
    canvas.rounded((left + 3, top + 3, right - 3, bottom - 3), 23, _ground(room))
    size = 38 if painting_canvas.width(area.name, 38) <= room.inside else 30
    canvas.text(
        painting_canvas.fitted(area.name, size, room.inside), left + PAD, top + 34, size, PAPER if area.tokens else MIST
    )
    if room.beside:
        tokens.label(
            canvas, room.beside, right - PAD - placement.label_width(room.beside) + 26, top + 36, LETTERS, room.inside
        )
    _lines(canvas, room.lines, left + PAD, top + HEADING, room.inside)
    unshown = len(area.tokens) - room.shown
    foot = [f"and {unshown} more here", *room.ways] if unshown else room.ways
    for at, text in enumerate(reversed(foot)):
        canvas.text(text, left + PAD, bottom - 28 - at * LINE, LETTERS - 2, MIST)


def _door(canvas: Canvas, door: Door) -> None:
    one, other = door.rooms
    opening = placement.DOOR if door.upright else min(placement.DOOR, one.bottom - one.top - 2 * PAD)
    along, across = GAP // 2 + 3, opening // 2
    floor = painting_canvas.mixed(_ground(one), _ground(other), 0.5)
    for reach, colour in ((across + 3, painting_canvas.mixed(floor, MIST, 0.5)), (across, floor)):
        wide, high = (reach, along) if door.upright else (along, reach)
        canvas.fill((door.x - wide, door.y - high, door.x + wide, door.y + high), colour)
    if door.strength:
        canvas.shape("disc", door.x, door.y, 46, SAND)
        canvas.text(str(door.strength), door.x, door.y, 32 if door.strength < 10 else 26, NIGHT, "^")


def _tokens(canvas: Canvas, room: Room, scale: Scale, portraits: Portraits) -> None:
    across, heights = room.across(scale), room.line_heights(scale)
    top = room.top + room.head + (room.bottom - room.top - room.needs(scale)) // 2 + 4
    cell = min((room.right - room.left - 12) // across, 2 * scale.cell)
    for at, height in enumerate(heights):
        line = room.area.tokens[: room.shown][at * across : (at + 1) * across]
        for place, token in enumerate(line):
            x = (room.left + room.right + (2 * place + 1 - len(line)) * cell) // 2
            tokens.draw(canvas, token, x, top, cell, scale, portraits)
        top += height
