"""A table's storage: it saves each change to a match, and reads a whole match back."""

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from db.connection.database import Database
from db.matches.journal import Journal
from db.matches.limits import Limits
from db.matches.results import result_of
from db.matches.rows import delete_match, load_log, load_matches, save_message_ids
from db.matches.visibility import Onlooker, Visibility
from db.models import MATCH_CLUB, MatchRow, SeatRow
from db.values.matches import Change, Match, Status, StoredMatch
from db.values.ratings import Result


class MatchStore:
    """Every method may raise `Unavailable`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._journal = Journal(database)
        self.entries_saved = 0
        self.failed_saves = 0

    async def save(self, change: Change) -> Result | None:
        """Return once `change` is on disk, with its result rated."""
        try:
            result = await self._journal.save(change)
        except Exception:
            self.failed_saves += 1
            raise
        self.entries_saved += len(change.entries)
        return result

    async def load(self, match_id: int) -> StoredMatch | None:
        async with self._database.read() as connection:
            return await _load(connection, match_id)

    async def is_seen(self, match_id: int, onlooker: Onlooker) -> bool:
        return bool(await Visibility(self._database).matches_seen(onlooker, [match_id]))

    async def club_of(self, match_id: int) -> int | None:
        async with self._database.read() as connection:
            return await connection.scalar(select(MATCH_CLUB).where(MatchRow.id == match_id))

    async def has_played(self, user_id: int, game: str) -> bool:
        """Whether someone has finished a match of this game, anywhere."""
        theirs = (
            select(SeatRow.match_id)
            .join(MatchRow, MatchRow.id == SeatRow.match_id)
            .where(SeatRow.user_id == user_id, MatchRow.game == game)
            .where(MatchRow.status == Status.OVER)
        )
        async with self._database.read() as connection:
            return bool(await connection.scalar(select(theirs.exists())))

    async def reload(self, match_id: int) -> StoredMatch | None:
        """As `load`, after a failed save. It reads as the writer, so that none can still land."""
        async with self._database.write() as connection:
            return await _load(connection, match_id)

    async def discard(self, match_id: int) -> None:
        """Delete a match whose opening failed, in case it was stored all the same."""
        async with self._database.write() as connection:
            await delete_match(connection, match_id)

    async def save_message_ids(self, match: Match) -> None:
        """Store where a match's messages are, and nothing else. The match may have ended."""
        async with self._database.write() as connection:
            await save_message_ids(connection, match)

    async def count_rated(self, match: Match, date: float) -> bool:
        return await Limits(self._database).count_rated(match, date)

    async def mark_shown(self, match_id: int) -> None:
        async with self._database.write() as connection:
            await connection.execute(update(MatchRow).filter_by(id=match_id), {"unshown": False})


async def _load(connection: AsyncConnection, match_id: int) -> StoredMatch | None:
    match = (await load_matches(connection, [match_id])).get(match_id)
    if match is None:
        return None
    result = await result_of(connection, match_id) if match.status is Status.OVER else None
    unshown = await connection.scalar(select(MatchRow.unshown).filter_by(id=match_id))
    return StoredMatch(match, await load_log(connection, match_id), result, bool(unshown))
