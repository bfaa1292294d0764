"""Paints a finished event's crosstable or bracket, to be read at a phone's width."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from threading import Lock
from typing import NamedTuple, TypeAlias

from PIL import Image

from bot.cogs.events.screens.lines import PLAYERS_PICTURED, in_quarters, is_pictured_by_round
from bot.draw.naming import round_name
from bot.draw.painter.canvas import Box, Canvas
from bot.draw.painter.colours import FELT_DARK, FELT_LIGHT, GOLD, LINE, MINT, PAPER, SLATE, Colour
from bot.draw.painter.lettering import SMALLEST, drawable_name, fitted, rendered
from bot.draw.text import seat_labels
from db.values.events import Event
from db.values.matches import Pack
from games.events.standings import standings
from games.events.tournament import Pairing, Tournament
from games.words import say

WIDTH, MARGIN = 800, 16
ROW, NAME_ROOM, RANK_ROOM, SUM_ROOM, WIDEST_CELL = 46, 220, 44, 64, 84
STAGES = (say("Quarter-finals"), say("Semi-finals"), say("Final"))
"""The rounds that a bracket has room for."""

Say: TypeAlias = Callable[[str], str]

# Events are drawn in threads, which would share the fonts.
PAINTING = Lock()


class _Column(NamedTuple):
    heading: str
    points: dict[int, float]
    """By player. It has none for those who had no such pairing."""
    is_sum: bool = False
    """True if its figures may be long."""


def crosstable(event: Event, said: Say) -> bytes:
    """A row for each leader, with their points against each other, or else in each round."""
    leaders = standings(event.tournament)[:PLAYERS_PICTURED]
    with PAINTING:
        names = drawable_names(event, said)
        columns = _columns(event, [each.player for each in leaders], names, said)
        totals = {each.player: each.points for each in leaders}
        columns.append(_Column(said(say("Total")), totals, is_sum=True))
        headings = [fitted(column.heading, SMALLEST, NAME_ROOM) for column in columns]
        top = MARGIN + max(heading.width for heading in headings) + 12
        spans = _spans(columns)
        ground = Image.new("RGB", (WIDTH, top + len(leaders) * ROW + MARGIN), FELT_DARK)
        for heading, (left, right) in zip(headings, spans, strict=True):
            upright = rendered(heading).transpose(Image.Transpose.ROTATE_90)
            ground.paste(
                MINT, ((left + right - upright.width) // 2, top - upright.height - 6), upright
            )
        canvas, champions = _canvas(ground), event.champions
        for number, placed in enumerate(leaders):
            row = Box(MARGIN, top + number * ROW, WIDTH - MARGIN, top + (number + 1) * ROW - 4)
            ink = GOLD if placed.player in champions else PAPER
            canvas.fill(row, 8, SLATE)
            _write(canvas, f"{placed.rank}.", row._replace(right=row.left + RANK_ROOM), MINT)
            name = fitted(names[placed.player], 32, spans[0][0] - row.left - RANK_ROOM - 12)
            canvas.text(name, row.left + RANK_ROOM + 4 + name.width / 2, row.y, ink)
            for column, (left, right) in zip(columns[:-1], spans, strict=False):
                if (points := column.points.get(placed.player)) is not None:
                    box = row._replace(left=left + 1, right=right - 1)
                    canvas.fill(
                        box, 6, PAPER if points >= 1 else FELT_LIGHT if points else FELT_DARK
                    )
                    _write(canvas, in_quarters(points), box, LINE if points >= 1 else PAPER)
            _write(canvas, in_quarters(placed.points), row._replace(left=spans[-1][0]), GOLD)
        return canvas.png()


def bracket(event: Event, said: Say) -> bytes:
    """The last rounds, from left to right. Whoever went through is on a light plate."""
    tournament = event.tournament
    rounds = range(max(1, tournament.rounds - len(STAGES) + 1), tournament.rounds + 1)
    gap, top = 28, MARGIN + ROW
    step, height = (
        (WIDTH - 2 * MARGIN + gap) // len(rounds),
        2 ** (len(rounds) - 1) * (2 * ROW + 28),
    )
    with PAINTING:
        names = drawable_names(event, said)
        canvas = _canvas(Image.new("RGB", (WIDTH, top + height + MARGIN), FELT_DARK))
        for column, number in enumerate(rounds):
            left, to_come = MARGIN + column * step, tournament.rounds - number
            right, pitch = left + step - gap, height // 2**to_come
            _write(canvas, said(STAGES[-1 - to_come]), Box(left, MARGIN, right, top), MINT)
            for board, pairing in tournament.deciders(number).items():
                y = top + board * pitch + pitch // 2
                if to_come:
                    _join(canvas, right, y, right + gap, top + (board // 2 * 2 + 1) * pitch)
                for row, player in enumerate(_in_order(tournament, pairing)):
                    box = Box(left, y + (row - 1) * ROW + 1, right, y + row * ROW - 1)
                    has_won = player is not None and player == pairing.winner
                    lit = GOLD if not to_come and player in event.champions else PAPER
                    canvas.fill(box, 8, lit if has_won else SLATE)
                    name = said(say("No opponent")) if player is None else names[player]
                    _write(canvas, name, box.inset(4), LINE if has_won else MINT)
        return canvas.png()


def _columns(
    event: Event, players: Sequence[int], names: Sequence[str], said: Say
) -> list[_Column]:
    pairings = event.tournament.pairings

    def column(heading: str, counts: Callable[[Pairing, int | None], bool]) -> _Column:
        points: dict[int, float] = {}
        for pairing in pairings:
            for player in pairing.players:
                if player in players and counts(pairing, pairing.opponent_of(player)):
                    points[player] = points.get(player, 0) + pairing.points_of(player)
        return _Column(heading, points)

    def of_round(number: int) -> _Column:
        return column(said(round_name(number)), lambda pairing, _: pairing.round == number)

    def against(player: int) -> _Column:
        return column(names[player], lambda _, rival: rival == player)

    if is_pictured_by_round(event):
        return [of_round(number) for number in range(1, event.round + 1)]
    has_all = len(players) == len(event.entrants)
    heading = say("No opponent") if has_all else say("Other rounds")
    rest = column(said(heading), lambda _, rival: rival not in players)._replace(is_sum=True)
    return [*map(against, players), *[rest] * bool(rest.points)]


def _spans(columns: Sequence[_Column]) -> list[tuple[int, int]]:
    """Each column's left and right edge. They end at the right margin, and names have the rest."""
    sums = sum(column.is_sum for column in columns)
    room = WIDTH - 2 * MARGIN - RANK_ROOM - NAME_ROOM - sums * SUM_ROOM
    cell = min(WIDEST_CELL, room // max(1, len(columns) - sums))
    widths = [SUM_ROOM if column.is_sum else cell for column in columns]
    return list(pairwise(accumulate(widths, initial=WIDTH - MARGIN - sum(widths))))


def _in_order(tournament: Tournament, pairing: Pairing) -> list[int | None]:
    """A pairing's two places, with whoever comes from higher in the bracket on top."""
    upper = tournament.deciders(pairing.round - 1).get(2 * pairing.board)
    is_swapped = upper is not None and pairing.second is not None and pairing.second == upper.winner
    return [pairing.second, pairing.first] if is_swapped else [pairing.first, pairing.second]


def drawable_names(event: Event, said: Say) -> list[str]:
    labels = seat_labels([each.seat for each in event.entrants])
    return [
        drawable_name(said(label), said(say("Player {n}", n=number)))
        for number, label in enumerate(labels, start=1)
    ]


def _canvas(ground: Image.Image) -> Canvas:
    return Canvas(ground, Pack.FOUR_COLOUR, ())


def _write(canvas: Canvas, text: str, box: Box, ink: Colour) -> None:
    canvas.text(fitted(text, 32, box.width - 2), box.x, box.y, ink)


def _join(canvas: Canvas, left: int, start: int, right: int, end: int) -> None:
    """A line from one height on the left to another on the right."""
    bend = (left + right) // 2
    canvas.fill(Box(left, start - 2, bend + 2, start + 2), 0, MINT)
    canvas.fill(Box(bend - 2, min(start, end), bend + 2, max(start, end)), 0, MINT)
    canvas.fill(Box(bend - 2, end - 2, right, end + 2), 0, MINT)
