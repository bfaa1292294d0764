"""A table's clock: the ping at half time, and what happens when time runs out."""

from __future__ import annotations

import logging
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

import discord

from bot.click import best_effort
from bot.host import screens
from bot.timing import Timer, now
from db.database import Unavailable
from db.matches import Dm, Match, Pace, Status, Wait
from games.log import TIMEOUT, Move

if TYPE_CHECKING:
    from bot.host.table import Table

log = logging.getLogger(__name__)

MINUTE, DAY = 60, 24 * 60 * 60
LONGEST_EXTENSION = 5 * MINUTE
MOST_EXTENSIONS = 10
RETRY_SECONDS = 5


def allowance(match: Match, *, is_quick: bool) -> float:
    if match.pace is Pace.DAILY:
        return 7 * DAY if match.paused else DAY
    if match.status is Status.WAITING:
        return 10 * MINUTE
    if match.paused:
        return 30 * MINUTE
    return MINUTE if is_quick else 5 * MINUTE


class Clock:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._timer = Timer(table.host.tasks)
        self.is_excused = False
        self._extensions = 0
        self._ping: discord.Message | None = None

    def restarted(self, match: Match) -> Match:
        seconds = allowance(match, is_quick=self._table.cog.is_quick)
        return replace(match, wait=Wait.starting(now(), seconds))

    def set(self) -> None:
        if self._table.match.is_live:
            self._timer.set(self._table.match.wait.alarm - now(), self._ring)
        else:
            self._timer.cancel()

    def cancel(self) -> None:
        self._timer.cancel()

    def excuse(self) -> None:
        """Something failed on our side during this wait, so it will not cost anyone the game."""
        self.is_excused = True

    def begin_afresh(self) -> None:
        """A new wait has been saved, so the last one's troubles are over."""
        self.is_excused = False
        self._extensions = 0
        self._clear_ping()

    def _late_seat(self) -> int | None:
        """The person whose time is running: of several, the one idle longest."""
        table = self._table
        match = table.match
        if match.status is not Status.PLAYING or match.paused:
            return None
        if table.cog.automatic(table.position.view(None)):
            return None
        people = [n for n in table.position.awaited if not table.autopilot.drives(n)]
        return min(people, key=lambda seat: table.story.last_moved[seat], default=None)

    async def _ring(self) -> None:
        table = self._table
        table.used_at, wait = now(), table.match.wait
        is_half_time = wait.alarm < wait.deadline
        is_heard = is_half_time or await table.host.link.answers(table.match.guild_id)
        try:
            async with table.held():
                if table.match.wait != wait or not table.match.is_live:
                    self.set()
                elif is_half_time:
                    await table.note(replace(table.match, wait=replace(wait, alarm=wait.deadline)))
                    self.set()
                    table.host.tasks.spawn(self._remind())
                else:
                    await self._run_out(is_heard=is_heard)
        except Unavailable as error:
            log.warning("The clock of match %d waits for the database: %s", table.match.id, error)
            self._timer.set(RETRY_SECONDS, self._ring)

    async def _run_out(self, *, is_heard: bool) -> None:
        table = self._table
        match, seat = table.match, self._late_seat()
        fair = table.host.link.fair_deadline(match.guild_id, match.wait.allowance)
        if not is_heard or fair > now() + 1:
            await self._extend(fair if is_heard and fair < inf else None)
        elif match.status is Status.WAITING:
            await table.stop("Nobody took it up in time.")
        elif match.paused:
            await table.change(self.restarted(replace(match, paused=False)))
        elif table.display.is_out_of_reach and self._extensions >= MOST_EXTENSIONS:
            await table.stop("I could no longer show it to its players.")
        elif (
            seat is None
            or self.is_excused
            or table.referee.is_racing
            or not table.display.shows(seat)
        ):
            await self._extend(None)
        else:
            await table.play([Move(seat, TIMEOUT)])

    async def _extend(self, deadline: float | None) -> None:
        match = self._table.match
        deadline = deadline or now() + min(match.wait.allowance, LONGEST_EXTENSION)
        await self._table.change(
            replace(match, wait=Wait(match.wait.allowance, deadline, deadline))
        )
        self.is_excused = False
        self._extensions += 1

    async def _remind(self) -> None:
        """An edit notifies nobody, so this is a message of its own."""
        table = self._table
        version, number = table.position.version, self._late_seat()
        if number is None:
            return
        # A crash may have come between the last move and its redraw.
        table.display.refresh()
        seat = table.match.seats[number]
        wants_pings = (await table.host.clubs.preferences(seat.user_id)).pings
        if table.display.table.is_refused or not (wants_pings or seat.dm is Dm.CLOSED):
            return
        screen = screens.reminder(table, number)
        pings = [seat.user_id] if wants_pings else []
        sending = table.display.table.channel.send(**screen.as_new(pings))
        self._ping = await best_effort(sending, "send a reminder")
        if version != table.position.version:
            self._clear_ping()

    def _clear_ping(self) -> None:
        """Left in the channel, old reminders would push the table out of sight."""
        if ping := self._ping:
            self._ping = None
            self._table.host.tasks.spawn(best_effort(ping.delete(), "delete a reminder"))
