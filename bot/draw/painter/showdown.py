"""Arranges the end of a deal for two whose hands are laid down in groups, as in Gin Rummy."""

from bot.draw.layout import Count, Place, TablePicture
from bot.draw.painter import groups
from bot.draw.painter.canvas import Box, Canvas
from bot.draw.painter.faces import height_of
from bot.draw.painter.felt import HEIGHT, WIDTH
from bot.draw.painter.groups import MEDIUM, TINY
from bot.draw.painter.labels import draw_call, draw_count, draw_plate, plate_height

_ROW = Box(18, 18, WIDTH - 18, HEIGHT)
_MIDDLE = Box(22, 28 + height_of(MEDIUM), WIDTH - 22, HEIGHT - 130)
_COLUMN = _MIDDLE._replace(right=_MIDDLE.left + 268)


def _draw_laid_off(canvas: Canvas, place: Place, room: Box) -> None:
    """The seat's call, if it has one, is their caption."""
    box = groups.captioned(canvas, place.call, room, TINY)
    if groups.legible_width(place.played, box.width) < TINY:
        box = box._replace(right=_MIDDLE.left + _COLUMN.width + 40)
    groups.draw_row(canvas, place.played, box, TINY)


def draw_showdown(canvas: Canvas, picture: TablePicture, count: Count) -> None:
    near, far = picture.places
    fits = min(groups.legible_width(place.hand, _ROW.width) for place in picture.places)
    for place, top in ((far, _ROW.top), (near, _MIDDLE.bottom + 12)):
        groups.draw_row(canvas, place.hand, _ROW._replace(top=top), groups.widest(fits, MEDIUM), 8)
    high = _COLUMN._replace(bottom=_COLUMN.top + plate_height(far.plate))
    low = _COLUMN._replace(top=_COLUMN.bottom - plate_height(near.plate))
    draw_plate(canvas, far.plate, high)
    draw_plate(canvas, near.plate, low)
    draw_count(canvas, count, _MIDDLE._replace(left=_COLUMN.right + 44))
    between = _COLUMN._replace(top=high.bottom + 4, bottom=low.top - 2)
    if near.played or far.played:
        _draw_laid_off(canvas, near if near.played else far, between)
        return
    if far.call:
        draw_call(canvas, far.call, between._replace(bottom=between.y), is_above_plate=False)
    if near.call:
        draw_call(canvas, near.call, between._replace(top=between.y), is_above_plate=True)
