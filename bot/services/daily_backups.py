"""Backs up an SQLite database once a day while the bot runs, and deletes the old copies."""

import asyncio
import logging
import secrets
from contextlib import suppress
from functools import partial

from bot.services.jobs import KeyedJobs
from bot.timing import Scheduler
from db.clubs.erasure import Erasure
from db.connection.address import DatabaseProblem
from db.connection.backups import HOUR, LAST_ERASURE, Backups, in_a_thread
from db.connection.database import Database, upsert
from db.connection.errors import Unavailable
from db.models import NoteRow

log = logging.getLogger(__name__)


class DailyBackups:
    def __init__(self, backups: Backups, database: Database, scheduler: Scheduler) -> None:
        self._backups = backups
        self._database = database
        self._date = scheduler.date
        self._hourly = KeyedJobs(scheduler, lambda _: self.catch_up())
        self._last_erasure: str | None = None
        """Remembered, since it is needed most when the database can no longer be read."""

    async def start(self) -> None:
        self._last_erasure = await self._database.note(LAST_ERASURE)
        self._hourly.do(0)

    def stop(self) -> None:
        self._hourly.cancel()

    async def note_erasure(self, erasure: Erasure) -> bool:
        """An `ErasureStep`. It marks every backup made so far as holding an erased person."""
        self._last_erasure = mark = secrets.token_hex(8)
        await upsert(erasure.connection, NoteRow, [{"name": LAST_ERASURE, "value": mark}])
        return False

    async def catch_up(self) -> float:
        """Do what is due, and return in how many seconds to look again."""
        try:
            await in_a_thread(partial(self._backups.make_daily, self._date()))
        except DatabaseProblem as problem:
            log.error("%s Play goes on, and the backup is tried again in an hour.", problem)
        with suppress(Unavailable):
            self._last_erasure = await self._database.note(LAST_ERASURE)
        try:
            await asyncio.to_thread(self._backups.delete_expired, self._date(), self._last_erasure)
        except OSError as error:
            log.error("Cannot delete old backups, which may hold erased people: %s", error)
        return HOUR
