"""Draws the card faces. They are seen at 20 px, so each is one large index and one pip."""

from functools import cache
from io import BytesIO
from math import cos, pi, sin
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFont

from db.values.matches import Pack
from games.cards import Card, Rank, Suit

# Drawn at four times the size and scaled down, since Pillow does not smooth the edges of shapes.
SIDE, SCALE = 512, 4
BLACK, RED = "#15171a", "#d3131f"
# The four colours differ in lightness too, so that they stay apart for the colour-blind.
INKS = {
    Pack.FOUR_COLOUR: {
        Suit.SPADES: BLACK,
        Suit.HEARTS: "#e8340c",
        Suit.DIAMONDS: "#1238e0",
        Suit.CLUBS: "#009c9c",
    },
    Pack.TWO_COLOUR: {Suit.SPADES: BLACK, Suit.HEARTS: RED, Suit.DIAMONDS: RED, Suit.CLUBS: BLACK},
    Pack.GERMAN: {
        Suit.SPADES: "#0a7d32",
        Suit.HEARTS: RED,
        Suit.DIAMONDS: "#c98400",
        Suit.CLUBS: "#5c3310",
    },
}
TRUMP_INK, TRULL_INK, JOKER_INK = "#2b1d00", "#b3121c", "#7a22c9"
Points: TypeAlias = list[tuple[float, float]]


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Aileron, which is in the public domain and comes with Pillow."""
    return ImageFont.load_default(size)


def png(image: Image.Image, shrink: int) -> bytes:
    file = BytesIO()
    image.reduce(shrink).save(file, "PNG")
    return file.getvalue()


def _blank(fill: str | None, outline: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (SIDE, SIDE))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((4, 4, SIDE - 5, SIDE - 5), 64, fill, outline, width=12)
    return image, pen


def back() -> bytes:
    image, pen = _blank("#ffffff", "#b9bec7")
    pen.rounded_rectangle((44, 44, SIDE - 45, SIDE - 45), 36, "#3f4f9e")
    for x in (146, 256, 366):
        for y in (146, 256, 366):
            pen.polygon(_placed(_DIAMOND, x, y, 44), "#8c9be0")
    return png(image, SCALE)


def gap() -> bytes:
    return png(_blank("#80869022", "#80869099")[0], SCALE)


def face(card: Card, pack: Pack, index: str) -> bytes:
    image, pen = _blank("#ffd75e" if card.rank is Rank.TRUMP else "#ffffff", "#b9bec7")
    if card.rank is Rank.JOKER or card.code == "t22":
        pen.polygon(_placed(_STAR, 256, 272, 220), TRULL_INK if card.code == "t22" else JOKER_INK)
    elif card.rank is Rank.TRUMP:
        # These count as much as a king, and the rest almost nothing.
        is_trull = card.code in ("t1", "t21")
        ink = TRULL_INK if is_trull else TRUMP_INK
        pen.text(
            (256, 236 if is_trull else 256), str(card.number), ink, font(370), "mm", stroke_width=13
        )
        if is_trull:
            pen.rounded_rectangle((96, 420, SIDE - 97, 462), 20, ink)
    else:
        ink = INKS[pack][card.suit]
        # The two figures of a ten are drawn close together, to leave room for the pip.
        for left, figure in zip((-4, 158) if len(index) > 1 else (38,), index, strict=False):
            pen.text((left, 292), figure, ink, font(330), "ls", stroke_width=14)
        _draw_pip(pen, card.suit, pack, (376, 378, 112))
    return png(image, SCALE)


def suit_face(suit: Suit, pack: Pack) -> bytes:
    """A suit alone. It is round, so that nobody takes it for a card."""
    image = Image.new("RGBA", (SIDE, SIDE))
    pen = ImageDraw.Draw(image)
    pen.ellipse((4, 4, SIDE - 5, SIDE - 5), "#ffffff")
    _draw_pip(pen, suit, pack, (256, 256, 180))
    return png(image, SCALE)


def _draw_pip(pen: ImageDraw.ImageDraw, suit: Suit, pack: Pack, at: tuple[int, int, int]) -> None:
    """`at` is its centre and its radius."""
    pip, cuts = (_GERMAN_PIPS if pack is Pack.GERMAN else _PIPS)[suit]
    for shapes, fill in ((pip, INKS[pack][suit]), (cuts, "#ffffff")):
        for shape in shapes:
            pen.polygon(_placed(shape, *at), fill)


def _bar(left: float, top: float, right: float, bottom: float) -> Points:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _placed(shape: Points, x: float, y: float, radius: float) -> Points:
    return [(x + across * radius, y + down * radius) for across, down in shape]


_ANGLES = [step * pi / 40 for step in range(80)]
_CIRCLE = [(cos(t), sin(t)) for t in _ANGLES]
_HEART = [
    (sin(t) ** 3, -(13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t) + 2.5) / 15.5)
    for t in _ANGLES
]
_DIAMOND = [(0.0, -1.05), (0.85, 0.0), (0.0, 1.05), (-0.85, 0.0)]
_STEM = [(0.0, 0.0), (0.36, 1.0), (-0.36, 1.0)]
_STAR = [(sin(n * pi / 5) * r, -cos(n * pi / 5) * r) for n, r in enumerate((1, 0.45) * 5)]
_SPADE = [(x * 0.95, -y * 0.88 - 0.2) for x, y in _HEART]
_TREFOIL = [_placed(_CIRCLE, x, y, 0.46) for x, y in ((0, -0.55), (-0.52, 0.2), (0.52, 0.2))]
_LEAF = [
    (0.86 * sin(t) * (1 - 0.55 * cos(t)) * abs(sin(t)) ** 0.3, -0.92 * cos(t) - 0.12)
    for t in _ANGLES
]
_VEINS = [[(0, y), (side * 0.5, y - 0.36), (0, y + 0.16)] for side in (-1, 1) for y in (0.0, 0.46)]
_NUT = [(x * 0.56, y * 0.78 - 0.26) for x, y in _CIRCLE]
_CUP = [(x * 0.78, y * 0.66 + 0.1) for x, y in _CIRCLE if y >= 0]

# Each suit's shapes in its ink, and then those that are cut out of them.
_PIPS: dict[Suit, tuple[list[Points], list[Points]]] = {
    Suit.HEARTS: ([_HEART], []),
    Suit.DIAMONDS: ([_DIAMOND], []),
    Suit.SPADES: ([_SPADE, _STEM], []),
    Suit.CLUBS: ([*_TREFOIL, _placed(_CIRCLE, 0, 0, 0.25), _STEM], []),
}
_GERMAN_PIPS: dict[Suit, tuple[list[Points], list[Points]]] = {
    Suit.HEARTS: ([_HEART], []),
    Suit.DIAMONDS: (
        [_placed(_CIRCLE, 0, -0.14, 0.84), _placed(_CIRCLE, 0, 0.8, 0.24)],
        [_bar(-0.9, -0.36, 0.9, -0.22), _bar(-0.9, 0.0, 0.9, 0.14)],
    ),
    Suit.SPADES: ([_LEAF, _bar(-0.09, 0.6, 0.09, 1.05)], [_bar(-0.05, -0.6, 0.05, 0.62), *_VEINS]),
    Suit.CLUBS: ([_NUT, _CUP, _bar(-0.11, 0.7, 0.11, 1.05)], [_bar(-0.8, -0.04, 0.8, 0.1)]),
}
