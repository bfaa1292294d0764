"""What PostgreSQL needs beyond SQLite: connections that can be cut, and one that may write."""

from __future__ import annotations

import asyncio
import socket
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING
from weakref import WeakSet

from sqlalchemy import URL, ColumnElement, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from db.connection.address import DatabaseProblem

if TYPE_CHECKING:
    from psycopg import AsyncConnection as DriverConnection

RELEASE_WAITS = (0, 0.05, 0.2, 0.75)
KEEPALIVES = {
    "tcp_keepalives_idle": "30",
    "tcp_keepalives_interval": "10",
    "tcp_keepalives_count": "3",
}
"""The server ends the sessions of a machine that has died after a minute, not two hours."""

_SET_ALL = "SELECT set_config(n, v, false) FROM unnest(%s::text[], %s::text[]) AS given(n, v)"
_THIS_SESSION = text("SELECT pid, backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid()")
_END_SESSION = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE pid = :pid AND backend_start = :began"
)


class SharedSessions(DatabaseProblem):
    def __init__(self) -> None:
        super().__init__(
            "DATABASE_URL leads to a pooler in transaction or statement mode, where Parlour's "
            "locks would not hold. Use the database's direct address, or a pooler in session "
            "mode (for PgBouncer, pool_mode = session)."
        )


class Server:
    """This process's connections to a PostgreSQL server."""

    def __init__(self, url: URL, longest_idle: int | None = None) -> None:
        """After `longest_idle` seconds, the server ends a transaction that has gone quiet."""
        # The driver is an extra, and a bot on SQLite need not load it.
        from db.connection.libpq import read_settings

        self._libpq_settings, for_server = read_settings(url)
        self._session_settings = KEEPALIVES | for_server
        if longest_idle:
            self._session_settings["idle_in_transaction_session_timeout"] = f"{longest_idle}s"
        self._connections: WeakSet[DriverConnection] = WeakSet()
        self._has_own_sessions = False
        self._writer_session: tuple[int, datetime] | None = None

    async def connect(self, *, autocommit: bool = False) -> DriverConnection:
        """Raises the driver's errors, or `SharedSessions`."""
        connection = await self._open()
        try:
            if not self._has_own_sessions:
                await self._check_sessions(connection)
            settings = self._session_settings
            await connection.execute(_SET_ALL, (list(settings), list(settings.values())))
            await connection.set_autocommit(autocommit)
        except BaseException:
            await connection.close()
            raise
        return connection

    def hang_up(self) -> None:
        """Cut every connection, which fails whatever waits on one."""
        for connection in list(self._connections):
            cut(connection)

    async def take_lock(self, connection: AsyncConnection, lock: ColumnElement[bool]) -> bool:
        """Try to make this connection the one writer. The server frees the lock when it ends."""
        if self._writer_session:
            # Behind a dead link, our last writer may still hold the lock, or even commit.
            pid, began = self._writer_session
            await connection.execute(_END_SESSION, {"pid": pid, "began": began})
        for seconds in RELEASE_WAITS:
            await asyncio.sleep(seconds)
            if await connection.scalar(select(lock)):
                pid, began = (await connection.execute(_THIS_SESSION)).one()
                self._writer_session = pid, began
                return True
        return False

    async def _open(self) -> DriverConnection:
        from psycopg import AsyncConnection, conninfo

        address = conninfo.make_conninfo("", **self._libpq_settings)
        connection = await AsyncConnection.connect(address, autocommit=True)
        self._connections.add(connection)
        return connection

    async def _check_sessions(self, first: DriverConnection) -> None:
        """Raise `SharedSessions` unless each connection keeps a session of its own.

        A pooler that lends out the session used last gives two connections the same one. A pooler
        that lends them in rotation gives one connection two.
        """
        session = await _session_of(first)
        # A server tells a new connection its session's number, and a pooler makes one up.
        if session != first.info.backend_pid:
            async with await self._open() as second:
                for _ in range(3):
                    if await _session_of(first) != session or await _session_of(second) == session:
                        raise SharedSessions
        self._has_own_sessions = True


def cut(connection: DriverConnection) -> None:
    """Break the connection's socket. Cancelling a query would wait for the server to confirm it."""
    if not connection.closed:
        with (
            suppress(OSError),
            socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as link,
        ):
            link.shutdown(socket.SHUT_RDWR)


async def _session_of(connection: DriverConnection) -> int:
    cursor = await connection.execute("SELECT pg_backend_pid()", prepare=False)
    ((pid,),) = await cursor.fetchall()
    return int(pid)
