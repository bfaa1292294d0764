"""A table's clock: the reminder at half time, and what happens when time runs out.

A player is charged only for time in which their turn was on show and the bot could have taken
their move. `Uptime` sees to the second half of that, and `_stopped_at` to the first.
"""

import logging
from collections.abc import Awaitable, Callable, Sequence

from bot.table.deliveries import Delivery, DeliveryTracker
from bot.table.hooks import GameHooks
from bot.table.pausing import expired
from bot.table.table import HeldTable, Table
from bot.table.uptime import Uptime
from bot.table.waits import DAY
from bot.timing import Scheduler, Timer
from db.connection.errors import Unavailable
from db.values.matches import Pace, Status, StopReason, Wait

log = logging.getLogger(__name__)

TO_TRY_AGAIN = 5
"""Extra seconds for a player whose move could not be saved."""
UNSAVED = 3
"""The most extra time that a daily clock holds unsaved. Loading one adds as much."""
LIVE_DRIFT, DAILY_DRIFT = 2, 60
"""How many seconds out the deadline on show may be, before it is worth a redraw."""
GIVE_UP_AFTER = 10 * 60
"""How long beyond its allowance a turn may stay out of sight, before the match is given up."""
DELAYS_FACTOR = 10
"""How many times longer that is if the fault is a temporary one."""
SHORTEST_TIMER = 0.05


