"""Arranges the end of a deal for three to six.

The seats make way for the count. They go clockwise from the viewer's in the bottom left corner.
"""

from dataclasses import replace
from math import ceil

from bot.draw.layout import Count, LastTrick, Place, TablePicture
from bot.draw.painter import groups
from bot.draw.painter.canvas import Box, Canvas
from bot.draw.painter.labels import draw_count, plate_height
from bot.draw.painter.seats import LEFT, MIDDLE, RIGHT, draw_seat

_BETWEEN_CORNERS = Box(LEFT.left + 6, 108, RIGHT.right - 6, 492)
_TRICK_WIDTH, _TRICK_HEIGHT = 196, 180


def _rooms(seats: int) -> list[Box]:
    rows = ceil(seats / 2)
    height = LEFT.height // rows
    tops = [LEFT.top + row * height for row in range(rows)]
    left, right = (
        [column._replace(top=top, bottom=top + height) for top in tops] for column in (LEFT, RIGHT)
    )
    return [*reversed(left), *right][:seats]


def _last_cards(picture: TablePicture) -> LastTrick | None:
    played = tuple(shown.card for place in picture.places for shown in place.played if shown.card)
    return picture.last_trick or (LastTrick(played, "") if played else None)


def _at_the_bottom(place: Place, room: Box) -> Box:
    return room._replace(top=room.bottom - plate_height(place.plate) - 10)


def draw_ring_count(canvas: Canvas, picture: TablePicture, count: Count) -> None:
    """The count is wide if the seats are bare plates in the corners, and otherwise tall."""
    is_wide = len(picture.places) <= 4 and not any(place.hand for place in picture.places)
    for place, room in zip(picture.places, _rooms(len(picture.places)), strict=True):
        is_low = is_wide and room.top > LEFT.top
        draw_seat(canvas, replace(place, call=""), _at_the_bottom(place, room) if is_low else room)
    room = _BETWEEN_CORNERS if is_wide else MIDDLE
    if trick := _last_cards(picture):
        if is_wide:
            side = room._replace(left=room.right - _TRICK_WIDTH)
            room = room._replace(right=side.left - 10)
        else:
            side = room._replace(top=room.bottom - _TRICK_HEIGHT)
            room = room._replace(bottom=side.top)
        groups.draw_last_trick(canvas, trick, side)
    elif is_wide:
        room = Box.around(room.x, room.y, 620, room.height)
    draw_count(canvas, count, room)
