"""The writer of a message in a channel or a DM, which it can post, edit and post again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from math import inf
from typing import ClassVar

from bot.draw.screen import NOBODY, Pings, Screen
from bot.gateway.click import Click
from bot.gateway.failures import (
    Asleep,
    ChannelGone,
    Denied,
    MessageGone,
    RateLimited,
    RequestFailed,
    TimedOut,
)
from bot.gateway.places import Place
from bot.gateway.throttle import Ticket, Withdrawn
from bot.messages.writer import Writer, WriterCallbacks
from bot.table.deliveries import Delivery
from bot.table.snapshot import Snapshot
from bot.timing import Scheduler, Timer, made_at

log = logging.getLogger(__name__)

# Discord rations edits to a message that is over an hour old.
OLD_AGE = 50 * 60
LONGEST_RETRY = 60
RETRYING_AFTER_THE_END = 15 * 60
QUIET_AFTER_DENIAL = 45
PROMPT_RETURNS = 3
LONGEST_ABSENCE = 60 * 60


@dataclass(frozen=True, slots=True)
class StoredMessage:
    """What storage holds of a message, and how its writer keeps that up to date."""

    name: str
    """Unique to the message, and the same after a restart."""
    id: int | None
    is_reposting: bool
    """True if a replacement may have been posted. The writer must then see that through."""
    before_repost: Callable[[], Awaitable[None]]
    on_posted: Callable[[int], None]
    on_failure: Callable[[RequestFailed], None]


class ChannelWriter(Writer):
    """Edits with a click's token while it has one, and otherwise through its `Place`."""

    _retries_after_denial: ClassVar[bool] = False
    """Whether to ask again unprompted, at long intervals. A closed DM is given up instead."""

    def __init__(
        self, callbacks: WriterCallbacks, scheduler: Scheduler, place: Place, stored: StoredMessage
    ) -> None:
        super().__init__(callbacks, scheduler, stored.id)
        self._stored = stored
        self._last_id = stored.id
        self._is_reposting = stored.is_reposting
        self._copies: set[int] = set()
        self._deleted: set[int] = set()
        self.may_post = True
        self._place = place
        self._retry = Timer(scheduler)
        self._deleted_meanwhile: set[int] = set()
        self._failures = self._denials = 0
        self._give_up_at = inf
        self._quiet_until = -inf
        self._losses = self._lost_at_version = -1
        self._ticket: Ticket | None = None

    @property
    def channel_id(self) -> int | None:
        return self._place.channel_id

    @property
    def is_denied(self) -> bool:
        """Whether Discord refused the last request."""
        return self._quiet_until > -inf

    @property
    def is_queued(self) -> bool:
        """Whether an edit is waiting for its turn on the bot's own token."""
        return self._ticket is not None and self._ticket.queued_at is not None

    def refresh(self) -> None:
        """A queued edit gives way to the newest screen, which may go by a click, or rank higher."""
        if self._ticket:
            self._ticket.withdraw()
        super().refresh()

    def try_again(self) -> None:
        """Retry a refused request at once, since the bot's permissions have changed."""
        if self.is_denied:
            self._quiet_until = -inf
            self.refresh()

    def move_to(self, message_id: int) -> None:
        """Write to this message from now on, and delete the last one."""
        old_id, self.message_id = self.message_id, message_id
        self._last_id, self._is_reposting = message_id, False
        self._stored.on_posted(message_id)
        if old_id and old_id != message_id:
            self._delete(old_id)

    def saw_copy(self, message_id: int) -> None:
        """Note a duplicate of this message. The newest copy is kept, and the rest are deleted."""
        self._copies.add(message_id)
        # The gateway can announce our own post before the response gives its id.
        if not self._is_sending:
            self._drop_copies()

    def click_came(self, click: Click) -> None:
        """Called before a click is handled. If it was on a newer copy, switch to that."""
        clicked = self.copy_clicked(click)
        if clicked and clicked > (self.message_id or 0):
            self.saw_copy(clicked)

    def click_handled(self, click: Click) -> None:
        """Delete an old copy that was clicked, now that the click no longer needs it."""
        if clicked := self.copy_clicked(click):
            self.saw_copy(clicked)

    def copy_clicked(self, click: Click) -> int | None:
        """The id of the message that was clicked, if it is this one or a copy."""
        is_here = click.channel_id == self._place.channel_id and not click.is_on_ephemeral
        return click.message_id if is_here else None

    def stop_retrying(self) -> None:
        self._retry.cancel()

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        self._copies.difference_update(message_ids)
        if self.message_id in message_ids and self._callbacks.snapshot().match.is_unfinished:
            self.lost()
        elif self._is_sending:
            # A deletion can be announced before the response to the post arrives.
            self._deleted_meanwhile.update(message_ids)

    def lost(self, *, is_still_there: bool = False) -> None:
        """Post the message again, since it was deleted, or is there but cannot be read."""
        if is_still_there and self.message_id:
            self._delete(self.message_id)
        elif self.message_id:
            self._deleted.add(self.message_id)
        self.message_id, self._must_resend = None, True
        snapshot = self._callbacks.snapshot()
        self._callbacks.on_report(Delivery.MISSING, snapshot)
        self._losses = self._losses + 1 if snapshot.version == self._lost_at_version else 0
        self._lost_at_version = snapshot.version
        if self._losses < PROMPT_RETURNS:
            self.refresh()
        else:
            # Another bot may be deleting it every time, so back off.
            self._retry.set(min(LONGEST_ABSENCE, 2**self._losses), self.refresh)

    def _delete(self, message_id: int) -> None:
        async def delete() -> None:
            try:
                await self._place.delete(message_id)
            except MessageGone:
                pass
            except RequestFailed as error:
                # Its buttons still lead to the match, and a click on one will try this again.
                log.warning("Could not delete an old message: %s", error)
                self._deleted.discard(message_id)

        self._deleted.add(message_id)
        self._scheduler.spawn(delete())

    def _drop_copies(self) -> None:
        copies, self._copies = self._copies - self._deleted - {self.message_id}, set()
        if copies and max(copies) > (self.message_id or 0):
            self.move_to(max(copies))
            self._must_resend = True
            self.refresh()
        for message_id in copies - {self.message_id}:
            self._delete(message_id)

    def _needs_replacing(self, message_id: int, snapshot: Snapshot) -> bool:
        is_final_click = not snapshot.match.is_unfinished and self._click is not None
        return not is_final_click and self._scheduler.date() > made_at(message_id) + OLD_AGE

    async def _write(self, snapshot: Snapshot) -> None:
        try:
            await super()._write(snapshot)
        finally:
            self._drop_copies()

    async def _post(self, screen: Screen, snapshot: Snapshot) -> int:
        return await self._post_once(screen, NOBODY)

    async def _post_once(self, screen: Screen, pings: Pings) -> int:
        """Every try at replacing one message has the same key, so that they make one message."""
        return await self._place.post(
            screen, pings, key=f"{self._stored.name} after {self._last_id}"
        )

    async def _deliver(self, screen: Screen, snapshot: Snapshot) -> Delivery:
        may_ask = self._scheduler.now() >= self._quiet_until
        if may_ask:
            self._retry.cancel()
        self._deleted_meanwhile.clear()
        old_id = self.message_id
        stays = old_id is not None and not (
            may_ask
            and self.may_post
            and (self._is_reposting or self._needs_replacing(old_id, snapshot))
        )
        if not (stays and await self._edit_by_click(screen, snapshot)):
            if self._click:
                self._click.acknowledge_soon()
            if not may_ask:
                return Delivery.BLOCKED
            try:
                await self._edit_or_post(screen, snapshot, old_id if stays else None)
            except Withdrawn:
                return Delivery.ON_ITS_WAY
            except Asleep:
                return Delivery.ASLEEP
            except RequestFailed as error:
                if not stays and not isinstance(error, Denied):
                    # Keep the old message up to date until its replacement has been posted.
                    await self._edit_by_click(screen, snapshot)
                return self._failed(error, snapshot)
            self._quiet_until, self._denials = -inf, 0
        self._failures, self._ticket = 0, None
        self.saw_deletion(set(self._deleted_meanwhile))
        return Delivery.SHOWN if self.message_id else Delivery.MISSING

    async def _edit_or_post(self, screen: Screen, snapshot: Snapshot, to_edit: int | None) -> None:
        if to_edit:
            self._ticket = Ticket(self._callbacks.priority(snapshot), replacing=self._ticket)
            try:
                await self._place.edit(to_edit, screen, ticket=self._ticket)
                return
            except MessageGone:
                self._callbacks.on_report(Delivery.MISSING, snapshot)
        if self.may_post:
            if self.message_id and not self._is_reposting:
                self._is_reposting = True
                await self._stored.before_repost()
            self.move_to(await self._post(screen, snapshot))
            self._watch_post(screen)

    def _failed(self, error: RequestFailed, snapshot: Snapshot) -> Delivery:
        log.warning("Could not draw match %d: %s", snapshot.match.id, error)
        self._stored.on_failure(error)
        now = self._scheduler.now()
        if isinstance(error, Denied):
            quiet = inf if isinstance(error, ChannelGone) else QUIET_AFTER_DENIAL
            self._failures, self._quiet_until = 0, now + quiet
            self._is_reposting = False
            # A click's token may still reach the message, and trying that asks nothing more.
            self._is_stale = True
            self._denials += 1
            if snapshot.match.is_unfinished and self._retries_after_denial:
                seconds = min(LONGEST_ABSENCE, QUIET_AFTER_DENIAL * 2**self._denials)
                self._retry.set(seconds, self.refresh)
            return Delivery.BLOCKED
        if isinstance(error, TimedOut):
            error.request.add_done_callback(self._resend_after)
        if not snapshot.match.is_unfinished:
            self._give_up_at = min(self._give_up_at, now + RETRYING_AFTER_THE_END)
        if now < self._give_up_at:
            backoff = min(LONGEST_RETRY, 2**self._failures)
            self._retry.set(
                error.seconds if isinstance(error, RateLimited) else backoff, self.refresh
            )
            self._failures += 1
        return Delivery.DELAYED

    def _resend_after(self, late: asyncio.Future[object]) -> None:
        """Send the newest screen again, since an older edit has arrived late and may be on top."""
        if not late.cancelled() and not late.exception():
            self._must_resend = True
            self.refresh()
