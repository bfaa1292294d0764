"""The time that players' clocks run on. It passes only while the bot could take a move."""

import asyncio
from collections.abc import Awaitable, Callable
from math import inf

from bot.timing import Scheduler, Timer
from db.values.matches import Wait

HEARTBEAT = 10.0
SLOW_BEAT = 5
# Discord allows 120 sends a minute on the gateway.
SOONEST_BEAT = 2


class Uptime:
    """Counts the seconds between one good heartbeat and the next, across every run.

    So no outage has to be noticed, whatever its kind: a dead process, database or link to Discord
    has no good heartbeat. The time since the last one is counted on trust, and is taken back if the
    next fails or comes late. Nobody is timed out on it before `confirm`.
    """

    def __init__(self, scheduler: Scheduler, beat: Callable[[float], Awaitable[bool]]) -> None:
        """`beat` checks that moves can be taken, stores the reading, and returns its success."""
        self._now = scheduler.now
        self._date = scheduler.date
        self._try = beat
        self._timer = Timer(scheduler)
        self._beating = asyncio.Lock()
        self._confirmed = 0.0
        self._confirmed_at = -inf
        self._last_try = -inf
        self._interruptions = 0
        self._is_started = False
        self._waiting: set[Callable[[], None]] = set()

    @property
    def is_running(self) -> bool:
        return self._now() <= self._confirmed_at + HEARTBEAT + SLOW_BEAT

    @property
    def seconds(self) -> float:
        return self._confirmed + (self._now() - self._confirmed_at if self.is_running else 0)

    def new_wait(self, allowance: float) -> Wait:
        """A wait that starts now."""
        return Wait.starting(self._date(), allowance, self.seconds)

    def date_of(self, seconds: float) -> float:
        """When this reading will be reached, if nothing goes wrong."""
        return self._date() + seconds - self.seconds

    def when_running(self, callback: Callable[[], None]) -> None:
        """Call back once, at the next good heartbeat."""
        self._waiting.add(callback)

    def start(self, stored_seconds: float) -> None:
        """Go on from the last run's reading."""
        self._confirmed, self._is_started = stored_seconds, True
        self._timer.set(0, self._beat_in_turn)

    async def stop(self) -> None:
        """Store the reading for the last time."""
        if self._is_started and self.is_running:
            await self._beat_in_turn()
        self.cancel()

    def cancel(self) -> None:
        self._is_started = False
        self._timer.cancel()

    def interrupt(self) -> None:
        """Count nothing more until a good heartbeat, since a link has been lost or found."""
        self._confirmed_at = -inf
        self._interruptions += 1
        if self._is_started:
            self._timer.set(0, self._beat_in_turn)

    async def confirm(self, seconds: float) -> bool:
        """Whether this reading has surely been reached. Clocks that ask together share a beat."""
        async with self._beating:
            if self._confirmed < seconds <= self.seconds:
                await asyncio.sleep(self._last_try + SOONEST_BEAT - self._now())
                await self._beat()
        return self._confirmed >= seconds

    async def _beat_in_turn(self) -> None:
        async with self._beating:
            await self._beat()

    async def _beat(self) -> None:
        began, reading, interruptions = self._now(), self.seconds, self._interruptions
        was_running, is_good = self.is_running, False
        self._last_try = began
        try:
            is_good = await self._try(reading) and self._now() <= began + SLOW_BEAT
        finally:
            if is_good and interruptions == self._interruptions:
                self._confirmed = reading
                self._confirmed_at = began if was_running else self._now()
            else:
                self._confirmed_at = -inf
            if self._is_started:
                pause = HEARTBEAT if self.is_running else max(SOONEST_BEAT, HEARTBEAT / 5)
                self._timer.set(began + pause - self._now(), self._beat_in_turn)
        while self._waiting and self.is_running:
            self._waiting.pop()()
