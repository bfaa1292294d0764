"""Each person's private panel at a table: Details, and More with its Hint, Pause and Resign."""

from collections.abc import Awaitable, Callable

from bot import ids
from bot.controls.router import Router
from bot.draw import panels
from bot.draw.practice import move_words, worth_words
from bot.draw.screen import Screen
from bot.draw.voice import Voice
from bot.gateway.click import Click
from bot.host.rates import Rates
from bot.host.wiring import HostedTable
from bot.refusal import Refusal
from bot.table import pausing
from bot.table.snapshot import Snapshot
from bot.timing import Scheduler
from games.computer.question import Question
from games.log import RESIGN, Move
from games.review import Advice, reason
from games.words import joined, say

HINTS_A_MINUTE = 15


class MoreMenu:
    def __init__(
        self, advise: Callable[[Question], Awaitable[Advice]], scheduler: Scheduler, rates: Rates
    ) -> None:
        self._advise = advise
        self._date = scheduler.date
        rule = say("That's {n} hints in a minute, the most allowed.", n=HINTS_A_MINUTE)
        self._hints = rates.limit("hint", HINTS_A_MINUTE, rule)

    def route(self, router: Router) -> None:
        router.add_at_table(ids.More, self.open)
        router.add_at_table(ids.Details, self.details)
        router.add_at_table(ids.BackToMore, self.go_back)
        router.add_at_table(ids.Hint, self.hint)
        router.add_at_table(ids.Pause, self.pause)
        router.add_at_table(ids.Resume, self.resume)
        router.add_at_table(ids.AskToResign, self.ask_to_resign)
        router.add_at_table(ids.Resign, self.resign)

    async def open(self, table: HostedTable, click: Click, _: ids.More) -> None:
        # More is also on the hand, which is private too and must not be drawn over.
        await _show_menu(table, click, is_new=True)

    async def details(self, table: HostedTable, click: Click, _: ids.Details) -> None:
        def panel(snapshot: Snapshot, voice: Voice) -> Screen:
            return panels.details(snapshot, table.cog, voice, click.user_id)

        await table.personal.show_panel(click, panel, is_new=True)

    async def go_back(self, table: HostedTable, click: Click, _: ids.BackToMore) -> None:
        await _show_menu(table, click)

    async def hint(self, table: HostedTable, click: Click, _: ids.Hint) -> None:
        asked_in, cog = table.snapshot, table.cog
        seat = asked_in.seat_in_play(click.user_id)
        if not panels.allows_hints(asked_in):
            raise Refusal(say("Hints are only for friendlies. Open one with `rated: False`."))
        self._hints.count(click.user_id)
        question = Question.about(asked_in.position, seat)
        ranked, values = await self._advise(question) if question.legal else ([], None)
        moves = [move for move in ranked if cog.is_worth_hinting(question.view, move)]
        why = worth = ""
        if moves:
            rivals = [move for move in (values.moves if values else moves) if move != moves[0]]
            why = reason(question, moves[0], rivals, values)
            worth = (
                worth_words(cog, values, moves[0]) if values and moves[0] in values.moves else ""
            )

        def panel(snapshot: Snapshot, voice: Voice) -> Screen:
            hint = say("💡 There is nothing for you to do just now.")
            if moves:
                best = say(
                    "💡 The computer would choose: {move}", move=move_words(cog, voice, moves[0])
                )
                hint = joined("\n", [best, why, worth])
            is_current = snapshot.version == asked_in.version
            return panels.more_menu(snapshot, click.user_id, hint if is_current else "")

        await table.personal.show_panel(click, panel, is_new=False)

    async def pause(self, table: HostedTable, click: Click, _: ids.Pause) -> None:
        async with table.held() as held:
            seat = held.snapshot.seat_in_play(click.user_id)
            held.snapshot.check_running()
            match = pausing.asked(held.match, held.snapshot.position, seat, self._date())
            await held.save(match, restart_clock=match.paused)
        await _show_menu(table, click)

    async def resume(self, table: HostedTable, click: Click, _: ids.Resume) -> None:
        async with table.held() as held:
            seat = held.snapshot.seat_in_play(click.user_id)
            await held.save(pausing.played_on(held.match, seat), restart_clock=held.match.paused)
        # The table and the hands have a footer, and the menu has none.
        if click.footer:
            table.personal.follow_hand(seat, click)
            table.messages.answer(click)
        else:
            await _show_menu(table, click)

    async def ask_to_resign(self, table: HostedTable, click: Click, _: ids.AskToResign) -> None:
        def panel(snapshot: Snapshot, _: Voice) -> Screen:
            return panels.resign_question(snapshot, click.user_id)

        table.snapshot.seat_in_play(click.user_id)
        await table.personal.show_panel(click, panel, is_new=False)

    async def resign(self, table: HostedTable, click: Click, _: ids.Resign) -> None:
        async with table.held() as held:
            await held.play(Move(held.snapshot.seat_in_play(click.user_id), RESIGN))
        await _show_menu(table, click)


async def _show_menu(table: HostedTable, click: Click, *, is_new: bool = False) -> None:
    def panel(snapshot: Snapshot, _: Voice) -> Screen:
        return panels.more_menu(snapshot, click.user_id)

    await table.personal.show_panel(click, panel, is_new=is_new)
