"""Each person's private panel at a table: Details, and More with its Pause and Resign."""

from dataclasses import replace

from bot import ids
from bot.draw.screen import Screen
from bot.draw.voice import Voice
from bot.gateway.click import Click
from bot.lobby.hosted_table import HostedTable
from bot.lobby.router import Router
from bot.messages.screens import panels
from bot.table import pausing
from bot.table.snapshot import Snapshot
from bot.timing import Scheduler


class MoreMenu:
    def __init__(self, scheduler: Scheduler) -> None:
        self._date = scheduler.date

    def route(self, router: Router) -> None:
        router.add_at_table(ids.More, self.open)
        router.add_at_table(ids.Details, self.details)
        router.add_at_table(ids.BackToMore, self.go_back)
        router.add_at_table(ids.Pause, self.pause)
        router.add_at_table(ids.Resume, self.resume)
        router.add_at_table(ids.SetCoach, self.set_coach)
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

    async def pause(self, table: HostedTable, click: Click, _: ids.Pause) -> None:
        async with table.held() as held:
            seat = held.snapshot.seat_in_play(click.user_id)
            held.snapshot.check_running()
            table.double_taps.note(seat, f"pause {seat}", click.stamp)
            match = pausing.asked(held.match, held.snapshot.position, seat, self._date())
            await held.save(match, restart_clock=match.paused)
        # A quick table has this button too, while someone is asking.
        if click.footer:
            table.messages.answer(click)
        else:
            await _finish_with_menu(table, click)

    async def resume(self, table: HostedTable, click: Click, _: ids.Resume) -> None:
        async with table.held() as held:
            seat = held.snapshot.seat_in_play(click.user_id)
            # This button takes the place of Pause.
            table.double_taps.check(seat, f"pause {seat}", click.stamp)
            was_paused = held.match.paused
            await held.save(pausing.played_on(held.match, seat), restart_clock=was_paused)
        # The table and the hands have a footer, and the menu has none.
        if click.footer:
            table.personal.follow_hand(seat, click)
            table.messages.answer(click)
        else:
            await _finish_with_menu(table, click)
        if was_paused:
            table.messages.close_panels(each.user_id for each in table.match.seats)

    async def set_coach(self, table: HostedTable, click: Click, control: ids.SetCoach) -> None:
        async with table.held() as held:
            seat = held.snapshot.seat_in_play(click.user_id)
            table.double_taps.count(seat, "coach", click.stamp)
            is_on = bool(control.is_on) and held.match.is_solo and table.cog.can_be_coached
            is_helped = is_on or held.match.is_helped
            await held.save(replace(held.match, has_coach=is_on, is_helped=is_helped))
        await _show_menu(table, click)

    async def ask_to_resign(self, table: HostedTable, click: Click, _: ids.AskToResign) -> None:
        def panel(snapshot: Snapshot, _: Voice) -> Screen:
            return panels.resign_question(snapshot, table.cog, click.user_id)

        table.snapshot.seat_in_play(click.user_id)
        await table.personal.show_panel(click, panel, is_new=False)

    async def resign(self, table: HostedTable, click: Click, _: ids.Resign) -> None:
        async with table.held() as held:
            await held.resign(held.snapshot.seat_in_play(click.user_id))
        await _finish_with_menu(table, click)


async def _finish_with_menu(table: HostedTable, click: Click) -> None:
    """Close a menu that has been used at a quick table, which says the rest. Redraw any other."""
    if table.cog.is_quick:
        click.acknowledge_soon()
        table.personal.close_panel(click.user_id, click)
    else:
        await _show_menu(table, click)


async def _show_menu(table: HostedTable, click: Click, *, is_new: bool = False) -> None:
    def panel(snapshot: Snapshot, _: Voice) -> Screen:
        return panels.more_menu(snapshot, table.cog, click.user_id)

    await table.personal.show_panel(click, panel, is_new=is_new)
