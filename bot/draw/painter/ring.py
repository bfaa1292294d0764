"""Arranges a table for three to six.

The viewer's hand lies along the bottom. The other seats go clockwise up the left, across the top
and down the right, and the trick or the discards lie between them.
"""

from bot.draw.layout import LastTrick, Place, Shown, TablePicture
from bot.draw.painter import groups, hands
from bot.draw.painter.canvas import Box, Canvas
from bot.draw.painter.colours import MINT
from bot.draw.painter.discards import draw_stock_and_discards
from bot.draw.painter.faces import height_of
from bot.draw.painter.groups import MEDIUM, TINY
from bot.draw.painter.labels import LINE_HEIGHT, Towards, draw_bubble, draw_plate, plate_height
from bot.draw.painter.lettering import SMALLEST, fitted
from bot.draw.painter.ring_count import draw_ring_count
from bot.draw.painter.seats import LEFT, MIDDLE, RIGHT, draw_seat, draw_seat_across, plate_box

_FLOOR = hands.HELD_TOP - 4
_TOP_ROW = LEFT._replace(right=RIGHT.right)
_TOP = MIDDLE._replace(bottom=160)
_UPPER, _LOWER = {"bottom": 214}, {"top": 218, "bottom": 414}
_TWO_LEFT = LEFT._replace(**_LOWER), LEFT._replace(**_UPPER)
_TWO_RIGHT = RIGHT._replace(**_UPPER), RIGHT._replace(**_LOWER)
_ROOMS = {
    3: (LEFT._replace(top=64, bottom=364), RIGHT._replace(top=64, bottom=364)),
    4: (LEFT._replace(top=116, bottom=368), _TOP_ROW, RIGHT._replace(top=116, bottom=368)),
    5: (*_TWO_LEFT, *_TWO_RIGHT),
    6: (*_TWO_LEFT, _TOP, *_TWO_RIGHT),
}
"""For each number of seats, the room of each but the viewer's."""
_SPOTS = {
    3: ((0, 0.7), (-0.8, -0.6), (0.8, -0.6)),
    4: ((0, 0.9), (-1, 0), (0, -0.9), (1, 0)),
    5: ((0, 0.8), (-1, 0.5), (-0.6, -0.7), (0.6, -0.7), (1, 0.5)),
    6: ((0, 1), (-1, 0.9), (-1, -0.9), (0, -1), (1, -0.9), (1, 0.9)),
}
"""Where each seat's played card lies, from -1 to 1 across and down the middle."""


def _draw_viewer(canvas: Canvas, place: Place, has_corner: bool) -> Box:
    """The plate lies in the left corner if that is free, or else in the middle. Returns its box."""
    hands.draw_held(canvas, place.hand)
    plate = plate_box(place, (LEFT if has_corner else MIDDLE).x, _FLOOR - plate_height(place.plate))
    draw_plate(canvas, place.plate, plate)
    return plate


def _draw_viewers_call(canvas: Canvas, place: Place, plate: Box) -> None:
    if plate.x == MIDDLE.x:
        room = Box(LEFT.left, _FLOOR - 46, plate.left, _FLOOR)
        draw_bubble(canvas, place.call, room, Towards.RIGHT)
    else:
        right = MIDDLE.x - MEDIUM // 3 if place.played or place.is_awaited else MIDDLE.right
        draw_bubble(canvas, place.call, plate._replace(left=plate.right, right=right), Towards.LEFT)


def _draw_trick(canvas: Canvas, places: tuple[Place, ...], room: Box) -> None:
    width = groups.widest(room.height / 2.2, MEDIUM if len(places) <= 4 else TINY)
    reach, rise = (room.width - width) / 2, (room.height - height_of(width)) / 2
    # Outlines lie lowest, and then cards from the left, so that no index is covered.
    seats = zip(places, _SPOTS[len(places)], strict=True)
    for place, (across, down) in sorted(seats, key=lambda seat: (bool(seat[0].played), seat[1])):
        x, y = room.x + across * reach, room.y + down * rise
        groups.draw_played(canvas, place, x, y, width, width * 3 // 2, 0)


def _draw_last_trick(canvas: Canvas, trick: LastTrick, room: Box) -> None:
    """In the corner of `room`: whole cards, or only their corners, or nothing, as space allows."""
    whole, little = (height + LINE_HEIGHT + 6 for height in (height_of(TINY), hands.CORNER_HEIGHT))
    if room.height >= whole:
        groups.draw_last_trick(
            canvas, trick, room.inset(14)._replace(top=room.bottom - whole, bottom=room.bottom)
        )
    elif room.height >= little:
        cards = tuple(Shown(card, is_dimmed=True) for card in trick.cards)
        bottom = hands.draw_corners(canvas, cards, room._replace(top=room.bottom - little))
        canvas.text(fitted(trick.caption, SMALLEST, room.width), room.x, bottom + 22, MINT)


def _draw_play(canvas: Canvas, picture: TablePicture) -> None:
    viewer, *others = picture.places
    middle, corner = MIDDLE._replace(bottom=_FLOOR), RIGHT._replace(bottom=_FLOOR)
    for place, room in zip(others, _ROOMS[len(picture.places)], strict=True):
        bottom = (draw_seat_across if room is _TOP_ROW else draw_seat)(canvas, place, room)
        if room.x == MIDDLE.x:
            middle = middle._replace(top=bottom + 6)
        corner = corner._replace(top=bottom + 4)
    plate = _draw_viewer(canvas, viewer, has_corner=len(picture.places) <= 4)
    above_plate = middle._replace(bottom=plate.top + (-4 if plate.x == MIDDLE.x else 20))
    if picture.discards:
        draw_stock_and_discards(canvas, picture.stock, picture.discards, above_plate)
    elif picture.stock:
        groups.draw_stock(canvas, picture.stock, above_plate)
    _draw_trick(canvas, picture.places, above_plate if plate.x == MIDDLE.x else middle)
    if picture.last_trick:
        _draw_last_trick(canvas, picture.last_trick, corner)
    if viewer.call:
        _draw_viewers_call(canvas, viewer, plate)


def draw_ring(canvas: Canvas, picture: TablePicture) -> None:
    """Raises `ValueError` unless the table has three to six places."""
    if len(picture.places) not in _ROOMS:
        raise ValueError(f"A table cannot have {len(picture.places)} places.")
    if picture.count:
        draw_ring_count(canvas, picture, picture.count)
    else:
        _draw_play(canvas, picture)
