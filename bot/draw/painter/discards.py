"""Draws the stock and the discards side by side, with the suit named and the direction of play."""

from dataclasses import replace

from bot.draw.layout import Discards, Stock
from bot.draw.painter import groups
from bot.draw.painter.canvas import Box, Canvas
from bot.draw.painter.colours import FELT_DARK, GOLD, MINT, PAINTS, PAPER
from bot.draw.painter.faces import height_of
from bot.draw.painter.labels import LINE_HEIGHT
from bot.draw.painter.lettering import SMALLEST, fitted, wrapped

_ARROWS = {
    way: f"""
        ink 11 M {-37 * way} -6 C {-32 * way} -36 {4 * way} -46 {24 * way} -27
        ink flat M {42 * way} -4 L {8 * way} -13 {38 * way} -40 Z
        ink 11 M {37 * way} 6 C {32 * way} 36 {-4 * way} 46 {-24 * way} 27
        ink flat M {-42 * way} 4 L {-8 * way} 13 {-38 * way} 40 Z
    """
    for way in (1, -1)
}
"""Two arrows in a circle. Up the seats is clockwise."""
_ARROWS_SIDE = 68
_EMBLEM_SIDE = 92
_STOCK_WIDTH = 112
_UNDER_TURNS = (8, -8)


def _draw_pile(canvas: Canvas, discards: Discards, box: Box) -> None:
    if not discards.cards:
        canvas.outline(box, 11, FELT_DARK)
        return
    *under, top = discards.cards
    for shown, turn in reversed(list(zip(reversed(under), _UNDER_TURNS, strict=False))):
        canvas.card(shown, box.x, box.y, box.width, turn)
    canvas.card(top, box.x, box.y, box.width)


def _draw_marks(canvas: Canvas, discards: Discards, card: Box) -> None:
    """The emblem and the badge lie on the right of the top card, clear of its index."""
    if discards.suit:
        disc = Box.around(
            max(card.right - 32, card.left + 88), card.bottom - 42, _EMBLEM_SIDE, _EMBLEM_SIDE
        )
        canvas.panel(disc, _EMBLEM_SIDE // 2, GOLD, PAINTS["line"])
        canvas.fill(disc.inset(7), _EMBLEM_SIDE, PAPER)
        canvas.pip(discards.suit, disc.x, disc.y, 62)
    if discards.badge:
        line = fitted(discards.badge, 44, 84)
        badge = Box.around(card.right - 28, card.top + 26, max(60, line.width + 24), 60)
        canvas.panel(badge, 30, PAINTS["red"], PAPER)
        canvas.text(line, badge.x, badge.y, PAPER)


def _draw_stock(canvas: Canvas, stock: Stock | None, direction: int, room: Box) -> None:
    if direction:
        y = room.top + _ARROWS_SIDE / 2 - 8
        canvas.ornament(_ARROWS[direction], room.x, y, _ARROWS_SIDE, GOLD)
        room = room._replace(top=room.top + _ARROWS_SIDE - 6)
    if stock:
        # `draw_stock` leaves a line for a caption, which here is written below its room.
        room = room._replace(top=room.top - LINE_HEIGHT // 2, bottom=room.bottom + LINE_HEIGHT // 2)
        groups.draw_stock(canvas, replace(stock, caption=""), room)


def draw_stock_and_discards(
    canvas: Canvas, stock: Stock | None, discards: Discards, room: Box
) -> None:
    width = groups.widest((room.height - LINE_HEIGHT - 10) / 1.4)
    height = height_of(width)
    lines = max(1, min(2, (room.height - height - 10) // LINE_HEIGHT))
    cards = Box.around(room.x, room.y - lines * LINE_HEIGHT / 2, _STOCK_WIDTH + width + 36, height)
    left = cards._replace(right=cards.left + _STOCK_WIDTH)
    pile = cards._replace(left=cards.right - width - 14, right=cards.right - 14)
    if discards.direction and not (stock and stock.caption):
        # Under the arrows, the stock needs the line that its caption would have had.
        left = left._replace(bottom=max(left.bottom, left.top + height_of(groups.HUGE) - 14))
    _draw_stock(canvas, stock, discards.direction, left)
    _draw_pile(canvas, discards, pile)
    _draw_marks(canvas, discards, pile)
    captions = [(discards.caption, pile.x, 2 * (room.right - pile.x))]
    if stock and stock.caption:
        captions = [(stock.caption, left.x, left.width + 8), (discards.caption, pile.x, width + 36)]
    for caption, x, length in captions:
        written = wrapped(caption, SMALLEST, length, lines)
        canvas.paragraph(written, x, cards.bottom + 10 + len(written) * LINE_HEIGHT / 2, MINT)
