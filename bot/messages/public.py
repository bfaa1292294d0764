"""The writer of the public table, which also comes back when chat has buried it."""

from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import TypeAlias

from bot.draw.screen import SILENCE, Pings, Screen
from bot.gateway.click import Click
from bot.gateway.failures import RequestFailed
from bot.gateway.places import Place
from bot.messages.channel import ChannelWriter, StoredMessage
from bot.messages.writer import WriterCallbacks
from bot.table.snapshot import Snapshot
from bot.timing import Scheduler
from db.values.matches import Status
from games.words import joined, say

Sequel: TypeAlias = Callable[[], Coroutine[object, object, None]]

BURIED_UNDER = 8
TOKEN_MARGIN = 2 * 60
"""Seconds before its token dies from which a table looks for a moment to move to another."""
LEAST_TOKEN_LIFE = 10 * 60
"""The seconds that a spare click must have left, to be worth posting the table afresh for."""


class PublicWriter(ChannelWriter):
    _retries_after_denial = True

    def __init__(
        self,
        callbacks: WriterCallbacks,
        scheduler: Scheduler,
        place: Place,
        stored: StoredMessage,
        *,
        may_repost: Callable[[Snapshot], bool],
        on_posted: Callable[[], None] = lambda: None,
    ) -> None:
        """`may_repost` says whether the table can be posted afresh without spoiling a play."""
        super().__init__(callbacks, scheduler, place, stored)
        self._may_repost = may_repost
        self._on_posted = on_posted
        self.pings: Sequence[int] = ()
        """The users whom the next new message notifies."""
        self.spare_click: Click | None = None
        """A recent click on a hand in this channel. Its token can post the table, and edit it."""
        self._opener: Click | None = None
        self._aside = ""
        self._sequel: Sequel | None = None
        self._messages_below = 0
        self._posted_at_version = -1
        self._is_repost_due = False

    def answer_opening(self, click: Click, aside: str, sequel: Sequel | None = None) -> None:
        """Have the next new message answer a click, if it can. `aside` follows, in private.

        `sequel` is run once the click has been used for that.
        """
        self._opener, self._aside, self._sequel = click, aside, sequel

    def click_came(self, click: Click) -> None:
        """Also notice an embed that was suppressed while the bot was away."""
        super().click_came(click)
        clicked = self.copy_clicked(click)
        is_unfinished = self._callbacks.snapshot().match.is_unfinished
        if click.is_on_suppressed_embed and is_unfinished and clicked == self.message_id:
            self.lost(is_still_there=True)

    def count_message(self, *, is_urgent: bool) -> None:
        """Count a message below the table. If `is_urgent`, do not wait for a move to repost it."""
        self._messages_below += 1
        snapshot = self._callbacks.snapshot()
        is_urgent &= snapshot.match.is_unfinished
        if is_urgent and self.message_id and self._needs_replacing(self.message_id, snapshot):
            self._must_resend = True
            self.refresh()

    def count_as_buried(self) -> None:
        self._messages_below = BURIED_UNDER

    def repost_now(self) -> None:
        """Post the table afresh at once, even in the middle of a trick or a pile."""
        self._is_repost_due = self._must_resend = True
        self.refresh()

    def _is_buried(self, snapshot: Snapshot) -> bool:
        if snapshot.match.is_practice:
            return False
        # Once for each position at most, or an idle table would chase a conversation for ever.
        return self._messages_below >= BURIED_UNDER and self._posted_at_version != snapshot.version

    def _needs_replacing(self, message_id: int, snapshot: Snapshot) -> bool:
        if snapshot.match.status is not Status.PLAYING:
            return snapshot.match.status is Status.OVER and self._is_buried(snapshot)
        is_due = self._is_buried(snapshot) or super()._needs_replacing(message_id, snapshot)
        is_due |= not self._has_lasting_token(message_id) and self._usable_spare() is not None
        return self._is_repost_due or (is_due and self._may_repost(snapshot))

    async def _post(self, screen: Screen, snapshot: Snapshot) -> int:
        opener, self._opener = self._opener, None
        self._posted_at_version = snapshot.version
        # Only the table's first message notifies anyone.
        pings = SILENCE if snapshot.match.message_id else Pings(self.pings)
        message_id = await self._post_for(opener, screen, pings) if opener else None
        message_id = message_id or await self._post_by_spare(screen, pings)
        message_id = message_id or await self._post_once(screen, pings)
        self.pings, self._messages_below, self._is_repost_due = (), 0, False
        self._on_posted()
        return message_id

    def _has_lasting_token(self, message_id: int) -> bool:
        click = self._click
        return bool(click and click.can_edit(message_id) and click.seconds_left > TOKEN_MARGIN)

    def _usable_spare(self) -> Click | None:
        click = self.spare_click
        return click if click and click.can_post and click.seconds_left > LEAST_TOKEN_LIFE else None

    async def _post_by_spare(self, screen: Screen, pings: Pings) -> int | None:
        """Raises `RequestFailed`. The next try then goes by the bot's own token."""
        click, self.spare_click = self._usable_spare(), None
        if click is None:
            return None
        message_id = await click.post(screen, pings)
        if self._click:
            self._click.acknowledge_soon()
        self._click = click
        return message_id

    async def _post_for(self, opener: Click, screen: Screen, pings: Pings) -> int | None:
        """Post the table as the opener's answer, or else tell them where to look for it."""
        channel_id, message_id = self._place.channel_id, None
        if opener.channel_id == channel_id:
            with suppress(RequestFailed):
                message_id = await opener.answer_publicly(screen, pings)
                self._click = self._click or opener
        where = "" if message_id else say("Your table is in {channel}.", channel=f"<#{channel_id}>")
        if where or self._aside:
            self._scheduler.spawn(opener.send_private(joined("\n", [where, self._aside])))
        if self._sequel:
            self._scheduler.spawn(self._sequel())
        return message_id
