"""Who may be shown what happened in a channel: those who can see it, and its own players."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, SQLColumnExpression, delete, or_, select, true, update
from sqlalchemy.orm import aliased

from db.connection.database import Database, upsert
from db.models import EntrantRow, EventRow, MatchRow, SeatRow, ThreadRow


@dataclass(frozen=True, slots=True)
class Onlooker:
    user_id: int
    channel_ids: frozenset[int] = frozenset()
    """The channels that they can see, with their public threads, and the one that they are in."""
    moderated_ids: frozenset[int] = frozenset()
    """The channels whose private threads they can see too."""
    sees_everything: bool = False
    """True for an administrator, who also sees what happened in deleted channels."""


EVERYTHING = Onlooker(0, sees_everything=True)


def sees_match(onlooker: Onlooker) -> ColumnElement[bool]:
    """A condition on `MatchRow`."""
    seat = aliased(SeatRow)
    theirs = select(seat).where(seat.match_id == MatchRow.id, seat.user_id == onlooker.user_id)
    return or_(_sees_channel(onlooker, MatchRow.channel_id), theirs.exists())


def sees_event(onlooker: Onlooker) -> ColumnElement[bool]:
    """A condition on `EventRow`."""
    entrant = aliased(EntrantRow)
    return or_(
        _sees_channel(onlooker, EventRow.channel_id),
        EventRow.organiser_id == onlooker.user_id,
        EventRow.id.in_(select(entrant.event_id).where(entrant.user_id == onlooker.user_id)),
    )


def _sees_channel(onlooker: Onlooker, channel_id: SQLColumnExpression[int]) -> ColumnElement[bool]:
    if onlooker.sees_everything:
        return true()
    is_open_to_them = ~ThreadRow.is_private | ThreadRow.parent_id.in_(onlooker.moderated_ids)
    in_their_channels = ThreadRow.parent_id.in_(onlooker.channel_ids) & is_open_to_them
    thread = select(ThreadRow).where(ThreadRow.id == channel_id, in_their_channels)
    return or_(channel_id.in_(onlooker.channel_ids), thread.exists())


class Visibility:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._is_ours = database.shards.holding(ThreadRow.guild_id)

    async def matches_seen(self, onlooker: Onlooker, match_ids: Iterable[int]) -> list[int]:
        """Those of these matches that may be shown to someone, in the same order."""
        wanted = list(match_ids)
        query = select(MatchRow.id).where(MatchRow.id.in_(wanted), sees_match(onlooker))
        async with self._database.read() as connection:
            seen = set(await connection.scalars(query))
        return [match_id for match_id in wanted if match_id in seen]

    async def add_thread(
        self, guild_id: int, thread_id: int, parent_id: int, *, is_private: bool = False
    ) -> None:
        """Store which channel a thread is in."""
        row = {"id": thread_id, "guild_id": guild_id, "parent_id": parent_id}
        row |= {"is_private": is_private, "has_names": False}
        async with self._database.write() as connection:
            await upsert(connection, ThreadRow, [row], overwrite=False)

    async def unknown_channel(self) -> int | None:
        """A channel from before schema 0009, which may be a thread."""
        query = select(ThreadRow.id).filter_by(parent_id=None).where(self._is_ours)
        async with self._database.read() as connection:
            return await connection.scalar(query.limit(1))

    async def thread_to_rename(self) -> tuple[int, int] | None:
        """A thread whose name may hold that of someone erased, and the id of a match there."""
        query = (
            select(ThreadRow.id, MatchRow.id)
            .join_from(SeatRow, MatchRow)
            .join(ThreadRow, ThreadRow.id == MatchRow.channel_id)
            .where(SeatRow.user_id < 0, ThreadRow.has_names, self._is_ours)
        )
        async with self._database.read() as connection:
            row = (await connection.execute(query.limit(1))).first()
        return (row[0], row[1]) if row else None

    async def change_thread(self, thread_id: int, **columns: int | bool) -> None:
        async with self._database.write() as connection:
            await connection.execute(update(ThreadRow).filter_by(id=thread_id).values(**columns))

    async def forget_thread(self, thread_id: int) -> None:
        async with self._database.write() as connection:
            await connection.execute(delete(ThreadRow).filter_by(id=thread_id))
