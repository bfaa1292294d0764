"""Lets tests and the demo follow changes: by waiting for a condition, or through a hook."""

import asyncio
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias, TypeVar

from bot.demo.standin.entities import Message

# A predicate may look at something that announces no change, such as a file or the bot's output.
RECHECK_SECONDS = 0.1

T = TypeVar("T")
Hook: TypeAlias = Callable[[Message], object]


class WaitedInVain(Exception):
    """What was awaited did not happen in time. The message describes what did."""


class Watch:
    def __init__(self, describe: Callable[[], str]) -> None:
        self.hooks: list[Hook] = []
        # Unknown routes, and exceptions in hooks or in the stand-in itself.
        self.failures: list[str] = []
        self._describe = describe
        self._change = asyncio.Event()

    def changed(self) -> None:
        # This wakes whoever is waiting now, and nobody later.
        self._change.set()
        self._change.clear()

    async def next_change(self) -> None:
        await self._change.wait()

    def message_changed(self, message: Message) -> None:
        for hook in self.hooks:
            try:
                hook(message)
            except Exception:
                # An onlooker's own mistake must not reach the bot as a server error.
                self.failures.append(traceback.format_exc())
        self.changed()

    async def until(self, predicate: Callable[[], T | None], seconds: float, what: str) -> T:
        """The predicate's first true value. WaitedInVain if none comes in time."""
        deadline = time.monotonic() + seconds
        while not (value := predicate()):
            left = deadline - time.monotonic()
            if left <= 0:
                raise self.timed_out(seconds, what)
            with suppress(TimeoutError):
                async with asyncio.timeout(min(left, RECHECK_SECONDS)):
                    await self.next_change()
        return value

    def timed_out(self, seconds: float, what: str) -> WaitedInVain:
        return WaitedInVain(f"Waited {seconds:.3g} s in vain for {what}\n{self._describe()}")
