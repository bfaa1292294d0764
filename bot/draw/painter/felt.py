"""Draws the empty table."""

from functools import cache
from math import hypot
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.draw.painter.colours import (
    BRASS,
    FELT,
    PAINTS,
    SHADOW,
    WOOD_DARK,
    WOOD_LIGHT,
    mix,
)
from bot.draw.painter.shapes import Sketch
from bot.draw.painter.sprites import rounded

WIDTH, HEIGHT = SIZE = 800, 600
_RAIL = 12


def _lamplight() -> Image.Image:
    """A mask that is brightest in the middle."""
    light = Image.new("L", (80, 60))
    distances = (hypot((x - 39.5) / 52, (y - 28) / 41) for y in range(60) for x in range(80))
    light.putdata([round(255 * max(0, 1 - distance**1.7)) for distance in distances])
    # Rows that repeat are almost free in a PNG, and the steps between them are too faint to see.
    light = light.resize((WIDTH // 4, HEIGHT // 4), Image.Resampling.BICUBIC)
    return light.resize(SIZE, Image.Resampling.NEAREST)


def _inset(by: int) -> Image.Image:
    mask = Image.new("L", SIZE)
    mask.paste(rounded(WIDTH - 2 * by, HEIGHT - 2 * by, 38 - by), (by, by))
    return mask


def _railed(light: Image.Image) -> Image.Image:
    steps = len(FELT) - 1
    cloth = light.point(lambda level: round(level * steps / 255))
    cloth.putpalette([channel for shade in FELT for channel in shade])
    cloth = cloth.convert("RGB")
    shade = ImageChops.invert(_inset(_RAIL + 3)).filter(ImageFilter.BoxBlur(4))
    cloth.paste(SHADOW, mask=shade.point(lambda level: level * 0.6))
    image = Image.new("RGB", SIZE, WOOD_DARK)
    for by, darkness in ((0, 0.62), (2, 0.25), (4, 0), (6, 0.25), (8, 0.5), (10, 0.75)):
        image.paste(mix(WOOD_LIGHT, WOOD_DARK, darkness), mask=_inset(by))
    image.paste(BRASS, mask=_inset(_RAIL - 1))
    image.paste(cloth, mask=_inset(_RAIL + 1))
    return image


@cache
def felt() -> Image.Image:
    return _railed(_lamplight())


@cache
def stage() -> Image.Image:
    """The table with rays and confetti, for a result."""
    rays = Image.new("L", SIZE)
    for start in range(0, 360, 20):
        ImageDraw.Draw(rays).pieslice((-300, -420, 1100, 980), start - 5, start + 5, 42)
    image = _railed(ImageChops.add(_lamplight(), rays, offset=-14))
    confetti, chance = Sketch(SIZE, 1), Random(7)
    for _ in range(70):
        confetti.using({"ink": PAINTS[chance.choice(("gold", "gold", "blush", "sky", "paper"))]})
        x, y = chance.uniform(30, WIDTH - 30), chance.uniform(130, 430)
        scale, turn = chance.uniform(0.6, 1.2), chance.uniform(0, 180)
        confetti.draw("ink flat M -7 -3 Q 0 -6 7 -3 L 7 3 Q 0 0 -7 3 Z", x, y, scale, turn)
    scattered = confetti.finished()
    image.paste(scattered, mask=scattered)
    return image
