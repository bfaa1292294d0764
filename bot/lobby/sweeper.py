"""Decides which matches are in memory. An idle daily one stays in storage until its alarm."""

import logging

from bot.lobby.hosted_table import HostedTable
from bot.lobby.tables import Tables
from bot.timing import Scheduler, Timer
from db.connection.errors import Unavailable
from db.matches.unfinished import UnfinishedMatches
from db.values.matches import Pace

log = logging.getLogger(__name__)

# By then no click's token is alive, so a table in memory can do nothing that a stored one cannot.
IDLE_SECONDS = 15 * 60
# After a long outage, many alarms are due at once.
WAKINGS_A_SECOND = 5
RETRY_SECONDS = 30


class Sweeper:
    def __init__(self, tables: Tables, unfinished: UnfinishedMatches, scheduler: Scheduler) -> None:
        self._tables = tables
        self._unfinished = unfinished
        self._now = scheduler.now
        self._date = scheduler.date
        self._timer = Timer(scheduler)

    async def start(self, uptime: float, computer_id: int) -> None:
        """Load the matches that the last run left, and start the sweeping timer."""
        await self._unfinished.restart_live_clocks(self._date(), uptime)
        for match_id in await self._unfinished.to_load_at_start(computer_id):
            await self._tables.wake(match_id)
        await self._sweep()

    def cancel(self) -> None:
        self._timer.cancel()

    async def _sweep(self) -> None:
        for table in self._tables:
            if self._is_idle(table):
                self._tables.drop(table)
        try:
            pause = await self._wake_those_due()
        except Unavailable as error:
            log.warning("Daily clocks wait for the database: %s", error)
            pause = RETRY_SECONDS
        self._timer.set(pause, self._sweep)

    def _is_idle(self, table: HostedTable) -> bool:
        match, awaited = table.match, table.snapshot.position.awaited
        is_to_move = any(match.seats[seat].is_automatic for seat in awaited)
        is_left_alone = match.pace is Pace.DAILY and not is_to_move
        is_unused = self._now() >= table.used_at + IDLE_SECONDS
        return is_left_alone and is_unused and table.is_all_in_storage

    async def _wake_those_due(self) -> float:
        """Load the first few whose alarms are due, and return how long until the next sweep."""
        awake = [table.match.id for table in self._tables if table.match.pace is Pace.DAILY]
        alarms = await self._unfinished.next_alarms(WAKINGS_A_SECOND, awake)
        for alarm, match_id in alarms:
            if alarm <= self._date():
                await self._tables.wake(match_id)
        return min(IDLE_SECONDS, max(1, alarms[0][0] - self._date())) if alarms else IDLE_SECONDS
