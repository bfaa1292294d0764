"""Reads and draws the art, which is written as text with one shape to a line.

A line is a colour's name, any options, and a path:

    gold both M 0 0 L 4 -9 Q 8 0 9 2 Z

`M`, `L`, `Q`, `C` and `Z` are as in SVG, and `O x y rx ry` is an ellipse. A closed path is filled
and outlined, and an open one is stroked. The options are `both` (also draw it mirrored about
x = 0), `flat` (no outline) and a number (the width of the stroke).
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from math import comb, cos, radians, sin, tau
from operator import mul
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.draw.painter.colours import LINE, PAINTS, Colour

OVERSAMPLING = 3
"""Pillow does not smooth the edges of shapes, so they are drawn this much larger and reduced."""
_STEPS = 12
_CIRCLE = [(cos(tau * step / 32), sin(tau * step / 32)) for step in range(32)]
_POINTS_TAKEN = {"M": 1, "L": 1, "Q": 2, "C": 3}


class _Shape(NamedTuple):
    colour: str
    points: list[complex]
    is_closed: bool
    stroke: float


@cache
def _weights(degree: int) -> list[list[float]]:
    """For each step along a Bézier curve, the weight of each of its control points."""
    shares = [step / _STEPS for step in range(1, _STEPS + 1)] if degree > 1 else [1.0]
    return [
        [comb(degree, n) * share**n * (1 - share) ** (degree - n) for n in range(degree + 1)]
        for share in shares
    ]


def _traced(path: str) -> list[complex]:
    points: list[complex] = []
    for command, figures in re.findall(r"([MLQCO])([^A-Z]+)", path):
        numbers = [float(figure) for figure in figures.split()]
        given = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if command == "O":
            centre, radii = given
            points += [centre + complex(x * radii.real, y * radii.imag) for x, y in _CIRCLE]
            continue
        taken = _POINTS_TAKEN[command]
        for start in range(0, len(given), taken):
            controls = (points[-1:] or [0j]) + given[start : start + taken]
            points += [sum(map(mul, weights, controls)) for weights in _weights(taken)]
    return points


def _read_line(line: str) -> Iterator[_Shape]:
    words, *_ = re.split("[MO]", line)
    colour, *options = words.split()
    points = _traced(line)
    stroke = next((float(option) for option in options if option[0].isdigit()), 0.9)
    shape = _Shape(colour, points, "Z" in line or "O" in line, 0 if "flat" in options else stroke)
    yield shape
    if "both" in options:
        yield shape._replace(points=[-point.conjugate() for point in points])


@lru_cache(maxsize=128)
def _read(drawing: str) -> list[_Shape]:
    return [shape for line in drawing.splitlines() if line.strip() for shape in _read_line(line)]


class Sketch:
    """An oversampled image to draw on, measured in units of `unit` finished pixels."""

    def __init__(self, size: tuple[int, int], unit: float, ground: Colour | None = None) -> None:
        large = (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING)
        self.image = Image.new("RGB", large, ground) if ground else Image.new("RGBA", large)
        self.paints = dict(PAINTS)
        self._pen = ImageDraw.Draw(self.image)
        self._unit = unit * OVERSAMPLING

    def using(self, paints: Mapping[str, Colour]) -> "Sketch":
        self.paints.update(paints)
        return self

    def draw(
        self, drawing: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0
    ) -> None:
        """Draw with the drawing's origin at (x, y), turned clockwise by `turn` degrees."""
        origin = complex(x, y) * self._unit
        factor = complex(cos(radians(turn)), sin(radians(turn))) * scale * self._unit
        for colour, points, is_closed, stroke in _read(drawing):
            placed = [((at := origin + point * factor).real, at.imag) for point in points]
            fill, width = self.paints[colour], max(1, round(stroke * abs(factor)))
            if is_closed:
                self._pen.polygon(placed, fill)
                if stroke:
                    self._pen.line([*placed, placed[0]], LINE, width)
            else:
                # Round joints are slow, and only a thick line shows the gaps without them.
                self._pen.line(placed, fill, width, "curve" if width > 11 else None)

    def finished(self) -> Image.Image:
        return self.image.reduce(OVERSAMPLING)
