"""Draws the parts that are words: plates, calls and the count."""

from enum import Enum

from bot.draw.layout import Count, Plate
from bot.draw.painter.canvas import LEADING, Box, Canvas
from bot.draw.painter.colours import BRASS, GOLD, LINE, MINT, PAINTS, PAPER, SLATE, WOOD_DARK, mix
from bot.draw.painter.lettering import SMALLEST, Line, drawable_name, fitted, wrapped

LINE_HEIGHT = round(SMALLEST * LEADING)
_PADDING = 14
_TAIL = "ink flat M -40 -10 L 30 -10 Q 10 30 -40 46 Q -24 20 -40 -10 Z"
_TAIL_LENGTH = 14
_POINTER = "ink flat M -34 6 L 0 -38 34 6 Z"
# Blue, brown and purple differ in lightness too, and none is told from another by red or green.
_SIDES = (("navy", "sky"), ("brown", "ginger"), ("purple", "paper"))
"""Each side's ground and rim."""
BUBBLE_HEIGHT = LINE_HEIGHT + 14 + _TAIL_LENGTH
"""Of one line, with its pointer."""


class Towards(Enum):
    """Where a bubble's plate is. The value is how far its pointer is turned."""

    UP = 0
    RIGHT = 90
    LEFT = 270


def plate_height(plate: Plate) -> int:
    return 80 if plate.note else 56


def _draw_ground(canvas: Canvas, plate: Plate, box: Box) -> None:
    if plate.side is not None:
        ground, rim = _SIDES[plate.side % len(_SIDES)]
        canvas.panel(box, 18, PAINTS[ground], PAINTS[rim])
        if plate.is_lit:
            canvas.fill(box.inset(7), 11, GOLD)
    elif plate.is_lit:
        canvas.panel(box, 18, GOLD, PAINTS["cream"])
    else:
        canvas.panel(box, 18, SLATE, mix(BRASS, SLATE, 0.4))


def draw_plate(canvas: Canvas, plate: Plate, box: Box) -> None:
    _draw_ground(canvas, plate, box)
    if plate.is_lit:
        name_ink, score_ink, note_ink = LINE, LINE, WOOD_DARK
    else:
        name_ink, score_ink, note_ink = PAPER, GOLD, MINT if plate.side is None else PAPER
    inner = box.inset(_PADDING)
    y = box.top + 25 if plate.note else box.y
    score = fitted(plate.score, 38, inner.width // 2)
    room = inner.width - score.width - 10 * bool(score.text)
    name = fitted(drawable_name(plate.name, plate.stand_in), 32, room)
    note = fitted(plate.note, SMALLEST, inner.width)
    canvas.text(name, inner.left + name.width / 2, y, name_ink)
    canvas.text(score, inner.right - score.width / 2, y, score_ink)
    canvas.text(note, inner.left + note.width / 2, box.bottom - 22, note_ink)


def _spoken(call: str, room: Box) -> tuple[tuple[Line, ...], int, int]:
    """A call's lines, and the width and the height of their bubble."""
    most = min(3, max(1, (room.height - 14) // LINE_HEIGHT))
    lines = wrapped(call, SMALLEST, room.width - 24, min(2, most))
    if lines and (lines[-1].stretch < 70 or lines[-1].text.endswith("…")):
        lines = wrapped(call, SMALLEST, room.width - 24, most)
    if "\n" in call:
        lines = tuple(fitted(line, SMALLEST, room.width - 24) for line in call.split("\n")[:most])
    width = max([60, *(line.width for line in lines)]) + 24
    return lines, width, len(lines) * LINE_HEIGHT + 14


def draw_call(canvas: Canvas, call: str, room: Box, is_above_plate: bool) -> Box:
    """Draw a speech bubble at the end of `room` that is next to the plate. Returns its box."""
    lines, width, height = _spoken(call, room._replace(top=room.top + _TAIL_LENGTH))
    if is_above_plate:
        bottom = room.bottom - _TAIL_LENGTH
        box = Box(room.left, bottom - height, room.left + width, bottom)
    else:
        top = room.top + _TAIL_LENGTH
        box = Box(room.right - width, top, room.right, top + height)
    canvas.panel(box, 18, PAPER, PAPER)
    if is_above_plate:
        canvas.ornament(_TAIL, box.left + 44, box.bottom, 36, PAPER)
    else:
        canvas.ornament(_TAIL, box.right - 44, box.top, 36, PAPER, 180)
    canvas.paragraph(lines, box.x, box.y - 1, LINE)
    return box


def draw_bubble(canvas: Canvas, call: str, room: Box, towards: Towards) -> Box:
    """Draw a call that points from the middle of one edge of `room`. Returns its box."""
    if towards is Towards.UP:
        lines, width, height = _spoken(call, room._replace(top=room.top + _TAIL_LENGTH))
        box = Box.around(room.x, room.top + _TAIL_LENGTH + height / 2, width, height)
        x, y = box.x, box.top
    else:
        lines, width, height = _spoken(call, room._replace(left=room.left + _TAIL_LENGTH))
        way, edge = (1, room.left) if towards is Towards.LEFT else (-1, room.right)
        x, y = edge + way * _TAIL_LENGTH, room.y
        box = Box.around(x + way * width / 2, y, width, height)
    canvas.panel(box, 14, PAPER, PAPER)
    canvas.ornament(_POINTER, x, y, 32, PAPER, towards.value)
    canvas.paragraph(lines, box.x, box.y - 1, LINE)
    return box


def draw_count(canvas: Canvas, count: Count, room: Box) -> None:
    heading = wrapped(count.heading, 34 if count.rows else 48, room.width - 36, 2)
    head = round(sum(line.size for line in heading) * LEADING) + 24
    rows = count.rows[: (room.height - head - 16) // LINE_HEIGHT]
    pitch = min(46, (room.height - head - 16) // max(1, len(rows)))
    box = Box.around(room.x, room.y, room.width, head + pitch * len(rows) + 16 * bool(rows))
    canvas.panel(box, 18, PAPER if rows else PAINTS["wine"], GOLD)
    band = box.inset(2)._replace(bottom=box.top + head - 2)
    canvas.fill(band, 16, PAINTS["wine"])
    if rows:
        canvas.fill(band._replace(top=band.y), 0, PAINTS["wine"])
        canvas.fill(band._replace(top=band.bottom, bottom=band.bottom + 3), 0, GOLD)
    canvas.paragraph(heading, box.x, band.y, PAPER)
    inner = box.inset(20)
    for number, (words, amount) in enumerate(rows):
        y = band.bottom + 9 + pitch * (number + 0.5)
        if number % 2:
            canvas.fill(Box.around(box.x, y, box.width - 16, pitch), 8, PAINTS["cream"])
        figure = fitted(amount, 32, inner.width // 2)
        label = fitted(words, SMALLEST, inner.width - figure.width - 16)
        canvas.text(label, inner.left + label.width / 2, y, LINE)
        canvas.text(figure, inner.right - figure.width / 2, y, PAINTS["wine"])
