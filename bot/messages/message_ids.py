"""Saves what a table's writers learn: where each message is, and which can no longer be sent."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from bot.gateway.failures import ChannelGone, Denied, KeptPrivate, RequestFailed, ThreadLocked
from bot.gateway.places import Place
from bot.table.deliveries import Viewer
from bot.table.table import HeldTable, Table
from bot.timing import Scheduler, Timer
from db.connection.errors import Unavailable
from db.connection.persisting import retry_while_unavailable
from db.values.matches import Dm, Match, StopReason

log = logging.getLogger(__name__)

CONFIRM_SECONDS = 1
ENDINGS: dict[type, StopReason] = {
    ChannelGone: StopReason.CHANNEL_DELETED,
    ThreadLocked: StopReason.THREAD_LOCKED,
}


class MessageIdSaver:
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

    async def reposting(self, viewer: Viewer) -> None:
        """Store that a message is about to be replaced, so that a restart sees that through."""
        try:
            async with self._table.held() as held:
                await held.save_message_ids(_with_changes(held.match, viewer, is_reposting=True))
        except Unavailable as error:
            log.warning("A message is posted afresh, though that could not be stored: %s", error)

    async def posted(self, viewer: Viewer, channel_id: int | None, message_id: int) -> None:
        async def store(held: HeldTable) -> None:
            match = _with_changes(held.match, viewer, is_reposting=False)
            if viewer is None:
                await held.save_message_ids(replace(match, message_id=self._latest[None]))
            elif not match.seats[viewer].is_former:
                where = {"dm_channel_id": channel_id, "hand_id": self._latest[viewer]}
                await held.save_message_ids(match.with_seat(viewer, is_owed_ping=False, **where))

        self._latest[viewer] = message_id
        await self._retry_until_saved(store)

    async def failed(self, viewer: Viewer, error: RequestFailed) -> None:
        """Act on a refusal that shows that a message's place is gone or shut."""
        if viewer is not None and isinstance(error, Denied):
            await self._retry_until_saved(partial(_close_dms, viewer))
        elif reason := ENDINGS.get(type(error)):
            await self._retry_until_saved(lambda held: held.lose_place(reason))
        elif isinstance(error, KeptPrivate) and not self._table.snapshot.match.message_id:
            await self._retry_until_saved(lambda held: held.stop(StopReason.OUT_OF_REACH))

    async def is_place_open(self, place: Place) -> bool:
        """Ask Discord, and act on it if not. It may have been shut while the bot was away."""
        try:
            await place.check()
        except Denied as error:
            async with self._table.held() as held:
                await held.lose_place(ENDINGS.get(type(error), StopReason.OUT_OF_REACH))
        except RequestFailed as error:
            log.warning("Could not look at a table's channel: %s", error)
        else:
            return True
        return False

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

    async def _retry_until_saved(self, change: Callable[[HeldTable], Awaitable[None]]) -> None:
        """Make a change to the match, as soon as the database will take it."""
        self._changes_due += 1
        try:
            await self._change(change)
        finally:
            self._changes_due -= 1
            self._on_idle()

    @retry_while_unavailable
    async def _change(self, change: Callable[[HeldTable], Awaitable[None]]) -> None:
        async with self._table.held() as held:
            await change(held)


async def _close_dms(seat: int, held: HeldTable) -> None:
    """Have the table say where the hand is, and start the clock afresh."""
    if held.match.is_unfinished and held.match.seats[seat].has_dm:
        await held.save(held.match.with_seat(seat, dm=Dm.CLOSED), restart_clock=True)


def _with_changes(match: Match, viewer: Viewer, **changes: Any) -> Match:
    return replace(match, **changes) if viewer is None else match.with_seat(viewer, **changes)
