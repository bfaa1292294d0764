"""Messages between processes, by PostgreSQL's LISTEN and NOTIFY. Any of them may be lost."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from typing import TYPE_CHECKING, Any

from db.connection.errors import Unavailable
from db.connection.persisting import persist
from db.connection.postgres import Server, cut
from db.connection.shards import Shards

if TYPE_CHECKING:
    from psycopg import AsyncConnection

MOST_BYTES = 7999
TIMEOUT = 2
PROBE_SECONDS = 3
EVERYONE = "parlour"


class Mail:
    def __init__(
        self,
        server: Server,
        shards: Shards,
        *,
        on_letter: Callable[[Any], None],
        on_connect: Callable[[], None],
    ) -> None:
        """`on_connect` is told each time, since messages were missed until then."""
        self._server = server
        self._channels = [EVERYONE, *map(_channel, shards.numbers)]
        self._on_letter = on_letter
        self._on_connect = on_connect
        self._sender: AsyncConnection | None = None
        self._turn = asyncio.Lock()

    async def listen(self) -> None:
        """Keep the connections open, until this is cancelled."""
        await persist(self._listen_until_cut, "listen to the other processes")

    async def send(self, shard: int | None, letter: object) -> None:
        """Send to a shard's holder, or for None to every process. Raises `Unavailable`."""
        text = json.dumps(letter, separators=(",", ":"))
        if len(text) > MOST_BYTES:
            raise Unavailable(f"a letter of {len(text)} bytes is too long to send")
        channel = EVERYONE if shard is None else _channel(shard)
        async with self._turn:
            if self._sender is None:
                raise Unavailable("the link to the other processes is down")
            await _execute(self._sender, "SELECT pg_notify(%s, %s)", channel, text)

    async def _listen_until_cut(self) -> None:
        # The driver can send nothing over a connection while it waits for messages on it.
        async with self._connected() as listener, self._connected() as sender:
            await self._listen(listener, sender)

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[AsyncConnection]:
        """Raises the driver's errors as `Unavailable`."""
        from psycopg import Error

        try:
            async with await self._server.connect(autocommit=True) as connection:
                yield connection
        except Error as error:
            raise Unavailable(type(error).__name__) from error

    async def _listen(self, listener: AsyncConnection, sender: AsyncConnection) -> None:
        await _execute(sender, "SET synchronous_commit = off")
        for channel in self._channels:
            await _execute(listener, f"LISTEN {channel}")
        self._sender = sender
        try:
            self._on_connect()
            while True:
                async with aclosing(listener.notifies(timeout=PROBE_SECONDS)) as notices:
                    async for notice in notices:
                        self._on_letter(json.loads(notice.payload))
                # An idle link can die without a word, so each is tried now and then.
                await _execute(listener, "SELECT 1")
                async with self._turn:
                    await _execute(sender, "SELECT 1")
        finally:
            self._sender = None
            # A letter that is on its way must fail before its connection is closed under it.
            cut(sender)
            async with self._turn:
                pass


def _channel(shard: int) -> str:
    return f"{EVERYONE}_{shard}"


async def _execute(connection: AsyncConnection, sql: str, *values: str) -> None:
    """Raise `Unavailable` for any error or long silence, and cut the connection."""
    watchdog = asyncio.get_running_loop().call_later(TIMEOUT, cut, connection)
    try:
        await connection.execute(sql, values)
    except Exception as error:
        cut(connection)
        raise Unavailable(type(error).__name__) from error
    finally:
        watchdog.cancel()
