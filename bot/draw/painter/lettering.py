"""Fits text into a width, and renders it."""

import re
import unicodedata
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

SMALLEST = 28
"""The smallest size that can be read when the picture is 290 px wide."""
_STRETCHES = (100, 88, 76, 63)
_WEIGHT = 720
_FOUR_LEVELS = [round(level / 85) * 85 for level in range(256)]
_AFTER_CLAUSE = "(?<=[,:;.]) "
_LONGEST_TEXT = 160
_NO_SUCH_CHARACTER = "\uffff"


class Line(NamedTuple):
    text: str
    size: int
    stretch: int
    """On the font's width axis, where 100 is not condensed."""

    @property
    def width(self) -> int:
        return _width(self)


@lru_cache(maxsize=48)
def _font(size: int, stretch: int) -> ImageFont.FreeTypeFont:
    path = files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf"
    font = ImageFont.truetype(str(path), size)
    font.set_variation_by_axes([_WEIGHT, stretch])
    return font


@lru_cache(maxsize=2048)
def _width(line: Line) -> int:
    return round(_font(line.size, line.stretch).getlength(line.text))


@lru_cache(maxsize=256)
def rendered(line: Line) -> Image.Image:
    """A mask with the middle of the capitals at its centre."""
    mask = Image.new("L", (line.width + 8, line.size * 3 // 2))
    baseline = round(mask.height / 2 + line.size * 0.357)
    ImageDraw.Draw(mask).text((4, baseline), line.text, 255, _font(line.size, line.stretch), "ls")
    # Four levels are enough to smooth the edges, and make a smaller file.
    return mask.point(_FOUR_LEVELS)


@lru_cache(maxsize=1024)
def _glyph(character: str) -> bytes:
    return rendered.__wrapped__(Line(character, SMALLEST, 100)).tobytes()


def _has_glyph(character: str) -> bool:
    if character.isascii():
        return character.isprintable()
    is_selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    if is_selector or unicodedata.category(character)[0] == "C":
        return False
    # A mark is tried on a letter, since alone it may be given a dotted circle to sit on.
    base = "o" * (unicodedata.category(character)[0] == "M")
    return _glyph(base + character) != _glyph(base + _NO_SUCH_CHARACTER)


@lru_cache(maxsize=512)
def drawable(text: str) -> str:
    """The text without what the font lacks. Ornamental letters become plain ones."""
    spaced = " ".join(unicodedata.normalize("NFC", text[:_LONGEST_TEXT]).split())
    plain = "".join(c if _has_glyph(c) else unicodedata.normalize("NFKC", c) for c in spaced)
    kept = "".join(filter(_has_glyph, plain))
    # A stack of accents would reach into the line above.
    return " ".join(re.sub("([\u0300-\u036f])[\u0300-\u036f]+", r"\1", kept).split())


def drawable_name(name: str, stand_in: str) -> str:
    """What the font can draw of a name, or the stand-in if that has lost every letter and digit."""
    kept = drawable(name)
    is_usable = any(map(str.isalnum, kept)) or kept == name != ""
    return kept if is_usable else drawable(stand_in)


def _cut(line: Line, room: int) -> Line:
    if line.width <= room:
        return line
    length = min(len(line.text), len(line.text) * room // line.width + 2)
    while True:
        cut = line._replace(text=line.text[:length].rstrip() + "…")
        if cut.width <= room or length <= 0:
            return cut
        length -= 1


def _broken(whole: Line, gap: str, room: int, most: int) -> list[Line]:
    """Break where the pattern `gap` matches. The last line takes all that is left, however wide."""
    lines: list[Line] = []
    for piece in filter(None, re.split(gap, whole.text)):
        longer = whole._replace(text=f"{lines[-1].text} {piece}") if lines else None
        if longer and (len(lines) == most or longer.width <= room):
            lines[-1] = longer
        else:
            lines.append(whole._replace(text=piece))
    return lines


@lru_cache(maxsize=512)
def wrapped(text: str, size: int, room: int, most: int) -> tuple[Line, ...]:
    """The text in at most `most` lines: condensed, then smaller, and at last cut to fit `room`."""
    text = drawable(text)
    styles = [(size, stretch) for stretch in _STRETCHES[:-1]]
    styles += [(smaller, _STRETCHES[-2]) for smaller in range(size - 4, SMALLEST, -4)]
    styles += [(SMALLEST, stretch) for stretch in _STRETCHES[-2:]]
    # One line that is a little condensed reads best, and then lines that end with their clauses.
    tries = [(style, " ", 1) for style in styles[:2]]
    tries += [(style, _AFTER_CLAUSE, most) for style in styles[:3]]
    tries += [(style, " ", most) for style in styles]
    for style, gap, count in tries:
        lines = _broken(Line(text, *style), gap, room, count)
        if all(line.width <= room for line in lines):
            break
    return tuple(_cut(line, room) for line in lines)


def fitted(text: str, size: int, room: int) -> Line:
    """The text on one line that is no wider than `room`."""
    return next(iter(wrapped(text, size, room, 1)), Line("", size, 100))
