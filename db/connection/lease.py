"""A process's lease on its shards: it waits for one, renews it, and notices when it has run out."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeAlias

from sqlalchemy import Double, String, cast, func

from db.connection.address import DatabaseProblem, read_url, sqlite_file
from db.connection.claims import (
    LEASE_SECONDS,
    NOW,
    NotYet,
    ShardClaim,
    check_total,
    live_leases,
    lock_to_migrate,
    migrate,
)
from db.connection.database import Database
from db.connection.dead_owner import LONGEST_SILENCE, evict_silent_owner
from db.connection.errors import LeaseLost, Unavailable
from db.connection.persisting import RETRY_SECONDS, persist
from db.connection.shards import Shards, spell
from db.models import NoteRow

log = logging.getLogger(__name__)

Migrator: TypeAlias = Callable[[], Awaitable[None]]

RENEW_SECONDS = 2
ROLL_CALL_SECONDS = 15


@asynccontextmanager
async def leased(
    address: str,
    shards: Shards,
    migrator: Migrator | None = None,
    *,
    longest_silence: float = LONGEST_SILENCE,
) -> AsyncIterator[Database]:
    """As `Database.owned`, once these shards are free. Raises `DatabaseProblem`.

    `migrator` gets the first try at a migration that is due.
    """
    check_can_be_shared(address)
    claim = ShardClaim(shards)
    async with Database(read_url(address), claim) as database:
        async with database.explaining():
            await _stand_by(database, claim, migrator, longest_silence)
        duties = [asyncio.create_task(each) for each in (_keep(database, claim), _watch(database))]
        try:
            yield database
        finally:
            for duty in duties:
                duty.cancel()
            await asyncio.wait(duties)
            with suppress(Unavailable):
                async with database.write() as connection:
                    await claim.give_up(connection)


def check_can_be_shared(address: str) -> None:
    if sqlite_file(read_url(address)):
        raise DatabaseProblem(
            "PARLOUR_SHARDS needs PostgreSQL, since processes cannot share SQLite. Leave it out "
            "to run one process, or change DATABASE_URL and move your data with `parlour import`."
        )


async def unserved(database: Database, shards: Shards) -> set[int]:
    """The shards that no process holds. Raises `DatabaseProblem` if the total is another."""
    async with database.read() as connection:
        live = await live_leases(connection)
    check_total(live, shards)
    return set(range(shards.total)) - {lease.shard for lease in live}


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


async def _stand_by(
    database: Database, claim: ShardClaim, migrator: Migrator | None, longest_silence: float
) -> None:
    awaited = ""
    while True:
        try:
            await _take(database, claim, migrator, longest_silence)
        except (NotYet, Unavailable) as reason:
            if isinstance(reason, Unavailable) and not awaited:
                raise
            news = str(reason) if isinstance(reason, NotYet) else "the database"
            if news != awaited:
                is_harmful = isinstance(reason, Unavailable) or reason.is_harmful
                level = logging.WARNING if is_harmful else logging.INFO
                log.log(level, "Standing by for shards %s: waiting for %s.", claim.shards, news)
            awaited = news
            await asyncio.sleep(RETRY_SECONDS)
        else:
            log.info("Holding shards %s.", claim.shards)
            return


async def _take(
    database: Database, claim: ShardClaim, migrator: Migrator | None, longest_silence: float
) -> None:
    # A migration has no time limit, so all the waiting for one is done where there is a limit.
    async with database.read() as connection:
        await evict_silent_owner(connection, longest_silence)
        is_due = await lock_to_migrate(connection)
    if is_due:
        if migrator:
            await migrator()
        async with database.read(is_long=True) as connection:
            await migrate(connection)
            await connection.commit()
    async with database.read() as connection:
        await claim.take(connection)
        await connection.commit()


async def _watch(database: Database) -> None:
    """Tell the operator of shards that have no process, since those cannot."""
    known: set[int] = set()
    while True:
        await asyncio.sleep(ROLL_CALL_SECONDS)
        with suppress(Unavailable, DatabaseProblem):
            vacant = await unserved(database, database.shards)
            if vacant - known:
                log.warning(
                    "No process holds shards %s: their servers get no answer.", spell(vacant)
                )
            elif known and not vacant:
                log.info("Every shard has a process again.")
            known = vacant


async def _keep(database: Database, claim: ShardClaim) -> None:
    loop = asyncio.get_running_loop()

    def doubt() -> None:
        log.warning("The lease on shards %s has run out, so their tables wait.", claim.shards)
        database.lease_is_valid.clear()

    # After a freeze this timer is overdue, so it fires before any task can act on old memory.
    lapse = loop.call_later(LEASE_SECONDS, doubt)

    async def renew() -> None:
        nonlocal lapse
        while True:
            began = loop.time()
            try:
                async with database.outside_a_transaction() as connection:
                    await claim.renew(connection)
            except LeaseLost:
                database.lease_is_valid.clear()
                raise
            if loop.time() < began + LEASE_SECONDS:
                lapse.cancel()
                lapse = loop.call_at(began + LEASE_SECONDS, doubt)
                database.lease_is_valid.set()
            await asyncio.sleep(began + RENEW_SECONDS - loop.time())

    try:
        await persist(renew, "renew the lease")
    finally:
        lapse.cancel()
