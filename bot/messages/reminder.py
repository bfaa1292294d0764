"""A ping beside the table: at half time, when a pause ends, or for a player who is owed one.

An edit notifies nobody, so it is a message.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from bot.draw.screen import Pings, Screen
from bot.gateway.failures import Asleep, Denied, RequestFailed
from bot.gateway.places import Place
from bot.table.snapshot import Snapshot
from bot.table.table import Table
from bot.timing import Scheduler, Timer
from db.connection.errors import Unavailable
from db.values.matches import Dm, Pace, PauseNews

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = 2, 5 * 60
DELETING_WAITS = (0, 5, 60, 10 * 60)


class Reminder:
    """Its id is stored with the match, so that a move deletes it even after a restart."""

    def __init__(
        self,
        table: Table,
        place: Place,
        scheduler: Scheduler,
        *,
        has_hands: bool,
        wants_pings: Callable[[int], Awaitable[bool]],
        draw: Callable[[Snapshot, Sequence[int]], Screen],
        on_posted: Callable[[], None],
        on_idle: Callable[[], None],
    ) -> None:
        self._table = table
        self._place = place
        self._scheduler = scheduler
        self._has_hands = has_hands
        self._wants_pings = wants_pings
        self._draw = draw
        self._on_posted = on_posted
        self._on_idle = on_idle
        self._is_needed = False
        """True if it must be posted even for someone who wants no pings."""
        self._retry = Timer(scheduler)
        match = table.snapshot.match
        self._message_id = match.reminder_id if match.is_unfinished else None
        self._was_paused = match.paused
        # A live clock has started afresh since.
        self._occasion = _occasion(table.snapshot) if match.pace is Pace.DAILY else None
        self._pending: object | None = None
        """A marker for the reminder that is being sent, so that a newer one can cancel it."""
        self._deleting = 0
        self._pinged_on: object | None = None
        """The last `_occasion` on which owed pings were sent."""

    @property
    def is_busy(self) -> bool:
        return self._pending is not None or self._deleting > 0

    def send(self, seats: Sequence[int], *, is_needed: bool = False) -> None:
        self._clear()
        self._is_needed = is_needed
        self._pending, self._occasion = object(), _occasion(self._table.snapshot)
        self._scheduler.spawn(self._send(self._pending, seats, FIRST_RETRY))

    def table_changed(self) -> None:
        """Delete it once it is out of date. Old reminders would push the table out of sight."""
        snapshot = self._table.snapshot
        was_paused, self._was_paused = self._was_paused, snapshot.match.paused
        if not (owed := self._owed(snapshot)):
            self._pinged_on = None
        if was_paused and snapshot.match.is_running and (seats := _told_of_resume(snapshot)):
            self.send(seats)
        elif owed and self._pinged_on != _occasion(snapshot):
            self._pinged_on = _occasion(snapshot)
            self.send(owed)
        elif (self._message_id or self._pending) and _occasion(snapshot) != self._occasion:
            self._clear()

    def _owed(self, snapshot: Snapshot) -> list[int]:
        """The seats that are owed a ping, and have no hand in the DMs to bring it."""
        match, has_hands = snapshot.match, self._has_hands and snapshot.version
        return [
            number
            for number, seat in enumerate(match.seats)
            if seat.is_owed_ping and match.is_unfinished and not (has_hands and seat.has_dm)
        ]

    def _clear(self) -> None:
        message_id, self._message_id, self._pending = self._message_id, None, None
        self._retry.cancel()
        if message_id:
            self._scheduler.spawn(self._delete(message_id))

    async def _send(self, attempt: object, seats: Sequence[int], retry_seconds: float) -> None:
        if attempt is not self._pending:
            return
        try:
            message_id = await self._post(seats)
        except Denied as error:
            if not isinstance(error, Asleep):
                log.warning("Could not send a reminder: %s", error)
            message_id = None
        except (RequestFailed, Unavailable) as error:
            log.warning("Could not send a reminder yet: %s", error)
            if attempt is self._pending:
                longer = min(LONGEST_RETRY, 2 * retry_seconds)
                self._retry.set(retry_seconds, lambda: self._send(attempt, seats, longer))
            return
        if attempt is self._pending:
            self._pending, self._message_id = None, message_id
            if message_id:
                self._on_posted()
            try:
                await self._store(pinged=seats)
            finally:
                self._on_idle()
        elif message_id and message_id != self._message_id:
            await self._delete(message_id)

    async def _post(self, seats: Sequence[int]) -> int | None:
        snapshot = self._table.snapshot
        # Practice pings only to say that a forgotten pause has ended, and the clock runs again.
        if snapshot.match.is_practice and snapshot.match.pause_news is not PauseNews.EXPIRED:
            return None
        people = [snapshot.match.seats[seat] for seat in seats]
        pings = [person.user_id for person in people if await self._wants_pings(person.user_id)]
        # Someone with no hand to look at is warned even so, though with no ping.
        is_warning = any(person.dm is Dm.CLOSED and not person.is_owed_ping for person in people)
        if not (pings or is_warning or self._is_needed):
            return None
        match = snapshot.match
        key = f"reminder {match.id} {_occasion(snapshot)} {match.wait.deadline} {match.reminder_id}"
        return await self._place.post(self._draw(snapshot, seats), Pings(pings), key=key)

    async def _delete(self, message_id: int) -> None:
        self._deleting += 1
        try:
            for seconds in DELETING_WAITS:
                await asyncio.sleep(seconds)
                try:
                    await self._place.delete(message_id)
                    break
                except RequestFailed as error:
                    log.warning("Could not delete a reminder: %s", error)
                    if isinstance(error, Denied):
                        break
            await self._store()
        finally:
            self._deleting -= 1
            self._on_idle()

    async def _store(self, pinged: Sequence[int] = ()) -> None:
        async with self._table.held() as held:
            match = replace(held.match, reminder_id=self._message_id)
            for seat in pinged if self._pinged_on == _occasion(held.snapshot) else ():
                match = match.with_seat(seat, is_owed_ping=False)
            if match.is_unfinished and match != held.match:
                await held.save(match)


def _told_of_resume(snapshot: Snapshot) -> list[int]:
    match = snapshot.match
    people = snapshot.players
    has_pressed_it = len(people) == 1 and match.pause_news is PauseNews.RESUMED
    return [] if has_pressed_it else people


def _occasion(snapshot: Snapshot) -> object:
    """A value that changes whenever a reminder would stop being true."""
    match = snapshot.match
    stage = match.status, match.is_open, len(match.people) > 1, match.paused
    automatic = [seat.is_covered or seat.has_left for seat in match.seats]
    return snapshot.version, stage, automatic, match.wait.is_past_half_time
