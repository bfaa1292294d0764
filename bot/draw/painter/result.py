"""Arranges the result of a quick game: a podium for the first three, and plates for the rest."""

from math import ceil

from bot.draw.layout import Plate, ResultPicture, Shown
from bot.draw.painter.canvas import Box, Canvas
from bot.draw.painter.colours import BRASS, GOLD, LINE, MINT, PAINTS, PAPER, SLATE, Colour
from bot.draw.painter.felt import HEIGHT, WIDTH
from bot.draw.painter.groups import MEDIUM, SMALL, TINY, draw_fan
from bot.draw.painter.labels import draw_plate, plate_height
from bot.draw.painter.lettering import SMALLEST, Line, drawable_name, fitted, wrapped

_METALS = {1: GOLD, 2: PAINTS["steel"], 3: PAINTS["ginger"]}
_STEP = 248
_CUP = """
    line both 7 M 24 -34 C 52 -40 46 -4 16 2
    ink both 4.5 M 24 -34 C 52 -40 46 -4 16 2
    ink 1.3 M -5 10 L 5 10 Q 4 30 16 35 L -16 35 Q -4 30 -5 10 Z
    brass 1.3 O 0 18 8 3
    ink 1.3 M -28 -42 L 28 -42 C 30 -8 18 12 0 14 C -18 12 -30 -8 -28 -42 Z
    brass flat M 21 -41 L 27.4 -41 C 29 -9 18 11 1 13.2 C 15 6 22 -14 21 -41 Z
    paper 2.6 M -21 -35 Q -21 -16 -15 -5
    ink 1.3 M -31 -47 L 31 -47 30 -41 -30 -41 Z
    brown 1.3 M -20 35 L 20 35 23 49 -23 49 Z
    ink flat M -10 39 L 10 39 10 45 -10 45 Z
"""
_MEDAL = """
    red both M 4 -8 L 30 -48 8 -48 -10 -16 Z
    ink 1.6 O 0 14 34 34
    paper 1.6 M -24 26 C -36 2 -16 -18 6 -13
"""


def _draw_step(canvas: Canvas, plate: Plate, box: Box, metal: Colour, is_first: bool) -> None:
    canvas.panel(box, 14, GOLD if is_first else SLATE, metal)
    canvas.fill(box._replace(bottom=box.top + 12), 6, BRASS if is_first else metal)
    room = box.width - 24
    lines = [
        (fitted(drawable_name(plate.name, plate.stand_in), 38, room), PAPER),
        (fitted(plate.score, 44, room), GOLD),
        (fitted(plate.note, SMALLEST, room), MINT),
    ]
    lines = [(line, ink) for line, ink in lines if line.text]
    y = box.y + 5 - sum(line.size + 4 for line, _ in lines) / 2
    for line, ink in lines:
        canvas.text(line, box.x, y + line.size / 2 + 2, LINE if is_first else ink)
        y += line.size + 4


def _draw_also_rans(canvas: Canvas, finishers: tuple[tuple[int, Plate], ...]) -> int:
    """Returns the bottom of the room that is left."""
    bottom = HEIGHT - 24
    if not finishers:
        return bottom
    height = max(plate_height(plate) for _, plate in finishers)
    for number, (rank, plate) in enumerate(finishers):
        x = WIDTH / 2 + (number - (len(finishers) - 1) / 2) * (_STEP + 4)
        ranked = f"{rank}. {drawable_name(plate.name, plate.stand_in)}"
        box = Box.around(x, bottom - height / 2, _STEP - 4, height)
        draw_plate(canvas, Plate(ranked, plate.score, plate.note, plate.is_lit), box)
    return bottom - height - 12


def _draw_cards(canvas: Canvas, picture: ResultPicture, steps: list[Box]) -> None:
    """Fan as many of the cards as fit where there is no cup."""
    cards = tuple(Shown(card) for card in picture.cards[:6])
    winners = sum(rank == 1 for rank, _ in picture.finishers)
    if len(steps) == 3:
        free = [steps[0], steps[2]][max(0, winners - 1) :]
        width = TINY if picture.finishers[3:] else SMALL
        each = min(3, ceil(len(cards) / max(1, len(free))))
        for number, step in enumerate(free):
            some = cards[number * each : (number + 1) * each]
            draw_fan(canvas, some, Box.around(step.x, 126, 236, 0), width)
    elif winners > 1:
        draw_fan(canvas, cards[:2], Box.around(WIDTH / 2, 190, 156, 0), SMALL)
    elif steps:
        draw_fan(canvas, cards, Box.around(steps[-1].x, 136, 350, 0), MEDIUM)


def _draw_heading(canvas: Canvas, heading: str) -> None:
    lines = wrapped(heading, 52, 680, 1)
    if any(line.size < 40 for line in lines):
        lines = wrapped(heading, 34, 680, 2)
    if lines:
        banner = Box.around(WIDTH / 2, 68, max(line.width for line in lines) + 64, 88)
        canvas.panel(banner, 22, PAINTS["wine"], GOLD)
        canvas.paragraph(lines, banner.x, banner.y - 1, PAPER)


def draw_result(canvas: Canvas, picture: ResultPicture) -> None:
    heading = picture.heading
    for _, plate in picture.finishers:
        if plate.is_lit and plate.name:
            heading = heading.replace(plate.name, drawable_name(plate.name, plate.stand_in), 1)
    _draw_heading(canvas, heading)
    floor = _draw_also_rans(canvas, picture.finishers[3:])
    podium = list(picture.finishers[:3])
    if len(podium) == 3:
        podium[:2] = podium[1], podium[0]
    rise = 16 if picture.finishers[3:] else 40
    pitch = _STEP + 4 if len(podium) == 3 else 330
    steps = []
    for number, (rank, plate) in enumerate(podium):
        height = 146 + rise * max(0, 3 - rank)
        x = WIDTH / 2 + (number - (len(podium) - 1) / 2) * pitch
        steps.append((rank, plate, Box.around(x, floor - height / 2, pitch - 8, height)))

    _draw_cards(canvas, picture, [box for _, _, box in steps])
    for rank, plate, box in steps:
        metal = _METALS.get(rank, MINT)
        _draw_step(canvas, plate, box, metal, rank == 1)
        if rank == 1:
            side = min(190, box.top - 128)
            canvas.ornament(_CUP, box.x, box.top - side / 2, side, metal)
            canvas.text(
                Line("1", max(SMALLEST, side // 3), 100), box.x, box.top - side * 0.68, LINE
            )
        else:
            canvas.ornament(_MEDAL, box.x, box.top - 40, 80, metal)
            canvas.text(Line(str(rank), 36, 100), box.x, box.top - 29, LINE)
