"""What PostgreSQL needs beyond SQLite: connections that can be cut, and one that may write."""

import asyncio
import logging
from datetime import datetime
from importlib import import_module
from ssl import get_default_verify_paths
from typing import Any
from weakref import WeakSet

from sqlalchemy import URL, ColumnElement, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

log = logging.getLogger(__name__)

CONNECT_SECONDS = 10
RELEASE_WAITS = (0, 0.05, 0.2, 0.75)
# `psql` takes these for itself. asyncpg has no use for them, and would send them to the server.
CLIENT_ONLY = (
    *("channel_binding", "client_encoding", "connect_timeout", "fallback_application_name"),
    *("gssdelegation", "gssencmode", "hostaddr", "load_balance_hosts", "tcp_user_timeout"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
    *("max_protocol_version", "min_protocol_version", "require_auth", "requirepeer"),
    *("ssl", "requiressl", "sslcertmode", "sslcompression", "sslcrldir", "sslsni"),
)
SAFEGUARDS = ("channel_binding", "require_auth", "requirepeer", "sslcrldir")

_THIS_SESSION = text("SELECT pid, backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid()")
_END_SESSION = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE pid = :pid AND backend_start = :began"
)


def address_for_asyncpg(url: URL) -> str:
    options = {key: value for key, value in url.query.items() if key not in CLIENT_ONLY}
    given = url.query.get
    if ssl := given("ssl") or ("require" if given("requiressl") == "1" else None):
        options.setdefault("sslmode", "require" if ssl == "true" else ssl)
    if given("sslrootcert") == "system":
        del options["sslrootcert"]
        options |= {"sslmode": "verify-full", "sslrootcert": _system_certificates()}
    if (address := given("hostaddr")) and not url.host:
        options.setdefault("host", address)
    return url.set(drivername="postgresql", query=options).render_as_string(hide_password=False)


def _system_certificates() -> str:
    paths = get_default_verify_paths()
    return paths.cafile or paths.openssl_cafile


class Server:
    """This process's connections to a PostgreSQL server."""

    def __init__(self, url: URL, longest_idle: int | None = None) -> None:
        """After `longest_idle` seconds, the server ends a transaction that has gone quiet."""
        self._address = address_for_asyncpg(url)
        self._connections: WeakSet[Any] = WeakSet()
        self._longest_idle = longest_idle
        self._writer_session: tuple[int, datetime] | None = None
        for option in SAFEGUARDS:
            if url.query.get(option, "prefer") not in ("prefer", "disable"):
                log.warning(
                    "PostgreSQL's driver cannot enforce %s in DATABASE_URL. "
                    "To be sure of the server, use sslmode=verify-full.",
                    option,
                )

    async def connect(self) -> Any:
        connection = await import_module("asyncpg").connect(self._address, timeout=CONNECT_SECONDS)
        self._connections.add(connection)
        if seconds := self._longest_idle:
            await connection.execute(f"SET idle_in_transaction_session_timeout = '{seconds}s'")
        return connection

    def hang_up(self) -> None:
        """Cut every connection, which fails whatever waits on one.

        Cancelling a query would not do: the driver then waits for the server to confirm it.
        """
        for connection in list(self._connections):
            connection.terminate()

    async def take_lock(self, connection: AsyncConnection, lock: ColumnElement[bool]) -> bool:
        """Try to make this connection the one writer. The server frees the lock when it ends."""
        if self._writer_session:
            # Behind a dead link, our last writer may still hold the lock, or even commit.
            pid, began = self._writer_session
            await connection.execute(_END_SESSION, {"pid": pid, "began": began})
        for seconds in RELEASE_WAITS if self._writer_session else (0,):
            await asyncio.sleep(seconds)
            if await connection.scalar(select(lock)):
                pid, began = (await connection.execute(_THIS_SESSION)).one()
                self._writer_session = pid, began
                return True
        return False
