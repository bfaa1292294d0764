"""Arranges a banner: a heading over a fan of cards."""

from bot.draw.layout import BannerPicture, Shown
from bot.draw.painter.canvas import Box, Canvas
from bot.draw.painter.colours import GOLD, PAINTS, PAPER
from bot.draw.painter.felt import WIDTH
from bot.draw.painter.lettering import fitted

_CARD_WIDTH, _PITCH, _TURN = 190, 112, 10


def draw_banner(canvas: Canvas, picture: BannerPicture) -> None:
    heading = fitted(picture.heading, 84, 640)
    plate = Box.around(WIDTH / 2, 116, heading.width + 96, 128)
    canvas.panel(plate, 28, PAINTS["wine"], GOLD)
    canvas.text(heading, plate.x, plate.y - 2, PAPER)
    for number, card in enumerate(picture.cards):
        step = number - (len(picture.cards) - 1) / 2
        x, y = WIDTH / 2 + step * _PITCH, 362 + 11 * step**2
        canvas.card(Shown(card), x, y, _CARD_WIDTH, round(step * _TURN))
