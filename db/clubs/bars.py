"""Bars that outlast an erasure. They hold a keyed hash in place of the person's id."""

from collections.abc import Sequence

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.clubs.hashing import create_key, load_hasher
from db.connection.database import upsert
from db.models import BarRow, MemberRow


async def keep_bars(connection: AsyncConnection, user_id: int) -> None:
    """Copy a person's bars to where their erasure will not reach."""
    barring = select(MemberRow.guild_id).filter_by(user_id=user_id, barred=True)
    await create_key(connection)
    digest = await load_hasher(connection)
    rows = [
        {"guild_id": guild_id, "digest": digest(guild_id, user_id)}
        for guild_id in await connection.scalars(barring)
    ]
    await upsert(connection, BarRow, rows)


async def still_barred(
    connection: AsyncConnection, guild_id: int, user_ids: Sequence[int]
) -> set[int]:
    digest = await load_hasher(connection)
    users = {digest(guild_id, user_id): user_id for user_id in user_ids}
    query = select(BarRow.digest).where(BarRow.guild_id == guild_id, BarRow.digest.in_(users))
    return {users[found] for found in await connection.scalars(query)}


async def lift_bar(connection: AsyncConnection, guild_id: int, user_id: int) -> None:
    digest = (await load_hasher(connection))(guild_id, user_id)
    await connection.execute(delete(BarRow).filter_by(guild_id=guild_id, digest=digest))
