"""A match's log, the position that it has reached, and what else the host learns from it."""

from collections.abc import Iterable

from games.cards import Hand
from games.game import AnyGame
from games.log import Deal, Entry, Race
from games.position import Position


class Story:
    def __init__(self, game: AnyGame, log: Iterable[Entry] = ()) -> None:
        self.position = Position.start(game)
        self.log: list[Entry] = []
        self.races: dict[str, Race] = {}
        self.cut: Hand = ()
        self.last_moved = [-1] * game.seats
        """Where in the log each seat's latest move is."""
        entries = list(log)
        self.extend(entries, Position.replay(game, entries))

    def extend(self, entries: Iterable[Entry], position: Position) -> None:
        """Add entries that have been saved, and the position that they lead to."""
        for entry in entries:
            if isinstance(entry, Deal):
                # A deal thrown in before anyone has moved is dealt again on the same cut.
                self.cut = entry.cut or (self.cut if max(self.last_moved) < 0 else ())
            else:
                self.last_moved[entry.seat] = len(self.log)
                if entry.race:
                    self.races[entry.race.prize] = entry.race
            self.log.append(entry)
        self.position = position
