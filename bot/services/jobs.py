"""Work that is done in the background for one key at a time, and again if asked for meanwhile."""

from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

from bot.timing import Scheduler, Timer, log_failure

LONGEST_RETRY = 10 * 60


class KeyedJobs:
    def __init__(
        self, scheduler: Scheduler, work: Callable[[int], Awaitable[float | None]]
    ) -> None:
        """`work` returns in how many seconds it is due again, if ever. A failure is retried."""
        self._scheduler = scheduler
        self._work = work
        self._asked_again: dict[int, bool] = {}
        """For each key that is being worked on."""
        self._timers: dict[int, Timer] = {}
        self._failures: Counter[int] = Counter()
        self._is_cancelled = False

    def do(self, key: int) -> None:
        if key not in self._asked_again:
            self._scheduler.spawn(self._catch_up(key))
        self._asked_again[key] = True

    def cancel(self) -> None:
        """Begin nothing more."""
        self._is_cancelled = True
        for timer in self._timers.values():
            timer.cancel()

    async def _catch_up(self, key: int) -> None:
        seconds = None
        while self._asked_again[key] and not self._is_cancelled:
            self._asked_again[key] = False
            try:
                seconds = await self._work(key)
                del self._failures[key]
            except Exception as error:
                log_failure(f"The work on {key} will be tried again.", error)
                self._failures[key] += 1
                seconds = min(LONGEST_RETRY, 2 ** self._failures[key])
        del self._asked_again[key]
        if old := self._timers.pop(key, None):
            old.cancel()
        if seconds is not None and not self._is_cancelled:
            self._timers[key] = Timer(self._scheduler)
            self._timers[key].set(seconds, partial(self.do, key))
