"""The writer of a message in a channel or a DM, which it can post, edit and post again."""

import asyncio
import logging
from collections.abc import Callable, Collection
from math import inf
from typing import ClassVar

from bot.draw.screen import Screen
from bot.gateway.click import Click
from bot.gateway.failures import Asleep, Denied, MessageGone, RequestFailed, TimedOut, best_effort
from bot.gateway.places import Place
from bot.gateway.throttle import Withdrawn
from bot.messages.writer import Subject, Writer
from bot.table.on_show import Delivery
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


class PlacedWriter(Writer):
    """Uses a click's token while it has one, and otherwise asks its place."""

    _outlasts_denials: ClassVar[bool] = False
    """Whether to ask again unprompted, at long intervals. A closed DM is given up instead."""

    def __init__(
        self,
        subject: Subject,
        scheduler: Scheduler,
        message_id: int | None,
        place: Place,
        *,
        on_posted: Callable[[int], None],
        on_failure: Callable[[RequestFailed], None],
    ) -> None:
        super().__init__(subject, scheduler, message_id)
        self.may_post = True
        self._place = place
        self._on_posted = on_posted
        self._on_failure = on_failure
        self._retry = Timer(scheduler)
        self._deleted_meanwhile: set[int] = set()
        self._failures = self._denials = 0
        self._give_up_at = inf
        self._quiet_until = -inf
        self._losses = self._lost_at_version = -1
        self._next_click: asyncio.Future[None] | None = None

    @property
    def is_denied(self) -> bool:
        """Whether the place said no to the last request that was made of it."""
        return self._quiet_until > -inf

    def answer(self, click: Click) -> None:
        if self._next_click and not self._next_click.done():
            self._next_click.set_result(None)
        super().answer(click)

    def try_again(self) -> None:
        """Ask the place again at once if it said no, since its permissions have changed."""
        if self.is_denied:
            self._quiet_until = -inf
            self.refresh()

    def move_to(self, message_id: int) -> None:
        """Write to this message from now on, and delete the last one."""
        old_id, self.message_id = self.message_id, message_id
        self._on_posted(message_id)
        if old_id and old_id != message_id:
            self._delete(old_id)

    def stop_retrying(self) -> None:
        self._retry.cancel()

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        if self.message_id in message_ids and self._subject.snapshot().match.is_unfinished:
            self.lost()
        elif self._is_sending:
            # Word of a deletion can come before the answer to the post itself.
            self._deleted_meanwhile.update(message_ids)

    def lost(self, *, is_still_there: bool = False) -> None:
        """Post the message again, since it was deleted, or is there but cannot be read."""
        if is_still_there and self.message_id:
            self._delete(self.message_id)
        self.message_id, self._must_resend = None, True
        snapshot = self._subject.snapshot()
        self._subject.on_report(Delivery.MISSING, snapshot)
        self._losses = self._losses + 1 if snapshot.version == self._lost_at_version else 0
        self._lost_at_version = snapshot.version
        if self._losses < PROMPT_RETURNS:
            self.refresh()
        else:
            # Something is deleting it on purpose, and may be as tireless as we are.
            self._retry.set(min(LONGEST_ABSENCE, 2**self._losses), self.refresh)

    def _delete(self, message_id: int) -> None:
        # If it stays, no harm is done: its buttons still lead to the match.
        self._scheduler.spawn(best_effort(self._place.delete(message_id), "delete an old message"))

    def _needs_replacing(self, message_id: int, snapshot: Snapshot) -> bool:
        is_final_click = not snapshot.match.is_unfinished and self._click is not None
        return not is_final_click and self._scheduler.date() > made_at(message_id) + OLD_AGE

    async def _post(self, screen: Screen, snapshot: Snapshot) -> int:
        return await self._place.post(screen)

    async def _deliver(self, screen: Screen, snapshot: Snapshot) -> Delivery:
        may_ask = self._scheduler.now() >= self._quiet_until
        if may_ask:
            self._retry.cancel()
        self._deleted_meanwhile.clear()
        old_id = self.message_id
        stays = old_id is not None and not (
            may_ask and self.may_post and self._needs_replacing(old_id, snapshot)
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
                return self._failed(error, snapshot)
            self._quiet_until, self._denials = -inf, 0
        self._failures = 0
        self.saw_deletion(set(self._deleted_meanwhile))
        return Delivery.SHOWN if self.message_id else Delivery.MISSING

    async def _edit_or_post(self, screen: Screen, snapshot: Snapshot, to_edit: int | None) -> None:
        if to_edit:
            # A click's token need not queue, so a click takes this edit out of the queue.
            self._next_click = asyncio.get_running_loop().create_future()
            try:
                await self._place.edit(to_edit, screen, unless=self._next_click)
                return
            except MessageGone:
                self._subject.on_report(Delivery.MISSING, snapshot)
        if self.may_post:
            self.move_to(await self._post(screen, snapshot))

    def _failed(self, error: RequestFailed, snapshot: Snapshot) -> Delivery:
        log.warning("Could not draw match %d: %s", snapshot.match.id, error)
        self._on_failure(error)
        now = self._scheduler.now()
        if isinstance(error, Denied):
            self._failures, self._quiet_until = 0, now + QUIET_AFTER_DENIAL
            # A click's token may still reach the message, and trying that asks nothing more.
            self._is_stale = True
            self._denials += 1
            if snapshot.match.is_unfinished and self._outlasts_denials:
                seconds = min(LONGEST_ABSENCE, QUIET_AFTER_DENIAL * 2**self._denials)
                self._retry.set(seconds, self.refresh)
            return Delivery.BLOCKED
        if isinstance(error, TimedOut):
            error.request.add_done_callback(self._draw_over)
        if not snapshot.match.is_unfinished:
            self._give_up_at = min(self._give_up_at, now + RETRYING_AFTER_THE_END)
        if now < self._give_up_at:
            self._retry.set(min(LONGEST_RETRY, 2**self._failures), self.refresh)
            self._failures += 1
        return Delivery.DELAYED

    def _draw_over(self, late: asyncio.Future[object]) -> None:
        """Send the newest picture again, since an old one has landed late and may be on top."""
        if not late.cancelled() and not late.exception():
            self._must_resend = True
            self.refresh()
