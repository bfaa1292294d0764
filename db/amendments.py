"""Changing the past: voiding a result, and erasing a person."""

import asyncio
import secrets
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field, replace

from sqlalchemy import bindparam, delete, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from db.bars import keep_bars
from db.database import Database, lock_person, upsert
from db.matches import ENGLISH, UNFINISHED
from db.models import (
    MATCH_CLUB,
    EntrantRow,
    EventRow,
    MatchRow,
    MemberRow,
    NoteRow,
    PlacingRow,
    PreferencesRow,
    PuzzleRow,
    ResultRow,
    ReviewRow,
    RivalryRow,
    SeatRow,
    StandingRow,
)
from db.ratings import Books, Result
from db.results import load_results, placing_rows, result_of, save_books
from db.scrubbing import NOTE, Scrub, empty_log, scrub

PAGE = 500
VOIDING = "voiding"


@dataclass(slots=True)
class Recount:
    """A season's standings, worked out afresh from its stored results."""

    guild_id: int
    season: int
    voiding: int | None = None
    """A match to leave out, besides those already void."""
    books: Books = field(default_factory=Books)
    changed: list[Result] = field(default_factory=list)
    """The results whose stored ratings are not those worked out."""
    touched: set[int] = field(default_factory=set)
    """The players of the match left out, and all who have met one of them since."""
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
            voided = stored.voided or stored.match_id == self.voiding
            fresh = self.books.enter(replace(stored, voided=voided))
            if fresh.placings != stored.placings:
                self.changed.append(fresh)
            players = {placing.user_id for placing in stored.placings}
            if stored.match_id == self.voiding or (fresh.counts and players & self.touched):
                self.touched |= players
            self.counted_to = stored.number


class Amendments:
    def __init__(self, database: Database) -> None:
        self._database = database
        # A recount reads ids that an erasure would change under it.
        self._one_at_a_time = asyncio.Lock()

    async def void(self, guild_id: int, match_id: int) -> bool:
        """Void a result and rate its season afresh. False if this server has no such result."""
        async with self._one_at_a_time:
            async with self._database.read() as connection:
                result = await result_of(connection, match_id)
            if result is None or result.guild_id != guild_id or result.voided:
                return False
            await self._void(result, f"{VOIDING} {guild_id}")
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
        self, user_id: int, *, within: AbstractAsyncContextManager[None] | None = None
    ) -> None:
        """Replace a person with "a former player", by a random id in each server of our shards.

        Their results stay under those ids, since their opponents' ratings rest on them. The old
        bytes stay in the database's files until `scrub`. `within` is entered only once it is this
        erasure's turn, so that whatever it holds does not wait for a void.
        """
        servers = union(
            select(MATCH_CLUB).join_from(MatchRow, SeatRow).where(SeatRow.user_id == user_id),
            select(MemberRow.guild_id).where(MemberRow.user_id == user_id),
            select(EventRow.guild_id).join(EntrantRow).where(EntrantRow.user_id == user_id),
            select(EventRow.guild_id).where(EventRow.organiser_id == user_id),
        )
        async with (
            self._one_at_a_time,
            within or nullcontext(),
            self._database.write() as connection,
        ):
            await lock_person(connection, user_id)
            guild_ids = list(filter(self._database.shards.hold, await connection.scalars(servers)))
            played = select(SeatRow.match_id).filter_by(user_id=user_id)
            await connection.execute(delete(ReviewRow).where(ReviewRow.match_id.in_(played)))
            for guild_id in guild_ids:
                await _rename(connection, guild_id, user_id, -1 - secrets.randbelow(2**62))
            await keep_bars(connection, user_id)
            memberships = delete(MemberRow).filter_by(user_id=user_id)
            await connection.execute(memberships.where(MemberRow.guild_id.in_(guild_ids)))
            chosen = await connection.execute(delete(PreferencesRow).filter_by(user_id=user_id))
            solved = await connection.execute(delete(PuzzleRow).filter_by(user_id=user_id))
            if guild_ids or chosen.rowcount or solved.rowcount:
                await upsert(connection, NoteRow, [{"name": NOTE, "value": Scrub.DUE}])

    async def scrub(self, *, is_starting: bool = False) -> Scrub:
        """Rid the files of whoever has been erased. Raises `Unavailable`."""
        async with self._one_at_a_time:
            state = await scrub(self._database, is_starting=is_starting)
            # Someone with no row left may be in the log yet, by a challenge that was closed.
            await empty_log(self._database)
            return state

    async def _void(self, result: Result, note: str) -> None:
        """The long parts run beside the tables, or in slices that moves can come between."""
        recount = Recount(result.guild_id, result.season, result.match_id)
        more = True
        while more:
            async with self._database.read() as connection:
                more = await recount.count_more(connection)
        async with self._database.write() as connection:
            while await recount.count_more(connection):
                pass
            await _store_standings(connection, recount)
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


async def _store_standings(connection: AsyncConnection, recount: Recount) -> None:
    """Void the result, and replace the standings of those whom that touches."""
    await connection.execute(
        update(ResultRow).filter_by(match_id=recount.voiding).values(voided=True)
    )
    # So that even after a crash, an event that is over takes note.
    its_event = select(MatchRow.event_id).filter_by(id=recount.voiding).scalar_subquery()
    await connection.execute(
        update(EventRow).where(EventRow.id == its_event).values(version=EventRow.version + 1)
    )
    touched, season = recount.touched, {"guild_id": recount.guild_id, "season": recount.season}
    for model in (StandingRow, RivalryRow):
        theirs = delete(model).filter_by(**season, user_id=bindparam("player"))
        await connection.execute(theirs, [{"player": user_id} for user_id in touched])
    books = Books(
        {key: value for key, value in recount.books.standings.items() if key[1] in touched},
        {key: value for key, value in recount.books.rivalries.items() if key[0] in touched},
    )
    await save_books(connection, recount.guild_id, recount.season, books)


async def _rename(connection: AsyncConnection, guild_id: int, user_id: int, alias: int) -> None:
    if not guild_id:
        # The id of a DM says whose it is.
        theirs = MatchRow.id.in_(select(SeatRow.match_id).filter_by(user_id=user_id))
        in_dms = update(MatchRow).where(theirs, MatchRow.status.not_in(UNFINISHED))
        nowhere = {"channel_id": 0, "message_id": None, "unshown": False}
        await connection.execute(in_dms.filter_by(guild_id=0).values(nowhere))
    is_here = select(MatchRow.id).where(MatchRow.id == SeatRow.match_id, MATCH_CLUB.in_([guild_id]))
    await connection.execute(
        update(SeatRow)
        .where(SeatRow.user_id == user_id, is_here.exists())
        .values(user_id=alias, name="", dm_channel_id=None, hand_id=None)
        .values(language=ENGLISH, cards=None)
    )
    for model in (PlacingRow, StandingRow, RivalryRow):
        await connection.execute(
            update(model).filter_by(user_id=user_id, guild_id=guild_id).values(user_id=alias)
        )
    await connection.execute(
        update(RivalryRow).filter_by(rival_id=user_id, guild_id=guild_id).values(rival_id=alias)
    )
    events_here = select(EventRow.id).filter_by(guild_id=guild_id)
    await connection.execute(
        update(EntrantRow)
        .where(EntrantRow.user_id == user_id, EntrantRow.event_id.in_(events_here))
        .values(user_id=alias, name="", language=ENGLISH)
    )
    organised = update(EventRow).filter_by(organiser_id=user_id, guild_id=guild_id)
    await connection.execute(organised.values(organiser_id=alias))
