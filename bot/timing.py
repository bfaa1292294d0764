"""The time, timers and background tasks."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

import discord

from db.database import Unavailable

log = logging.getLogger(__name__)


def now() -> float:
    """Seconds since 1970. It is read through discord.py so that a simulator can move it."""
    return discord.utils.utcnow().timestamp()


def log_failure(what: str, error: BaseException | None) -> None:
    """A database that is locked or down is no bug, so it gets one line and no traceback."""
    if isinstance(error, Unavailable):
        log.warning("%s The database is unavailable: %s", what, error)
    else:
        log.error(what, exc_info=error)


class Tasks:
    """Work that goes on in the background. One task's failure is logged and touches no other."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()
        self._closed = False

    def __len__(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        if self._closed:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    async def close(self, patience: float) -> None:
        """Give the work in hand a moment to finish, then cancel the rest."""
        if self._running:
            await asyncio.wait(self._running, timeout=patience)
        self._closed = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log_failure("A background task failed.", error)


class Timer:
    """At most one call to come. Setting it again replaces that call."""

    __slots__ = ("_handle", "_tasks")

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._handle: asyncio.TimerHandle | None = None

    @property
    def is_set(self) -> bool:
        return self._handle is not None

    def set(self, seconds: float, work: Callable[[], Coroutine[Any, Any, object] | None]) -> None:
        self.cancel()
        self._handle = asyncio.get_running_loop().call_later(max(0, seconds), self._fire, work)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None

    def _fire(self, work: Callable[[], Coroutine[Any, Any, object] | None]) -> None:
        self._handle = None
        if begun := work():
            self._tasks.spawn(begun)
