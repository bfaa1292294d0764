"""The writer of a private message, which only the token of a recent click can reach."""

from collections.abc import Callable

from bot.draw.screen import Screen
from bot.gateway.click import Click
from bot.gateway.failures import Denied, RateLimited, RequestFailed
from bot.messages.services import MessageServices
from bot.messages.slots import Slot
from bot.messages.writer import Writer, WriterCallbacks
from bot.table.deliveries import Delivery
from bot.table.snapshot import Snapshot
from bot.timing import Scheduler, Timer

EXPIRY_MARGIN = 20
MOST_RETRIES = 8


class PrivateWriter(Writer):
    """Just before the last token dies, it draws `expired_screen`, which never goes stale."""

    def __init__(
        self,
        snapshot: Callable[[], Snapshot],
        draw: Callable[[Snapshot], Screen],
        scheduler: Scheduler,
        message_id: int,
        *,
        services: MessageServices,
        slot: Slot,
        expired_screen: Callable[[Snapshot], Screen],
        on_idle: Callable[[], None],
        shown: Screen | None,
    ) -> None:
        # Nothing relies on a private message, since its reader may have dismissed it.
        callbacks = WriterCallbacks(snapshot, self._draw_now, lambda *_: None, on_idle)
        super().__init__(callbacks, scheduler, message_id, shown)
        self.draw = draw
        self.is_asleep = False
        self.messages_below = 0
        self._services, self._slot = services, slot
        self._expired_screen = expired_screen
        self._must_repost = self._is_abandoned = False
        self._failures = 0
        self._retry = Timer(scheduler)
        self._sleeping = Timer(scheduler)

    @property
    def channel_id(self) -> int | None:
        return self._click.channel_id if self._click else None

    def answer(self, click: Click) -> None:
        self._note_token(click)
        self.is_asleep = False
        self._sleeping.set(click.seconds_left - EXPIRY_MARGIN, self._fall_asleep)
        super().answer(click)

    def refresh(self) -> None:
        if not self._callbacks.snapshot().match.is_unfinished:
            self._sleeping.cancel()
        super().refresh()

    def repost(self) -> None:
        """Send it afresh, at the foot of its channel, and delete the old one."""
        self._must_repost = self._must_resend = True
        self.messages_below = 0
        self.refresh()

    def abandon(self) -> None:
        """Stop for good, since the message has been replaced or put to another use."""
        self._is_abandoned = True
        self._sleeping.cancel()
        self._retry.cancel()

    async def _deliver(self, screen: Screen, snapshot: Snapshot) -> Delivery:
        if self._is_abandoned:
            return Delivery.BLOCKED
        # Even before a repost, since that may be slow and the old message must stay true.
        delivery = await super()._deliver(screen, snapshot)
        if delivery is Delivery.SHOWN:
            self._failures = 0
            if self.is_asleep:
                self._services.saved_clicks.forget(self._slot)
        must_repost, self._must_repost = self._must_repost, False
        if must_repost and self._click and not self._is_abandoned:
            await self._post_afresh(self._click, screen)
        return delivery

    async def _post_afresh(self, click: Click, screen: Screen) -> None:
        click.keep_message()
        message_id = await click.send_private(screen)
        if message_id and self._is_abandoned:
            await click.delete(message_id)
        elif message_id:
            self.message_id, self._click = message_id, click
            self._note_token(click)
            self._watch_post(screen)

    def _click_failed(self, click: Click, error: RequestFailed) -> None:
        """Try the same click again, since nothing else can reach the message."""
        if isinstance(error, RateLimited):
            self._retry.set(error.seconds, self.refresh)
        elif isinstance(error, Denied) or not click.seconds_left or self._failures >= MOST_RETRIES:
            super()._click_failed(click, error)
        else:
            self._retry.set(2**self._failures, self.refresh)
            self._failures += 1

    def _note_token(self, click: Click) -> None:
        assert self.message_id, "a private message always has one"
        self._services.registry.fill(self._slot, click, self.message_id)
        if self._callbacks.snapshot().match.is_unfinished:
            self._services.saved_clicks.save(self._slot, click, self.message_id)

    def _draw_now(self, snapshot: Snapshot) -> Screen:
        return (self._expired_screen if self.is_asleep else self.draw)(snapshot)

    def _fall_asleep(self) -> None:
        self.is_asleep = True
        self.refresh()
