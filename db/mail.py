"""Letters between processes, by PostgreSQL's LISTEN and NOTIFY. Any of them may be lost."""

import asyncio
import json
import logging
from collections.abc import Callable
from typing import Any

from db.errors import Unavailable
from db.postgres import Server
from db.shards import Shards

log = logging.getLogger(__name__)

MOST_BYTES = 7999
PATIENCE = 2
RETRY_SECONDS = 0.25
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
        """`on_connect` is told each time, since letters were missed until then."""
        self._server = server
        self._channels = [EVERYONE, *map(_channel, shards.numbers)]
        self._on_letter = on_letter
        self._on_connect = on_connect
        self._connection: Any = None
        self._turn = asyncio.Lock()

    async def listen(self) -> None:
        """Keep a connection open, until this is cancelled."""
        while True:
            try:
                await self._listen_until_cut()
            except Exception as error:
                log.debug("Not listening to the other processes: %r", error)
            await asyncio.sleep(RETRY_SECONDS)

    async def send(self, shard: int | None, letter: object) -> None:
        """Send to a shard's holder, or for None to every process. Raises `Unavailable`."""
        text = json.dumps(letter, separators=(",", ":"))
        if len(text) > MOST_BYTES:
            raise Unavailable(f"a letter of {len(text)} bytes is too long to send")
        channel = EVERYONE if shard is None else _channel(shard)
        async with self._turn:
            connection = self._connection
            if connection is None:
                raise Unavailable("the link to the other processes is down")
            # See `Server.hang_up`.
            watchdog = asyncio.get_running_loop().call_later(PATIENCE, connection.terminate)
            try:
                await connection.execute("SELECT pg_notify($1, $2)", channel, text)
            except Exception as error:
                raise Unavailable(type(error).__name__) from error
            finally:
                watchdog.cancel()

    async def _listen_until_cut(self) -> None:
        connection, is_cut = await self._server.connect(), asyncio.Event()
        try:
            connection.add_termination_listener(lambda _: is_cut.set())
            await connection.execute("SET synchronous_commit = off")
            for channel in self._channels:
                await connection.add_listener(channel, self._hear)
            self._connection = connection
            self._on_connect()
            await is_cut.wait()
        finally:
            self._connection = None
            connection.terminate()

    def _hear(self, _connection: object, _pid: int, _channel: str, text: str) -> None:
        self._on_letter(json.loads(text))


def _channel(shard: int) -> str:
    return f"{EVERYONE}_{shard}"
