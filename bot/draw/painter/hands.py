"""Draws a hand where room is short: the viewer's along the bottom, and the others in little."""

from functools import cache
from math import ceil

from bot.draw.layout import Cards, Shown
from bot.draw.painter import groups
from bot.draw.painter.canvas import Box, Canvas
from bot.draw.painter.colours import GOLD
from bot.draw.painter.faces import height_of
from bot.draw.painter.felt import HEIGHT, WIDTH
from bot.draw.painter.groups import LARGE, MEDIUM, SMALL, TINY, legible_width, widest
from bot.draw.painter.lettering import SMALLEST, fitted

HELD_TOP = HEIGHT - 144
"""The viewer's hand stays below this, however long it is."""
CORNER_HEIGHT = 54
_CORNER_WIDTH = 28
"""A corner is the index and the pip of a tiny card, with 1 px between it and the next."""
_LITTLE_BACK = 44
_MOST_BACKS = 9
"""More would only make the file larger."""
_ROW = Box(16, HELD_TOP + groups.RAISE, WIDTH - 16, HEIGHT)


def draw_held(canvas: Canvas, hand: Cards) -> int:
    """Draw the hand at the bottom, in two rows if it needs them. Returns `HELD_TOP`."""
    if groups.is_hidden(hand):
        length = min(_ROW.width, 110 + 27 * len(hand))
        groups.draw_fan(canvas, hand, Box.around(_ROW.x, HEIGHT - 52, length, 104), SMALL)
    elif len(hand) <= groups.LONGEST_FAN:
        groups.draw_fan(canvas, hand, _ROW, LARGE)
    elif (fits := legible_width(hand, _ROW.width)) >= MEDIUM:
        groups.draw_row(canvas, hand, _ROW, widest(fits, LARGE))
    else:
        half = len(hand) // 2
        width = widest(legible_width(hand[half:], _ROW.width), SMALL)
        for row, top in ((hand[:half], HELD_TOP + 6), (hand[half:], HELD_TOP + 76)):
            groups.draw_row(canvas, row, _ROW._replace(top=top), width, lift=6)
    return HELD_TOP


def corners_width(hand: Cards) -> int:
    """The width of these cards' corners in one row."""
    return len(hand) * _CORNER_WIDTH


def draw_corners(canvas: Canvas, hand: Cards, room: Box) -> int:
    """Draw only the cards' corners, in rows from the top of `room`. Returns their bottom.

    If there are too many, the last places say how many more there are.
    """
    across, most_rows = room.width // _CORNER_WIDTH, max(1, room.height // CORNER_HEIGHT)
    rows = min(most_rows, ceil(len(hand) / across))
    shown = hand if len(hand) <= rows * across else hand[: rows * across - 2]
    across = min(across, ceil(len(hand) / max(1, rows)))
    left = room.x - across * _CORNER_WIDTH // 2
    for number, card in enumerate(shown):
        x, y = left + number % across * _CORNER_WIDTH, room.top + number // across * CORNER_HEIGHT
        canvas.card_corner(card, Box(x, y, x + _CORNER_WIDTH - 1, y + CORNER_HEIGHT - 1), TINY)
    bottom = room.top + rows * CORNER_HEIGHT
    if more := len(hand) - len(shown):
        line = fitted(f"+{more}", SMALLEST, 2 * _CORNER_WIDTH)
        canvas.text(line, left + (across - 1) * _CORNER_WIDTH, bottom - CORNER_HEIGHT / 2, GOLD)
    return bottom


@cache
def _fan_of_backs(count: int, room: int) -> Canvas:
    height, margin = height_of(_LITTLE_BACK), 16
    canvas = Canvas.clear(room + 2 * margin, height + 2 * margin)
    box = Box(margin, margin, margin + room, margin + height)
    groups.draw_fan(canvas, (Shown(),) * count, box, _LITTLE_BACK, is_hanging=True)
    return canvas


def draw_backs(canvas: Canvas, hand: Cards, room: Box, tucked: int = 0) -> int:
    """Draw a little fan of backs that starts `tucked` above `room`. Returns its bottom."""
    if not hand:
        return room.top
    count, height = min(len(hand), _MOST_BACKS), height_of(_LITTLE_BACK)
    fan = _fan_of_backs(count, min(room.width - 16, _LITTLE_BACK + 14 * count))
    canvas.overlay(fan, room.x, room.top - tucked + height / 2)
    return room.top - tucked + height