class Clock:
    def __init__(
        self,
        table: Table,
        hooks: GameHooks,
        deliveries: DeliveryTracker,
        uptime: Uptime,
        scheduler: Scheduler,
        *,
        is_racing: Callable[[], bool],
        is_place_open: Callable[[], Awaitable[bool]],
        on_half_time: Callable[[Sequence[int]], None],
    ) -> None:
        """`is_place_open` asks Discord whether the table can still be played at."""
        self._table = table
        self._hooks = hooks
        self._deliveries = deliveries
        self._uptime = uptime
        self._date = scheduler.date
        self._timer = Timer(scheduler)
        self._is_racing = is_racing
        self._is_place_open = is_place_open
        self._on_half_time = on_half_time
        self._is_cancelled = False
        match = table.snapshot.match
        self._is_daily = match.pace is Pace.DAILY
        self._wait = match.wait
        self._seat = self._late_seat()
        self._due = match.wait.counted_at + match.wait.seconds_left + UNSAVED * self._is_daily
        """The reading of the uptime at which time runs out, if the clock runs from now on."""
        self._stopped_at = None if self._is_on_show() else match.wait.counted_at
        self._unsaved = 0.0
        self._shut_since: float | None = None

    @property
    def seconds_left(self) -> float:
        return self._due - (self._uptime.seconds if self._stopped_at is None else self._stopped_at)

    @property
    def seconds_waited(self) -> float:
        return max(0, self._wait.allowance - self.seconds_left)

    @property
    def is_saved(self) -> bool:
        """Whether loading the match again would cost its player no time."""
        return not self._is_daily or self._unsaved <= UNSAVED

    def table_changed(self) -> None:
        wait = self._table.snapshot.match.wait
        if wait != self._wait:
            self._wait, self._unsaved, self._shut_since = wait, 0, None
            self._due, self._stopped_at = wait.counted_at + wait.seconds_left, wait.counted_at
        self._seat = self._late_seat()
        self.update()

    def update(self) -> None:
        """Start or stop the clock by whether the turn is on show, and set the alarm."""
        if not self._is_on_show():
            if self._stopped_at is None:
                self._stopped_at = self._uptime.seconds
        elif self._stopped_at is not None:
            self._give_back(self._uptime.seconds - self._stopped_at)
            self._stopped_at = None
        self._set_alarm()

    def save_failed(self, seconds_taken: float) -> None:
        self._give_back(min(seconds_taken + TO_TRY_AGAIN, self._wait.allowance - self.seconds_left))
        self._set_alarm(after_a_try=True)

    def cancel(self) -> None:
        """Cancel the alarm, and set no other."""
        self._is_cancelled = True
        self._timer.cancel()

    def _give_back(self, seconds: float) -> None:
        self._due += max(0, seconds)
        self._unsaved += max(0, seconds)

    def _late_seat(self) -> int | None:
        """The person whose time is running: of several, the one idle longest."""
        snapshot = self._table.snapshot
        if not snapshot.match.is_running or self._hooks.automatic(snapshot.position.public_view):
            return None
        return min(snapshot.people_to_move, key=snapshot.log.last_moved.__getitem__, default=None)

    def _late_seats(self, first: int) -> list[int]:
        """In a group, all who can see that they are to move share one clock."""
        snapshot = self._table.snapshot
        together = snapshot.people_to_move if snapshot.position.game.needs_stand_ins else []
        others = [seat for seat in together if seat != first]
        return [first, *(n for n in others if self._deliveries.shows_turn(snapshot, n))]

    def _is_on_show(self) -> bool:
        return self._deliveries.shows_turn(self._table.snapshot, self._seat)

    def _set_alarm(self, *, after_a_try: bool = False) -> None:
        if self._is_cancelled or not self._table.snapshot.match.is_unfinished:
            self._timer.cancel()
        elif not (self._uptime.is_running or self._table.needs_reload or self._needs_saving()):
            self._timer.cancel()
            self._uptime.when_running(self.update)
        else:
            # After a try that has changed nothing, it is no use to try again at once.
            seconds = self._seconds_to_alarm()
            least = TO_TRY_AGAIN if after_a_try and seconds <= 0 else SHORTEST_TIMER
            self._timer.set(max(least, seconds), self._on_alarm)

    def _seconds_to_alarm(self) -> float:
        if self._table.needs_reload or self._needs_saving():
            return 0
        wait = self._wait
        if self._stopped_at is not None:
            # The fault may change, and with it the time allowed, so check again by then.
            return min(self._seconds_to_giving_up(self._stopped_at), wait.allowance + GIVE_UP_AFTER)
        seconds = self.seconds_left - (0 if wait.is_past_half_time else wait.allowance / 2)
        to_alarm = wait.alarm - self._date()
        return min(seconds, to_alarm) if to_alarm > 0 else seconds

    def _seconds_to_giving_up(self, stopped_at: float) -> float:
        match = self._table.snapshot.match
        delivery = self._deliveries.delivery(match, self._seat)
        tolerated = self._wait.allowance + GIVE_UP_AFTER
        if delivery in (Delivery.ON_ITS_WAY, Delivery.DELAYED):
            tolerated *= DELAYS_FACTOR
        elif delivery is Delivery.ASLEEP and match.message_id:
            tolerated = max(DAY, tolerated * DELAYS_FACTOR)
        return stopped_at + tolerated - self._uptime.seconds

    def _needs_saving(self) -> bool:
        """Whether the stored clock, or the one on show, is too far from the truth."""
        if self._stopped_at is not None:
            # Stored as unshown, a daily clock stays stopped through a restart.
            return self._is_daily and not self._table.is_stored_as_unshown
        if not self.is_saved or not self._uptime.is_running:
            return not self.is_saved
        if self._is_daily:
            return self._drift() > DAILY_DRIFT
        return self._date() >= self._wait.alarm and self._drift() > LIVE_DRIFT

    def _drift(self) -> float:
        return abs(self._date() + self.seconds_left - self._wait.deadline)

    async def _on_alarm(self) -> None:
        due = self._due
        try:
            # These wait for Discord, so they come before the table is held.
            is_sure = self._is_out() and await self._uptime.confirm(due)
            is_sure = is_sure and (not self._needs_place() or await self._check_place())
            async with self._table.held() as held:
                if held.match.is_unfinished and not self._is_cancelled:
                    await self._act(held, is_sure=is_sure and due == self._due)
        except Unavailable as error:
            match_id = self._table.snapshot.match.id
            log.warning("The clock of match %d waits for the database: %s", match_id, error)
        finally:
            if not self._timer.is_set:
                self._set_alarm(after_a_try=True)

    def _needs_place(self) -> bool:
        """Whether the late player has only the public table to play from."""
        seats = self._table.snapshot.match.seats
        return self._seat is not None and not (self._hooks.has_hands and seats[self._seat].has_dm)

    async def _check_place(self) -> bool:
        """Whether the place is open. If it was not at first, give back the time it was shut."""
        wait, asked_at = self._wait, self._uptime.seconds
        is_open = await self._is_place_open()
        if wait is not self._wait:
            return False
        if not is_open:
            self._shut_since = self._shut_since or asked_at
        elif self._shut_since:
            owed = min(wait.allowance, asked_at - self._shut_since)
            self._give_back(owed - self.seconds_left)
            self._shut_since = None
        return is_open

    def _is_out(self) -> bool:
        return self._stopped_at is None and self.seconds_left <= 0

    async def _act(self, held: HeldTable, *, is_sure: bool) -> None:
        is_running = self._stopped_at is None and self._uptime.is_running
        is_half_time = self.seconds_left <= self._wait.allowance / 2
        if self._stopped_at is not None and self._seconds_to_giving_up(self._stopped_at) <= 0:
            await held.stop(StopReason.OUT_OF_REACH)
        elif self._is_out():
            if is_sure and not self._is_racing():
                await self._run_out(held)
        elif is_running and is_half_time and not self._wait.is_past_half_time:
            await self._save(held, is_past_half_time=True)
            if self._seat is not None:
                self._on_half_time(self._late_seats(self._seat))
        elif self._needs_saving():
            await self._save(held, is_past_half_time=self._wait.is_past_half_time)

    async def _run_out(self, held: HeldTable) -> None:
        if held.match.status is Status.WAITING:
            await held.stop(StopReason.EXPIRED)
        elif self._seat is None:
            await held.save(expired(held.match), restart_clock=True)
        else:
            await held.time_out(self._late_seats(self._seat))

    async def _save(self, held: HeldTable, *, is_past_half_time: bool) -> None:
        old, left, unsaved = self._wait, self.seconds_left, self._unsaved
        deadline = self._date() + left if self._drift() > LIVE_DRIFT else old.deadline
        # Known beforehand, so that `table_changed` does not take it for a new wait.
        self._wait = Wait(old.allowance, left, self._due - left, deadline, is_past_half_time)
        try:
            await held.set_wait(self._wait)
        except Exception:
            self._wait = old
            raise
        self._unsaved -= unsaved
