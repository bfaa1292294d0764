"""Draws the face and the back of a card, on a grid that is 100 units wide and 140 high."""

from PIL import Image

from bot.draw.card_words import FOOL
from bot.draw.painter import figures, pips
from bot.draw.painter.colours import PAINTS, PAPER, TRUMP_PAPER, Colour, rgb, tint
from bot.draw.painter.emblems import SCENES
from bot.draw.painter.lettering import SMALLEST, Line, fitted, rendered
from bot.draw.painter.shapes import Sketch
from bot.draw.painting import INKS, JOKER_INK, TRULL_INK, TRUMP_INK
from db.values.matches import Pack
from games.cards import Card, Rank, Suit

INDEX_SHARE = 0.35
"""How much of a card's width must be uncovered for its index to be read."""
_INDEX_X, _PANEL_X = 18, 65
_HEAD = 64, 51
_PAGAT, _MOND = 1, 21
_PANEL = (
    "M 41 5 L 89 5 Q 95 5 95 11 L 95 129 Q 95 135 89 135 "
    "L 41 135 Q 35 135 35 129 L 35 11 Q 35 5 41 5 Z"
)
_COURTS = {
    Rank.KING: figures.KING,
    Rank.QUEEN: figures.QUEEN,
    Rank.JACK: figures.JACK,
}
_GERMAN_COURTS = _COURTS | {Rank.QUEEN: figures.OBER, Rank.JACK: figures.UNTER}
_HAIR = {Suit.CLUBS: "ginger", Suit.DIAMONDS: "gold", Suit.HEARTS: "brown", Suit.SPADES: "brass"}
_RAY = "brass flat M 0 -37 L 2.6 -30 -2.6 -30 Z"
_BACK = """
    wine flat both M 0 -65 L 39 -65 Q 45 -65 45 -59 L 45 59 Q 45 65 39 65 L 0 65 Z
    gold both 1.2 M 0 -60 L 40 -60 40 60 0 60
"""
_LOZENGE = "red flat M 0 -9 L 8 0 0 9 -8 0 Z"
_MEDALLION = """
    gold flat both M 0 -38 Q 8 -16 28 0 Q 8 16 0 38 Z
    wine flat both M 0 -31 Q 8 -14 24 0 Q 8 14 0 31 Z
"""


def height_of(width: int) -> int:
    return round(width * 1.4)


def _write(image: Image.Image, line: Line, x: float, y: float, ink: Colour) -> None:
    mask, unit = rendered(line), image.width / 100
    image.paste(ink, (round(x * unit - mask.width / 2), round(y * unit - mask.height / 2)), mask)


def suit_ink(suit: Suit, pack: Pack) -> Colour:
    return rgb(INKS.get(pack, INKS[Pack.FOUR_COLOUR])[suit])


def suit_pip(suit: Suit, pack: Pack) -> str:
    return (pips.GERMAN if pack is Pack.GERMAN else pips.FRENCH)[suit]


def _ink(card: Card, pack: Pack) -> Colour:
    if card.rank is Rank.JOKER:
        return rgb(JOKER_INK)
    if card.rank is Rank.TRUMP:
        return rgb(TRULL_INK if card.number in (_PAGAT, _MOND, FOOL) else TRUMP_INK)
    return suit_ink(card.suit, pack)


def _draw_ace(sketch: Sketch, pip: str) -> None:
    for turn in range(0, 360, 15):
        sketch.draw(_RAY, 59, 91, 1 if turn % 30 else 0.94, turn)
    sketch.draw("gold flat O 0 0 31 31\ntint flat O 0 0 28 28", 59, 91)
    sketch.draw(pip, 59, 91, 2.1)


def _draw_suited(sketch: Sketch, card: Card, pack: Pack) -> None:
    pip = suit_pip(card.suit, pack)
    courts = _GERMAN_COURTS if pack is Pack.GERMAN else _COURTS
    sketch.draw(pip, _INDEX_X, 54, 1.28)
    if card.rank is Rank.ACE:
        _draw_ace(sketch, pip)
        return
    sketch.draw(f"tint flat {_PANEL}")
    sketch.using({"hair": PAINTS[_HAIR[card.suit]]})
    if card.rank is Rank.CAVALIER:
        sketch.draw(figures.CAVALIER, 68, 41, 0.86)
        sketch.draw(figures.HORSE, 59, 101)
    elif card.rank in courts:
        sketch.draw(courts[card.rank], *_HEAD)
    else:
        _draw_pips(sketch, pip, card.number)


