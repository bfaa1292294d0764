"""A match's log, with the position and the other facts that are derived from it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.cards import Hand
from games.game import AnyGame
from games.log import LEAVING, Deal, Entry, Move, Race
from games.position import Position


@dataclass(frozen=True, slots=True)
class MatchLog:
    entries: tuple[Entry, ...]
    position: Position
    races: Mapping[str, Race]
    """How the latest move for each prize was won."""
    cut: Hand
    last_moved: Sequence[int]
    """Where in the log each seat's latest move is, or -1."""
    left: Mapping[int, str]
    """Each seat that has resigned or run out of time, with the move that says which."""
    turn_began: Sequence[int]
    """The version at which each seat's present turn began, or the latest if it is not its turn."""
    deal_end: Position | None = None
    """The position after the latest move that ended a deal, before the next was dealt."""

    @classmethod
    def replay(cls, game: AnyGame, entries: Sequence[Entry] = ()) -> MatchLog:
        """Raises `RuleError`."""
        empty = cls((), Position.start(game), {}, (), [-1] * game.seats, {}, [0] * game.seats)
        position, deal_end = empty.position, None
        for entry in entries:
            position = position.after(entry)
            if isinstance(entry, Move) and position.is_between_deals:
                deal_end = position
        return empty.extended(entries, position, deal_end)

    @property
    def last_mover(self) -> int | None:
        latest = max(self.last_moved)
        return self.last_moved.index(latest) if latest >= 0 else None

    def extended(
        self, entries: Sequence[Entry], position: Position, deal_end: Position | None = None
    ) -> MatchLog:
        """This log with more entries, which lead to `position`, by way of any `deal_end`."""
        races, cut, last_moved = dict(self.races), self.cut, list(self.last_moved)
        left = self.left
        for number, entry in enumerate(entries, len(self.entries)):
            if isinstance(entry, Deal):
                # A deal thrown in before anyone has moved is dealt again on the same cut.
                cut = entry.cut or (cut if max(last_moved) < 0 else ())
            else:
                last_moved[entry.seat] = number
                if entry.move in LEAVING:
                    left = {**left, entry.seat: entry.move}
                if entry.race:
                    races[entry.race.prize] = entry.race
        longer = (*self.entries, *entries)
        began, deal_end = self._turn_began(entries, position), deal_end or self.deal_end
        return MatchLog(longer, position, races, cut, last_moved, left, began, deal_end)

    def _turn_began(self, entries: Sequence[Entry], position: Position) -> list[int]:
        began = [position.version] * position.game.seats
        for seat in position.awaited:
            if seat in self.position.awaited and not any(changes_hand(e, seat) for e in entries):
                began[seat] = self.turn_began[seat]
        return began


def changes_hand(entry: Entry, seat: int) -> bool:
    """Whether it is a deal, or this seat's own move."""
    return isinstance(entry, Deal) or entry.seat == seat
