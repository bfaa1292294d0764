"""The messages at a table that only one person sees: their hands, their panel and their notice."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

from bot.draw import match as draw
from bot.draw import panels
from bot.draw.screen import Screen
from bot.draw.voice import Look, Voice
from bot.gateway.click import Click
from bot.messages.outlet import GameMessages, Outlet
from bot.messages.placed import PlacedWriter
from bot.messages.private import PrivateWriter
from bot.messages.slots import Kind, Slot
from bot.messages.writer import Writer
from bot.table.snapshot import Snapshot
from bot.timing import Scheduler
from db.matches import Reach

Drawing: TypeAlias = Callable[[Snapshot], Screen]
Panel: TypeAlias = Callable[[Snapshot, Voice], Screen]


class PersonalMessages:
    def __init__(
        self,
        snapshot: Callable[[], Snapshot],
        game: GameMessages,
        outlet: Outlet,
        scheduler: Scheduler,
        *,
        table_url: Callable[[], str],
        begin_dm: Callable[[int, Drawing], PlacedWriter],
        on_idle: Callable[[], None],
    ) -> None:
        self._snapshot = snapshot
        self._game = game
        self._outlet = outlet
        self._scheduler = scheduler
        self._table_url = table_url
        self._begin_dm = begin_dm
        self._on_idle = on_idle
        self.dms: dict[int, PlacedWriter] = {}
        """By seat."""
        self._privates: dict[Slot, PrivateWriter] = {}
        self._notes: dict[int, tuple[int, str]] = {}
        """For each seat, a version and why its last tap in that position came to nothing."""

    def writers(self) -> Iterator[Writer]:
        """Those of the messages that are to be kept up to date."""
        snapshot = self._snapshot()
        if self._game.has_hands and snapshot.version:
            for number, seat in enumerate(snapshot.match.seats):
                if seat.has_dm:
                    if number not in self.dms:
                        self.dms[number] = self._begin_dm(number, partial(self.draw_hand, number))
                    yield self.dms[number]
        yield from self._privates.values()

    @property
    def is_busy(self) -> bool:
        return any(writer.is_busy for writer in (*self.dms.values(), *self._privates.values()))

    def is_on_hand(self, click: Click) -> bool:
        seat, private = (
            self._snapshot().match.seat_of(click.user_id),
            self._privates.get(self._slot(click, Kind.HAND)),
        )
        hands = (private, None if seat is None else self.dms.get(seat))
        return any(hand and hand.message_id == click.message_id for hand in hands)

    def note(self, click: Click, reason: str) -> None:
        """Have the clicker's hand say why their tap came to nothing, or with no reason stop."""
        snapshot = self._snapshot()
        if (seat := snapshot.match.seat_of(click.user_id)) is not None:
            self._notes[seat] = snapshot.version, reason

    async def notify(self, click: Click, reason: str) -> None:
        """Say why a click came to nothing, in the clicker's one notice."""
        screen = panels.notice(self._snapshot(), reason, click.stamp)
        await self._outlet.slots.notify(self._slot(click, Kind.NOTICE), click, screen)

    def follow_hand(self, seat: int, click: Click) -> None:
        """Keep the private hand that was clicked up to date, in place of the seat's last one."""
        is_known = any(writer.message_id == click.message_id for writer in self.writers())
        is_table = self._snapshot().match.reach is Reach.OWN_DM
        if click.is_private and click.message_id and not is_known and not is_table:
            self._keep_hand(seat, click, click.message_id, None)

    async def open_hand(self, seat: int, click: Click) -> None:
        """Answer with the seat's hand in a private message, and keep that up to date.

        A sleeping hand wakes where it is, since no token is left that could delete it.
        """
        screen = self.draw_hand(seat, self._snapshot())
        if click.is_private and click.message_id:
            self._keep_hand(seat, click, click.message_id, None).answer(click)
        elif message_id := await click.whisper(screen):
            self._keep_hand(seat, click, message_id, screen).answer(click)

    async def show_panel(self, click: Click, panel: Panel, *, is_new: bool) -> None:
        """Answer with the clicker's panel, on the message that was clicked or else on a new one."""
        voice = self._outlet.voice(self._snapshot().match, self._game, await click.look())
        slot, message_id, shown = self._slot(click, Kind.PANEL), click.message_id, None

        def drawing(snapshot: Snapshot) -> Screen:
            return panel(snapshot, voice).said(voice.say)

        def asleep(snapshot: Snapshot) -> Screen:
            return panels.sleeping_panel(snapshot).said(voice.say)

        if is_new or not click.is_private:
            shown = drawing(self._snapshot())
            message_id = await click.whisper(shown)
        if message_id:
            writer = self._privates.get(slot)
            if writer is None or writer.message_id != message_id:
                writer = self._keep(slot, message_id, drawing, asleep, shown)
            writer.draw = drawing
            writer.answer(click)

    def let_go_of_panel(self, click: Click) -> None:
        """Stop redrawing the panel that was clicked, since it is to show something else."""
        slot = self._slot(click, Kind.PANEL)
        if slot in self._privates and self._privates[slot].message_id == click.message_id:
            self._privates.pop(slot).retire()

    def draw_hand(self, seat: int, snapshot: Snapshot) -> Screen:
        version, note = self._notes.get(seat, (0, ""))
        note = note if version == snapshot.version else ""
        return draw.hand(snapshot, self._game, self._voice(seat), seat, self._table_url(), note)

    def _voice(self, seat: int) -> Voice:
        match = self._snapshot().match
        look = Look(match.seats[seat].language, match.seats[seat].cards)
        return self._outlet.voice(match, self._game, look)

    def _slot(self, click: Click, kind: Kind) -> Slot:
        return Slot(self._snapshot().match.id, click.user_id, kind)

    def _keep_hand(self, seat: int, click: Click, message_id: int, shown: Screen | None) -> Writer:
        def asleep(snapshot: Snapshot) -> Screen:
            return draw.sleeping_hand(snapshot.match, self._voice(seat))

        return self._keep(
            self._slot(click, Kind.HAND), message_id, partial(self.draw_hand, seat), asleep, shown
        )

    def _keep(
        self,
        slot: Slot,
        message_id: int,
        drawing: Drawing,
        last_words: Drawing,
        shown: Screen | None,
    ) -> PrivateWriter:
        if old := self._privates.get(slot):
            old.retire()
        self._privates[slot] = PrivateWriter(
            self._snapshot,
            drawing,
            self._scheduler,
            message_id,
            slots=self._outlet.slots,
            slot=slot,
            last_words=last_words,
            on_idle=self._on_idle,
            shown=shown,
        )
        return self._privates[slot]
