"""Keyed hashes, which stand in for ids in the rows that outlast a person's erasure."""

import hmac
import secrets
from collections.abc import Callable

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.connection.database import upsert
from db.models import NoteRow

KEY = "key of the bars"


async def create_key(connection: AsyncConnection) -> None:
    """Store a random key, unless there is one. Call it before storing any hash."""
    fresh_key = {"name": KEY, "value": secrets.token_hex(32)}
    await upsert(connection, NoteRow, [fresh_key], overwrite=False)


async def load_hasher(connection: AsyncConnection) -> Callable[..., str]:
    """A function that hashes its arguments. With no key yet, its hashes match no stored one."""
    key = await connection.scalar(select(NoteRow.value).filter_by(name=KEY)) or ""

    def digest(*parts: object) -> str:
        return hmac.digest(key.encode(), " ".join(map(str, parts)).encode(), "sha256").hex()

    return digest
