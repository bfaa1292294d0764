"""A table at one moment. It never changes, so any part may read it or keep it."""

from __future__ import annotations

from dataclasses import dataclass

from bot.refusal import Refusal
from bot.table.log import MatchLog
from bot.table.presence import has_open_rematch
from db.values.matches import Match, Status, StoredMatch
from db.values.ratings import Result
from games.game import AnyGame
from games.position import Position
from games.words import say

JOIN_THE_REMATCH = say(
    "This match began without you. Once its players ask for a rematch, "
    "press **Join** to take a free seat."
)
HAS_LEFT = say("You have left this match, and the computer has taken your seat.")


@dataclass(frozen=True, slots=True)
class Snapshot:
    match: Match
    log: MatchLog
    result: Result | None = None

    @classmethod
    def of(cls, game: type[AnyGame], stored: StoredMatch) -> Snapshot:
        """Raises `RuleError` if the log cannot be replayed."""
        # An open table may have fewer people than the game needs.
        seats = max(len(stored.match.seats), game.players[0])
        log = MatchLog.replay(game(stored.match.options, seats), stored.log)
        return cls(stored.match, log, stored.result)

    @property
    def position(self) -> Position:
        return self.log.position

    @property
    def version(self) -> int:
        """The number of deals and moves so far."""
        return self.log.position.version

    @property
    def left(self) -> dict[int, str]:
        """Each seat whose player has gone, with `RESIGN` or `TIMEOUT`."""
        taken_over = {
            n: seat.left_reason for n, seat in enumerate(self.match.seats) if seat.left_reason
        }
        return {**self.log.left, **taken_over}

    @property
    def players(self) -> list[int]:
        """The seats of the people who are still playing."""
        return [seat for seat in self.position.playing if self.match.seats[seat].is_seated]

    @property
    def people_to_move(self) -> list[int]:
        """The awaited seats that the autopilot does not move for."""
        return [seat for seat in self.position.awaited if not self.match.seats[seat].is_automatic]

    def seat_in_play(self, user_id: int) -> int:
        """The user's seat in a match that is being played. Raises `Refusal`."""
        seat = self.match.seat_of(user_id)
        if not self.match.is_unfinished:
            raise Refusal(say("This match is over."))
        if seat is None and self.match.status is Status.PLAYING and has_open_rematch(self.match):
            raise Refusal(JOIN_THE_REMATCH)
        if seat is None:
            raise Refusal(
                say(
                    "You're watching this one. Start a table of your own with `/{game}`.",
                    game=self.match.game,
                )
            )
        if self.match.status is Status.WAITING:
            raise Refusal(say("The cards have not been dealt yet."))
        if self.match.seats[seat].has_left:
            raise Refusal(HAS_LEFT)
        if seat not in self.position.playing:
            raise Refusal(say("You are out of this match."))
        return seat

    def check_running(self) -> None:
        """Raise `Refusal` if the match is over or paused."""
        if not self.match.is_unfinished:
            raise Refusal(say("This match is over."))
        if self.match.paused:
            raise Refusal(say("The match is paused. Press Resume on the table to go on."))
