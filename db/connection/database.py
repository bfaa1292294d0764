"""The connection to the database: in each process one writer, and a pool of readers."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import fields
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, BigInteger, Insert, Row, event, func, inspect, literal, select, update
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from db.connection import schema
from db.connection.address import (
    DatabaseProblem,
    existing_file,
    read_url,
    sqlite_file,
)
from db.connection.backups import Backups, in_a_thread
from db.connection.claims import (
    LEASE_SECONDS,
    UPTIME,
    ShardClaim,
    SoleClaim,
    clear_shards,
    live_leases,
)
from db.connection.dead_owner import LONGEST_SILENCE, PULSES, evict_silent_owner, owner_last_heard
from db.connection.driver_errors import as_unavailable, problem_with_server
from db.connection.errors import LeaseLost, Locked, Unavailable, Unreachable
from db.connection.file_problems import check_writable, problem_with
from db.connection.persisting import RETRY_SECONDS, persist
from db.connection.postgres import Server
from db.connection.shards import Shards
from db.models import Base, LeaseRow, NoteRow

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

log = logging.getLogger(__name__)
T = TypeVar("T", bound="DataclassInstance")

TIME_LIMIT = 10
"""Seconds to wait for a turn to write, and for PostgreSQL, whose link can die without a word."""
SQLITE_PRAGMAS = (
    "foreign_keys = ON",
    "synchronous = FULL",
    "busy_timeout = 2000",
    "secure_delete = ON",
)


class AlreadyOwned(DatabaseProblem):
    def __init__(self) -> None:
        super().__init__(
            "Another Parlour process is already using this database. "
            "To share one on PostgreSQL, give every process a PARLOUR_SHARDS. "
            "Otherwise stop the other first, or give this one its own DATABASE_URL."
        )


class Database:
    """Use it with `async with`, which closes it."""

    def __init__(self, url: URL, lease: ShardClaim | None = None) -> None:
        self.url = url
        self.file = sqlite_file(url)
        self.lease = lease
        self.shards = lease.shards if lease else Shards()
        self._claim = lease or SoleClaim()
        # A process that freezes must not keep the locks that the others need.
        self.server = None if self.file else Server(url, LEASE_SECONDS if lease else None)
        self.engine = _engine(url, self.server)
        self.lease_lost = asyncio.Event()
        """Set once another process has taken over. This one can then write nothing more."""
        self.lease_is_valid = asyncio.Event()
        """Clear while a lease has run out, so that another process may have taken over."""
        self.lease_is_valid.set()
        self._write_lock = asyncio.Lock()
        self._writer: AsyncConnection | None = None
        self._is_owner = lease is not None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._close()

    @classmethod
    @asynccontextmanager
    async def owned(
        cls, address: str, *, longest_silence: float = LONGEST_SILENCE
    ) -> AsyncIterator[Database]:
        """Become the one owner, and create or upgrade the schema. Raises `DatabaseProblem`.

        On PostgreSQL, an owner that has been silent for `longest_silence` seconds is taken as dead.
        """
        async with AsyncExitStack() as stack:
            database = cls(read_url(address))
            async with database.explaining():
                if database.file:
                    stack.callback(lock_file(database.file).release)
                    Backups(database.file).check_database_is_not_lost()
                    if ignored := ", ".join(sorted(database.url.query)):
                        log.warning("Ignoring %s in DATABASE_URL: Parlour sets SQLite up.", ignored)
                stack.push_async_callback(database._close)
                if database.server:
                    await database._wait_out_dead_owner(longest_silence)
                await database._prepare()
            if database.server:
                pulse = partial(database._pulse, longest_silence / PULSES)
                pulsing = asyncio.create_task(persist(pulse, "use the database's session"))
                stack.push_async_callback(asyncio.wait, [pulsing])
                stack.callback(pulsing.cancel)
            yield database

    @classmethod
    @asynccontextmanager
    async def open_read_only(cls, address: str) -> AsyncIterator[Database]:
        """Open a database to read it, while its owner may be running. Raises `DatabaseProblem`."""
        database = cls(read_url(address))
        existing_file(database.engine.url)
        async with database:
            async with database.explaining(), database.read() as connection:
                if not await connection.run_sync(schema.is_current):
                    raise DatabaseProblem(
                        "This database is empty or from an older version. "
                        "Start the bot once to bring it up to date."
                    )
            yield database

    @classmethod
    async def examine(cls, address: str) -> str:
        """How a database stands, in words, without changing it. Raises `DatabaseProblem`."""
        async with cls(read_url(address)) as database, database.explaining():
            if database.file:
                Backups(database.file).check_database_is_not_lost()
                check_writable(database.file)
                if not database.file.exists():
                    return f"ok; {database.file} will be made on the first start"
            async with database.read() as connection:
                is_current = await connection.run_sync(schema.is_current)
        return "ok" if is_current else "ok; the next start will bring its schema up to date"

    @asynccontextmanager
    async def read(self, *, is_long: bool = False) -> AsyncIterator[AsyncConnection]:
        """Raises `Unavailable`. Work that `is_long` has no time limit."""
        with self._guarded(is_long=is_long):
            async with self.engine.connect() as connection:
                yield connection

    @asynccontextmanager
    async def outside_a_transaction(
        self, *, is_long: bool = False
    ) -> AsyncIterator[AsyncConnection]:
        """As `read`, for statements that each commit by themselves and touch no match."""
        async with self.read(is_long=is_long) as connection:
            yield await connection.execution_options(isolation_level="AUTOCOMMIT")

    @asynccontextmanager
    async def write(self, *, is_long: bool = False) -> AsyncIterator[AsyncConnection]:
        """One transaction, committed on the way out. Raises `Unavailable`.

        Writers queue here, not inside SQLite, so a transaction may read and then write without
        anything changing in between. That holds among processes too, for a server's rows, since
        only the holder of its shard writes those.
        """
        async with self._turn_to_write():
            with self._guarded(is_long=is_long):
                connection = await self._checked_writer()
                try:
                    yield connection
                    await connection.commit()
                except BaseException:
                    await self._roll_back(connection)
                    raise

    async def check(self) -> None:
        """Raise `Unavailable` unless the database can be read, and is still this process's."""
        async with self.read() as connection:
            await connection.execute(select(NoteRow.name).limit(1))
            if self.server:
                await self._claim.check(connection)

    async def note(self, name: str) -> str | None:
        async with self.read() as connection:
            return await connection.scalar(select(NoteRow.value).where(NoteRow.name == name))

    async def set_note(self, name: str, value: str) -> None:
        async with self.write() as connection:
            await upsert(connection, NoteRow, [{"name": name, "value": value}])

    async def uptime(self) -> float:
        """The reading that this process's stored clocks run on."""
        if self.lease is None:
            return float(await self.note(UPTIME) or 0)
        async with self.read() as connection:
            mine = select(LeaseRow.uptime).filter_by(shard=self.shards.first)
            return (await connection.execute(mine)).scalar_one()

    async def set_uptime(self, seconds: float) -> None:
        if self.lease is None:
            await self.set_note(UPTIME, repr(seconds))
            return
        async with self.write() as connection:
            mine = update(LeaseRow).filter_by(holder=self.lease.name)
            await connection.execute(mine.values(uptime=seconds))

    async def _wait_out_dead_owner(self, longest_silence: float) -> None:
        """Watch the last owner until it is gone. Raises `AlreadyOwned` at any sign of life."""
        async with self.read() as connection:
            first_heard = heard = await owner_last_heard(connection)
            if not await clear_shards(connection):
                raise AlreadyOwned
        if heard:
            log.info(
                "The database has an owner. Waiting up to %g s for a sign of life from it.",
                longest_silence,
            )
        while heard:
            if heard != first_heard:
                raise AlreadyOwned
            async with self.read() as connection:
                if await evict_silent_owner(connection, longest_silence):
                    log.warning("The database's last owner is silent, so this process takes over.")
                    return
            await asyncio.sleep(RETRY_SECONDS)
            async with self.read() as connection:
                heard = await owner_last_heard(connection)

    async def _pulse(self, seconds: float) -> None:
        """Keep using the session that holds the lock, to show that this process is alive."""
        while True:
            await asyncio.sleep(seconds)
            async with self.write():
                pass

    async def _prepare(self) -> None:
        async with self.write(is_long=True) as connection:
            # This comes before any write, so that a newer version's database is left untouched.
            current = await connection.run_sync(schema.is_current)
            if self.file:
                if not current and (old := await connection.run_sync(schema.revision_of)):
                    back_up = Backups(self.file).make_before_upgrade
                    await in_a_thread(partial(back_up, old, time.time()))
                await connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            elif await live_leases(connection):
                # Their holders lost their locks when the server restarted.
                raise AlreadyOwned
            if not current:
                await connection.run_sync(schema.upgrade)
            if self.server:
                await self._claim.take(connection)
        self._is_owner = True

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(TIME_LIMIT):
                await self._write_lock.acquire()
        except TimeoutError:
            raise Locked("other writes are taking too long") from None
        try:
            yield
        finally:
            self._write_lock.release()

    async def _checked_writer(self) -> AsyncConnection:
        """The one connection that may write, made afresh if the server has dropped it."""
        if self._writer and self.server:
            try:
                await self._claim.check(self._writer)
            except DBAPIError:
                await self._drop_writer()
        if self._writer is None:
            self._writer = await self.engine.connect()
            try:
                await self._lock_others_out(self._writer)
            except BaseException:
                await self._drop_writer()
                raise
        return self._writer

    async def _lock_others_out(self, connection: AsyncConnection) -> None:
        if self.server:
            has_lock = await self.server.take_lock(connection, self._claim.lock)
            await self._claim.check(connection)
            if not has_lock:
                raise Unreachable("its lock is taken") if self._is_owner else AlreadyOwned

    async def _drop_writer(self) -> None:
        """Close the writer for good. Back in the pool, it would keep the owner's lock."""
        writer, self._writer = self._writer, None
        if writer:
            await writer.invalidate()
            await writer.close()

    @contextmanager
    def _guarded(self, *, is_long: bool) -> Iterator[None]:
        """Keep the time limit, and raise the database's failures as `Unavailable`."""
        loop, watchdog = asyncio.get_running_loop(), None

        def hang_up(server: Server) -> None:
            nonlocal watchdog
            server.hang_up()
            # The work may go on over a new connection, which can die too.
            watchdog = loop.call_later(TIME_LIMIT, hang_up, server)

        if self.server and not is_long:
            watchdog = loop.call_later(TIME_LIMIT, hang_up, self.server)
        try:
            yield
        except LeaseLost:
            self.lease_lost.set()
            raise
        except Exception as error:
            raise as_unavailable(error) from error.__cause__
        finally:
            if watchdog:
                watchdog.cancel()

    async def _roll_back(self, connection: AsyncConnection) -> None:
        try:
            await connection.rollback()
        finally:
            if connection.invalidated:
                await self._drop_writer()

    async def _close(self) -> None:
        async with self._write_lock:
            with suppress(Unavailable), self._guarded(is_long=False):
                if self._writer:
                    await self._writer.close()
                await self.engine.dispose()

    @asynccontextmanager
    async def explaining(self) -> AsyncIterator[None]:
        """Raise a failure to use the database as a `DatabaseProblem`, with advice."""
        try:
            yield
        except (Unavailable, OSError, TypeError, ValueError) as error:
            if self.file:
                raise problem_with(self.file, error) from None
            raise problem_with_server(self.url, error) from None


