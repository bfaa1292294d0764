"""Every message that shows one match: the public table, each person's own, and the reminder."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial

from bot.draw.footer import version_in
from bot.draw.naming import table_url
from bot.draw.screen import Screen
from bot.gateway.click import Click
from bot.gateway.explaining import explanation
from bot.gateway.failures import RequestFailed, best_effort
from bot.gateway.places import Place
from bot.gateway.throttle import Priority
from bot.gateway.token_only import TokenOnlyChannel
from bot.host.cog import AnyGameCog
from bot.messages.channel import ChannelWriter, StoredMessage
from bot.messages.hand import HandWriter
from bot.messages.message_ids import MessageIdSaver
from bot.messages.personal import HAND_BURIED_UNDER, Drawing, PersonalMessages
from bot.messages.public import PublicWriter
from bot.messages.reminder import Reminder
from bot.messages.saved_clicks import SavedClick
from bot.messages.screens import match as draw
from bot.messages.services import MessageServices
from bot.messages.slots import Kind, Slot
from bot.messages.table_note import TableNote
from bot.messages.token_only import TokenOnlyWriter
from bot.messages.writer import Writer, WriterCallbacks
from bot.table.deliveries import Delivery, DeliveryTracker, Viewer
from bot.table.double_taps import DoubleTap
from bot.table.presence import is_party
from bot.table.snapshot import Snapshot
from bot.table.table import Table
from bot.timing import Scheduler, Timer
from db.values.matches import Controls, Dm, Pace, Reach, Status
from games.words import joined

LONGEST_LAG = 15
"""Under load, the seconds for which the hand of someone who is not to move may be out of date."""


class TableMessages:
    def __init__(
        self,
        table: Table,
        game: AnyGameCog,
        deliveries: DeliveryTracker,
        message_services: MessageServices,
        scheduler: Scheduler,
        *,
        is_racing: Callable[[], bool],
        is_clock_saved: Callable[[], bool],
        on_failed_draw: Callable[[], None],
        on_idle: Callable[[], None],
    ) -> None:
        self._table = table
        self._game = game
        self._deliveries = deliveries
        self._message_services = message_services
        self._scheduler = scheduler
        self._on_failed_draw = on_failed_draw
        self._on_idle = on_idle
        match = table.snapshot.match
        self._was_in_play = match.is_unfinished
        self._priority = Priority.NOW if match.is_watched else Priority.LATER
        self._place = (
            TokenOnlyChannel(match.channel_id)
            if match.reach is Reach.CLICKS
            else message_services.places.channel(match.channel_id, self._priority)
        )
        self._id_saver = MessageIdSaver(
            table,
            scheduler,
            is_all_shown=lambda: self.is_all_shown and is_clock_saved(),
            on_idle=on_idle,
        )
        self._reminder = Reminder(
            table,
            self._place,
            scheduler,
            has_hands=game.has_hands,
            wants_pings=message_services.wants_pings,
            draw=lambda now, seats: draw.reminder(
                now, game, seats, self.url, message_services.voice(now.match, game)
            ),
            on_posted=self._reminder_posted,
            on_idle=self._id_saver.writer_finished,
        )
        self._is_racing = is_racing
        self._catching_up = Timer(scheduler)
        self._table_note = TableNote(scheduler, lambda: table.snapshot, self.table_changed)
        self._public = self._begin_public(
            lambda now: not is_racing() and game.is_at_rest(now.position.public_view)
        )
        self.personal = PersonalMessages(
            lambda: table.snapshot,
            game,
            message_services,
            scheduler,
            table_url=lambda: self.url,
            begin_dm=self._begin_dm,
            on_idle=self._writer_finished,
        )
        self._reacted_to = match.message_id if table.snapshot.version else None

    @property
    def public_id(self) -> int | None:
        """The id of the public table's message, once it has one."""
        return self._public.message_id

    @property
    def url(self) -> str:
        return table_url(self._table.snapshot.match, self.public_id)

    @property
    def is_idle(self) -> bool:
        """Whether nothing is being sent, and every message's id has been stored.

        Loaded again before that, an ended match would post its last messages a second time.
        """
        return not (self._is_drawing or self._id_saver.is_confirming or self._id_saver.is_busy)

    @property
    def is_all_shown(self) -> bool:
        is_settled = self._deliveries.is_settled(self._table.snapshot)
        is_busy = self._is_drawing or self._reminder.is_busy or self._id_saver.is_busy
        return is_settled and not is_busy

    @property
    def _is_group_with_hands(self) -> bool:
        """Whether three or more play from hands, so that its moves come from other messages."""
        match = self._table.snapshot.match
        return self._game.has_hands and is_party(match) and not match.is_practice

    @property
    def _borrows_tokens(self) -> bool:
        """Whether the public table is to be redrawn through clicks on other messages.

        That means posting it afresh now and then, which a table for two does only under load.
        """
        if not self._game.has_hands:
            return False
        match = self._table.snapshot.match
        return not match.is_practice and (is_party(match) or self._public.is_queued)

    @property
    def _is_drawing(self) -> bool:
        return self._public.is_busy or self.personal.is_busy

    def table_changed(self) -> None:
        """Redraw every message whose screen has changed, in the background."""
        self._reminder.table_changed()
        if stale := self.personal.pop_stale_hands():
            self._reminder.send(stale, is_needed=True)
        self.personal.repost_buried_hands()
        can_wait = self._hands_that_can_wait()
        if can_wait and not self._catching_up.is_set:
            self._catching_up.set(LONGEST_LAG, self._refresh_all)
        for writer in self._writers():
            if writer not in can_wait:
                writer.refresh()

    def _hands_that_can_wait(self) -> list[Writer]:
        """Under load, those of a live group's players who have nothing to do."""
        snapshot = self._table.snapshot
        match, is_overloaded = snapshot.match, self._message_services.is_overloaded
        is_live = match.is_running and match.pace is Pace.LIVE
        if not (is_live and self._is_group_with_hands and is_overloaded()):
            return []
        waiting = set(snapshot.players) - {*snapshot.position.awaited}
        idle = (seat for seat in waiting if not match.seats[seat].is_reading)
        return [hand for seat in idle for hand in self.personal.hands_on_show(seat)]

    def _refresh_all(self) -> None:
        for writer in self._writers():
            writer.refresh()

    def resume(self, clicks: Sequence[SavedClick]) -> None:
        """Take up the messages that only these clicks, from before a restart, can reach."""
        for saved in clicks:
            if saved.slot.kind is not Kind.TABLE:
                self.personal.resume(saved)
            elif isinstance(self._public, TokenOnlyWriter):
                self._public.resume(saved.click, saved.message_id)

    def post_nothing_more(self) -> None:
        """Have redraws only edit what is there, since the match ended a while ago."""
        for writer in self._channel_writers():
            writer.may_post = False

    def notify_first(self, user_ids: Sequence[int]) -> None:
        """Have the table's first message notify these users."""
        self._public.pings = user_ids

    def answer_opening(self, click: Click, aside: str = "") -> None:
        """As `answer`, for the click that opened the table. `aside` follows it, in private.

        So does the opener's hand, if they have been dealt one that is not sent by DM.
        """
        match = self._table.snapshot.match
        seat, hand = match.seat_of(click.user_id), None
        if seat is not None and match.is_running and match.seats[seat].dm is Dm.RESTING:
            hand = partial(self.personal.send_hand, seat, click)
        self._public.answer_opening(click, aside, hand)

    def answer(self, click: Click, note: draw.Note = draw.NO_NOTE) -> None:
        """Answer a click with the redraw of the message that it was made on, or else with nothing.

        Call it straight after the change, with no `await` between, or the redraw goes without it.
        `note` is shown on the clicker's hand.
        """
        if self._game.has_hands:
            self.personal.note(click, note)
        self._redraw_for(click)

    def _redraw_for(self, click: Click) -> None:
        if self._borrows_tokens and click.channel_id == self._place.channel_id:
            self._public.spare_click = click
        if writer := self._writer_of(click):
            writer.answer(click)
        else:
            click.acknowledge_soon()

    async def open_hand(self, seat: int, click: Click) -> None:
        """Answer My hand. If the table borrows tokens, this click's then redraws it too."""
        if self.personal.is_on_dm(click):
            self.answer(click)
            return
        lends_token = self._borrows_tokens and self._writer_of(click) is self._public
        if lends_token:
            click.keep_message()
        await self.personal.open_hand(seat, click)
        if lends_token:
            self._public.answer(click)

    async def refuse(self, click: Click, reason: Exception) -> None:
        """Say why a click came to nothing."""
        if isinstance(reason, DoubleTap):
            # The first tap did what was meant, so there is nothing more to say.
            self._redraw_for(click)
        else:
            await self.tell(click, explanation(reason), sign="⚠️")

    async def tell(self, click: Click, text: str, *, sign: str) -> None:
        """Answer a click with a line on what its player plays from, or else in a private notice.

        A notice pushes that message up the screen, so a player in a running match gets none.
        """
        snapshot, writer = self._table.snapshot, self._writer_of(click)
        seat = snapshot.match.seat_of(click.user_id)
        if self._game.has_hands:
            is_own_table = writer is self._public and self._seat_at_own_table(snapshot) is not None
            is_where_they_play = is_own_table or self.personal.is_on_hand(click)
        else:
            is_where_they_play = seat in snapshot.position.playing
        if snapshot.match.is_running and is_where_they_play:
            if seat is not None and not self._game.has_hands:
                self._table_note.show(draw.note_for(snapshot.match, seat, sign, text))
            self.answer(click, draw.Note(joined(" ", [sign, text])))
            self.table_changed()
            return
        is_old = bool(click.footer) and version_in(click.footer) != snapshot.version
        if writer and (is_old or snapshot.match.status is Status.STOPPED):
            writer.force_resend()
            # Acknowledged first, the click's token stays tied to the message that it came from.
            await click.acknowledge()
            writer.answer(click)
            # Once a match has ended, nobody's click may cause a DM to anyone else.
            for other in self._writers() if snapshot.match.is_unfinished else [self._public]:
                other.refresh()
        await self.personal.notify(click, text)

    def click_came(self, click: Click) -> None:
        """Called before a click on any of these messages is handled."""
        for writer in self._channel_writers():
            writer.click_came(click)

    def use_token(self, click: Click) -> None:
        """Use the token of a click on another table's message, which has led to this table."""
        if isinstance(self._place, TokenOnlyChannel):
            self._place.use_token(click)

    def click_handled(self, click: Click) -> None:
        for writer in self._channel_writers():
            writer.click_handled(click)

    def close_panels(self, user_ids: Iterable[int]) -> None:
        """Delete these people's panels, if those would push a quick game's table out of place."""
        if self._game.is_quick:
            for user_id in user_ids:
                self.personal.close_panel(user_id)

    def saw_post(self, channel_id: int, message_id: int) -> None:
        """Called when the gateway announces a post of the bot's with this match's controls."""
        for writer in self._channel_writers():
            if writer.channel_id == channel_id:
                writer.saw_copy(message_id)

    def remind(self, seats: Sequence[int]) -> None:
        if not self._public.is_denied:
            self._reminder.send(seats)

    async def is_place_open(self) -> bool:
        return await self._id_saver.is_place_open(self._place)

    def count_message(self) -> None:
        # A table that nobody needs in order to move can wait for the next move.
        self._public.count_message(is_urgent=self._is_needed(None, self._table.snapshot))
        self.personal.count_messages(1)

    def _is_needed(self, viewer: Viewer, snapshot: Snapshot) -> bool:
        """Whether someone must see a seat's hand, or for None the table, in order to play on."""
        seats = snapshot.match.seats
        if viewer is not None:
            return viewer in snapshot.position.awaited or seats[viewer].is_reading
        return not self._game.has_hands or any(
            not (seats[seat].has_dm or self.personal.has_hand_in_channel(seat))
            for seat in snapshot.people_to_move
        )

    def _edit_priority(self, viewer: Viewer, snapshot: Snapshot) -> Priority:
        match = snapshot.match
        can_wait = match.is_running and not self._is_needed(viewer, snapshot)
        return max(self._priority, Priority.SOON) if can_wait else self._priority

    def repost(self) -> None:
        """Have the next redraw post the table afresh, below whatever has come since."""
        self._public.count_as_buried()

    def saw_edit(self, message_id: int, footer: str, *, is_suppressed: bool) -> None:
        """Note an edit that Discord has told us of. If the embed is suppressed, post it afresh."""
        if message_id != self.public_id:
            return
        if is_suppressed:
            self._public.lost(is_still_there=True)
        else:
            # Near a rate limit, discord.py sleeps after an edit, so this event can come first.
            self._deliveries.seen(version_in(footer))

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        for writer in (self._public, *self.personal.dms.values()):
            writer.saw_deletion(message_ids)

    def stop_retrying(self) -> None:
        self._table_note.cancel()
        self._catching_up.cancel()
        for writer in (self._public, *self.personal.dms.values()):
            writer.stop_retrying()

    def permissions_changed(self) -> None:
        self._public.try_again()

    def _writer_of(self, click: Click) -> Writer | None:
        clicked = click.message_id
        return next(
            (each for each in self._writers() if clicked and each.message_id == clicked), None
        )

    def _writers(self) -> Iterator[Writer]:
        yield self._public
        yield from self.personal.writers()

    def _channel_writers(self) -> list[ChannelWriter]:
        return [each for each in self._writers() if isinstance(each, ChannelWriter)]

    def _begin_public(self, may_repost: Callable[[Snapshot], bool]) -> PublicWriter:
        match, place = self._table.snapshot.match, self._place
        callbacks, stored = (
            self._callbacks(None, self._draw_table, self._report),
            self._stored_message(None, place),
        )

        def asleep(screen: Screen) -> Screen:
            return draw.sleeping_table(screen, self._message_services.voice(match, self._game))

        def save(click: Click, message_id: int) -> None:
            slot = Slot(match.id, click.user_id, Kind.TABLE)
            self._message_services.saved_clicks.save(slot, click, message_id)

        parts = callbacks, self._scheduler
        if isinstance(place, TokenOnlyChannel):
            return TokenOnlyWriter(*parts, place, stored, asleep=asleep, on_token=save)
        return PublicWriter(
            *parts,
            place,
            stored,
            may_repost=may_repost,
            on_posted=lambda: self.personal.count_messages(HAND_BURIED_UNDER),
        )

    def _reminder_posted(self) -> None:
        """Put a quick table back below it, so that nothing moves when a tap deletes it."""
        is_in_play = self._table.snapshot.match.is_running and not self._is_racing()
        if self._game.is_quick and is_in_play:
            self._public.repost_now()

    def _draw_table(self, snapshot: Snapshot) -> Screen:
        if (seat := self._seat_at_own_table(snapshot)) is not None:
            return self.personal.draw_hand(seat, snapshot)
        note = self._table_note.line(snapshot)
        return draw.public_table(snapshot, self._game, self.personal.voice(None), note)

    def _seat_at_own_table(self, snapshot: Snapshot) -> int | None:
        """In the bot's own DM nobody is watching, so its one reader's hand serves as the table."""
        match = snapshot.match
        if match.reach is not Reach.OWN_DM or not (self._game.has_hands and snapshot.version):
            return None
        return next(number for number, seat in enumerate(match.seats) if not seat.level)

    def _begin_dm(self, seat: int, drawing: Drawing) -> ChannelWriter:
        sitter = self._table.snapshot.match.seats[seat]
        place = self._message_services.places.dm(
            sitter.user_id, sitter.dm_channel_id, self._priority
        )
        return HandWriter(
            self._callbacks(seat, drawing, partial(self._deliveries.report, seat)),
            self._scheduler,
            seat,
            place,
            self._stored_message(seat, place),
            was_in_play=self._was_in_play,
            wants_pings=partial(self._message_services.wants_pings, sitter.user_id),
        )

    def _stored_message(self, viewer: Viewer, place: Place) -> StoredMessage:
        match, id_saver, spawn = self._table.snapshot.match, self._id_saver, self._scheduler.spawn

        def on_failure(error: RequestFailed) -> None:
            self._on_failed_draw()
            spawn(id_saver.failed(viewer, error))

        return StoredMessage(
            f"match {match.id} for {viewer}",
            match.message_id if viewer is None else match.seats[viewer].hand_id,
            (match if viewer is None else match.seats[viewer]).is_reposting,
            before_repost=partial(id_saver.reposting, viewer),
            on_posted=lambda message_id: spawn(
                id_saver.posted(viewer, place.channel_id, message_id)
            ),
            on_failure=on_failure,
        )

    def _callbacks(
        self, viewer: Viewer, drawing: Drawing, report: Callable[[Delivery, Snapshot], None]
    ) -> WriterCallbacks:
        return WriterCallbacks(
            lambda: self._table.snapshot,
            drawing,
            report,
            self._writer_finished,
            partial(self._edit_priority, viewer),
        )

    def _report(self, delivery: Delivery, snapshot: Snapshot) -> None:
        self._deliveries.report(None, delivery, snapshot)
        if delivery is Delivery.SHOWN and snapshot.version:
            self._offer_reaction(snapshot)

    def _offer_reaction(self, snapshot: Snapshot) -> None:
        """Add the game's reaction once to each new table, so that a player need only tap it."""
        match, reaction, message_id = snapshot.match, self._game.reaction, self.public_id
        is_wanted = match.is_unfinished and match.controls is not Controls.BUTTON
        if reaction and is_wanted and message_id and message_id != self._reacted_to:
            self._reacted_to = message_id
            reacting = self._place.react(message_id, reaction[0])
            self._scheduler.spawn(best_effort(reacting, "add a reaction"))

    def _writer_finished(self) -> None:
        self._id_saver.writer_finished()
        self._on_idle()
