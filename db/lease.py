"""A process's lease on its shards: it waits for one, renews it, and knows when it is in doubt."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from sqlalchemy import Double, String, cast, func

from db.address import DatabaseProblem, read_url, sqlite_file
from db.claims import LEASE_SECONDS, NOW, NotYet, ShardClaim
from db.database import Database
from db.errors import Deposed, Unavailable
from db.models import NoteRow
from db.shards import Shards

log = logging.getLogger(__name__)

RENEW_SECONDS = 2
RETRY_SECONDS = 0.25


@asynccontextmanager
async def leased(address: str, shards: Shards) -> AsyncIterator[Database]:
    """As `Database.owned`, once these shards are free. Raises `DatabaseProblem`."""
    check_can_be_shared(address)
    claim = ShardClaim(shards)
    async with Database(read_url(address), claim) as database:
        async with database.explaining():
            await _stand_by(database, claim)
        renewing = asyncio.create_task(_keep(database, claim))
        try:
            yield database
        finally:
            renewing.cancel()
            await asyncio.wait([renewing])
            with suppress(Unavailable):
                async with database.write() as connection:
                    await claim.give_up(connection)


def check_can_be_shared(address: str) -> None:
    if sqlite_file(read_url(address)):
        raise DatabaseProblem(
            "PARLOUR_SHARDS needs PostgreSQL, since processes cannot share SQLite. "
            "Leave it out to run one process, or change DATABASE_URL."
        )


async def book_turn(database: Database, queue: str, seconds: float) -> float:
    """Take the next turn of `seconds` that no process has, and return how long it is until then."""
    # A lone process on SQLite need not load this.
    from sqlalchemy.dialects.postgresql import insert

    booking = insert(NoteRow).values(name=queue, value=cast(NOW, String))
    after_the_last = func.greatest(cast(NoteRow.value, Double) + seconds, NOW)
    booked = booking.on_conflict_do_update(
        index_elements=["name"], set_={"value": cast(after_the_last, String)}
    ).returning(cast(NoteRow.value, Double) - NOW)
    async with database.outside_a_transaction() as connection:
        return float((await connection.execute(booked)).scalar_one())


async def _stand_by(database: Database, claim: ShardClaim) -> None:
    awaited = ""
    while True:
        try:
            async with database.read(is_long=True) as connection:
                await claim.take(connection)
                await connection.commit()
        except (NotYet, Unavailable) as reason:
            if isinstance(reason, Unavailable) and not awaited:
                raise
            news = str(reason) if isinstance(reason, NotYet) else "the database"
            if news != awaited:
                log.info("Standing by for shards %s: waiting for %s.", claim.shards, news)
            awaited = news
            await asyncio.sleep(RETRY_SECONDS)
        else:
            log.info("Holding shards %s.", claim.shards)
            return


async def _keep(database: Database, claim: ShardClaim) -> None:
    loop = asyncio.get_running_loop()
    # After a freeze this timer is overdue, so it fires before any task can act on old memory.
    lapse = loop.call_later(LEASE_SECONDS, database.is_sure.clear)
    try:
        while True:
            began = loop.time()
            try:
                async with database.outside_a_transaction() as connection:
                    await claim.renew(connection)
            except Deposed:
                database.is_sure.clear()
                return
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            if loop.time() < began + LEASE_SECONDS:
                lapse.cancel()
                lapse = loop.call_at(began + LEASE_SECONDS, database.is_sure.clear)
                database.is_sure.set()
            await asyncio.sleep(began + RENEW_SECONDS - loop.time())
    finally:
        lapse.cancel()
