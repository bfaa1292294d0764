"""Every message that shows one match: the public table, each person's own, and the reminder."""

from collections.abc import Callable, Collection, Coroutine, Iterator, Sequence
from functools import partial
from typing import Any

from bot.draw import match as draw
from bot.draw.naming import table_url
from bot.gateway.click import Click
from bot.gateway.explaining import explanation
from bot.gateway.failures import RequestFailed, best_effort
from bot.gateway.throttle import Priority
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
from db.matches import Controls, Pace, Status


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
        is_watched = match.pace is Pace.LIVE or match.has_computer
        self._priority = Priority.NOW if is_watched else Priority.LATER
        self._place = outlet.places.channel(match.channel_id, self._priority)
        self._upkeep = Upkeep(table, scheduler, lambda: self.is_all_shown and is_clock_saved())
        self._reminder = Reminder(
            table,
            self._place,
            scheduler,
            wants_pings=outlet.wants_pings,
            draw=lambda now, seats: draw.reminder(
                now, seats, self.url, outlet.voice(now.match, game)
            ),
            on_idle=self._upkeep.writer_finished,
        )
        self._public = PublicWriter(
            self._subject(
                lambda now: draw.public_table(now, game, outlet.voice(now.match, game)),
                self._report,
            ),
            scheduler,
            match.message_id,
            self._place,
            on_posted=lambda message_id: scheduler.spawn(self._upkeep.table_posted(message_id)),
            on_failure=partial(self._failed, self._upkeep.table_failed),
            may_move=lambda now: not is_racing() and game.is_at_rest(now.log.public_view),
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
        return not self._public.is_busy and not self.personal.is_busy

    @property
    def is_all_shown(self) -> bool:
        is_settled = self._on_show.is_settled(self._table.snapshot)
        return is_settled and self.is_idle and not (self._reminder.is_busy or self._upkeep.is_busy)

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
        self._public.opener, self._public.aside = click, aside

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
        if writer and snapshot.match.is_running and self.personal.is_on_hand(click):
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

    def follow_table(self, click: Click) -> None:
        """Learn from a click what has become of the table's message.

        There can be a newer copy, if Discord took a post and yet reported that it failed. And its
        embed can have been suppressed while the bot was away.
        """
        ours, clicked = self.public_id, click.message_id
        if not ours or not clicked or click.is_private:
            return
        if clicked > ours:
            self._public.move_to(clicked)
        if click.is_on_suppressed_embed and self._table.snapshot.match.is_unfinished:
            self.saw_edit(clicked, "", is_suppressed=True)

    def remind(self, seat: int) -> None:
        if not self._public.is_denied:
            self._reminder.send([seat])

    async def is_place_open(self) -> bool:
        return await self._upkeep.is_place_open(self._place)

    def someone_spoke(self) -> None:
        # A thinking game is played from the hands, so its table can wait for the next move.
        self._public.someone_spoke(is_urgent=self._game.is_quick)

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

    def _begin_dm(self, seat: int, drawing: Drawing) -> PlacedWriter:
        sitter = self._table.snapshot.match.seats[seat]
        place = self._outlet.places.dm(sitter.user_id, sitter.dm_channel_id, self._priority)
        return PlacedWriter(
            self._subject(drawing, partial(self._on_show.report, seat)),
            self._scheduler,
            sitter.hand_id,
            place,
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
