"""The named colours, and the fixed palette that every picture is reduced to."""

from functools import cache
from typing import TypeAlias

from PIL import Image

from bot.draw.painting import INKS, JOKER_INK, TRULL_INK

Colour: TypeAlias = tuple[int, int, int]


def rgb(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code[1:])
    return red, green, blue


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`first`, with this share of `second` in it."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


PAPER, LINE, SHADOW = rgb("#fffcf4"), rgb("#281c20"), rgb("#04140c")
GOLD, BRASS, TRUMP_PAPER = rgb("#fcc838"), rgb("#c08820"), rgb("#ffd75e")
FELT_LIGHT, FELT_DARK = rgb("#248c5c"), rgb("#0c4430")
WOOD_LIGHT, WOOD_DARK = rgb("#84502c"), rgb("#28140c")
SLATE, MINT = rgb("#0c2820"), rgb("#bce0cc")
DIMMING = 0.32
"""How much of `SLATE` is mixed into a dimmed card."""

PAINTS = {
    "paper": PAPER,
    "line": LINE,
    "gold": GOLD,
    "brass": BRASS,
    "cream": rgb("#fcecbc"),
    "skin": rgb("#fcd0a8"),
    "blush": rgb("#f49c88"),
    "red": rgb(TRULL_INK),
    "wine": rgb("#7c1428"),
    "brown": WOOD_LIGHT,
    "ginger": rgb("#dc7c30"),
    "steel": rgb("#c0c8d4"),
    "sky": rgb("#a4d8ec"),
    "blue": rgb("#3878c0"),
    "navy": rgb("#243464"),
    "green": rgb("#58ac48"),
    "purple": rgb(JOKER_INK),
}
"""The colours that a drawing may name."""


def tint(ink: Colour) -> Colour:
    """The pale ground behind a suit's pips and figures."""
    return mix(PAPER, ink, 0.11)


def _ramp(first: Colour, last: Colour, steps: int) -> list[Colour]:
    return [mix(first, last, step / (steps - 1)) for step in range(steps)]


FELT = _ramp(FELT_DARK, FELT_LIGHT, 19)
_INKS = [rgb(ink) for pack in INKS.values() for ink in pack.values()]
_FLAT = [*PAINTS.values(), *_INKS, *map(tint, _INKS), TRUMP_PAPER]
# Each colour that is added for smoothing edges makes the files larger, so there are few.
_CARD_COLOURS = (
    *_FLAT,
    *(mix(ink, PAPER, 0.5) for ink in _INKS),
    *_ramp(PAPER, LINE, 4),
    mix(GOLD, LINE, 0.5),
    SHADOW,
)
_DIMMED_COLOURS = tuple(mix(colour, SLATE, DIMMING) for colour in _CARD_COLOURS)
_ALL_COLOURS = (
    *_CARD_COLOURS,
    *_DIMMED_COLOURS,
    *FELT,
    *_ramp(FELT_DARK, SHADOW, 4),
    *_ramp(WOOD_LIGHT, WOOD_DARK, 5),
    *_ramp(MINT, FELT_DARK, 4),
    SLATE,
)


@cache
def _channels(colours: tuple[Colour, ...]) -> bytes:
    return bytes(channel for colour in colours for channel in colour)


@cache
def _palette(colours: tuple[Colour, ...]) -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(_channels(colours))
    return image


def indexed(image: Image.Image) -> Image.Image:
    """An RGB image in the palette of all the colours."""
    return image.quantize(palette=_palette(_ALL_COLOURS), dither=Image.Dither.NONE)


def in_card_colours(image: Image.Image) -> Image.Image:
    """An RGB image in the smaller palette that cards use."""
    return image.quantize(palette=_palette(_CARD_COLOURS), dither=Image.Dither.NONE)


def dimmed(card: Image.Image) -> Image.Image:
    """A darker copy of an image from `in_card_colours`."""
    copy = card.copy()
    copy.putpalette(_channels(_DIMMED_COLOURS))
    return copy
