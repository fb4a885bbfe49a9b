"""Painting the board as a picture.

It is opaque and dark, so that it looks the same in both of Discord's themes.
"""

import io
from collections.abc import Sequence

from PIL import Image

from sidespeak.features.board.picture_data import Chart, Label, Token
from sidespeak.painting import placement, tokens
from sidespeak.painting.canvas import Canvas, fitted, width
from sidespeak.painting.colours import EMBER, GOLD, MIST, NIGHT, PAPER, SAND, Colour, mixed
from sidespeak.painting.placement import GAP, HEADING, MARGIN, PAD, WIDTH, Door, Room
from sidespeak.painting.tokens import FONT_SIZE, LINE, Portraits, Scale

_BACKGROUNDS: Sequence[Colour] = ((35, 58, 92), (31, 68, 70), (56, 50, 86), (40, 66, 52), (68, 56, 54), (44, 60, 82))
_TITLE_HEIGHT, _ORDER_HEIGHT = 76, 100
_THE_REST = "Tap Text board to read what does not fit here."
_MOST_IN_ORDER = 9  # as many as fit across


def paint(chart: Chart, portraits: Portraits) -> bytes:
    """Return the board as a PNG."""
    lines = [
        line for each in (chart.counters, chart.labels) for line in placement.wrap_labels(each, WIDTH - 2 * MARGIN - 20)
    ]
    top = _TITLE_HEIGHT + (_ORDER_HEIGHT if chart.order else 0)
    plan = placement.lay_out(chart, top + LINE * len(lines) + (14 if lines else 6))
    canvas = Canvas(Image.new("RGB", (WIDTH, plan.height + (LINE if plan.counts_labels else 0)), NIGHT))
    if plan.counts_labels:
        canvas.text(_THE_REST, WIDTH // 2, plan.height + 10, FONT_SIZE, MIST, "^")
    _draw_heading(canvas, chart)
    _draw_turn_order(canvas, chart.order, portraits)
    _draw_labels(canvas, lines, MARGIN + 10, top, WIDTH - 2 * MARGIN - 20)
    for room in plan.rooms:
        _draw_room(canvas, room)
    for door in plan.doors:
        _draw_door(canvas, door)
    for room in plan.rooms:
        _draw_tokens(canvas, room, plan.scale, portraits)
    saved = io.BytesIO()
    canvas.image.quantize(256, Image.Quantize.FASTOCTREE).save(saved, "PNG", compress_level=1)
    return saved.getvalue()


def _draw_heading(canvas: Canvas, chart: Chart) -> None:
    corner = fitted(chart.subtitle, FONT_SIZE, 400) if chart.subtitle else ""
    max_width = WIDTH - 2 * MARGIN - 44 - width(corner, FONT_SIZE)
    canvas.text(fitted(chart.title, 42, max_width), MARGIN + 10, 46, 42, GOLD)
    canvas.text(corner, WIDTH - MARGIN - 10, 48, FONT_SIZE, MIST, ">")


def _draw_turn_order(canvas: Canvas, order: Sequence[Token], portraits: Portraits) -> None:
    """Draw the turn order.

    If it is too long to fit, it is shown from just before the character whose turn it is.
    """
    up = next((at for at, token in enumerate(order) if token.turn == "up"), 0)
    fits = _MOST_IN_ORDER if len(order) <= _MOST_IN_ORDER else _MOST_IN_ORDER - 1
    first = max(0, min(up - 1, len(order) - fits))
    shown, left, step, y = order[first : first + fits], MARGIN + 52, 100, _TITLE_HEIGHT + 48
    if shown[1:]:
        canvas.fill((left, y - 2, left + step * (len(shown) - 1), y + 2), mixed(NIGHT, MIST, 0.3))
    for at, token in enumerate(shown):
        tokens.face(canvas, token, left + step * at, y, 76, portraits)
    if len(order) > fits:
        canvas.text(f"+{len(order) - fits}", left + step * fits, y, FONT_SIZE, MIST, "^")


def _draw_labels(canvas: Canvas, lines: Sequence[Sequence[Label]], left: int, top: int, max_width: int) -> None:
    """Draw lines of labels, with a dot between the labels on a line."""
    for at, labels in enumerate(lines):
        x = left
        for label in labels:
            if x > left:
                canvas.shape("disc", x - 13, top + at * LINE + LINE // 2 + 1, 6, mixed(MIST, NIGHT, 0.4))
            tokens.draw_label(canvas, label, x, top + at * LINE + LINE // 2, FONT_SIZE, max_width)
            x += placement.label_width(label)


def _background(room: Room) -> Colour:
    background = _BACKGROUNDS[room.number % len(_BACKGROUNDS)]
    return background if room.area.tokens else mixed(background, NIGHT, 0.35)


def _draw_room(canvas: Canvas, room: Room) -> None:
    """Draw a zone's box, with its name, labels and notes, but not its tokens."""
    area, (left, top, right, bottom) = room.area, room.box
    rim = mixed(_background(room), MIST, 0.22)
    if any(label.ink == "hazard" for label in area.labels):
        rim = EMBER
    elif area.name and any(token.turn == "up" for token in area.tokens):
        rim = mixed(GOLD, NIGHT, 0.25)
    canvas.rounded(room.box, 26, rim)
    canvas.rounded((left + 3, top + 3, right - 3, bottom - 3), 23, _background(room))
    canvas.text(
        fitted(area.name, FONT_SIZE, room.inner_width), left + PAD, top + 34, FONT_SIZE, PAPER if area.tokens else MIST
    )
    if room.beside:
        x = right - PAD - placement.label_width(room.beside) + 26
        tokens.draw_label(canvas, room.beside, x, top + 36, FONT_SIZE, room.inner_width)
    _draw_labels(canvas, room.lines, left + PAD, top + HEADING, room.inner_width)
    unshown = len(area.tokens) - room.shown
    foot = [f"and {unshown} more here", *room.ways] if unshown else room.ways
    for at, text in enumerate(reversed(foot)):
        canvas.text(text, left + PAD, bottom - 28 - at * LINE, FONT_SIZE, MIST)


def _draw_door(canvas: Canvas, door: Door) -> None:
    """Draw the opening between two zones, with the border's strength if it has one."""
    one, other = door.rooms
    opening = placement.DOOR if door.vertical else min(placement.DOOR, one.bottom - one.top - 2 * PAD)
    along, across = GAP // 2 + 3, opening // 2
    floor = mixed(_background(one), _background(other), 0.5)
    for reach, colour in ((across + 3, mixed(floor, MIST, 0.5)), (across, floor)):
        wide, high = (reach, along) if door.vertical else (along, reach)
        canvas.fill((door.x - wide, door.y - high, door.x + wide, door.y + high), colour)
    if door.strength:
        canvas.shape("disc", door.x, door.y, 52, SAND)
        canvas.text(str(door.strength), door.x, door.y, FONT_SIZE, NIGHT, "^")


def _draw_tokens(canvas: Canvas, room: Room, scale: Scale, portraits: Portraits) -> None:
    across, heights = room.across(scale), room.line_heights(scale)
    top = room.top + room.header_height(scale) + (room.bottom - room.top - room.height_needed(scale)) // 2 + 2
    left = room.left + room.indent(scale)
    cell = min((room.right - left - 12) // across, 2 * scale.cell)
    for at, height in enumerate(heights):
        line = room.area.tokens[: room.shown][at * across : (at + 1) * across]
        for place, token in enumerate(line):
            x = (left + room.right + (2 * place + 1 - len(line)) * cell) // 2
            tokens.draw(canvas, token, x, top, cell, scale, portraits)
        top += height
