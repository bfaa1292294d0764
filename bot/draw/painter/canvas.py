"""A picture in the making, with the few things that can be put on it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.draw.layout import Shown
from bot.draw.painter.colours import FELT_DARK, SHADOW, Colour, dimmed, mix
from bot.draw.painter.faces import suit_ink, suit_pip
from bot.draw.painter.lettering import Line, rendered
from bot.draw.painter.png import encoded
from bot.draw.painter.shapes import Sketch
from bot.draw.painter.sprites import MARGIN, rounded, silhouette, sprite
from db.values.matches import Pack
from games.cards import Rank, Suit

LEADING = 1.15
"""The distance between two lines of text, as a multiple of its size."""
_PANEL_SHADOW = mix(FELT_DARK, SHADOW, 1 / 3)


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, x: float, y: float, width: int, height: int) -> "Box":
        left, top = round(x - width / 2), round(y - height / 2)
        return cls(left, top, left + width, top + height)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def x(self) -> int:
        return (self.left + self.right) // 2

    @property
    def y(self) -> int:
        return (self.top + self.bottom) // 2

    def inset(self, by: int) -> "Box":
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)


@lru_cache(maxsize=24)
def _ornament(drawing: str, side: int, ink: Colour, turn: int, scale: float = 1) -> Image.Image:
    sketch = Sketch((side, side), side / 100).using({"ink": ink})
    sketch.draw(drawing, 50, 50, scale, turn)
    return sketch.finished()


@lru_cache(maxsize=16)
def _on_alarm(width: int, height: int, radius: int) -> Image.Image:
    mask = rounded(width, height, radius).copy()
    mask.paste(0, (4, 4), rounded(width - 8, height - 8, radius - 4))
    return mask


class Canvas:
    """Everything is placed by its centre, unless it is given a box."""

    def __init__(
        self, ground: Image.Image, pack: Pack, letters: tuple[tuple[Rank, str], ...]
    ) -> None:
        self._image = ground.copy()
        self._pack = pack
        self._letters = dict(letters)

    @classmethod
    def clear(cls, width: int, height: int) -> "Canvas":
        """A transparent one, for backs that are drawn once and then put on many with `overlay`."""
        return cls(Image.new("RGBA", (width, height), (*SHADOW, 0)), Pack.FOUR_COLOUR, ())

    def overlay(self, other: "Canvas", x: float, y: float) -> None:
        self._paste(other._image, other._image, x, y)

    def _paste(self, source: Image.Image | Colour, mask: Image.Image, x: float, y: float) -> None:
        self._image.paste(source, Box.around(x, y, *mask.size), mask)

    def _sprite(self, shown: Shown, width: int, turn: int) -> Image.Image:
        if card := shown.card:
            index = self._letters.get(card.rank, card.rank.corner)
            return sprite(card, self._pack, index, shown.worth, width, turn)
        return sprite(None, Pack.FOUR_COLOUR, "", "", width, turn)

    def card(
        self, shown: Shown, x: float, y: float, width: int, turn: int = 0, showing: int = 0
    ) -> None:
        """If other cards will cover all but a strip on the left, `showing` is its width."""
        image, mask = self._sprite(shown, width, turn), silhouette(width, turn)
        corner = Box.around(x, y, *mask.size)[:2]
        if showing:
            strip = (0, 0, showing + 3 * MARGIN, mask.height)
            image, mask = image.crop(strip), mask.crop(strip)
        self._image.paste(dimmed(image) if shown.is_dimmed else image, corner, mask)

    def card_corner(self, shown: Shown, box: Box, width: int) -> None:
        """As much of the top left of a card of this width as fills `box`."""
        part = (MARGIN + 1, MARGIN + 1, MARGIN + 1 + box.width, MARGIN + 1 + box.height)
        image = self._sprite(shown, width, 0).crop(part)
        mask = rounded(box.width, box.height, 4)
        self._image.paste(dimmed(image) if shown.is_dimmed else image, box, mask)

    def pip(self, suit: Suit, x: float, y: float, side: int) -> None:
        image = _ornament(suit_pip(suit, self._pack), side, suit_ink(suit, self._pack), 0, 4.2)
        self._paste(image, image, x, y)

    def text(self, line: Line, x: float, y: float, colour: Colour) -> None:
        self._paste(colour, rendered(line), x, y)

    def paragraph(self, lines: Sequence[Line], x: float, y: float, colour: Colour) -> None:
        for number, line in enumerate(lines):
            self.text(line, x, y + (number - (len(lines) - 1) / 2) * line.size * LEADING, colour)

    def fill(self, box: Box, radius: int, colour: Colour) -> None:
        # Pasting through a mask is slow, so only the rounded ends have one.
        radius = min(radius, box.width // 2, box.height // 2)
        self._image.paste(colour, (box.left + radius, box.top, box.right - radius, box.bottom))
        if radius:
            ends = rounded(2 * radius, box.height, radius)
            for left in (box.left, box.right - 2 * radius):
                self._image.paste(colour, (left, box.top), ends)

    def panel(self, box: Box, radius: int, colour: Colour, rim: Colour) -> None:
        """A rounded box with a rim and a shadow."""
        self.fill(box._replace(top=box.top + 4, bottom=box.bottom + 4), radius, _PANEL_SHADOW)
        self.fill(box, radius, rim)
        self.fill(box.inset(2), radius - 2, colour)

    def outline(self, box: Box, radius: int, colour: Colour) -> None:
        self._image.paste(colour, box, _on_alarm(box.width, box.height, radius))

    def ornament(
        self, drawing: str, x: float, y: float, side: int, ink: Colour, turn: int = 0
    ) -> None:
        """A drawing that reaches 50 units each way from its origin, as a square of this side."""
        image = _ornament(drawing, side, ink, turn)
        self._paste(image, image, x, y)

    def png(self) -> bytes:
        return encoded(self._image)
