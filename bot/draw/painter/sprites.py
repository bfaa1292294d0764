"""Keeps cards ready to paste: rounded, turned, and with a shadow."""

from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.draw.painter import faces
from bot.draw.painter.colours import SHADOW, in_card_colours
from db.values.matches import Pack
from games.cards import Card

MARGIN = 8
"""Room around a card for its shadow."""


@lru_cache(maxsize=96)
def rounded(width: int, height: int, radius: int) -> Image.Image:
    """A mask of a rectangle with smooth round corners."""
    radius = min(radius, width // 2, height // 2)
    disc = Image.new("L", (radius * 8, radius * 8))
    ImageDraw.Draw(disc).ellipse((0, 0, radius * 8 - 1, radius * 8 - 1), 255)
    disc = disc.reduce(4)
    mask = Image.new("L", (width, height), 255)
    for x, left in ((0, 0), (radius, width - radius)):
        for y, top in ((0, 0), (radius, height - radius)):
            mask.paste(disc.crop((x, y, x + radius, y + radius)), (left, top))
    return mask


def _framed(image: Image.Image, ground: int | tuple[int, ...]) -> Image.Image:
    width, height = image.size
    framed = Image.new(image.mode, (width + 2 * MARGIN, height + 2 * MARGIN), ground)
    framed.paste(image, (MARGIN, MARGIN), rounded(width, height, width // 11))
    return framed


@lru_cache(maxsize=128)
def silhouette(width: int, turn: int) -> Image.Image:
    """The mask for any card of this width and turn. It takes in the card's shadow."""
    card = _framed(Image.new("L", (width, faces.height_of(width)), 255), 0)
    card = card.rotate(-turn, Image.Resampling.BILINEAR, expand=True)
    shadow = ImageChops.offset(card, -1, 2).filter(ImageFilter.GaussianBlur(2.6))
    # A shadow in a few steps makes a much smaller file than a smooth one.
    return ImageChops.lighter(card, shadow.point(lambda level: (level + 30) // 60 * 56))


# A sprite has one byte to a pixel, and the largest takes 45 KB.
@lru_cache(maxsize=640)
def sprite(
    card: Card | None, pack: Pack, index: str, worth: str, width: int, turn: int
) -> Image.Image:
    """A card on the colour of its shadow, turned clockwise by `turn` degrees."""
    if turn:
        upright = sprite(card, pack, index, worth, width, 0).convert("RGB")
        return in_card_colours(
            upright.rotate(-turn, Image.Resampling.BICUBIC, True, fillcolor=SHADOW)
        )
    image = faces.face(card, pack, index, worth, width) if card else faces.back(width)
    return in_card_colours(_framed(image, SHADOW))
