"""Sends an event's one reminder, shortly before its start."""

import logging

from bot.cogs.events.announcer import RETRY_SECONDS, Announcer
from bot.gateway.failures import Denied, RequestFailed
from bot.table.waits import MINUTE
from bot.timing import Scheduler, made_at
from db.clubs.store import Clubs
from db.events.store import EventStore
from db.values.events import Event, Stage

log = logging.getLogger(__name__)

NOTICE = 10 * MINUTE


class Reminders:
    def __init__(
        self, store: EventStore, announcer: Announcer, clubs: Clubs, scheduler: Scheduler
    ) -> None:
        self._store = store
        self._announcer = announcer
        self._clubs = clubs
        self._date = scheduler.date

    async def send_if_due(self, event: Event) -> float | None:
        """Return in how many seconds to ask again, if ever."""
        if (due := _due_at(event)) is None:
            return None
        if due > self._date():
            return due - self._date()
        club = await self._clubs.get(event.guild_id)
        try:
            await self._announcer.remind(event, club.player_role_id if event.pings_role else None)
        except RequestFailed as error:
            log.warning("Could not send the reminder of event %d: %s", event.id, error)
            if not isinstance(error, Denied):
                return RETRY_SECONDS
        await self._store.note(event.id, is_reminded=True)
        return None


def _due_at(event: Event) -> float | None:
    if event.is_reminded or event.starts_at is None or not event.is_unfinished:
        return None
    if event.stage is Stage.RUNNING:
        # A tournament's tables ping their own players.
        return event.starts_at if event.format.is_drop_in and not event.is_closing else None
    # Of one that was created at short notice, nobody has had time to join.
    has_had_time = made_at(event.id) < event.starts_at - NOTICE
    return event.starts_at - NOTICE if has_had_time or event.pings_role else None
