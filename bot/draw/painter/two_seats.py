"""Arranges a table for two.

The hands lie along the top and the bottom, and the trick between them. The left column has the
stock or the far piles, over the viewer's plate. The right column has the far plate, over the last
trick or the viewer's piles. Each part takes its room from a column, and leaves the rest. In a game
with discards, they and the stock lie in the middle.
"""

from dataclasses import replace
from typing import TypeAlias

from bot.draw.layout import Cards, Count, Pile, Place, TablePicture
from bot.draw.painter import groups, hands
from bot.draw.painter.canvas import Box, Canvas
from bot.draw.painter.discards import draw_stock_and_discards
from bot.draw.painter.faces import height_of
from bot.draw.painter.felt import HEIGHT, WIDTH
from bot.draw.painter.groups import (
    HUGE,
    LARGE,
    MEDIUM,
    SMALL,
    TINY,
    is_hidden,
    legible_width,
    widest,
)
from bot.draw.painter.labels import draw_call, draw_count, draw_plate, plate_height
from bot.draw.painter.showdown import draw_showdown

_TABLE = Box(22, 22, WIDTH - 22, HEIGHT - 22)
_COLUMN = 268
_GAP = 8
_BESIDE_PLATE = _TABLE.width - _COLUMN - 2 * _GAP
_LEFT = _TABLE._replace(right=_TABLE.left + _COLUMN)
_RIGHT = _TABLE._replace(left=_TABLE.right - _COLUMN)
_BESIDE_DISCARDS = 232
"""The width of a column when the discards take the middle."""
_PILES = 322
"""The width of a row of piles."""
_TALLEST_PART = 220
_LONGEST_ROW = 19
"""The most cards in the viewer's hand before it takes two rows."""

_Columns: TypeAlias = tuple[Box, Box]
"""The room that is still free, on the left and on the right."""


def _needs_whole_width(hand: Cards, is_crowded: bool) -> bool:
    width = TINY if is_crowded else SMALL
    return not is_hidden(hand) and legible_width(hand, _BESIDE_PLATE) < width


def _draw_far_hand(canvas: Canvas, hand: Cards, is_crowded: bool) -> int:
    """Returns the top of the room that is left."""
    if not hand:
        return _TABLE.top
    beside = Box(_TABLE.left, 0, _TABLE.left + _BESIDE_PLATE, 72 if is_crowded else 92)
    if is_hidden(hand):
        length = min(beside.width, 110 + 27 * len(hand))
        box = beside._replace(left=beside.right - length)
        groups.draw_fan(canvas, hand, box, SMALL, is_hanging=True)
        return beside.bottom + _GAP
    if not is_crowded and legible_width(hand, WIDTH - 32) < TINY:
        return hands.draw_corners(canvas, hand, Box(16, 16, WIDTH - 16, 130)) + _GAP
    box = Box(16, 0, WIDTH - 16, 0) if _needs_whole_width(hand, is_crowded) else beside
    width = TINY if is_crowded else widest(legible_width(hand, box.width), SMALL)
    groups.draw_row(canvas, hand, box._replace(top=16), width, lift=-_GAP)
    return 16 + height_of(width) + _GAP


def _draw_near_hand(canvas: Canvas, hand: Cards, is_crowded: bool, may_wrap: bool) -> int:
    """Returns the bottom of the room that is left. The cards run off the picture, as if held."""
    if not hand:
        return _TABLE.bottom
    if is_hidden(hand):
        length = min(_BESIDE_PLATE, 110 + 27 * len(hand))
        left = _TABLE.right - _BESIDE_PLATE
        box = Box(left, HEIGHT - 92, left + length, HEIGHT)
        groups.draw_fan(canvas, hand, box, SMALL)
        return box.top - _GAP
    row = Box(16, 0, WIDTH - 16, HEIGHT)
    if not is_crowded and len(hand) > _LONGEST_ROW:
        return hands.draw_held(canvas, hand) - _GAP
    if len(hand) > _LONGEST_ROW and may_wrap:
        half = len(hand) // 2
        groups.draw_row(canvas, hand[:half], row._replace(top=HEIGHT - 212), MEDIUM, _GAP)
        groups.draw_row(canvas, hand[half:], row._replace(top=HEIGHT - 106), MEDIUM, _GAP)
        return HEIGHT - 212 - 2 * _GAP
    is_fan = len(hand) <= groups.LONGEST_FAN and not groups.gaps(hand)
    width = widest(
        legible_width(hand, row.width), MEDIUM if is_crowded else HUGE if is_fan else LARGE
    )
    row = row._replace(top=HEIGHT - max(104, round(width * (1.12 if is_crowded else 1.22))))
    (groups.draw_fan if is_fan else groups.draw_row)(canvas, hand, row, width)
    return row.top - groups.RAISE - 4


