"""Draws the parts that are cards: rows, fans, piles, the stock and tricks."""

from itertools import accumulate, pairwise
from math import ceil

from bot.draw.layout import Cards, LastTrick, Pile, Place, Shown, Stock
from bot.draw.painter.canvas import Box, Canvas
from bot.draw.painter.colours import FELT_DARK, GOLD, MINT, PAPER, SLATE
from bot.draw.painter.faces import INDEX_SHARE, height_of
from bot.draw.painter.labels import LINE_HEIGHT
from bot.draw.painter.lettering import SMALLEST, fitted, wrapped

TINY, SMALL, MEDIUM, LARGE, HUGE = WIDTHS = 76, 88, 104, 120, 136
"""The widths of cards. They are few, so that a card is usually in the cache."""
RAISE = 20
LONGEST_FAN = 7
_COUNTABLE = 4
"""The most cards under a pile's top that can be counted by their edges."""
_EDGE = 7
_BACK = Shown()
_GROUP_GAP = 12


def widest(fits: float, most: int = HUGE) -> int:
    """The largest width of card that is no more than `fits` or `most`, or else the smallest."""
    return max((width for width in WIDTHS if width <= min(fits, most)), default=TINY)


def is_hidden(hand: Cards) -> bool:
    return not any(shown.card for shown in hand)


def gaps(cards: Cards) -> int:
    """How many gaps lie between the groups of a row."""
    return sum(shown.starts_group for shown in cards[1:])


def legible_width(cards: Cards, room: int) -> float:
    """How wide these cards can be, in one row of this length, with every index uncovered."""
    shares = (
        1 if following.starts_group else INDEX_SHARE if shown.card else 0.1
        for shown, following in pairwise(cards)
    )
    return (room - gaps(cards) * _GROUP_GAP) / (1 + sum(shares))


def offsets(cards: Cards, width: int, room: int, spread: float = 0.78) -> list[float]:
    """Each card's distance from the middle of a row. Face-down cards are squeezed first."""
    covered = [shown for shown, following in pairwise(cards) if not following.starts_group]
    ups = sum(shown.card is not None for shown in covered)
    downs = len(covered) - ups
    # In a row that is too short for its gaps, they close before an index is covered.
    for_gaps = max(0, room - width - ups * width * INDEX_SHARE)
    across = min(width + _GROUP_GAP, for_gaps / max(1, gaps(cards)))
    spare = max(0, room - width - across * gaps(cards))
    up = min(
        width * spread, (spare - downs * min(width * 0.1, spare / max(1, len(cards)))) / max(1, ups)
    )
    down = min(width * 0.3, (spare - ups * up) / max(1, downs))
    steps = (
        across if following.starts_group else up if shown.card else down
        for shown, following in pairwise(cards)
    )
    lefts = [0, *accumulate(steps)]
    return [left - lefts[-1] / 2 for left in lefts[: len(cards)]]


def draw_row(canvas: Canvas, cards: Cards, box: Box, width: int, lift: int = RAISE) -> None:
    """Draw overlapping cards with their tops at the top of `box`."""
    y = box.top + height_of(width) / 2
    spots = offsets(cards, width, box.width)
    showing = ceil(max((right - left for left, right in pairwise(spots)), default=0))
    for number, (shown, offset) in enumerate(zip(cards, spots, strict=True)):
        # A card that is higher or lower than its neighbours shows more of itself.
        is_level = all(other.is_raised == shown.is_raised for other in cards[number:])
        strip = showing if is_level and number < len(cards) - 1 else 0
        canvas.card(shown, box.x + offset, y - lift * shown.is_raised, width, showing=strip)


