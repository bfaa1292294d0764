"""Saves what a table's writers learn: where each message is, and which can no longer be sent."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.gateway.failures import ChannelGone, Denied, RequestFailed, ThreadLocked
from bot.gateway.places import Place
from bot.table.on_show import Viewer
from bot.table.table import HeldTable, Table
from bot.timing import Scheduler, Timer
from db.errors import Unavailable
from db.matches import Dm, StopReason

log = logging.getLogger(__name__)

CONFIRM_SECONDS = 1
RETRY_SECONDS = 5
ENDINGS: dict[type, StopReason] = {
    ChannelGone: StopReason.CHANNEL_DELETED,
    ThreadLocked: StopReason.THREAD_LOCKED,
}


class Upkeep:
    def __init__(
        self,
        table: Table,
        scheduler: Scheduler,
        *,
        is_all_shown: Callable[[], bool],
        on_idle: Callable[[], None],
    ) -> None:
        self.is_confirming = False
        """True while it is about to store that the messages are up to date, if they are."""
        self._table = table
        self._is_all_shown = is_all_shown
        self._on_idle = on_idle
        self._confirming = Timer(scheduler)
        self._latest: dict[Viewer, int] = {}
        """The id of each message, since a save that is retried can be overtaken."""
        self._changes_due = 0

    @property
    def is_busy(self) -> bool:
        return self._changes_due > 0

    async def table_posted(self, message_id: int) -> None:
        self._latest[None] = message_id
        await self._insist(
            lambda held: held.save(replace(held.match, message_id=self._latest[None]))
        )

    async def table_failed(self, error: RequestFailed) -> None:
        """Stop the match if its place is gone for good."""
        if reason := ENDINGS.get(type(error)):
            await self._insist(lambda held: held.stop(reason))

    async def is_place_open(self, place: Place) -> bool:
        """Ask Discord, and stop the match if not. It may have been shut while the bot was away."""
        try:
            await place.check()
        except Denied as error:
            async with self._table.held() as held:
                await held.stop(ENDINGS.get(type(error), StopReason.OUT_OF_REACH))
        except RequestFailed as error:
            log.warning("Could not look at a table's channel: %s", error)
        else:
            return True
        return False

    async def hand_posted(self, seat: int, channel_id: int | None, message_id: int) -> None:
        async def store(held: HeldTable) -> None:
            if not held.match.seats[seat].is_former:
                where = {"dm_channel_id": channel_id, "hand_id": self._latest[seat]}
                await held.save(held.match.with_seat(seat, is_owed_ping=False, **where))

        self._latest[seat] = message_id
        await self._insist(store)

    async def hand_failed(self, seat: int, error: RequestFailed) -> None:
        """If DMs are closed, have the table say where the hand is, and start the clock afresh."""

        async def close(held: HeldTable) -> None:
            if held.match.seats[seat].dm is Dm.OPEN:
                await held.save(held.match.with_seat(seat, dm=Dm.CLOSED), restart_clock=True)

        if isinstance(error, Denied):
            await self._insist(close)

    def writer_finished(self) -> None:
        """Once the messages have settled, store that a restart need not redraw them."""
        if self._table.is_stored_as_unshown:
            self.is_confirming = True
            self._confirming.set(CONFIRM_SECONDS, self._confirm_shown)

    async def _confirm_shown(self) -> None:
        try:
            async with self._table.held() as held:
                if self._is_all_shown():
                    await held.mark_shown()
        finally:
            self.is_confirming = self._confirming.is_set
            self._on_idle()

    async def _insist(self, change: Callable[[HeldTable], Awaitable[None]]) -> None:
        """Make a change to the match unless it has ended, as soon as the database will take it."""
        self._changes_due += 1
        try:
            while self._table.snapshot.match.is_unfinished:
                try:
                    async with self._table.held() as held:
                        return await change(held) if held.match.is_unfinished else None
                except Unavailable as error:
                    log.warning("What became of a message is not stored yet: %s", error)
                await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._changes_due -= 1
