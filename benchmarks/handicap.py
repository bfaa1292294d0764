"""What the handicap does for a player on a slow connection, and what it costs in time.

The real table, referee and autopilot run on virtual time. Every player has the same reflexes.
"""

import argparse
import asyncio
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from bot.table.autopilot import Autopilot
from bot.table.double_taps import SAME_BUTTON, DoubleTaps
from bot.table.referee import Referee
from bot.table.snapshot import Snapshot
from bot.table.taps import Source, Tap
from db.values.matches import Seat
from games.log import Move
from games.rules.ratscrew import Ratscrew, View
from tests.support.virtual import Bench, dealt, now, run_virtually

WINDOW = 0.25
TO_LAND = 0.15
"""Seconds from a move to Discord's having its picture."""
ROUND_TRIP, BEHIND = 0.1, 0.7
REFLEX, SPREAD, QUICKEST = 0.6, 0.15, 0.2


@dataclass(frozen=True)
class Played:
    races: int
    won_by_slowest: int
    seconds: float

    def __add__(self, other: "Played") -> "Played":
        won = self.won_by_slowest + other.won_by_slowest
        return Played(self.races + other.races, won, self.seconds + other.seconds)


class Unheard:
    def entered_race(self) -> None:
        """A player here goes by the pictures alone."""

    made = entered_race

    def refused(self, reason: Exception) -> None:
        """The next picture says as much."""


class Party(Bench):
    def __init__(self, seed: int, seats: int, *, has_handicap: bool) -> None:
        self.rng, self.slowest = Random(seed), seed % seats
        game = Ratscrew({}, seats)
        stored = dealt("ratscrew", game.shuffle(game.start(), self.rng))
        people = tuple(Seat(number + 1, "") for number in range(seats))
        match = replace(stored.match, seats=people, has_handicap=has_handicap)
        super().__init__(replace(stored, match=match))
        parts = self.table, self.cog, self.deliveries
        self.referee = Referee(*parts, self.scheduler, WINDOW, DoubleTaps(SAME_BUTTON))
        self.autopilot = Autopilot(
            *parts,
            self.referee,
            self.scheduler,
            self.rng,
            think=lambda _: asyncio.sleep(0),
            stamp=now,
            quick_tables_here=lambda: 1,
        )
        self.on_change = lambda: self.scheduler.spawn(self._draw())
        self.seeing = [0] * seats
        self.ended = asyncio.Event()

    async def play_out(self) -> Played:
        self.on_change()
        await self.ended.wait()
        await self.scheduler.close(0)
        moves = [each for each in self.table.snapshot.log.entries if isinstance(each, Move)]
        wins = Counter(move.seat for move in moves if move.race and move.move == "slap")
        return Played(wins.total(), wins[self.slowest], now())

    async def _draw(self) -> None:
        await asyncio.sleep(TO_LAND)
        snapshot = self.table.snapshot
        self.show([None])
        self.autopilot.table_shown()
        if snapshot.position.outcome:
            self.ended.set()
        for seat in snapshot.position.playing:
            self.scheduler.spawn(self._answer(seat, snapshot))

    async def _answer(self, seat: int, picture: Snapshot) -> None:
        """A player slaps a pattern or flips in turn, unless a newer picture reaches them first."""
        one_way = (ROUND_TRIP + BEHIND * (seat == self.slowest)) / 2
        await asyncio.sleep(one_way)
        if self.seeing[seat] == picture.version:
            return
        self.seeing[seat] = picture.version
        view: View = picture.position.public_view
        await asyncio.sleep(max(QUICKEST, self.rng.gauss(REFLEX, SPREAD)))
        if self.seeing[seat] == picture.version and (view.pattern or view.turn == seat):
            await asyncio.sleep(one_way)
            action = "slap" if view.pattern else "flip"
            await self.referee.tap(
                Tap(seat, action, Source.BUTTON, now(), now(), Unheard(), picture.version)
            )


def play(matches: int, seats: int, *, has_handicap: bool) -> Played:
    async def one(seed: int) -> Played:
        return await Party(seed, seats, has_handicap=has_handicap).play_out()

    return sum((run_virtually(one(seed)) for seed in range(matches)), Played(0, 0, 0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    matches = parser.parse_args().matches
    for seats in (2, 5):
        plain, even = (play(matches, seats, has_handicap=each) for each in (False, True))
        for name, played in (("without", plain), ("with", even)):
            print(
                f"{seats} seats, {name}: the slowest wins {played.won_by_slowest} of {played.races}"
                f" races, {seats * played.won_by_slowest / played.races:.1%} of a fair share;"
                f" {played.seconds / matches:.0f} s a match, {played.seconds / plain.seconds:.2f} x"
            )


if __name__ == "__main__":
    main()
