"""A player's hand: one DM for the match, and the private message that My hand opens."""

from __future__ import annotations

from typing import TYPE_CHECKING

import discord

from bot.draw.screen import Screen
from bot.host import screens
from bot.host.writer import ChannelWriter, Writer
from db.matches import Dm

if TYPE_CHECKING:
    from bot.host.table import Table


class DmWriter(ChannelWriter):
    def __init__(self, table: Table, seat: int) -> None:
        super().__init__(table, table.match.seats[seat].hand_id)
        self._seat = seat
        self._channel_id = table.match.seats[seat].dm_channel_id

    def _draw(self) -> Screen:
        return screens.hand(self._table, self._seat, in_dm=True)

    def _needs_replacing(self, message_id: int) -> bool:
        is_final_click = not self._table.match.is_live and self._click is not None
        return not is_final_click and super()._needs_replacing(message_id)

    def _requests_needed(self) -> int:
        return 2 if self._channel_id is None else 1

    async def _channel(self) -> discord.PartialMessageable:
        client = self._table.host.client
        if self._channel_id is None:
            player = discord.Object(self._table.match.seats[self._seat].user_id)
            self._channel_id = (await client.create_dm(player)).id
        return client.get_partial_messageable(self._channel_id, type=discord.ChannelType.private)

    async def _posted(self, message_id: int) -> None:
        table = self._table
        async with table.held():
            if table.match.is_live:
                await table.note(
                    table.match.with_seat(
                        self._seat, dm_channel_id=self._channel_id, hand_id=message_id
                    )
                )

    def _refused(self, error: discord.HTTPException) -> None:
        super()._refused(error)
        self._table.host.tasks.spawn(self._give_up())

    async def _give_up(self) -> None:
        """The table now says where the hand is, and the clock starts afresh."""
        table = self._table
        async with table.held():
            if table.match.is_live and table.match.seats[self._seat].dm is Dm.OPEN:
                closed = table.match.with_seat(self._seat, dm=Dm.CLOSED)
                await table.change(table.clock.restarted(closed))
                table.clock.begin_afresh()


class PrivateWriter(Writer):
    """A hand that only a click's token can reach. Fifteen minutes after the last, it goes still."""

    def __init__(self, table: Table, seat: int, message_id: int) -> None:
        super().__init__(table, message_id)
        self._seat = seat

    def begin_with(self, screen: Screen) -> None:
        self._shown = screen

    def _draw(self) -> Screen:
        return screens.hand(self._table, self._seat)

    async def _deliver(self, screen: Screen) -> bool:
        return await self._edit_by_click(screen)
