"""Paints a night's podium, to be read at a phone's width."""

from collections.abc import Sequence

from bot.cogs.events.screens.lines import event_name
from bot.cogs.events.screens.picture import PAINTING, Say, drawable_names
from bot.draw.layout import Shown
from bot.draw.painter.canvas import Box, Canvas
from bot.draw.painter.colours import BRASS, GOLD, LINE, MINT, PAPER, SLATE, Colour
from bot.draw.painter.felt import WIDTH, stage
from bot.draw.painter.lettering import drawable_name, fitted
from bot.draw.text import dotted, one_line
from db.values.events import Event
from db.values.matches import Pack
from games.cards import read_card
from games.events.standings import Placed
from games.words import say_n

FLOOR, STEP_WIDTH = 470, 236
STEP_HEIGHTS = {1: 190, 2: 150, 3: 118}
STEP_COLOURS = {1: GOLD, 2: PAPER, 3: BRASS}
CARDS = {1: ("AC", "AH", "AS"), 2: ("KD", "KS"), 3: ("QH",)}
"""Those that stand behind each place's name."""
CENTRES = {1: (400,), 2: (524, 276), 3: (400, 156, 644)}
"""Of the steps, best first, by how many there are."""
RUNNERS_UP = 4


def podium(event: Event, places: Sequence[Placed], said: Say) -> bytes:
    """Steps for the first three, and plates for the next four, of those who scored."""
    scorers = [
        each for each in places if each.points and not event.entrants[each.player].has_withdrawn
    ]
    leaders = scorers[:3]
    with PAINTING:
        names, canvas = drawable_names(event, said), Canvas(stage(), Pack.FOUR_COLOUR, ())
        title = drawable_name(said(event_name(event, one_line)), said(event.format.title))
        canvas.panel(Box(60, 26, WIDTH - 60, 122), 16, SLATE, BRASS)
        canvas.text(fitted(title, 44, WIDTH - 160), WIDTH / 2, 58, GOLD)
        canvas.text(fitted(said(_totals(event, places)), 28, WIDTH - 160), WIDTH / 2, 99, MINT)
        for placed, x in zip(leaders, CENTRES.get(len(leaders), ()), strict=True):
            _step(canvas, x, placed, names[placed.player], said)
        for number, placed in enumerate(scorers[3:][:RUNNERS_UP]):
            row, column = divmod(number, 2)
            box = Box.around(217 + 366 * column, FLOOR + 35 + 48 * row, 356, 42)
            _plate(canvas, box, placed, names[placed.player])
        return canvas.png()


def _totals(event: Event, places: Sequence[Placed]) -> str:
    matches = sum(bool(each.finishes) for each in event.night_matches)
    return dotted(
        say_n("{n} player", "{n} players", len(places)), say_n("{n} match", "{n} matches", matches)
    )


def _step(canvas: Canvas, x: int, placed: Placed, name: str, said: Say) -> None:
    top, cards = FLOOR - STEP_HEIGHTS[placed.rank], CARDS[placed.rank]
    for number, code in enumerate(cards):
        offset = number - (len(cards) - 1) / 2
        y = top - 84 + 8 * abs(offset)
        canvas.card(Shown(read_card(code)), x + 48 * offset, y, 88, round(14 * offset))
    step = Box(x - STEP_WIDTH // 2, top, x + STEP_WIDTH // 2, FLOOR)
    colour: Colour = STEP_COLOURS[placed.rank]
    canvas.panel(step, 12, colour, LINE)
    plate = Box.around(x, top - 18, STEP_WIDTH, 52)
    canvas.panel(plate, 12, SLATE, colour)
    canvas.text(fitted(name, 36, plate.width - 16), x, plate.y, PAPER)
    size = step.height // 2
    canvas.text(fitted(str(placed.rank), size, step.width), x, (top + FLOOR - 36) / 2, LINE)
    total = round(placed.points)
    points = said(say_n("{figure} point", "{figure} points", total, figure=total))
    canvas.text(fitted(points, 32, step.width - 16), x, FLOOR - 26, LINE)


def _plate(canvas: Canvas, box: Box, placed: Placed, name: str) -> None:
    canvas.fill(box, 10, SLATE)
    line = fitted(f"{placed.rank}. {name}", 30, box.width - 90)
    canvas.text(line, box.left + 14 + line.width / 2, box.y, PAPER)
    canvas.text(fitted(str(round(placed.points)), 30, 64), box.right - 36, box.y, GOLD)
