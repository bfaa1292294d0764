"""Draws one seat of a table for three to six: its plate, its cards in little, and its call."""

from bot.draw.layout import Place
from bot.draw.painter import hands
from bot.draw.painter.canvas import Box, Canvas
from bot.draw.painter.felt import HEIGHT, WIDTH
from bot.draw.painter.groups import is_hidden
from bot.draw.painter.labels import BUBBLE_HEIGHT, Towards, draw_bubble, draw_plate, plate_height

PLATE_WIDTH = 228
LEFT = Box(18, 16, 18 + PLATE_WIDTH, HEIGHT - 8)
RIGHT = LEFT._replace(left=WIDTH - LEFT.right, right=WIDTH - LEFT.left)
MIDDLE = LEFT._replace(left=LEFT.right + 4, right=RIGHT.left - 4)
"""The table's three columns."""
_TUCKED = 24
"""How much of a face-down card lies under the plate."""
_BESIDE_CALL = 88
"""The cards' width, if there is no room for a call below them."""


def plate_box(place: Place, x: float, top: int) -> Box:
    height = plate_height(place.plate)
    return Box.around(x, top + height / 2, PLATE_WIDTH, height)


def draw_seat(canvas: Canvas, place: Place, room: Box) -> int:
    """Draw the plate at the top of `room`, and the rest below it. Returns the bottom of it all.

    A call that would hide face-up cards is left out.
    """
    plate = plate_box(place, room.x, room.top)
    cards = room._replace(top=plate.bottom + 4)
    is_low = cards.height < BUBBLE_HEIGHT + _TUCKED
    is_narrow = is_hidden(place.hand) or hands.corners_width(place.hand) <= _BESIDE_CALL
    is_beside = bool(place.call) and is_low and is_narrow
    if is_beside:
        cards = cards._replace(left=plate.left - 8, right=plate.left - 8 + _BESIDE_CALL)
    if is_hidden(place.hand):
        bottom = hands.draw_backs(canvas, place.hand, cards, _TUCKED)
    else:
        bottom = hands.draw_corners(canvas, place.hand, cards)
    draw_plate(canvas, place.plate, plate)
    call = room._replace(top=bottom - 6)
    if is_beside:
        call = room._replace(left=cards.right, top=plate.bottom - 4)
    if place.call and call.height >= BUBBLE_HEIGHT:
        bottom = max(bottom, draw_bubble(canvas, place.call, call, Towards.UP).bottom)
    return bottom


def draw_seat_across(canvas: Canvas, place: Place, room: Box) -> int:
    """Draw the call, the plate and the cards in a line along `room`. Returns their bottom."""
    length = 0 if is_hidden(place.hand) else min(hands.corners_width(place.hand), room.width // 2)
    plate = plate_box(place, min(room.x, room.right - length - 6 - PLATE_WIDTH / 2), room.top)
    left = plate._replace(left=room.left, right=plate.left)
    if is_hidden(place.hand):
        width = min(room.right - plate.right, 70 + 13 * len(place.hand))
        box = Box.around(plate.right + width / 2, plate.y, width, 62)
        hands.draw_backs(canvas, place.hand, box)
    else:
        box = Box.around(plate.right + 6 + length / 2, plate.y, length, hands.CORNER_HEIGHT)
        hands.draw_corners(canvas, place.hand, box)
    draw_plate(canvas, place.plate, plate)
    if place.call:
        draw_bubble(canvas, place.call, left, Towards.RIGHT)
    return plate.bottom