def _draw_piles(canvas: Canvas, piles: tuple[Pile, ...], edge: int, bottom: int) -> None:
    """Draw a row that runs inwards from the table's left or right edge."""
    step = min(TINY + 12, (_PILES - TINY) / max(1, len(piles) - 1))
    first = edge + TINY / 2 if edge < WIDTH / 2 else edge - TINY / 2 - step * (len(piles) - 1)
    for number, pile in enumerate(piles):
        groups.draw_pile(canvas, pile, first + number * step, bottom, TINY)


def _draw_trick(canvas: Canvas, near: Place, far: Place, room: Box, most: int, lean: int) -> None:
    """`lean` is how far the near cards lie to the right, and the far cards to the left."""
    width = widest(room.height / 2.1, most)
    height = height_of(width)
    rise = min(height + 14, room.height - height - _GAP) / 2
    if max(len(place.played) + place.is_awaited for place in (near, far)) == 1:
        rise, turn = min(rise, height * 0.42), 4 if lean > 0 else -4
    else:
        turn = 0
    # An outline lies under the other seat's card.
    for place, way in sorted([(far, -1), (near, 1)], key=lambda seat: bool(seat[0].played)):
        x, y = room.x + way * lean, room.y + way * rise
        groups.draw_played(canvas, place, x, y, width, room.width, way * turn)


def _draw_plates(canvas: Canvas, near: Place, far: Place, left: Box, right: Box) -> _Columns:
    low = left._replace(top=left.bottom - plate_height(near.plate))
    high = right._replace(bottom=right.top + plate_height(far.plate))
    draw_plate(canvas, near.plate, low)
    draw_plate(canvas, far.plate, high)
    return left._replace(bottom=low.top - 2), right._replace(top=high.bottom + 2)


def _draw_all_piles(canvas: Canvas, near: Place, far: Place, left: Box, right: Box) -> _Columns:
    height = groups.pile_height(TINY)
    if far.piles:
        left = left._replace(top=left.top + height)
        _draw_piles(canvas, far.piles, left.left, left.top)
    if near.piles:
        _draw_piles(canvas, near.piles, right.right, right.bottom)
        right = right._replace(bottom=right.bottom - height)
    return left, right


def _draw_calls(canvas: Canvas, picture: TablePicture, left: Box, right: Box) -> _Columns:
    near, far = picture.places
    if near.call:
        room = left._replace(top=left.top + height_of(TINY) * bool(picture.stock))
        left = left._replace(bottom=draw_call(canvas, near.call, room, True).top - 4)
    if far.call:
        right = right._replace(top=draw_call(canvas, far.call, right, False).bottom + 4)
    return left, right


def _draw_stock_and_last_trick(
    canvas: Canvas, picture: TablePicture, left: Box, right: Box
) -> None:
    if picture.stock:
        room = left._replace(bottom=min(left.bottom, left.top + _TALLEST_PART))
        groups.draw_stock(canvas, picture.stock, room)
    if picture.last_trick:
        right = right._replace(top=max(right.top, right.bottom - _TALLEST_PART))
        rooms = [right] if picture.stock else [right, left]
        # On the fullest tables the calls leave no room for it, and they matter more.
        if fitting := [room for room in rooms if room.height >= height_of(TINY)]:
            groups.draw_last_trick(canvas, picture.last_trick, fitting[0])


