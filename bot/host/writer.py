"""The one writer of a message. With two, an old picture could land after a new one."""

from __future__ import annotations

import asyncio
import logging
from abc import ABC, abstractmethod
from math import inf
from typing import TYPE_CHECKING

import discord

from bot.click import FAILURES, REQUEST_TIMEOUT, Click, best_effort
from bot.draw.screen import Screen
from bot.timing import Timer, now

if TYPE_CHECKING:
    from bot.host.table import Table

log = logging.getLogger(__name__)

UNKNOWN_MESSAGE, ARCHIVED_THREAD, DMS_TOO_FAST = 10008, 50083, 40003
# Discord rations edits to a message that is over an hour old.
OLD_AGE = 50 * 60
LONGEST_RETRY = 60
RETRYING_AFTER_THE_END = 15 * 60
# Too many refused requests get the bot's address banned.
QUIET_AFTER_REFUSAL = 45
SETTLED = 2
PROMPT_RETURNS = 3
LONGEST_ABSENCE = 60 * 60


class Writer(ABC):
    """Sends only the newest picture, through the freshest click's token where there is one."""

    def __init__(self, table: Table, message_id: int | None) -> None:
        self._table = table
        self.message_id = message_id
        self.is_writing = False
        self.is_behind = False
        """True from the start of a write until one lands, so also after a failure."""
        self._is_stale = False
        self._click: Click | None = None
        self._shown: Screen | None = None
        self._landed_at = -inf
        self._failures = 0
        self._retry = Timer(table.host.tasks)

    @property
    def is_out_of_reach(self) -> bool:
        """Behind, and not for a passing fault of Discord's."""
        return self.is_behind and not self.is_writing and not self._failures

    def refresh(self, click: Click | None = None) -> None:
        """Bring the message up to date. `click`, made on this message, is answered here."""
        if click:
            if self._click and self._click is not click:
                self._click.acknowledge_soon()
            if self.is_writing:
                click.acknowledge_soon()
            self._click = click
        self._is_stale = True
        if not self.is_writing:
            self.is_writing = True
            self._table.host.tasks.spawn(self._catch_up())

    def distrust(self) -> None:
        """A click shows that an old picture is up. Just after a write, that is only its delay."""
        if now() > self._landed_at + SETTLED:
            self._shown = None

    @abstractmethod
    def _draw(self) -> Screen: ...

    @abstractmethod
    async def _deliver(self, screen: Screen) -> bool:
        """Whether the screen is now on show. May raise any of `FAILURES`."""

    def _delivered(self) -> None:  # noqa: B027
        """Called when the latest drawing is known to be on show."""

    def _refused(self, error: discord.HTTPException) -> None:  # noqa: B027
        """Called when Discord says no, so that asking again would be no use."""

    async def _edit_by_click(self, screen: Screen) -> bool:
        click = self._click
        if not (click and self.message_id and click.can_edit(self.message_id)):
            return False
        try:
            await click.edit(self.message_id, screen)
        except FAILURES as error:
            log.warning("Could not redraw match %d by a click: %r", self._table.match.id, error)
            if self._click is click:
                self._click = None
            return False
        return True

    async def _catch_up(self) -> None:
        try:
            while self._is_stale:
                self._is_stale = False
                await self._write()
        finally:
            self.is_writing = False
            self._table.writer_finished()

    async def _write(self) -> None:
        self._retry.cancel()
        self.is_behind = True
        screen = self._draw()
        if screen != self._shown or (self._click and not self._click.is_answered):
            self._shown = None
            try:
                if not await self._deliver(screen):
                    return
            except FAILURES as error:
                self._failed(error)
                return
            self._shown, self._landed_at, self._failures = screen, now(), 0
        self.is_behind = False
        self._delivered()

    def _failed(self, error: Exception) -> None:
        match = self._table.match
        log.warning("Could not draw match %d: %r", match.id, error)
        self._table.clock.excuse()
        self._table.host.counts["failed_draws"] += 1
        if isinstance(error, discord.HTTPException) and _is_refusal(error):
            self._failures = 0
            self._refused(error)
        elif match.is_live or now() < self._table.used_at + RETRYING_AFTER_THE_END:
            self._retry.set(min(LONGEST_RETRY, 2**self._failures), self.refresh)
            self._failures += 1


class ChannelWriter(Writer):
    """A message in a channel or a DM, which can also be edited with the bot's own token."""

    _quiet_until = -inf
    _losses = _lost_at_version = -1

    @abstractmethod
    async def _channel(self) -> discord.PartialMessageable: ...

    @abstractmethod
    async def _posted(self, message_id: int) -> None:
        """Store where the message now is."""

    def lost(self) -> None:
        """The message was deleted."""
        self.message_id = self._shown = None
        self.is_behind = True
        version = self._table.position.version
        self._losses = self._losses + 1 if version == self._lost_at_version else 0
        self._lost_at_version = version
        if self._losses < PROMPT_RETURNS:
            self.refresh()
        else:
            # Something is deleting it on purpose, and may be as tireless as we are.
            self._retry.set(min(LONGEST_ABSENCE, 2**self._losses), self.refresh)

    def _needs_replacing(self, message_id: int) -> bool:
        return now() > discord.utils.snowflake_time(message_id).timestamp() + OLD_AGE

    def _requests_needed(self) -> int:
        return 1

    async def _post(self, screen: Screen) -> int:
        return (await (await self._channel()).send(**screen.as_new())).id

    async def _deliver(self, screen: Screen) -> bool:
        may_ask = now() >= self._quiet_until
        old_id = self.message_id
        keeps_its_place = old_id is not None and not (may_ask and self._needs_replacing(old_id))
        if keeps_its_place and await self._edit_by_click(screen):
            return True
        if self._click:
            self._click.acknowledge_soon()
        if not may_ask:
            return False
        for _ in range(self._requests_needed()):
            await self._table.host.wait_to_ask()
        async with asyncio.timeout(REQUEST_TIMEOUT):
            if not (old_id and keeps_its_place and await self._edit(old_id, screen)):
                self.message_id = await self._post(screen)
                self._table.host.tasks.spawn(self._posted(self.message_id))
                if old_id:
                    # If it stays, no harm is done: its buttons still lead to the match.
                    old = (await self._channel()).get_partial_message(old_id)
                    self._table.host.tasks.spawn(best_effort(old.delete(), "delete an old message"))
        self._quiet_until = -inf
        return True

    async def _edit(self, message_id: int, screen: Screen) -> bool:
        try:
            await (await self._channel()).get_partial_message(message_id).edit(**screen.as_edit())
        except discord.HTTPException as error:
            if error.code in (UNKNOWN_MESSAGE, ARCHIVED_THREAD):
                return False
            raise
        return True

    def _refused(self, error: discord.HTTPException) -> None:
        self._quiet_until = now() + QUIET_AFTER_REFUSAL
        # A click's token may still reach the message, and trying that asks nothing more.
        self._is_stale = True


def _is_refusal(error: discord.HTTPException) -> bool:
    return 400 <= error.status < 500 and error.status != 429 and error.code != DMS_TOO_FAST
