"""Limits that erasing oneself does not reset. They count keyed hashes, not people's ids."""

from itertools import combinations

from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.clubs.hashing import create_key, load_hasher
from db.connection.database import Database, upsert
from db.models import EventRow, LimitRow
from db.values.events import UNFINISHED_STAGES
from db.values.matches import Match

RATED_PER_PAIR = 5
"""How many rated matches of one game two people may be dealt in a day."""
DAY = 24 * 60 * 60

_UNFINISHED_EVENTS = select(EventRow.id).where(EventRow.stage.in_(UNFINISHED_STAGES))


class Limits:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def may_be_rated(self, match: Match, date: float) -> bool:
        """Whether every pair of a match's players is under the day's limit."""
        async with self._database.read() as connection:
            return await _is_under_limit(connection, match, date)

    async def count_rated(self, match: Match, date: float) -> bool:
        """As `may_be_rated`, and if so count the match. Counting it again changes nothing."""
        async with self._database.write() as connection:
            await create_key(connection)
            if not await _is_under_limit(connection, match, date):
                return False
            rows = [
                {"digest": pair, "subject_id": match.id, "expires_at": date + DAY}
                for pair in await _pairs(connection, match)
            ]
            await upsert(connection, LimitRow, rows)
        return True

    async def purge(self, date: float) -> None:
        """Delete the rows that no longer count."""
        has_ended = LimitRow.expires_at.is_(None) & LimitRow.subject_id.not_in(_UNFINISHED_EVENTS)
        is_spent = (LimitRow.expires_at <= date) | has_ended
        async with self._database.read() as connection:
            is_due = await connection.scalar(select(select(LimitRow).where(is_spent).exists()))
        if is_due:
            async with self._database.write() as connection:
                await connection.execute(delete(LimitRow).where(is_spent))


async def _pairs(connection: AsyncConnection, match: Match) -> list[str]:
    digest, people = await load_hasher(connection), sorted(seat.user_id for seat in match.seats)
    return [digest("rated", match.guild_id, match.game, *pair) for pair in combinations(people, 2)]


async def _is_under_limit(connection: AsyncConnection, match: Match, date: float) -> bool:
    counts = (
        select(func.count())
        .where(LimitRow.digest.in_(await _pairs(connection, match)))
        .where(LimitRow.expires_at > date, LimitRow.subject_id != match.id)
        .group_by(LimitRow.digest)
    )
    return max(await connection.scalars(counts), default=0) < RATED_PER_PAIR