def _draw_play(canvas: Canvas, picture: TablePicture) -> None:
    near, far = picture.places
    is_crowded = bool(near.piles or far.piles)
    top = _draw_far_hand(canvas, far.hand, is_crowded)
    bottom = _draw_near_hand(canvas, near.hand, is_crowded, may_wrap=is_hidden(far.hand))
    left = _LEFT._replace(top=top, bottom=_TABLE.bottom if is_hidden(near.hand) else bottom)
    is_under_hand = _needs_whole_width(far.hand, is_crowded)
    right = _RIGHT._replace(top=top if is_under_hand else _TABLE.top, bottom=bottom)
    if picture.discards:
        left = left._replace(right=left.left + _BESIDE_DISCARDS)
        right = right._replace(left=right.right - _BESIDE_DISCARDS)
        between = Box(left.right + 4, top, right.left - 4, bottom)
        draw_stock_and_discards(canvas, picture.stock, picture.discards, between)
        picture = replace(picture, stock=None)
    left, right = _draw_plates(canvas, near, far, left, right)
    left, right = _draw_all_piles(canvas, near, far, left, right)
    middle = Box.around(WIDTH / 2, (top + bottom) / 2, 140, bottom - top)
    if is_crowded:
        _draw_trick(canvas, near, far, middle, MEDIUM, lean=-30)
    else:
        _draw_trick(canvas, near, far, middle, LARGE, lean=38)
    left, right = _draw_calls(canvas, picture, left, right)
    _draw_stock_and_last_trick(canvas, picture, left, right)


def _is_duel(picture: TablePicture) -> bool:
    """Whether the seats have nothing but one pile each to play from."""
    is_bare = all(len(place.piles) <= 1 and not place.hand for place in picture.places)
    return is_bare and any(place.piles for place in picture.places) and not picture.stock


def _draw_duel(canvas: Canvas, picture: TablePicture) -> None:
    """Each pile lies on the side of its own plate, and the played cards are large."""
    near, far = picture.places
    left, right = _draw_plates(canvas, near, far, _LEFT, _RIGHT)
    for place, x, bottom in ((near, left.left + 72, 410), (far, right.right - 72, 362)):
        for pile in place.piles:
            groups.draw_pile(canvas, pile, x, bottom, MEDIUM)
    is_long = max(len(place.played) + place.is_awaited for place in picture.places) > 1
    middle = Box.around(WIDTH / 2, HEIGHT / 2, 330, _TABLE.height)
    _draw_trick(canvas, near, far, middle, HUGE, lean=62 if is_long else 44)
    _draw_calls(canvas, picture, left._replace(top=404), right._replace(bottom=198))
    if picture.last_trick:
        room = Box(_TABLE.left, _TABLE.top, 236, 206)
        groups.draw_last_trick(canvas, picture.last_trick, room)


def _draw_cards_left(canvas: Canvas, place: Place, beside: Box) -> None:
    """Draw a seat's hand, or else its piles, small and beside its plate."""
    if place.hand:
        groups.draw_row(canvas, place.hand, beside, TINY, lift=0)
    elif any(pile.top or pile.face_down for pile in place.piles):
        for number, pile in enumerate(place.piles):
            x = beside.x + (number - (len(place.piles) - 1) / 2) * (TINY + 12)
            groups.draw_pile(canvas, pile, x, beside.top + groups.pile_height(TINY) - 16, TINY)


def _draw_counting(canvas: Canvas, picture: TablePicture, count: Count) -> None:
    near, far = picture.places
    left, top, right, bottom = _TABLE
    height = height_of(TINY)
    _draw_plates(canvas, near, far, _LEFT, _RIGHT)
    _draw_cards_left(canvas, far, Box(left, top - 4, left + _BESIDE_PLATE, top + height))
    _draw_cards_left(canvas, near, Box(right - _BESIDE_PLATE, bottom - height + 4, right, bottom))

    middle = _TABLE._replace(top=top + height + _GAP, bottom=bottom - height - 4)
    side = middle._replace(left=right - 204)
    is_trick = bool(near.played or far.played)
    if is_trick:
        is_long = max(len(near.played), len(far.played)) > 1
        _draw_trick(canvas, near, far, side, SMALL if is_long else MEDIUM, 0 if is_long else 34)
    elif picture.last_trick:
        groups.draw_last_trick(canvas, picture.last_trick, side)
    if is_trick or picture.last_trick:
        draw_count(canvas, count, middle._replace(right=side.left - 14))
    else:
        draw_count(canvas, count, Box.around(middle.x, middle.y, 620, middle.height))


def draw_two_seats(canvas: Canvas, picture: TablePicture) -> None:
    if picture.count and any(groups.gaps(place.hand) for place in picture.places):
        draw_showdown(canvas, picture, picture.count)
    elif picture.count:
        _draw_counting(canvas, picture, picture.count)
    elif _is_duel(picture):
        _draw_duel(canvas, picture)
    else:
        _draw_play(canvas, picture)