def draw_fan(canvas: Canvas, cards: Cards, box: Box, width: int, is_hanging: bool = False) -> None:
    """Draw cards in an arc from the top of `box`, or from its bottom if held from above."""
    way = -1 if is_hanging else 1
    y = (box.bottom if is_hanging else box.top) + way * height_of(width) / 2
    spots = offsets(cards, width, box.width - width // 4)
    for number, (shown, offset) in enumerate(zip(cards, spots, strict=True)):
        slant = (2 * number - len(cards) + 1) * min(1, 6 / len(cards))
        turn = 2 * round(slant)
        drop = offset * slant / 57 - RAISE * shown.is_raised
        canvas.card(shown, box.x + offset, y + way * drop, width, way * turn)


def _draw_number(canvas: Canvas, number: int, x: float, y: float) -> None:
    line = fitted(str(number), 34, 60)
    box = Box.around(x, y, max(48, line.width + 18), 48)
    canvas.panel(box, 24, SLATE, GOLD)
    canvas.text(line, box.x, box.y, PAPER)


def _draw_stack(canvas: Canvas, size: int, x: float, y: float, width: int) -> None:
    for depth in reversed(range(min(size, 2 + size // 10))):
        canvas.card(_BACK, x + 2 * depth, y + 3 * depth, width)


def pile_height(width: int) -> int:
    return height_of(width) + _COUNTABLE * _EDGE


def draw_pile(canvas: Canvas, pile: Pile, x: float, bottom: int, width: int) -> None:
    y = bottom - height_of(width) / 2
    if pile.top:
        for depth in range(min(pile.face_down, _COUNTABLE), 0, -1):
            canvas.card(_BACK, x, y - _EDGE * depth, width)
        canvas.card(pile.top, x, y - _EDGE * pile.top.is_raised / 2, width)
        if pile.face_down > _COUNTABLE:
            _draw_number(
                canvas, pile.face_down, x + width / 2 - 24, bottom - pile_height(width) + 24
            )
    elif pile.face_down:
        _draw_stack(canvas, pile.face_down, x, y - _EDGE * 2, width)
        _draw_number(canvas, pile.face_down, x, y - _EDGE * 2)
    else:
        canvas.outline(Box.around(x, y, width, height_of(width)), 9, FELT_DARK)


def captioned(canvas: Canvas, caption: str, room: Box, width: int) -> Box:
    """Write a caption under cards of this width, or else beside them. Returns the cards' box."""
    height = height_of(width)
    most = min(2, (room.height - height - 6) // LINE_HEIGHT)
    if caption and most < 1:
        words = room._replace(right=room.right - width * 3 // 2 - 8)
        canvas.paragraph(wrapped(caption, SMALLEST, words.width, 3), words.x, words.y, MINT)
        return Box(words.right + 8, room.y - height // 2, room.right, room.y + height // 2)
    lines = wrapped(caption, SMALLEST, room.width, max(1, most))
    below = len(lines) * LINE_HEIGHT + 6 * bool(lines)
    cards = Box.around(room.x, room.y - below / 2, room.width, height)
    canvas.paragraph(lines, room.x, cards.bottom + 6 + below / 2, MINT)
    return cards


def draw_stock(canvas: Canvas, stock: Stock, room: Box) -> None:
    width = widest((room.height - LINE_HEIGHT - 10) / 1.4, MEDIUM) if stock.size else TINY
    box = captioned(canvas, stock.caption, room, width)
    x, y = box.x, box.y
    if not stock.size:
        if stock.turn_up:
            canvas.card(Shown(stock.turn_up, is_dimmed=True), x, y, width)
        else:
            canvas.outline(Box.around(x, y, width, box.height), 9, FELT_DARK)
        return
    if stock.turn_up and not stock.is_closed:
        shift = min(width * 0.38, (box.width - width) / 2)
        canvas.card(Shown(stock.turn_up), x - shift, y - 2, width, -8)
        x += round(shift)
    _draw_stack(canvas, stock.size, x, y - 3, width)
    if stock.is_closed:
        across = widest(width - 1)
        canvas.card(Shown(stock.turn_up), x, box.top + across / 2 + 6, across, 80)
        y = box.bottom - 18
    _draw_number(canvas, stock.size, x, y - 3)


def draw_last_trick(canvas: Canvas, trick: LastTrick, room: Box) -> None:
    box = captioned(canvas, trick.caption, room, TINY)
    cards = tuple(Shown(card, is_dimmed=True) for card in trick.cards)
    draw_row(canvas, cards, box, TINY)


def draw_played(
    canvas: Canvas, place: Place, x: float, y: float, width: int, room: int, turn: int
) -> None:
    """Draw a seat's played cards, and the outline of the one that is awaited."""
    awaited = (_BACK,) * place.is_awaited
    spots = offsets(place.played + awaited, width, room, 0.6)
    if awaited:
        canvas.outline(Box.around(x + spots[-1], y, width, height_of(width)), 11, GOLD)
    for shown, offset in zip(place.played, spots, strict=False):
        canvas.card(shown, x + offset, y - _EDGE * shown.is_raised, width, turn)