def _draw_pips(sketch: Sketch, pip: str, number: int) -> None:
    pairs, singles = pips.ROWS[number]
    spots = [(side, row) for row in pairs for side in (-16, 16)] + [(0, row) for row in singles]
    scale = 1.6 if number < 4 else 1.2 if number < 7 else 1.05 if number < 9 else 0.95
    for side, row in spots:
        sketch.draw(pip, _PANEL_X + side, 70 + row * 49, scale)


def _draw_trump(sketch: Sketch, number: int) -> None:
    sketch.draw(f"cream flat {_PANEL}")
    if number == FOOL:
        sketch.using({"motley": PAINTS["blue"]}).draw(figures.JESTER, *_HEAD)
        sketch.draw(pips.STAR, _INDEX_X, 22, 1.45)
        return
    sketch.draw(pips.SUN, _INDEX_X, 54, 1.1)
    if number == _PAGAT:
        sketch.using({"hair": PAINTS["brown"]}).draw(figures.PAGAT, *_HEAD)
    else:
        sketch.draw(SCENES[number], _PANEL_X, 48)


def face(card: Card, pack: Pack, index: str, worth: str, width: int) -> Image.Image:
    """An RGB image with square corners."""
    is_trump, ink, unit = card.rank is Rank.TRUMP, _ink(card, pack), width / 100
    sketch = Sketch((width, height_of(width)), unit, TRUMP_PAPER if is_trump else PAPER)
    sketch.using({"ink": ink, "tint": tint(ink)})
    if is_trump:
        index = "" if card.number == FOOL else str(card.number)
        _draw_trump(sketch, card.number)
    elif card.rank is Rank.JOKER:
        index = ""
        sketch.draw(f"tint flat {_PANEL}")
        sketch.using({"motley": PAINTS["gold" if card.number == 1 else "green"]})
        sketch.draw(figures.JESTER, *_HEAD)
        sketch.draw(pips.STAR, _INDEX_X, 22, 1.45)
    else:
        _draw_suited(sketch, card, pack)
    # The badge's figure cannot shrink with the card, so the badge is measured in pixels.
    badge_y = 69 + 15 / unit
    badge_x, radius = (_INDEX_X + 1, 13) if len(worth) < 2 else (_INDEX_X + 2, 20)
    if worth:
        badge = f"paper flat O 0 0 {radius + 1.5} 16\nnavy flat O 0 0 {radius} 14.5"
        sketch.draw(badge, badge_x, badge_y, 1 / unit)
    image = sketch.finished()
    # These letters reach below the line, where the pip is.
    has_tail = index in ("J", "Q")
    size = max(SMALLEST, round((35 if has_tail else 38) * unit))
    _write(image, Line(index, size, 63 if len(index) > 1 else 88), _INDEX_X, 21 - 2 * has_tail, ink)
    if is_trump and card.number in SCENES:
        _write(image, Line(index, round(46 * unit), 88), _PANEL_X, 113, ink)
    if worth:
        _write(image, fitted(worth, SMALLEST, 30), badge_x, badge_y, PAPER)
    return image


def back(width: int) -> Image.Image:
    """An RGB image with square corners."""
    sketch = Sketch((width, height_of(width)), width / 100, PAPER).using({"ink": PAINTS["gold"]})
    sketch.draw(_BACK, 50, 70)
    for x in range(23, 78, 18):
        for y in range(22, 119, 19):
            sketch.draw(_LOZENGE, x, y + 0.5)
    sketch.draw(_MEDALLION, 50, 70)
    for turn in range(0, 360, 90):
        sketch.draw("gold flat both M 0 -2 C 8 -8 4 -13 0 -17 Z", 50, 70, 1, turn)
    sketch.draw("paper flat O 50 70 2.6 2.6")
    return sketch.finished()
