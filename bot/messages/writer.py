"""Sends a message's edits one at a time, so that an old screen never overtakes a new one."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from bot.draw.screen import Screen
from bot.gateway.click import Click
from bot.gateway.failures import RateLimited, RequestFailed
from bot.gateway.sender import POST_SETTLES
from bot.gateway.throttle import Priority
from bot.table.deliveries import Delivery
from bot.table.snapshot import Snapshot
from bot.timing import Scheduler, Timer

log = logging.getLogger(__name__)

SETTLED = 2


@dataclass(frozen=True, slots=True)
class WriterCallbacks:
    """How a writer draws its message, and reports whether that was delivered."""

    snapshot: Callable[[], Snapshot]
    draw: Callable[[Snapshot], Screen]
    on_report: Callable[[Delivery, Snapshot], None]
    on_idle: Callable[[], None]
    priority: Callable[[Snapshot], Priority] = lambda _: Priority.NOW
    """Of an edit that no click's token can make."""


class Writer:
    """Sends only the newest screen, through the token of the latest click on its message."""

    def __init__(
        self,
        callbacks: WriterCallbacks,
        scheduler: Scheduler,
        message_id: int | None,
        shown: Screen | None = None,
    ) -> None:
        """`shown` is given for a message that has just been posted."""
        self.message_id = message_id
        self.is_busy = False
        self._callbacks = callbacks
        self._scheduler = scheduler
        self._last_sent = shown
        """Only so that the same screen is not sent twice."""
        self._landed_at = -inf
        self._is_stale = False
        self._must_resend = False
        self._is_sending = False
        self._click: Click | None = None
        if shown:
            self._watch_post(shown)

    def refresh(self) -> None:
        """Bring the message up to date, in the background."""
        self._is_stale = True
        if not self.is_busy:
            self.is_busy = True
            self._scheduler.spawn(self._catch_up())

    def answer(self, click: Click) -> None:
        """Answer a click that was made on this message, with a redraw if one can go at once."""
        if self._click and self._click is not click:
            self._click.acknowledge_soon()
        if self._is_sending:
            click.acknowledge_soon()
        self._click = click
        self.refresh()

    def force_resend(self) -> None:
        """Send the next screen even if it is unchanged, since a click has shown an old one.

        Ignored just after a write, when the click was merely made before that arrived.
        """
        if self._scheduler.now() > self._landed_at + SETTLED:
            self._must_resend = True

    def _watch_post(self, posted: Screen) -> None:
        """Send an edit that closely follows this post again, since a late copy can undo it."""

        def resend_if_edited() -> None:
            if self._last_sent != posted and (self._last_sent or self._is_sending):
                self._must_resend = True
                self.refresh()

        Timer(self._scheduler).set(POST_SETTLES, resend_if_edited)

    async def _catch_up(self) -> None:
        try:
            while self._is_stale:
                self._is_stale = False
                await self._write(self._callbacks.snapshot())
        finally:
            self.is_busy = False
            self._callbacks.on_idle()

    async def _write(self, snapshot: Snapshot) -> None:
        delivery = Delivery.BLOCKED
        try:
            screen = self._callbacks.draw(snapshot)
            is_awaited = self._must_resend or (self._click and not self._click.is_answered)
            if screen == self._last_sent and not is_awaited:
                delivery = Delivery.SHOWN
                return
            self._callbacks.on_report(Delivery.ON_ITS_WAY, snapshot)
            self._last_sent, self._must_resend, self._is_sending = None, False, True
            delivery = await self._deliver(screen, snapshot)
            if delivery is Delivery.SHOWN:
                self._last_sent, self._landed_at = screen, self._scheduler.now()
        finally:
            self._is_sending = False
            self._callbacks.on_report(delivery, snapshot)

    async def _deliver(self, screen: Screen, snapshot: Snapshot) -> Delivery:
        return Delivery.SHOWN if await self._edit_by_click(screen, snapshot) else Delivery.BLOCKED

    async def _edit_by_click(self, screen: Screen, snapshot: Snapshot) -> bool:
        click = self._click
        if not (click and self.message_id and click.can_edit(self.message_id)):
            return False
        try:
            await click.edit(self.message_id, screen)
        except RequestFailed as error:
            log.warning("Could not redraw match %d by a click: %s", snapshot.match.id, error)
            self._click_failed(click, error)
            return False
        return True

    def _click_failed(self, click: Click, error: RequestFailed) -> None:
        if self._click is click and not isinstance(error, RateLimited):
            self._click = None
