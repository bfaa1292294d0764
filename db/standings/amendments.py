"""Changes to stored results: voiding one, and erasing a person."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field, replace

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from db.clubs.erasure import Erasure, ErasureStep
from db.connection.database import Database, lock_person, upsert
from db.connection.scrubbing import NOTE, Scrub, empty_log, scrub
from db.matches.results import load_results, placing_rows, result_of, save_standings
from db.models import (
    EventRow,
    MatchRow,
    NightMatchRow,
    NoteRow,
    PlacingRow,
    ResultRow,
    RivalryRow,
    StandingRow,
)
from db.standings.erasing import erase_player
from db.values.ratings import Result, StandingsUpdate

PAGE = 500
VOIDING = "voiding"


@dataclass(slots=True)
class Recount:
    """A season's standings, worked out afresh from its stored results."""

    guild_id: int
    season: int
    amended: Result | None = None
    """A result that is to be void, or to count again, whatever is stored."""
    standings_update: StandingsUpdate = field(default_factory=StandingsUpdate)
    changed: list[Result] = field(default_factory=list)
    """The results whose stored ratings are not those worked out."""
    touched: set[int] = field(default_factory=set)
    """The players of the amended match, and all who have met one of them since."""
    counted_to: int = 0

    async def count_more(self, connection: AsyncConnection) -> bool:
        """Count the next results, and return whether there were any."""
        query = select(ResultRow).filter_by(guild_id=self.guild_id, season=self.season)
        query = query.where(ResultRow.number > self.counted_to).order_by(ResultRow.number)
        results = await load_results(connection, query.limit(PAGE))
        await asyncio.to_thread(self._count, results)
        return bool(results)

    def _count(self, results: list[Result]) -> None:
        for stored in results:
            amended = (
                self.amended if self.amended and self.amended.number == stored.number else None
            )
            voided = (amended or stored).voided
            fresh = self.standings_update.enter(replace(stored, voided=voided))
            if fresh.placings != stored.placings:
                self.changed.append(fresh)
            players = {placing.user_id for placing in stored.placings}
            if amended or (fresh.counts and players & self.touched):
                self.touched |= players
            self.counted_to = stored.number


class Amendments:
    def __init__(self, database: Database) -> None:
        self._database = database
        # A recount reads ids that an erasure would change under it.
        self._one_at_a_time = asyncio.Lock()

    async def void(self, guild_id: int, match_id: int, *, voided: bool = True) -> bool:
        """Void or restore a result, and rate its season afresh. False if that changes nothing."""
        async with self._one_at_a_time:
            async with self._database.read() as connection:
                result = await result_of(connection, match_id)
            if result is None or result.guild_id != guild_id or result.voided == voided:
                return False
            await self._void(replace(result, voided=voided), f"{VOIDING} {guild_id}")
            return True

    async def finish_voiding(self) -> None:
        """Finish any void that a run was cut off in, on this process's shards."""
        notes = select(NoteRow.name, NoteRow.value).where(NoteRow.name.startswith(VOIDING))
        async with self._one_at_a_time:
            async with self._database.read() as connection:
                cut_off = {
                    name: await result_of(connection, int(match_id or 0))
                    for name, match_id in (await connection.execute(notes)).all()
                }
            for name, result in cut_off.items():
                if result and self._database.shards.hold(result.guild_id):
                    await self._void(result, name)

    async def erase(
        self,
        user_id: int,
        steps: Sequence[ErasureStep] = (),
        *,
        within: AbstractAsyncContextManager[None] | None = None,
    ) -> None:
        """Replace a person with "a former player", after running the features' own `steps`.

        The old bytes stay in the database's files until `scrub`. `within` is entered only once it
        is this erasure's turn, so that whatever it holds does not wait for a void.
        """
        afterwards: list[Callable[[], None]] = []
        try:
            async with (
                self._one_at_a_time,
                within or nullcontext(),
                self._database.write() as connection,
            ):
                await lock_person(connection, user_id)
                erasure = Erasure(connection, user_id, self._database.shards, afterwards)
                if any([await step(erasure) for step in (*steps, erase_player)]):
                    await upsert(connection, NoteRow, [{"name": NOTE, "value": Scrub.DUE}])
        finally:
            for callback in afterwards:
                callback()

    async def scrub(self, *, is_starting: bool = False) -> Scrub:
        """Rid the files of whoever has been erased. Raises `Unavailable`."""
        async with self._one_at_a_time:
            state = await scrub(self._database, is_starting=is_starting)
            # Someone with no row left may be in the log yet, by a challenge that was closed.
            await empty_log(self._database)
            return state

    async def _void(self, result: Result, note: str) -> None:
        """The long parts run beside the tables, or in slices that moves can come between."""
        recount = Recount(result.guild_id, result.season, result)
        more = True
        while more:
            async with self._database.read() as connection:
                more = await recount.count_more(connection)
        async with self._database.write() as connection:
            while await recount.count_more(connection):
                pass
            await _store_standings(connection, recount, result)
            await upsert(connection, NoteRow, [{"name": note, "value": str(result.match_id)}])
        # These are only shown, in histories. No later rating is worked out from them.
        for start in range(0, len(recount.changed), PAGE):
            rows = [
                row for each in recount.changed[start : start + PAGE] for row in placing_rows(each)
            ]
            async with self._database.write() as connection:
                await upsert(connection, PlacingRow, rows)
        async with self._database.write() as connection:
            await connection.execute(delete(NoteRow).filter_by(name=note))


async def _store_standings(connection: AsyncConnection, recount: Recount, result: Result) -> None:
    """Store whether the result is void, and replace the standings of those whom that touches."""
    await connection.execute(
        update(ResultRow).filter_by(match_id=result.match_id).values(voided=result.voided)
    )
    # Marks a finished event for an update, which then happens even after a crash.
    its_event = select(MatchRow.event_id).filter_by(id=result.match_id).scalar_subquery()
    its_nights = select(NightMatchRow.event_id).filter_by(match_id=result.match_id)
    events = update(EventRow).where((EventRow.id == its_event) | EventRow.id.in_(its_nights))
    await connection.execute(events.values(version=EventRow.version + 1))
    touched, season = recount.touched, {"guild_id": recount.guild_id, "season": recount.season}
    for model in (StandingRow, RivalryRow):
        theirs = delete(model).filter_by(**season, user_id=bindparam("player"))
        await connection.execute(theirs, [{"player": user_id} for user_id in touched])
    standings_update = StandingsUpdate(
        {
            key: value
            for key, value in recount.standings_update.standings.items()
            if key[1] in touched
        },
        {
            key: value
            for key, value in recount.standings_update.rivalries.items()
            if key[0] in touched
        },
    )
    await save_standings(connection, recount.guild_id, recount.season, standings_update)
