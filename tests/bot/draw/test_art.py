import re
from io import BytesIO
from itertools import combinations
from math import dist

import pytest
from PIL import Image, ImageColor

from bot.draw import art
from bot.draw.painting import INKS
from db.values.matches import Pack

# Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB.
SIGHTS = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
}
TO_XYZ = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))
"""With each row divided by the white point."""
DISTINCT = 35
"""In CIE76, in which about 2 can just be noticed side by side."""


def times(matrix, colour):
    return [max(0, sum(a * b for a, b in zip(row, colour, strict=True))) for row in matrix]


def as_seen(ink, sight):
    """In CIELAB."""
    parts = [part / 255 for part in ImageColor.getrgb(ink)]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    x, y, z = (
        t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116
        for t in times(TO_XYZ, times(SIGHTS[sight], linear))
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def closest(inks, sight):
    return min(dist(as_seen(a, sight), as_seen(b, sight)) for a, b in combinations(inks, 2))


@pytest.mark.parametrize("sight", SIGHTS)
def test_the_usual_packs_suits_stay_distinct(sight):
    assert closest([*INKS[Pack.FOUR_COLOUR].values(), "#ffffff"], sight) > DISTINCT


def test_plain_red_and_green_would_not():
    assert closest(["#d3131f", "#0a7d32"], "deuteranopia") < DISTINCT


@pytest.mark.parametrize("pack", [Pack.FOUR_COLOUR, Pack.TWO_COLOUR, Pack.GERMAN])
def test_every_face_is_a_different_picture_that_discord_would_take(pack):
    # A joker's number is not printed, so the two are alike.
    pictures = {each.name: each.draw() for each in art.designs(pack) if each.key != "X2"}
    assert len(set(pictures.values())) == len({name.lower() for name in pictures}) == len(pictures)
    for name, picture in pictures.items():
        assert re.fullmatch(r"\w{2,32}", name)
        assert len(picture) < 256 * 1024
        assert Image.open(BytesIO(picture)).size == (128, 128)


def test_a_pack_of_words_uploads_nothing():
    assert list(art.designs(Pack.WORDS)) == []
