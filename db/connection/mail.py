"""Messages between processes, by PostgreSQL's LISTEN and NOTIFY. Any of them may be lost."""

import asyncio
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from db.connection.errors import Unavailable
from db.connection.persisting import persist
from db.connection.postgres import Server
from db.connection.shards import Shards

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
        self._connection: Any = None
        self._turn = asyncio.Lock()

    async def listen(self) -> None:
        """Keep a connection open, until this is cancelled."""
        await persist(self._listen_until_cut, "listen to the other processes")

    async def send(self, shard: int | None, letter: object) -> None:
        """Send to a shard's holder, or for None to every process. Raises `Unavailable`."""
        text = json.dumps(letter, separators=(",", ":"))
        if len(text) > MOST_BYTES:
            raise Unavailable(f"a letter of {len(text)} bytes is too long to send")
        channel = EVERYONE if shard is None else _channel(shard)
        await self._execute(self._connection, "SELECT pg_notify($1, $2)", channel, text)

    async def _listen_until_cut(self) -> None:
        try:
            connection, is_cut = await self._server.connect(), asyncio.Event()
        except Exception as error:
            raise Unavailable(repr(error)) from error
        try:
            connection.add_termination_listener(lambda _: is_cut.set())
            with _cutting_on_failure(connection):
                await connection.execute("SET synchronous_commit = off")
                for channel in self._channels:
                    await connection.add_listener(channel, self._hear)
            self._connection = connection
            self._on_connect()
            # A link that is only listened to can die without a word, so it is tried now and then.
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(is_cut.wait(), PROBE_SECONDS)
                await self._execute(connection, "SELECT 1")
        finally:
            self._connection = None
            connection.terminate()

    async def _execute(self, connection: Any, sql: str, *values: str) -> None:
        if connection is None:
            raise Unavailable("the link to the other processes is down")
        async with self._turn:
            with _cutting_on_failure(connection):
                await connection.execute(sql, *values)

    def _hear(self, _connection: object, _pid: int, _channel: str, text: str) -> None:
        self._on_letter(json.loads(text))


def _channel(shard: int) -> str:
    return f"{EVERYONE}_{shard}"


@contextmanager
def _cutting_on_failure(connection: Any) -> Iterator[None]:
    """Raise `Unavailable` for any error or long silence. See `Server.hang_up`."""
    watchdog = asyncio.get_running_loop().call_later(TIMEOUT, connection.terminate)
    try:
        yield
    except Exception as error:
        connection.terminate()
        raise Unavailable(type(error).__name__) from error
    finally:
        watchdog.cancel()
