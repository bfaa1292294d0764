"""The time, timers and background tasks."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine
from contextlib import closing, suppress
from typing import Any, TypeAlias

from db.connection.errors import Unavailable

log = logging.getLogger(__name__)

Work: TypeAlias = Callable[[], Coroutine[Any, Any, object] | None]

DISCORD_EPOCH_MS = 1420070400000


def made_at(discord_id: int) -> float:
    """When Discord made an id, by Discord's clock, to the millisecond."""
    return ((discord_id >> 22) + DISCORD_EPOCH_MS) / 1000


def first_id_at(date: float) -> int:
    """The lowest id that Discord could have made then."""
    return (round(date * 1000) - DISCORD_EPOCH_MS) << 22


def new_id(date: float) -> int:
    """An id like one that Discord would have made then."""
    return first_id_at(date) | secrets.randbits(22)


def log_failure(what: str, error: BaseException | None) -> None:
    """Log a failure. A database that is locked or down is no bug, so it gets no traceback."""
    if isinstance(error, Unavailable):
        log.warning("%s The database is unavailable: %s", what, error)
    else:
        log.error(what, exc_info=error)


class Scheduler:
    """Tells the time, and runs background tasks. A failed task is logged, and touches no other."""

    def __init__(
        self,
        now: Callable[[], float],
        date: Callable[[], float] | None = None,
        lease_is_valid: asyncio.Event | None = None,
    ) -> None:
        """While `lease_is_valid` is clear, only urgent tasks begin."""
        self._lease_is_valid = lease_is_valid
        self.now = now
        """Seconds on a clock that never jumps. Use it to measure how long something takes."""
        self.date = date or now
        """Seconds since 1970, by Discord's clock. Use it for whatever is shown or stored."""
        self._running: set[asyncio.Task[object]] = set()
        self._closed = False

    @property
    def task_count(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, object], *, is_urgent: bool = False) -> None:
        if self._closed:
            work.close()
            return
        gate = None if is_urgent else self._lease_is_valid
        task = asyncio.create_task(_once(gate, work) if gate else work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    async def close(self, seconds_allowed: float) -> None:
        """Wait up to `seconds_allowed` for the running tasks, and then cancel them."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds_allowed):
                while self._running:
                    await asyncio.wait(self._running)
        self._closed = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log_failure("A background task failed.", error)


async def _once(is_time: asyncio.Event, work: Coroutine[Any, Any, object]) -> object:
    with closing(work):
        await is_time.wait()
        return await work


class Timer:
    """Schedules one call. Setting it again replaces that call."""

    __slots__ = ("_due", "_handle", "_scheduler", "_set_for", "_work")

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._handle: asyncio.TimerHandle | None = None
        self._work: Work | None = None
        self._due = self._set_for = 0.0

    @property
    def is_set(self) -> bool:
        return self._handle is not None

    def set(self, seconds: float, work: Work) -> None:
        self._work, self._due = work, asyncio.get_running_loop().time() + max(0, seconds)
        # Every move postpones a clock. Waking early once is cheaper than resetting the timer.
        if self._handle is None or self._due < self._set_for:
            if self._handle:
                self._handle.cancel()
            self._arm()

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle = self._work = None

    def _arm(self) -> None:
        self._set_for = self._due
        self._handle = asyncio.get_running_loop().call_at(self._due, self._fire)

    def _fire(self) -> None:
        if self._set_for < self._due:
            self._arm()
            return
        work, self._work, self._handle = self._work, None, None
        if work and (begun := work()):
            self._scheduler.spawn(begun)