async def lock_person(connection: AsyncConnection, user_id: int) -> None:
    """Keep other processes from a person's own rows, which no shard holds, until the commit."""
    if connection.dialect.name == "postgresql":
        await connection.execute(select(func.pg_advisory_xact_lock(literal(user_id, BigInteger))))


async def upsert(
    connection: AsyncConnection,
    model: type[Base],
    rows: Sequence[Mapping[str, Any]],
    *,
    overwrite: bool = True,
) -> None:
    """Insert rows. Where one is there already, overwrite the columns that it names, or leave it."""
    if rows:
        columns = tuple(rows[0]) if overwrite else ()
        await connection.execute(_upsert(connection.dialect.name, model, columns), rows)


@cache
def _upsert(dialect: str, model: type[Base], columns: tuple[str, ...]) -> Insert:
    keys = [column.name for column in inspect(model).primary_key]
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(model)
    changes = {name: insert.excluded[name] for name in columns if name not in keys}
    statement: Insert = (
        insert.on_conflict_do_update(index_elements=keys, set_=changes)
        if changes
        else insert.on_conflict_do_nothing()
    )
    return statement


def from_row(kind: type[T], row: Row[*tuple[Any, ...]], **converted: Any) -> T:
    """A dataclass filled from the row's columns of the same names, except those given."""
    columns = {f.name: getattr(row, f.name) for f in fields(kind) if f.name not in converted}
    return kind(**columns, **converted)


def lock_file(file: Path) -> FileLock:
    """Become the one owner of an SQLite file. Raises `AlreadyOwned` or `OSError`."""
    check_writable(file)
    # The system drops this lock when the process dies, however it dies.
    lock = FileLock(f"{file}.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise AlreadyOwned from None
    return lock


def _engine(url: URL, server: Server | None) -> AsyncEngine:
    url = url.set(query={})
    if server:
        return create_async_engine(
            url, hide_parameters=True, pool_pre_ping=True, async_creator=server.connect
        )
    # Each connection has a thread and a cache, and more of them only queue for the interpreter.
    engine = create_async_engine(url, hide_parameters=True, pool_size=4, max_overflow=0)

    @event.listens_for(engine.sync_engine, "connect")
    def set_pragmas(connection: Any, _: object) -> None:
        for pragma in SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine
