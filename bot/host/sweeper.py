"""Leaves idle daily matches in storage, and fetches each one when its alarm is due."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from bot.timing import Timer, now
from db.database import Unavailable
from db.matches import Pace

if TYPE_CHECKING:
    from bot.host.host import Host
    from bot.host.table import Table

log = logging.getLogger(__name__)

# By then no click's token is alive, so a table in memory can do nothing that a stored one cannot.
IDLE_SECONDS = 15 * 60
# After a restart, every daily match reaches half time at the same moment.
WAKINGS_A_SECOND = 5
RETRY_SECONDS = 30


class Sweeper:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._timer = Timer(host.tasks)
        self._due = 0.0

    def look_within(self, seconds: float) -> None:
        if not self._timer.is_set or now() + seconds < self._due:
            self._due = now() + seconds
            self._timer.set(seconds, self.sweep)

    def cancel(self) -> None:
        self._timer.cancel()

    async def sweep(self) -> None:
        host = self._host
        for table in self._daily():
            if table.is_all_in_storage and now() >= table.used_at + IDLE_SECONDS:
                host.drop(table)
        try:
            awake = [table.match.id for table in host.tables if table.match.pace is Pace.DAILY]
            for alarm, match_id in await host.live.next_alarms(WAKINGS_A_SECOND, awake):
                self.look_within(max(1, alarm - now()))
                if alarm <= now():
                    await host.wake(match_id)
        except Unavailable as error:
            log.warning("Daily clocks wait for the database: %s", error)
            self.look_within(RETRY_SECONDS)
        if self._daily():
            self.look_within(IDLE_SECONDS)

    def _daily(self) -> list[Table]:
        return [
            table
            for table in self._host.tables
            if table.match.pace is Pace.DAILY and not table.match.has_computer
        ]
