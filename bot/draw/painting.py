"""Draws the card faces. They are seen at 20 px, so each is one large index and one pip."""

from functools import cache
from io import BytesIO
from math import cos, pi, sin
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFont

from games.cards import Card, Rank, Suit

# Drawn at four times the size and scaled down, since Pillow does not smooth the edges of shapes.
SIDE, SCALE = 512, 4
INK = {
    Suit.SPADES: "#15171a",
    Suit.HEARTS: "#d3131f",
    Suit.DIAMONDS: "#0b5bd3",
    Suit.CLUBS: "#0a7d32",
    Suit.TRUMPS: "#2b1d00",
    Suit.JOKERS: "#7a22c9",
}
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


def face(card: Card) -> bytes:
    # These three trumps count as much as a king, and the rest almost nothing.
    ink = "#b3121c" if card.code in ("t1", "t21", "t22") else INK[card.suit]
    image, pen = _blank("#ffd75e" if card.rank is Rank.TRUMP else "#ffffff", "#b9bec7")
    if card.rank is Rank.JOKER or card.code == "t22":
        pen.polygon(_placed(_STAR, 256, 272, 220), ink)
    elif card.rank is Rank.TRUMP:
        pen.text((256, 256), str(card.number), ink, font(370), "mm", stroke_width=13)
    else:
        # The two figures of a ten are drawn close together, to leave room for the pip.
        lefts = (-4, 158) if card.rank is Rank.TEN else (38,)
        for left, figure in zip(lefts, card.rank.corner, strict=True):
            pen.text((left, 292), figure, ink, font(330), "ls", stroke_width=14)
        _pip(pen, card.suit, 376, 378, 112)
    return png(image, SCALE)


def _pip(pen: ImageDraw.ImageDraw, suit: Suit, x: int, y: int, radius: int) -> None:
    for shape in _PIPS[suit]:
        pen.polygon(_placed(shape, x, y, radius), INK[suit])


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
_PIPS = {
    Suit.HEARTS: [_HEART],
    Suit.DIAMONDS: [_DIAMOND],
    Suit.SPADES: [[(x * 0.95, -y * 0.88 - 0.2) for x, y in _HEART], _STEM],
    Suit.CLUBS: [
        *(_placed(_CIRCLE, x, y, 0.46) for x, y in ((0, -0.55), (-0.52, 0.2), (0.52, 0.2))),
        _placed(_CIRCLE, 0, 0, 0.25),
        _STEM,
    ],
}
