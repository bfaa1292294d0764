"""A match at one point in its log, with the rules that every game shares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from games.errors import BadDeal, IllegalMove, quoted
from games.game import AnyGame, Outcome
from games.log import LEAVING, RESIGN, Deal, Entry, Move
from games.words import say


@dataclass(frozen=True)
class Position:
    game: AnyGame
    state: Any
    version: int = 0
    """How many log entries led here."""
    outcome: Outcome | None = None

    @classmethod
    def start(cls, game: AnyGame) -> Position:
        return cls(game, game.start())

    @classmethod
    def replay(cls, game: AnyGame, log: Iterable[Entry]) -> Position:
        position = cls.start(game)
        for entry in log:
            position = position.after(entry)
        return position

    @property
    def seats(self) -> range:
        return range(self.game.seats)

    @property
    def deal_is_due(self) -> bool:
        return self.outcome is None and self.game.deal_is_due(self.state)

    @property
    def is_between_deals(self) -> bool:
        """Whether a whole new deal is due, and not just a reshuffle."""
        return self.deal_is_due and not self.game.is_reshuffle(self.state)

    @property
    def in_play(self) -> bool:
        return self.outcome is None and not self.game.deal_is_due(self.state)

    @cached_property
    def playing(self) -> list[int]:
        """The seats that are still in the match."""
        return [seat for seat in self.seats if self.game.is_playing(self.state, seat)]

    @cached_property
    def awaited(self) -> list[int]:
        """The seats whose clocks run."""
        if not self.in_play:
            return []
        return [seat for seat in self.seats if self.game.is_awaited(self.state, seat)]

    @cached_property
    def public_view(self) -> Any:
        """What a spectator sees. The referee, the autopilot and the drawing all ask for it."""
        return self.view(None)

    def legal(self, seat: int) -> Sequence[str]:
        return self.game.legal(self.state, seat) if self.in_play else ()

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)

    def shuffle(self, rng: Random) -> Deal:
        return Deal(self.game.shuffle(self.state, rng))

    def after(self, entry: Entry) -> Position:
        """The position that `entry` leads to. Raises `RuleError`."""
        if self.outcome:
            raise IllegalMove(say("The match is over."))
        if isinstance(entry, Deal):
            if not self.deal_is_due:
                raise BadDeal("No deal is due.")
            return self._next(self.game.deal(self.state, entry.layout))
        if entry.seat not in self.seats:
            raise IllegalMove(f"There is no seat {quoted(entry.seat)}. Seats count from 0.")
        if not self.game.is_playing(self.state, entry.seat):
            raise IllegalMove(say("You are out of this match."))
        if entry.move in LEAVING:
            return self._left(entry)
        if self.deal_is_due:
            raise IllegalMove("A deal is due before any move.")
        return self._next(self.game.play(self.state, entry.seat, entry.move))

    def _next(self, state: Any) -> Position:
        return Position(self.game, state, self.version + 1, self.game.outcome(state))

    def _left(self, move: Move) -> Position:
        opponents = self.game.opponents(move.seat)
        others = tuple(seat for seat in self.playing if seat in opponents)
        if len(others) > 1 and (without := self.game.leave(self.state, move.seat)) is not None:
            return self._next(without)
        reason = "By resignation." if move.move == RESIGN else "On time."
        state = self.game.abandoned(self.state)
        return Position(self.game, state, self.version + 1, Outcome(others, reason))
