"""Removes deleted data from the database's files, without keeping a move waiting.

SQLite zeroes a row as it deletes it, so emptying the write-ahead log removes the rest, with one
exception: when SQLite tidies a page, it can leave a copy of a key in the page's spare room. Only
rewriting the whole file removes that, and no move can be saved meanwhile.
"""

from enum import StrEnum

from sqlalchemy.ext.asyncio import AsyncConnection

from db.connection.database import Database
from db.connection.errors import Locked
from db.models import Base

NOTE = "scrub"
QUICK_TO_REWRITE = 4 * 2**20
"""A file of this many bytes is rewritten in about the time of a few commits."""


class Scrub(StrEnum):
    DUE = "due"
    REWRITE_DUE = "rewrite due"
    """All is done that can be done while tables are in play."""
    DONE = "done"


async def scrub(database: Database, *, is_starting: bool) -> Scrub:
    """Do what is due, and return how things then stand. Raises `Unavailable`."""
    state = Scrub(await database.note(NOTE) or Scrub.DONE)
    if database.file is None:
        # A start need not wait for a vacuum. Later, the note may be that of another process's.
        if is_starting:
            return state
        await _vacuum_postgres(database)
        state = Scrub.DONE
    elif state is Scrub.DONE:
        return state
    else:
        async with database.write() as connection:
            state = Scrub.REWRITE_DUE
            if is_starting or await _size(connection) <= QUICK_TO_REWRITE:
                await connection.exec_driver_sql("VACUUM")
                state = Scrub.DONE
        await empty_log(database)
    await database.set_note(NOTE, state)
    return state


async def empty_log(database: Database) -> None:
    """Empty SQLite's write-ahead log. Raises `Locked` at once if a reader is using it."""
    if database.file is None:
        return
    async with database.write() as connection:
        usual = (await connection.exec_driver_sql("PRAGMA busy_timeout")).scalar_one()
        await connection.exec_driver_sql("PRAGMA busy_timeout = 50")
        try:
            is_held = (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
        finally:
            await connection.exec_driver_sql(f"PRAGMA busy_timeout = {usual}")
    if is_held:
        raise Locked("a reader is holding the write-ahead log")


async def _size(connection: AsyncConnection) -> int:
    size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int((await connection.exec_driver_sql(size)).scalar_one())


async def _vacuum_postgres(database: Database) -> None:
    """Free the dead rows. Unlike `VACUUM FULL`, this locks nobody out, `pg_dump` included."""
    async with database.outside_a_transaction(is_long=True) as connection:
        await connection.exec_driver_sql(
            f"VACUUM (TRUNCATE false) {', '.join(Base.metadata.tables)}"
        )
