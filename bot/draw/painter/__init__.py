"""Paints the pictures that `bot.draw.layout` describes. Call it from one thread at a time."""

from bot.draw.layout import BannerPicture, Picture, TablePicture
from bot.draw.painter.banner import draw_banner
from bot.draw.painter.canvas import Canvas
from bot.draw.painter.felt import felt, stage
from bot.draw.painter.names import with_stand_ins
from bot.draw.painter.result import draw_result
from bot.draw.painter.ring import draw_ring
from bot.draw.painter.two_seats import draw_two_seats
from db.values.matches import Pack
from games.cards import Rank


def paint(picture: Picture, pack: Pack, letters: tuple[tuple[Rank, str], ...]) -> bytes:
    """An 800 by 600 PNG. `letters` has each corner index that differs from `Rank.corner`.

    Raises `ValueError` for a table that has not two to six places.
    """
    if isinstance(picture, TablePicture):
        canvas = Canvas(felt(), pack, letters)
        draw = draw_two_seats if len(picture.places) == 2 else draw_ring
        draw(canvas, with_stand_ins(picture))
    elif isinstance(picture, BannerPicture):
        canvas = Canvas(felt(), pack, letters)
        draw_banner(canvas, picture)
    else:
        canvas = Canvas(stage(), pack, letters)
        draw_result(canvas, picture)
    return canvas.png()
