"""Works out standings afresh, as they are with one result voided or restored.

Each leaderboard has its own ratings, so only the four that the result is on can change.
"""

import pickle
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.connection.database import Database
from db.matches.results import load_results
from db.models import ResultRow
from db.values.ratings import Board, Result, Standing, StandingsUpdate, Tally

PAGE = 25
"""Results counted at a time. They are few, since counting may be done on the bot's event loop."""

_values_of = attrgetter(*(each.name for each in fields(Standing)))


class Correction(NamedTuple):
    """The right ratings for one placing."""

    result_number: int
    seat_number: int
    before: int | None
    after: int | None


@dataclass
class Recount:
    """A worker can count most of the season, and hand this to the bot to count the rest.

    What grows with the season is kept pickled. As objects, it would stop the bot's event loop
    while it is received, and again at each garbage collection.
    """

    amended: Result
    """It is counted as void or not as this says, whatever is stored."""
    touched: set[int] = field(default_factory=set)
    """The players of the amended match, and all who have met one of them since."""
    rivalries: dict[tuple[int, int], Tally] = field(default_factory=dict)
    """Among the players of the amended match. No others change."""
    _standings: dict[int, bytes] = field(default_factory=dict)
    """For each player, the fields of their standing on each of `boards`, or None."""
    _corrections: list[bytes] = field(default_factory=list)
    _counted_to: int = 0

    @cached_property
    def boards(self) -> list[Board]:
        return self.amended.boards

    @property
    def players(self) -> set[int]:
        """Those of the amended match."""
        return {placing.user_id for placing in self.amended.placings}

    @property
    def uncounted(self) -> Select[ResultRow]:
        season = {"guild_id": self.amended.guild_id, "season": self.amended.season}
        query = select(ResultRow).filter_by(**season).where(ResultRow.number > self._counted_to)
        return query.order_by(ResultRow.number)

    async def count_all(self, database: Database) -> "Recount":
        """Count beside the tables, which may store more results at any time."""
        while True:
            async with database.read() as connection:
                results = await load_results(connection, self.uncounted.limit(PAGE))
            self._count(results)
            if len(results) < PAGE:
                return self

    async def catch_up(self, writer: AsyncConnection) -> set[int]:
        """Count the results stored since. Returns those of their players who are touched."""
        touched: set[int] = set()
        while results := await load_results(writer, self.uncounted.limit(PAGE)):
            touched |= self._count(results)
        return touched

    def standings_of(self, players: Iterable[int]) -> dict[tuple[Board, int], Standing]:
        return {
            (board, player): Standing(*values)
            for player in players
            if (pickled := self._standings.get(player))
            for board, values in zip(self.boards, pickle.loads(pickled), strict=True)
            if values
        }

    def take_corrections(self, least: int) -> list[Correction]:
        """For placings whose stored ratings are wrong. Empty once all have been taken."""
        taken: list[Correction] = []
        while self._corrections and len(taken) < least:
            taken += pickle.loads(self._corrections.pop())
        return taken

    def _count(self, results: Collection[Result]) -> set[int]:
        touched, corrections = set(), []
        for stored in results:
            is_amended = stored.number == self.amended.number
            voided = (self.amended if is_amended else stored).voided
            fresh = self._enter(replace(stored, voided=voided))
            if stored.game == self.amended.game:
                corrections += [
                    Correction(stored.number, seat, new.rating_before, new.rating_after)
                    for seat, new in enumerate(fresh.placings)
                    if new != stored.placings[seat]
                ]
            players = {placing.user_id for placing in stored.placings}
            if is_amended or (fresh.counts and players & self.touched):
                self.touched |= players
                touched |= players
            self._counted_to = stored.number
        if corrections:
            self._corrections.append(pickle.dumps(corrections))
        return touched

    def _enter(self, result: Result) -> Result:
        players = [placing.user_id for placing in result.placings]
        update = StandingsUpdate(self.standings_of(players), dict(self.rivalries))
        fresh = update.enter(result, only_on=self.boards)
        for player in players:
            theirs = (update.standings.get((board, player)) for board in self.boards)
            self._standings[player] = pickle.dumps([each and _values_of(each) for each in theirs])
        among = self.players.issuperset
        self.rivalries = {pair: tally for pair, tally in update.rivalries.items() if among(pair)}
        return fresh
