"""The writer of a public table in a channel that only the tokens of clicks can reach."""

from collections.abc import Callable
from dataclasses import replace

from bot.draw.footer import version_in
from bot.draw.screen import Pings, Screen
from bot.gateway.click import Click
from bot.gateway.explaining import KEPT_PRIVATE
from bot.gateway.failures import KeptPrivate
from bot.gateway.token_only import TokenOnlyChannel
from bot.messages.channel import StoredMessage
from bot.messages.private import EXPIRY_MARGIN
from bot.messages.public import PublicWriter, Sequel
from bot.messages.writer import WriterCallbacks
from bot.table.deliveries import Delivery
from bot.table.snapshot import Snapshot
from bot.timing import Scheduler, Timer
from games.words import say


class TokenOnlyWriter(PublicWriter):
    """Before its token dies, it moves to a later click's, or else says that it is asleep."""

    def __init__(
        self,
        callbacks: WriterCallbacks,
        scheduler: Scheduler,
        channel: TokenOnlyChannel,
        stored: StoredMessage,
        *,
        asleep: Callable[[Screen], Screen],
        on_token: Callable[[Click, int], None],
    ) -> None:
        """`on_token` is told which click now reaches which message."""

        def draw(snapshot: Snapshot) -> Screen:
            is_asleep = self._is_fading() and not self._can_repost()
            screen = callbacks.draw(snapshot)
            return asleep(screen) if is_asleep and snapshot.match.is_unfinished else screen

        super().__init__(
            replace(callbacks, draw=draw), scheduler, channel, stored, may_repost=lambda _: True
        )
        self._channel = channel
        self._on_token = on_token
        self._fading = Timer(scheduler)

    def answer_opening(self, click: Click, aside: str, sequel: Sequel | None = None) -> None:
        self._channel.use_token(click)
        super().answer_opening(click, aside, sequel)

    def resume(self, click: Click, message_id: int) -> None:
        """Reach the table through a click from before a restart."""
        self._channel.use_token(click, message_id)
        if message_id == self.message_id:
            self._watch_token()
        else:
            self._delete(message_id)

    def click_came(self, click: Click) -> None:
        clicked = self.copy_clicked(click)
        self._channel.use_token(click, clicked)
        if clicked:
            # Deleting it may have done nothing, for want of a token that reached it.
            self._deleted.discard(clicked)
        if clicked and not self._callbacks.snapshot().match.is_unfinished:
            # A newer copy could no longer be reached, so this one is kept.
            self.message_id = clicked
        super().click_came(click)
        self._watch_token()

    def click_handled(self, click: Click) -> None:
        """Catch up on all that could not be shown, and clear away an old copy that was clicked."""
        super().click_handled(click)
        clicked, snapshot = self.copy_clicked(click), self._callbacks.snapshot()
        is_behind = clicked and version_in(click.footer) != snapshot.version
        if is_behind or snapshot.match.is_unfinished:
            self.refresh()

    def stop_retrying(self) -> None:
        super().stop_retrying()
        self._fading.cancel()

    def _is_fading(self) -> bool:
        return self._channel.seconds_left(self.message_id or 0) < 2 * EXPIRY_MARGIN

    def _can_repost(self) -> bool:
        return self._channel.seconds_left(None) > 2 * EXPIRY_MARGIN

    def _watch_token(self) -> None:
        seconds = self._channel.seconds_left(self.message_id or 0) - EXPIRY_MARGIN
        if seconds > 0 and self._callbacks.snapshot().match.is_unfinished:
            self._fading.set(seconds, self._draw_expiry)
            if self.message_id and (click := self._channel.serving(self.message_id)):
                self._on_token(click, self.message_id)
        else:
            self._fading.cancel()

    def _draw_expiry(self) -> None:
        self._must_resend = True
        self.refresh()

    def _needs_replacing(self, message_id: int, snapshot: Snapshot) -> bool:
        is_due = self._is_fading() or self._is_buried(snapshot)
        return is_due and snapshot.match.is_unfinished and self._can_repost()

    async def _deliver(self, screen: Screen, snapshot: Snapshot) -> Delivery:
        delivery = await super()._deliver(screen, snapshot)
        self._watch_token()
        return delivery

    async def _post_for(self, opener: Click, screen: Screen, pings: Pings) -> int:
        if opener.is_thinking:
            await opener.send_private(say("Your table is below."))
        try:
            message_id = await self._channel.post(screen, pings)
        except KeptPrivate:
            await opener.send_private(KEPT_PRIVATE)
            raise
        if self._aside:
            self._scheduler.spawn(opener.send_private(self._aside))
        return message_id
