"""The match record: reading one, writing one, and replaying it. See docs/records.md."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from games.catalogue import game_named
from games.errors import BadOptions, RuleError, quoted
from games.game import AnyGame
from games.log import Entry, Move, read_entry, write_entry
from games.position import Position

FORMAT = 1
MOST_ENTRIES = 200_000


class BadRecord(Exception):
    """A record that cannot be replayed. `entry` is None if the fault is outside its log."""

    def __init__(self, reason: str, entry: int | None = None) -> None:
        super().__init__(reason)
        self.entry = entry


@dataclass(frozen=True, slots=True)
class Step:
    before: Position
    entry: Entry
    after: Position


def write_record(game: AnyGame, log: Iterable[Entry], **further: object) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": game.name,
        "seats": game.seats,
        "options": game.spelt_options,
        **further,
        "log": [write_entry(entry) for entry in log],
    }


def read_record(raw: object) -> tuple[AnyGame, Sequence[object]]:
    """A record's game, and its log as yet unread. Raises `BadRecord`."""
    if not isinstance(raw, dict):
        raise BadRecord('A record is an object with "format", "game", "seats" and "log".')
    for key in ("format", "game", "seats", "log"):
        if raw.get(key) is None:
            raise BadRecord(f'This record has no "{key}". It needs format, game, seats and log.')
    version, seats = raw.get("format"), raw.get("seats")
    options, log = raw.get("options", {}), raw.get("log")
    if type(version) is not int or version != FORMAT:
        raise BadRecord(f'This Parlour reads records with "format": 1, not {quoted(version)}.')
    if type(seats) is not int:
        raise BadRecord(f'"seats" must be the number of players, not {quoted(seats)}.')
    if not isinstance(options, dict):
        raise BadRecord(f'"options" must be an object, not {quoted(options)}.')
    if not isinstance(log, list):
        raise BadRecord(f'"log" must be a list of deals and moves, not {quoted(log)}.')
    if len(log) > MOST_ENTRIES:
        raise BadRecord(f"A log holds at most {MOST_ENTRIES:,} entries.")
    try:
        return game_named(raw.get("game"))(options, seats), log
    except BadOptions as error:
        raise BadRecord(str(error)) from None


def replay(game: AnyGame, log: Iterable[object]) -> Iterator[Step]:
    """Each step of a record's log. Raises `BadRecord` at the first that breaks the rules."""
    position = Position.start(game)
    for number, raw in enumerate(log):
        try:
            entry = read_entry(raw)
            step = Step(position, entry, position.after(entry))
        except RuleError as error:
            raise BadRecord(str(error), number) from None
        yield step
        position = step.after


def steps_of(game: AnyGame, log: Iterable[Entry]) -> Iterator[Step]:
    """Each step of a log that has been read already. Raises `RuleError`."""
    position = Position.start(game)
    for entry in log:
        step = Step(position, entry, position.after(entry))
        yield step
        position = step.after


def play_out(position: Position) -> Iterator[Step]:
    """The rest of a game that has no choices. Raises `BadRecord` if it is too long to follow."""
    while not position.game.has_choices and (awaited := position.awaited):
        if position.version >= MOST_ENTRIES:
            raise BadRecord(f"This match has not ended after {MOST_ENTRIES:,} entries.")
        move = Move(awaited[0], position.legal(awaited[0])[0])
        step = Step(position, move, position.after(move))
        yield step
        position = step.after


def summary(position: Position) -> dict[str, Any]:
    """A position as `parlour replay --json` prints it."""
    return {
        "over": position.outcome is not None,
        "winners": list(position.outcome.winners) if position.outcome else [],
        "scores": list(position.game.scores(position.state)),
        "facts": position.game.facts(position.state),
        "legal": [list(position.legal(seat)) for seat in position.seats],
    }
