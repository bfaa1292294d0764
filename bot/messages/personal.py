"""The messages at a table that only one person sees: their hands, their panel and their notice."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

from bot.draw.screen import Screen
from bot.draw.voice import DisplayPreferences, Voice
from bot.gateway.click import Click
from bot.host.cog import AnyGameCog
from bot.messages.channel import ChannelWriter
from bot.messages.private import PrivateWriter
from bot.messages.saved_clicks import SavedClick
from bot.messages.screens import match as draw
from bot.messages.screens import panels
from bot.messages.services import MessageServices
from bot.messages.slots import Kind, Slot
from bot.messages.writer import Writer
from bot.table.snapshot import Snapshot
from bot.timing import Scheduler
from db.values.matches import Dm, Reach, Seat

Drawing: TypeAlias = Callable[[Snapshot], Screen]
Panel: TypeAlias = Callable[[Snapshot, Voice], Screen]

HAND_BURIED_UNDER = 4
"""After this many messages, a hand's picture is leaving a phone's screen."""


class PersonalMessages:
    def __init__(
        self,
        snapshot: Callable[[], Snapshot],
        game: AnyGameCog,
        message_services: MessageServices,
        scheduler: Scheduler,
        *,
        table_url: Callable[[], str],
        begin_dm: Callable[[int, Drawing], ChannelWriter],
        on_idle: Callable[[], None],
    ) -> None:
        self._snapshot = snapshot
        self._game = game
        self._message_services = message_services
        self._scheduler = scheduler
        self._table_url = table_url
        self._begin_dm = begin_dm
        self._on_idle = on_idle
        self.dms: dict[int, ChannelWriter] = {}
        """By seat."""
        self._privates: dict[Slot, PrivateWriter] = {}
        self._notes: dict[int, tuple[int, draw.Note]] = {}
        """For each seat, a version and a note to show on its hand for the rest of that turn."""
        self._stale_hands: set[int] = set()
        """The seats whose private hands a restart has left with no token to edit them."""

    def writers(self) -> Iterator[Writer]:
        """Those of the messages that are to be kept up to date."""
        snapshot = self._snapshot()
        if self._game.has_hands and snapshot.version:
            for number, seat in enumerate(snapshot.match.seats):
                if seat.has_dm and number not in self.dms:
                    self.dms[number] = self._begin_dm(number, partial(self._draw_dm, number))
                # A resting DM, or a leaver's, is edited only to say so and to show the result.
                if seat.has_dm or (number in self.dms and _has_editable_dm(seat)):
                    yield self.dms[number]
        yield from self._privates.values()

    @property
    def is_busy(self) -> bool:
        return any(writer.is_busy for writer in (*self.dms.values(), *self._privates.values()))

    def hands_on_show(self, seat: int) -> list[Writer]:
        """The writers of a seat's hands that have been posted."""
        dm = self.dms.get(seat) if self._snapshot().match.seats[seat].has_dm else None
        hands = dm, self._privates.get(self._hand_slot(seat))
        return [writer for writer in hands if writer and writer.message_id]

    def is_on_hand(self, click: Click) -> bool:
        private = self._privates.get(self._slot(click, Kind.HAND))
        is_on_private = private is not None and private.message_id == click.message_id
        return is_on_private or self.is_on_dm(click)

    def is_on_dm(self, click: Click) -> bool:
        """Whether a click was made on a hand in the DMs that is being kept up to date."""
        seats = self._snapshot().match.seats
        return any(seats[n].has_dm and each.copy_clicked(click) for n, each in self.dms.items())

    def resume(self, saved: SavedClick) -> None:
        """Go on editing a private message from before a restart, if its token still works."""
        slot, message_id, click = saved
        seat = self._snapshot().match.seat_of(slot.user_id)
        if click.seconds_left <= 0:
            if slot.kind is Kind.HAND and seat is not None:
                self._stale_hands.add(seat)
            else:
                self._message_services.saved_clicks.forget(slot)
        elif slot.kind is Kind.HAND and seat is not None:
            self._keep_hand(seat, click, message_id, None).answer(click)
        else:
            # What the panel showed is not stored, so it goes back to the menu.
            voice = self.voice(seat)

            def menu(snapshot: Snapshot) -> Screen:
                return panels.more_menu(snapshot, self._game, slot.user_id).said(voice.say)

            self._keep(slot, message_id, menu, partial(_asleep, voice), None).answer(click)

    def pop_stale_hands(self) -> list[int]:
        """The awaited seats whose private hands are stale for good. Each is returned once."""
        snapshot = self._snapshot()
        awaited = snapshot.position.awaited if snapshot.match.is_running else []
        stale = sorted(self._stale_hands.intersection(awaited))
        for seat in stale:
            self._stale_hands.remove(seat)
            self._message_services.saved_clicks.forget(self._hand_slot(seat))
        return stale

    def has_hand_in_channel(self, seat: int) -> bool:
        """Whether a seat has a private hand beside the table, which is being kept up to date."""
        writer = self._privates.get(self._hand_slot(seat))
        here = self._snapshot().match.channel_id
        return writer is not None and not writer.is_asleep and writer.channel_id == here

    def count_messages(self, count: int) -> None:
        """Note that more messages have come below the private hands."""
        for writer in self._privates.values():
            writer.messages_below += count
        self.repost_buried_hands()

    def repost_buried_hands(self) -> None:
        """Bring a private hand down to the foot of the channel, if its owner has to act on it."""
        snapshot = self._snapshot()
        if not (self._privates and snapshot.match.is_running):
            return
        for number, seat in enumerate(snapshot.match.seats):
            is_needed = seat.is_reading or number in snapshot.people_to_move
            if is_needed and self.has_hand_in_channel(number):
                writer = self._privates[self._hand_slot(number)]
                if writer.messages_below >= HAND_BURIED_UNDER:
                    writer.repost()

    def close_panel(self, user_id: int, click: Click | None = None) -> None:
        """Delete a person's panel, or the page that it has become. `click` was made on it."""
        slot = Slot(self._snapshot().match.id, user_id, Kind.PANEL)
        if click and click.is_on_ephemeral and click.message_id:
            self._message_services.registry.fill(slot, click, click.message_id)
        self._release(slot)
        self._message_services.registry.clear(slot)

    def note(self, click: Click, note: draw.Note) -> None:
        """Show a note on the clicker's hand until play moves on. An empty one clears the last."""
        snapshot = self._snapshot()
        if (seat := snapshot.match.seat_of(click.user_id)) is not None:
            self._notes[seat] = snapshot.version, note

    async def notify(self, click: Click, reason: str) -> None:
        """Say why a click came to nothing, in the clicker's one notice."""
        screen = panels.notice(self._snapshot(), reason, click.stamp)
        await self._message_services.registry.notify(self._slot(click, Kind.NOTICE), click, screen)

    def follow_hand(self, seat: int, click: Click) -> None:
        """Keep the private hand that was clicked up to date, in place of the seat's last one."""
        is_known = self.is_on_hand(click) or any(
            writer.message_id == click.message_id for writer in self.writers()
        )
        is_table = self._snapshot().match.reach is Reach.OWN_DM
        is_gone = self._message_services.registry.is_deleted(click.message_id or 0)
        if click.is_private and click.message_id and not (is_known or is_table or is_gone):
            self._keep_hand(seat, click, click.message_id, None)

    async def open_hand(self, seat: int, click: Click) -> None:
        """Answer with the seat's hand in a private message, and keep that up to date.

        A sleeping hand wakes where it is, since no token is left that could delete it.
        """
        if click.is_private and click.message_id:
            self._keep_hand(seat, click, click.message_id, None).answer(click)
        else:
            await self.send_hand(seat, click)

    async def send_hand(self, seat: int, click: Click) -> None:
        """As `open_hand`, but always in a new message."""
        screen = self.draw_hand(seat, self._snapshot())
        if message_id := await click.send_private(screen):
            self._keep_hand(seat, click, message_id, screen).answer(click)

    async def show_panel(self, click: Click, panel: Panel, *, is_new: bool) -> None:
        """Answer with the clicker's panel, on the message that was clicked or else on a new one."""
        voice = self._message_services.voice(
            self._snapshot().match, self._game, await click.display()
        )
        slot, message_id, shown = self._slot(click, Kind.PANEL), click.message_id, None

        def drawing(snapshot: Snapshot) -> Screen:
            return panel(snapshot, voice).said(voice.say)

        if is_new or not click.is_private:
            shown = drawing(self._snapshot())
            message_id = await click.send_private(shown)
        if message_id:
            writer = self._privates.get(slot)
            if writer is None or writer.message_id != message_id:
                writer = self._keep(slot, message_id, drawing, partial(_asleep, voice), shown)
            writer.draw = drawing
            writer.answer(click)

    def release_panel(self, click: Click) -> None:
        """Stop redrawing the panel that was clicked, since it is to show something else."""
        slot = self._slot(click, Kind.PANEL)
        if slot in self._privates and self._privates[slot].message_id == click.message_id:
            self._release(slot)

    def draw_hand(self, seat: int, snapshot: Snapshot) -> Screen:
        version, note = self._notes.get(seat, (0, draw.NO_NOTE))
        note = note if version >= snapshot.log.turn_began[seat] else draw.NO_NOTE
        return draw.hand(snapshot, self._game, self.voice(seat), seat, self._table_url(), note)

    def voice(self, seat: int | None) -> Voice:
        """A seat's, or for None the table's."""
        match = self._snapshot().match
        display = None if seat is None else DisplayPreferences.of(match.seats[seat])
        return self._message_services.voice(match, self._game, display)

    def _draw_dm(self, seat: int, snapshot: Snapshot) -> Screen:
        sitter = snapshot.match.seats[seat]
        if sitter.dm is Dm.RESTING and sitter.is_seated and snapshot.match.is_unfinished:
            return draw.resting_hand(snapshot.match, self.voice(seat))
        return self.draw_hand(seat, snapshot)

    def _release(self, slot: Slot) -> None:
        if writer := self._privates.pop(slot, None):
            writer.abandon()
            self._message_services.saved_clicks.forget(slot)

    def _hand_slot(self, seat: int) -> Slot:
        match = self._snapshot().match
        return Slot(match.id, match.seats[seat].user_id, Kind.HAND)

    def _slot(self, click: Click, kind: Kind) -> Slot:
        return Slot(self._snapshot().match.id, click.user_id, kind)

    def _keep_hand(self, seat: int, click: Click, message_id: int, shown: Screen | None) -> Writer:
        def asleep(snapshot: Snapshot) -> Screen:
            return draw.sleeping_hand(snapshot.match, self.voice(seat))

        self._stale_hands.discard(seat)
        return self._keep(
            self._slot(click, Kind.HAND), message_id, partial(self.draw_hand, seat), asleep, shown
        )

    def _keep(
        self,
        slot: Slot,
        message_id: int,
        drawing: Drawing,
        expired_screen: Drawing,
        shown: Screen | None,
    ) -> PrivateWriter:
        if old := self._privates.get(slot):
            old.abandon()
        self._privates[slot] = PrivateWriter(
            self._snapshot,
            drawing,
            self._scheduler,
            message_id,
            services=self._message_services,
            slot=slot,
            expired_screen=expired_screen,
            on_idle=self._on_idle,
            shown=shown,
        )
        return self._privates[slot]


def _has_editable_dm(seat: Seat) -> bool:
    return seat.hand_id is not None and seat.is_person and seat.dm in (Dm.OPEN, Dm.RESTING)


def _asleep(voice: Voice, snapshot: Snapshot) -> Screen:
    return panels.sleeping_panel(snapshot).said(voice.say)
