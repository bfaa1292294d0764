"""Who has asked to be told of a server's open tables, and for which games."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, delete, select, update

from db.clubs.erasure import Erasure
from db.connection.database import Database, from_row, lock_person, upsert
from db.models import SubscriptionRow


@dataclass(frozen=True, slots=True)
class Subscription:
    user_id: int
    games: frozenset[str]
    language: str
    has_closed_dms: bool = False
    """True if Discord refused the last notice."""


class Subscriptions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, guild_id: int, user_id: int) -> Subscription | None:
        query = select(SubscriptionRow).filter_by(guild_id=guild_id, user_id=user_id)
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first()
        return _subscription(row) if row else None

    async def change(
        self,
        guild_id: int,
        user_id: int,
        language: str,
        change: Callable[[frozenset[str]], frozenset[str]],
    ) -> None:
        """Change someone's games. With none left, nothing is kept of them."""
        key = {"guild_id": guild_id, "user_id": user_id}
        async with self._database.write() as connection:
            await lock_person(connection, user_id)
            old = await connection.scalar(select(SubscriptionRow.games).filter_by(**key)) or ""
            if games := change(frozenset(old.split())):
                row = key | {"games": " ".join(sorted(games)), "language": language}
                await upsert(connection, SubscriptionRow, [row])
            else:
                await connection.execute(delete(SubscriptionRow).filter_by(**key))

    async def due(self, guild_id: int, game: str, told_before: float) -> list[Subscription]:
        """Those for a game that have had no notice since then, with the longest untold first."""
        query = select(SubscriptionRow).filter_by(guild_id=guild_id)
        query = query.where(SubscriptionRow.told_at < told_before).order_by(SubscriptionRow.told_at)
        async with self._database.read() as connection:
            found = list(map(_subscription, await connection.execute(query)))
        return [each for each in found if game in each.games]

    async def claim(self, guild_id: int, user_id: int, told_before: float, now: float) -> bool:
        """Count a notice that is about to be sent. False if it is no longer due, or wanted."""
        theirs = update(SubscriptionRow).filter_by(guild_id=guild_id, user_id=user_id)
        due = theirs.where(SubscriptionRow.told_at < told_before)
        async with self._database.write() as connection:
            claimed = await connection.execute(due.values(told_at=now, has_closed_dms=False))
        return bool(claimed.rowcount)

    async def note_closed_dms(self, guild_id: int, user_id: int) -> None:
        theirs = update(SubscriptionRow).filter_by(guild_id=guild_id, user_id=user_id)
        async with self._database.write() as connection:
            await connection.execute(theirs.values(has_closed_dms=True))

    async def forget_server(self, guild_id: int) -> None:
        async with self._database.write() as connection:
            await connection.execute(delete(SubscriptionRow).filter_by(guild_id=guild_id))


async def erase_subscriptions(erasure: Erasure) -> bool:
    theirs = delete(SubscriptionRow).filter_by(user_id=erasure.user_id)
    return bool((await erasure.connection.execute(theirs)).rowcount)


def _subscription(row: Row[*tuple[Any, ...]]) -> Subscription:
    return from_row(Subscription, row, games=frozenset(row.games.split()))
