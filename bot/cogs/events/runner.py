"""Advances each event from its stored state, so that a crash at any point loses nothing.

Any change to an event schedules an update. Every step of an update can safely be repeated.
"""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeAlias

from bot.cogs.events import entries, series
from bot.cogs.events.admission import EventAdmission
from bot.cogs.events.announcer import Announcer
from bot.cogs.events.director import DirectorFor
from bot.cogs.events.prizes import Prizes
from bot.gateway.members import Access
from bot.services.jobs import KeyedJobs
from bot.table.waits import DAY
from bot.timing import Scheduler, made_at, new_id
from db.clubs.erasure import Erasure
from db.clubs.store import Clubs
from db.events.erasing import erase_from_events
from db.events.store import EventStore
from db.standings.store import Standings
from db.values.events import UNFINISHED_STAGES, Cancellation, Event, Stage
from db.values.matches import Match
from db.values.ratings import ALL, Board

LONGEST_OPEN = 14 * DAY
"""How long an event with no time to start waits for its organiser."""
LONGEST_UNWATCHED = 60 * 60
RETRY_SECONDS = 15

Errand: TypeAlias = Callable[[Event], Awaitable[float | None]]
"""A last step of each update. It returns in how many seconds it is due again, if ever."""


class EventRunner:
    def __init__(
        self,
        store: EventStore,
        director_for: DirectorFor,
        announcer: Announcer,
        prizes: Prizes,
        errands: Sequence[Errand],
        clubs: Clubs,
        standings: Standings,
        admission: EventAdmission,
        scheduler: Scheduler,
        *,
        until_connected: Callable[[], Awaitable[None]],
    ) -> None:
        self._store = store
        self._director_for = director_for
        self._announcer = announcer
        self._prizes = prizes
        self._errands = errands
        self._until_connected = until_connected
        self._clubs = clubs
        self._standings = standings
        self._admission = admission
        self._now, self._date = scheduler.now, scheduler.date
        self._jobs = KeyedJobs(scheduler, self._update)
        self._jobs_by_server = KeyedJobs(scheduler, self._update_nights)

    async def start(self) -> None:
        for event in await self._store.to_take_up():
            self._announcer.doubt(event.id)
            self.update(event.id)

    def cancel(self) -> None:
        self._jobs_by_server.cancel()
        self._jobs.cancel()

    def update(self, event_id: int) -> None:
        """Bring an event, its tables and its message up to date, in the background."""
        self._jobs.do(event_id)

    def match_changed(self, match: Match) -> None:
        if match.event_id:
            self.update(match.event_id)
        elif match.club_id:
            self._jobs_by_server.do(match.club_id)

    async def erase(self, erasure: Erasure) -> bool:
        """Erase someone from events, and then withdraw them from the unfinished ones."""
        stages = await erase_from_events(erasure)
        unfinished = [event_id for event_id, stage in stages.items() if stage in UNFINISHED_STAGES]
        erasure.afterwards += [partial(self.update, event_id) for event_id in unfinished]
        return bool(stages)

    async def update_all_in(self, guild_id: int) -> None:
        for event in await self._store.unfinished(guild_id):
            self.update(event.id)

    async def change(self, event_id: int, change: Callable[[Event], Event]) -> Event:
        try:
            return await self._store.change(event_id, change)
        finally:
            self.update(event_id)

    async def begin(self, event: Event) -> None:
        """Close the entry, and have the first round paired. Raises `Refusal`."""
        await self.change(event.id, await self._starter(event, self._date()))

    async def unfit_champions(self, before: Event, after: Event) -> set[int]:
        """The users who would gain a title by a change, but are barred or have left."""
        unfit: set[int] = set()
        while True:
            new = set(entries.without(after, unfit).champions) - set(before.champions)
            access = await self._admission.access(after, new)
            gone = {after.entrants[n].user_id for n in access if access[n] is Access.GONE}
            if gone <= unfit:
                return unfit
            unfit |= gone

    async def give_up_in(self, guild_id: int, channel_id: int | None = None) -> None:
        """Cancel the events of a channel that is gone, or of a whole server."""
        for event in await self._store.unfinished(guild_id):
            if channel_id in (None, event.channel_id):
                await self._give_up(event)

    async def _update_nights(self, guild_id: int) -> None:
        for event in await self._store.nights_to_update(guild_id):
            self.update(event.id)

    async def _update(self, event_id: int) -> float | None:
        """Return the seconds until its next update is due, or None if no more are needed."""
        # Until then, nothing is known of its channel, so its tables would get no threads.
        await self._until_connected()
        read_at, event = self._now(), await self._store.get(event_id)
        if event is None:
            return None
        director = self._director_for(event.format)
        event = await self._without_the_unwelcome(event)
        if event.stage is Stage.OPEN and self._seconds_left(event) <= 0:
            start = await self._starter(event, event.starts_at or 0)
            event = await self._store.change(event.id, partial(_due, start, self._date()))
        event = await self._prizes.hand_out(await self._played_on(event))
        if event.is_owed_next:
            following = partial(series.following, new_id(self._date()), self._date())
            event = await self._store.follow(event.id, following)
        await director.close_tables(event)
        # The standings go first, so that they are never posted under a table.
        due = [await self._announcer.show(event, partial(self._give_up, event))]
        if event.next_id:
            self.update(event.next_id)
        if not await director.open_tables(event, read_at):
            due.append(RETRY_SECONDS)
        due += [await errand(event) for errand in self._errands]
        if event.is_unfinished:
            due += [LONGEST_UNWATCHED, max(1, self._seconds_left(event))]
        return min(filter(None, due), default=None)

    async def _without_the_unwelcome(self, event: Event) -> Event:
        people = [each for each in event.entrants if event.is_unfinished and not each.has_withdrawn]
        gone = await self._clubs.barred_among(event.guild_id, [each.user_id for each in people])
        gone |= {each.user_id for each in people if each.seat.is_former}
        if not gone:
            return event
        return await self._store.change(
            event.id, lambda now: entries.without(now, gone) if now.is_unfinished else now
        )

    async def _played_on(self, event: Event) -> Event:
        """Take its director's steps, and save each, until there is nothing to do but wait."""
        while True:
            after = await self._director_for(event.format).next_step(event)
            if after != event:
                after = entries.without(after, await self.unfit_champions(event, after))
            if after == event:
                return event
            event = await self._store.change(event.id, partial(_unless_changed, event, after))

    def _seconds_left(self, event: Event) -> float:
        if event.stage is Stage.OPEN:
            return (event.starts_at or made_at(event.id) + LONGEST_OPEN) - self._date()
        return self._director_for(event.format).seconds_left(event)

    async def _starter(self, event: Event, date: float) -> Callable[[Event], Event]:
        season = (await self._clubs.get(event.guild_id)).season
        ratings = await self._standings.ratings(Board(event.guild_id, season, ALL, event.game))
        return partial(entries.started, ratings=ratings, season=season, date=date)

    async def _give_up(self, event: Event) -> None:
        await self.change(event.id, partial(entries.cancelled, why=Cancellation.OUT_OF_REACH))


def _due(start: Callable[[Event], Event], date: float, event: Event) -> Event:
    """Start or cancel an event that is still open at its start time."""
    if event.stage is not Stage.OPEN or (event.starts_at or 0) > date:
        return event
    if event.starts_at is None:
        return entries.cancelled(event, Cancellation.NOT_STARTED)
    if series.is_missed(event, date):
        return entries.cancelled(event, Cancellation.MISSED)
    if len(event.entrants) < event.format.fewest_entrants:
        return entries.cancelled(event, Cancellation.TOO_FEW)
    return start(event)


def _unless_changed(before: Event, after: Event, stored: Event) -> Event:
    return after if stored == before else stored
