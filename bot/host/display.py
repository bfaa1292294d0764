"""Every message that shows one match: the public table, and each player's hand."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot.click import Click
from bot.host import screens
from bot.host.hands import DmWriter, PrivateWriter
from bot.host.public import TableWriter
from bot.host.writer import Writer
from db.matches import Dm, Status

if TYPE_CHECKING:
    from bot.host.table import Table


class Display:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.table = TableWriter(table)
        self._dms: dict[int, DmWriter] = {}
        self._privates: dict[int, PrivateWriter] = {}

    @property
    def is_idle(self) -> bool:
        writers = (self.table, *self._dms.values(), *self._privates.values())
        return not any(writer.is_writing for writer in writers)

    @property
    def is_behind(self) -> bool:
        return any(writer.is_behind for writer in self._relied_on())

    @property
    def is_out_of_reach(self) -> bool:
        return any(writer.is_out_of_reach for writer in self._relied_on())

    def shows(self, seat: int) -> bool:
        """Whether this player can see that it is their move, or has been told where to look."""
        has_dm = self._table.cog.has_hands and self._table.match.seats[seat].dm is Dm.OPEN
        writer = self._dms.get(seat) if has_dm else self.table
        return writer is None or not writer.is_behind

    def refresh(self, click: Click | None = None) -> None:
        """Redraw all that has changed. If `click` was made on one of them, that answers it."""
        for writer in (self.table, *self._hands()):
            if click and click.message_id == writer.message_id:
                writer.refresh(click)
                click = None
            else:
                writer.refresh()
        if click:
            click.acknowledge_soon()

    def refresh_hands(self) -> None:
        for writer in self._hands():
            writer.refresh()

    def follow(self, seat: int, click: Click) -> None:
        """A player has used a hand. If it is not the one being kept up to date, now it is."""
        kept = (writer.message_id for writer in self._hands())
        if click.is_private and click.message_id and click.message_id not in kept:
            self._privates[seat] = PrivateWriter(self._table, seat, click.message_id)

    async def open_hand(self, seat: int, click: Click) -> None:
        screen = screens.hand(self._table, seat)
        if message_id := await click.whisper(screen):
            writer = self._privates[seat] = PrivateWriter(self._table, seat, message_id)
            writer.begin_with(screen)
            writer.refresh(click)

    async def refuse(self, click: Click, reason: Exception) -> None:
        """Say why not. If the click was on an old picture, redraw."""
        table, message = self._table, click.interaction.message
        is_old = screens.version_shown(message) != table.position.version
        clicked = [w for w in (self.table, *self._hands()) if w.message_id == click.message_id]
        if clicked and (is_old or table.match.status is Status.STOPPED):
            clicked[0].distrust()
            # Acknowledged first, the click's token stays tied to the message that it came from.
            await click.acknowledge()
            clicked[0].refresh(click)
            # Once a match has ended, nobody's click may cause a DM to anyone else.
            (self if table.match.is_live else self.table).refresh()
        await click.explain(reason)

    def message_deleted(self, message_id: int) -> None:
        for writer in (self.table, *self._dms.values()):
            if writer.message_id == message_id and self._table.match.is_live:
                writer.lost()

    def _relied_on(self) -> list[Writer]:
        seats = self._table.match.seats
        return [self.table, *(dm for n, dm in self._dms.items() if seats[n].dm is Dm.OPEN)]

    def _hands(self) -> Iterator[Writer]:
        table = self._table
        if not table.cog.has_hands or not table.position.version:
            return
        for number, seat in enumerate(table.match.seats):
            if seat.level is None and seat.dm is Dm.OPEN and not seat.is_former:
                if number not in self._dms:
                    self._dms[number] = DmWriter(table, number)
                yield self._dms[number]
        yield from self._privates.values()
