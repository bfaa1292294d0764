"""Every message that shows one match: the public table, each person's own, and the reminder."""

from collections.abc import Callable, Collection, Coroutine, Iterator, Sequence
from functools import partial
from typing import Any

from bot.draw import match as draw
from bot.draw.naming import table_url
from bot.draw.screen import Screen
from bot.gateway.chat import Chat
from bot.gateway.click import Click
from bot.gateway.explaining import explanation
from bot.gateway.failures import RequestFailed, best_effort
from bot.gateway.throttle import Priority
from bot.messages.borrowing import BorrowingWriter
from bot.messages.hand import HandWriter
from bot.messages.outlet import GameMessages, Outlet
from bot.messages.personal import Drawing, PersonalMessages
from bot.messages.placed import PlacedWriter
from bot.messages.public import PublicWriter
from bot.messages.reminder import Reminder
from bot.messages.upkeep import Upkeep
from bot.messages.writer import Subject, Writer
from bot.table.on_show import Delivery, OnShow
from bot.table.snapshot import Snapshot
from bot.table.table import Table
from bot.timing import Scheduler
from db.matches import Controls, Reach, Status


class TableMessages:
    def __init__(
        self,
        table: Table,
        game: GameMessages,
        on_show: OnShow,
        outlet: Outlet,
        scheduler: Scheduler,
        *,
        is_racing: Callable[[], bool],
        is_clock_saved: Callable[[], bool],
        on_failed_draw: Callable[[], None],
        on_idle: Callable[[], None],
    ) -> None:
        self._table = table
        self._game = game
        self._on_show = on_show
        self._outlet = outlet
        self._scheduler = scheduler
        self._on_failed_draw = on_failed_draw
        self._on_idle = on_idle
        match = table.snapshot.match
        self._was_in_play = match.is_unfinished
        self._priority = Priority.NOW if match.is_watched else Priority.LATER
        self._place = (
            Chat(match.channel_id)
            if match.reach is Reach.CLICKS
            else outlet.places.channel(match.channel_id, self._priority)
        )
        self._upkeep = Upkeep(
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
            wants_pings=outlet.wants_pings,
            draw=lambda now, seats: draw.reminder(
                now, game, seats, self.url, outlet.voice(now.match, game)
            ),
            on_idle=self._upkeep.writer_finished,
        )
        self._public = self._begin_public(
            lambda now: not is_racing() and game.is_at_rest(now.log.public_view)
        )
        self.personal = PersonalMessages(
            lambda: table.snapshot,
            game,
            outlet,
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
        """Whether nothing is being drawn, and storage has heard of what was.

        Loaded again before that, an ended match would post its last messages a second time.
        """
        return not (self._is_drawing or self._upkeep.is_confirming)

    @property
    def is_all_shown(self) -> bool:
        is_settled = self._on_show.is_settled(self._table.snapshot)
        is_busy = self._is_drawing or self._reminder.is_busy or self._upkeep.is_busy
        return is_settled and not is_busy

    @property
    def _is_drawing(self) -> bool:
        return self._public.is_busy or self.personal.is_busy

    def table_changed(self) -> None:
        """Redraw every message whose picture has changed, in the background."""
        self._reminder.table_changed()
        for writer in self._writers():
            writer.refresh()

    def post_nothing_more(self) -> None:
        """Have redraws only edit what is there, since the match ended a while ago."""
        for writer in self._writers():
            if isinstance(writer, PlacedWriter):
                writer.may_post = False

    def notify_first(self, user_ids: Sequence[int]) -> None:
        """Have the table's first message notify these users."""
        self._public.pings = user_ids

    def answer_opening(self, click: Click, aside: str = "") -> None:
        """As `answer`, for the click that opened the table. `aside` follows it, in private."""
        self._public.answer_opening(click, aside)

    def answer(self, click: Click) -> None:
        """Answer a click with the redraw of the message that it was made on, or else with nothing.

        Call it straight after the change, with no `await` between, or the redraw goes without it.
        """
        self.personal.note(click, "")
        if writer := self._writer_of(click):
            writer.answer(click)
        else:
            click.acknowledge_soon()

    async def refuse(self, click: Click, reason: Exception) -> None:
        """Say why a click came to nothing: on the hand that it was made on, or else in a notice."""
        snapshot, writer = self._table.snapshot, self._writer_of(click)
        is_on_hand = self.personal.is_on_hand(click) or (
            writer is self._public and self._seat_at_own_table(snapshot) is not None
        )
        if writer and snapshot.match.is_running and is_on_hand:
            self.personal.note(click, explanation(reason))
            writer.answer(click)
            self.table_changed()
            return
        is_old = bool(click.footer) and draw.version_in(click.footer) != snapshot.version
        if writer and (is_old or snapshot.match.status is Status.STOPPED):
            writer.distrust()
            # Acknowledged first, the click's token stays tied to the message that it came from.
            await click.acknowledge()
            writer.answer(click)
            # Once a match has ended, nobody's click may cause a DM to anyone else.
            for other in self._writers() if snapshot.match.is_unfinished else [self._public]:
                other.refresh()
        await self.personal.notify(click, explanation(reason))

    def click_came(self, click: Click) -> None:
        """Hear of a click on any of these messages, before it is dealt with."""
        self._public.click_came(click)

    def lend(self, click: Click) -> None:
        """Hear of a click on another table's message, which has led to this table."""
        if isinstance(self._place, Chat):
            self._place.lend(click)

    def click_handled(self, click: Click) -> None:
        self._public.click_handled(click)

    def remind(self, seat: int) -> None:
        if not self._public.is_denied:
            self._reminder.send([seat])

    async def is_place_open(self) -> bool:
        return await self._upkeep.is_place_open(self._place)

    def someone_spoke(self) -> None:
        # A thinking game is played from the hands, so its table can wait for the next move.
        self._public.someone_spoke(is_urgent=self._game.is_quick)

    def bring_down(self) -> None:
        """Have the next redraw post the table afresh, below whatever has come since."""
        self._public.count_as_buried()

    def saw_edit(self, message_id: int, footer: str, *, is_suppressed: bool) -> None:
        """Note an edit that Discord has told us of. If the embed is suppressed, post it afresh."""
        if message_id != self.public_id:
            return
        if is_suppressed:
            self._public.lost(is_still_there=True)
        else:
            # Near a rate limit, discord.py sleeps after an edit, so this can be the first word.
            self._on_show.seen(draw.version_in(footer))

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        for writer in (self._public, *self.personal.dms.values()):
            writer.saw_deletion(message_ids)

    def stop_retrying(self) -> None:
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

    def _begin_public(self, may_move: Callable[[Snapshot], bool]) -> PublicWriter:
        match, place = self._table.snapshot.match, self._place
        what = self._subject(self._draw_table, self._report), self._scheduler, match.message_id
        on_failure = partial(self._failed, self._upkeep.table_failed)

        def on_posted(message_id: int) -> None:
            self._scheduler.spawn(self._upkeep.table_posted(message_id))

        def asleep(screen: Screen) -> Screen:
            return draw.sleeping_table(screen, self._outlet.voice(match, self._game))

        if isinstance(place, Chat):
            return BorrowingWriter(
                *what, place, on_posted=on_posted, on_failure=on_failure, asleep=asleep
            )
        return PublicWriter(
            *what, place, on_posted=on_posted, on_failure=on_failure, may_move=may_move
        )

    def _draw_table(self, snapshot: Snapshot) -> Screen:
        if (seat := self._seat_at_own_table(snapshot)) is not None:
            return self.personal.draw_hand(seat, snapshot)
        return draw.public_table(
            snapshot, self._game, self._outlet.voice(snapshot.match, self._game)
        )

    def _seat_at_own_table(self, snapshot: Snapshot) -> int | None:
        """In the bot's own DM nobody is watching, so its one reader's hand serves as the table."""
        match = snapshot.match
        if match.reach is not Reach.OWN_DM or not (self._game.has_hands and snapshot.version):
            return None
        return next(number for number, seat in enumerate(match.seats) if not seat.level)

    def _begin_dm(self, seat: int, drawing: Drawing) -> PlacedWriter:
        sitter = self._table.snapshot.match.seats[seat]
        place = self._outlet.places.dm(sitter.user_id, sitter.dm_channel_id, self._priority)
        return HandWriter(
            self._subject(drawing, partial(self._on_show.report, seat)),
            self._scheduler,
            seat,
            place,
            was_in_play=self._was_in_play,
            wants_pings=partial(self._outlet.wants_pings, sitter.user_id),
            on_posted=lambda message_id: self._scheduler.spawn(
                self._upkeep.hand_posted(seat, place.channel_id, message_id)
            ),
            on_failure=partial(self._failed, partial(self._upkeep.hand_failed, seat)),
        )

    def _subject(self, drawing: Drawing, report: Callable[[Delivery, Snapshot], None]) -> Subject:
        return Subject(lambda: self._table.snapshot, drawing, report, self._writer_finished)

    def _report(self, delivery: Delivery, snapshot: Snapshot) -> None:
        self._on_show.report(None, delivery, snapshot)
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

    def _failed(
        self, upkeep: Callable[[RequestFailed], Coroutine[Any, Any, None]], error: RequestFailed
    ) -> None:
        self._on_failed_draw()
        self._scheduler.spawn(upkeep(error))

    def _writer_finished(self) -> None:
        self._upkeep.writer_finished()
        self._on_idle()
