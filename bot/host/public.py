"""The public table's message. It comes back if it is deleted, buried or grown too old to edit."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

import discord

from bot.click import FAILURES, Click, best_effort
from bot.draw.screen import Screen
from bot.host import screens
from bot.host.writer import ChannelWriter
from db.matches import Controls, Status

if TYPE_CHECKING:
    from bot.host.table import Table


BURIED_UNDER = 8
ENDINGS = {10003: "Its channel was deleted.", 160005: "Its thread was locked."}


class TableWriter(ChannelWriter):
    def __init__(self, table: Table) -> None:
        super().__init__(table, table.match.message_id)
        match = table.match
        self.channel = table.host.client.get_partial_messageable(
            match.channel_id, guild_id=match.guild_id
        )
        self._drawn = table.position
        self._opener: Click | None = None
        self._pings: Sequence[int] = ()
        self._messages_below = 0
        self._posted_at_version = -1
        self._reaction_is_on = match.message_id if table.position.version else None

    @property
    def url(self) -> str:
        return screens.table_url(self._table.match, self.message_id)

    @property
    def is_refused(self) -> bool:
        return self.is_behind and self._quiet_until > -inf

    def open_with(self, click: Click, pings: Sequence[int]) -> None:
        """The first message answers this command, if it can, and notifies these users."""
        self._opener, self._pings = click, pings

    def try_again(self) -> None:
        """The channel's permissions have changed."""
        if self.is_refused:
            self._quiet_until = -inf
            self.refresh()

    def someone_spoke(self) -> None:
        self._messages_below += 1
        # A thinking game is played from the hands, so its table can wait for the next move.
        if self._table.cog.is_quick and self.message_id and self._needs_replacing(self.message_id):
            self._shown = None
            self.refresh()

    def _needs_replacing(self, message_id: int) -> bool:
        table = self._table
        if table.match.status is not Status.PLAYING:
            return False
        if table.referee.is_racing or not table.cog.is_at_rest(table.position.view(None)):
            return False
        # Once for each position at most, or an idle table would chase a conversation for ever.
        is_buried = (
            self._messages_below >= BURIED_UNDER
            and self._posted_at_version != table.position.version
        )
        return is_buried or super()._needs_replacing(message_id)

    def _draw(self) -> Screen:
        self._drawn = self._table.position
        if self._drawn.version and self._table.cog.is_quick:
            self._table.referee.sending(self._drawn)
        return screens.public(self._table)

    def _requests_needed(self) -> int:
        opener = self._opener
        is_answer = opener and opener.interaction.channel_id == self.channel.id
        return 0 if is_answer else 1

    async def _channel(self) -> discord.PartialMessageable:
        return self.channel

    async def _post(self, screen: Screen) -> int:
        opener, self._opener = self._opener, None
        self._posted_at_version = self._drawn.version
        message_id = None
        if opener and opener.interaction.channel_id == self.channel.id:
            with suppress(*FAILURES):
                message_id = await opener.announce(screen, self._pings)
                self._click = self._click or opener
        if message_id is None:
            if opener:
                link = f"Your table is in <#{self.channel.id}>."
                self._table.host.tasks.spawn(opener.whisper(link))
            message_id = (await self.channel.send(**screen.as_new(self._pings))).id
        self._pings, self._messages_below = (), 0
        return message_id

    async def _posted(self, message_id: int) -> None:
        table = self._table
        async with table.held():
            if table.match.is_live:
                await table.note(replace(table.match, message_id=message_id))
        table.display.refresh_hands()

    def _delivered(self) -> None:
        table = self._table
        if not self._drawn.version or not table.cog.is_quick:
            return
        table.referee.landed(self._drawn.version)
        table.autopilot.look_at(self._drawn)
        wants_reaction = table.match.is_live and table.match.controls is not Controls.BUTTON
        if wants_reaction and self.message_id and self._reaction_is_on != self.message_id:
            self._reaction_is_on = self.message_id
            if table.cog.reaction:
                adding = self.channel.get_partial_message(self.message_id).add_reaction
                table.host.tasks.spawn(best_effort(adding(table.cog.reaction[0]), "add a reaction"))

    def _refused(self, error: discord.HTTPException) -> None:
        super()._refused(error)
        if reason := ENDINGS.get(error.code):
            self._table.host.tasks.spawn(self._table.host.stop_all([self._table.match.id], reason))
