"""Which servers have had their welcome."""

from dataclasses import dataclass

from sqlalchemy import select

from db.connection.database import Database, upsert
from db.models import NoteRow, WelcomeRow

SINCE = "welcoming since"


@dataclass(frozen=True, slots=True)
class Attempt:
    """A post that was begun, and may have landed."""

    channel_id: int
    begun_at: float


class Welcomes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def since(self, now: float) -> float:
        """When this database was first asked. The bot was already in any server joined by then."""
        async with self._database.write() as connection:
            first = {"name": SINCE, "value": repr(now)}
            await upsert(connection, NoteRow, [first], overwrite=False)
        return float(await self._database.note(SINCE) or now)

    async def done(self) -> set[int]:
        """The ids of this process's servers that are owed no welcome any more."""
        is_ours = self._database.shards.holding(WelcomeRow.guild_id)
        query = select(WelcomeRow.guild_id).where(WelcomeRow.is_done, is_ours)
        async with self._database.read() as connection:
            return set(await connection.scalars(query))

    async def last_attempt(self, guild_id: int) -> Attempt | None:
        query = select(WelcomeRow.channel_id, WelcomeRow.begun_at).filter_by(guild_id=guild_id)
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first()
        return Attempt(row.channel_id, row.begun_at) if row and row.channel_id else None

    async def begin(self, guild_id: int, attempt: Attempt) -> None:
        await self._save(guild_id, attempt.channel_id, attempt.begun_at, is_done=False)

    async def finish(self, guild_id: int) -> None:
        await self._save(guild_id, None, None, is_done=True)

    async def _save(
        self, guild_id: int, channel_id: int | None, begun_at: float | None, *, is_done: bool
    ) -> None:
        row = {"channel_id": channel_id, "begun_at": begun_at, "is_done": is_done}
        async with self._database.write() as connection:
            await upsert(connection, WelcomeRow, [{"guild_id": guild_id, **row}])
