"""Results as CSV files that a spreadsheet opens rightly with a double click."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from io import StringIO
from typing import TypeAlias

from bot.draw.rulings import ENDINGS, how_ruled, paired_at, ruling_words, winner_of
from bot.draw.text import full_names, listed
from bot.draw.voice import Voice
from db.events.rulings import Ruling
from db.standings.store import Line
from db.values.matches import Match, Seat
from db.values.ratings import Place, Result, Unrated
from games.catalogue import all_games, game_named
from games.words import say, say_in

Cell: TypeAlias = str | float | None
Cells: TypeAlias = Sequence[Cell]

# Excel takes a file for UTF-8 only if it begins with the mark that says so.
ENCODING = "utf-8-sig"
_BEGINS_A_FORMULA = ("=", "+", "-", "@")
RANK, PLAYER = say_in("column", "Rank"), say_in("column", "Player")
WINS, DRAWS, LOSSES = (
    say_in("column", "Wins"),
    say_in("column", "Draws"),
    say_in("column", "Losses"),
)


def sheet(rows: Iterable[Cells], voice: Voice) -> bytes:
    return "".join(line(row, voice) for row in rows).encode(ENCODING, "replace")


def line(row: Cells, voice: Voice) -> str:
    """Where a comma marks the decimals, Excel expects semicolons between the cells."""
    point, text = voice.language.decimal_point, StringIO()
    writer = csv.writer(text, delimiter=";" if point == "," else ",")
    writer.writerow(_cell(each, voice, point) for each in row)
    return text.getvalue()


def leaderboard_rows(board: Sequence[Line]) -> Iterator[Cells]:
    rating, rated = say_in("column", "Rating"), say_in("column", "Rated matches")
    yield RANK, PLAYER, rating, rated, WINS, DRAWS, LOSSES
    names = full_names([Seat(each.user_id, each.name) for each in board])
    for each, name in zip(board, names, strict=True):
        its = each.standing
        shown = its.rating if its.rated else None
        yield each.rank, name, shown, its.rated, its.wins, its.draws, its.losses


class ResultSheet:
    """A row for each result, and for each pairing that an event settled without one."""

    def __init__(self, rulings: Sequence[Ruling], seats: int | None = None) -> None:
        """With no number of seats, it has room for the most that any game takes."""
        self.unplayed = [each for each in rulings if not each.has_result]
        self._overruled = {each.fixture.match_id: each for each in rulings if each.has_result}
        self._seats = seats or max(game.players[-1] for game in all_games().values())

    @property
    def heading(self) -> Cells:
        heading = [
            say_in("column", "Date (UTC)"),
            say_in("column", "Game"),
            say_in("column", "Winner"),
            say_in("column", "Status"),
        ]
        for n in range(1, 1 + self._seats):
            heading += [
                say_in("column", "Player {n}", n=n),
                say_in("column", "Score {n}", n=n),
                say_in("column", "Rating {n}", n=n),
            ]
        return [*heading, say_in("column", "Ended"), say_in("column", "Event's ruling")]

    def result_row(self, match: Match, result: Result) -> Cells:
        """Each rating is the player's after the match."""
        seats = list(zip(full_names(match.seats), result.placings, strict=True))
        winner = listed([name for name, placing in seats if placing.place is Place.WON])
        status = unrated_status(result) if result.unrated else say("rated")
        ruling = self._overruled.get(match.id)
        return [
            _date(result.ended_at),
            game_named(match.game).title,
            winner,
            say("voided") if result.voided else status,
            *self._players([(name, its.score, its.rating_after) for name, its in seats]),
            ENDINGS[result.ending],
            ruling_words(ruling, full_names(ruling.seats)) if ruling else None,
        ]

    def ruling_row(self, ruling: Ruling) -> Cells:
        winner, names = winner_of(ruling), full_names(ruling.seats)
        return [
            _date(paired_at(ruling)),
            game_named(ruling.game).title,
            None if winner is None else names[winner],
            say("not rated"),
            *self._players([(name, None, None) for name in names]),
            how_ruled(ruling),
            ruling_words(ruling, names),
        ]

    def _players(self, players: Sequence[Cells]) -> list[Cell]:
        padded = [*players, *[(None, None, None)] * (self._seats - len(players))]
        return [cell for cells in padded for cell in cells]


def result_rows(results: Sequence[tuple[Match, Result]], rulings: Sequence[Ruling]) -> list[Cells]:
    """The heading, and then the newest first."""
    table = ResultSheet(rulings, max((len(match.seats) for match, _ in results), default=2))
    dated = [(result.ended_at, table.result_row(match, result)) for match, result in results]
    dated += [(paired_at(ruling), table.ruling_row(ruling)) for ruling in table.unplayed]
    return [table.heading, *(row for _, row in sorted(dated, key=lambda each: -each[0]))]


def unrated_status(result: Result) -> str:
    return say("helped by the coach") if result.unrated is Unrated.HELPED else say("not rated")


def _date(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M:%S}"


def _cell(value: Cell, voice: Voice, point: str) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return f"{value:.10g}".replace(".", point)
    text = " ".join(voice.say(value).split())
    return f"'{text}" if text.startswith(_BEGINS_A_FORMULA) else text
