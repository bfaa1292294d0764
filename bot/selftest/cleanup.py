"""Keeps a list of what the self-test has made in Discord, and deletes it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias, TypeVar

from bot.gateway.failures import ChannelGone, MessageGone, RequestFailed

T = TypeVar("T")
Delete: TypeAlias = Callable[[], Awaitable[object]]


class Made(NamedTuple):
    kind: str
    """In words, such as "a message"."""
    id: Hashable


class Cleanup:
    def __init__(self) -> None:
        self._deletions: dict[Made, Delete] = {}
        self._deleted: set[Made] = set()
        self._in_flight: set[asyncio.Task[Any]] = set()

    @property
    def left(self) -> list[Made]:
        return [each for each in self._deletions if each not in self._deleted]

    def add(self, made: Made, delete: Delete) -> None:
        self._deletions.setdefault(made, delete)

    async def shield(self, making: Coroutine[Any, Any, T]) -> T:
        """Run work that makes something and adds it here. Ctrl-C does not cut it short."""
        task = asyncio.create_task(making)
        self._in_flight.add(task)
        return await asyncio.shield(task)

    async def finish_requests(self, seconds: float) -> bool:
        """Wait for the shielded work, and return whether all of it has ended."""
        with suppress(TimeoutError):
            ending = asyncio.gather(*self._in_flight, return_exceptions=True)
            await asyncio.wait_for(asyncio.shield(ending), seconds)
        return all(task.done() for task in self._in_flight)

    async def delete(self, made: Made) -> None:
        """Raises `RequestFailed`."""
        with suppress(MessageGone, ChannelGone):
            await self._deletions[made]()
        self._deleted.add(made)

    async def delete_all(self, seconds: float) -> None:
        """Try each once, and all together, so that one that hangs holds up no other."""

        async def delete(made: Made) -> None:
            with suppress(RequestFailed, TimeoutError):
                await asyncio.wait_for(self.delete(made), seconds)

        await asyncio.gather(*map(delete, self.left))
