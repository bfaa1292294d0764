"""Advances each event from its stored state, so that a crash at any point loses nothing.

Any change to an event schedules an update. Every step of an update can safely be repeated.
"""

from collections.abc import Awaitable, Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from itertools import count

from bot.cogs.events import entries, verdicts
from bot.cogs.events.admission import EventAdmission
from bot.cogs.events.announcer import Announcer
from bot.cogs.events.prizes import Prizes
from bot.cogs.events.tables import EventTables
from bot.gateway.members import Access
from bot.services.jobs import KeyedJobs
from bot.services.workers import WorkerPool
from bot.table.uptime import HEARTBEAT, Uptime
from bot.table.waits import DAY
from bot.timing import Scheduler, made_at, new_id
from db.clubs.erasure import Erasure
from db.clubs.store import Clubs
from db.events.erasing import erase_from_events
from db.events.store import EventStore
from db.standings.store import Standings
from db.values.events import ROUND_DAYS, UNFINISHED_STAGES, Cancellation, Event, Stage
from db.values.matches import Match, Pace
from db.values.ratings import ALL, Board
from games.events.tournament import Tournament

LONGEST_OPEN = 14 * DAY
"""How long an event with no time to start waits for its organiser."""
LONGEST_UNWATCHED = 60 * 60
RETRY_SECONDS = 15


class EventRunner:
    def __init__(
        self,
        store: EventStore,
        tables: EventTables,
        announcer: Announcer,
        prizes: Prizes,
        clubs: Clubs,
        standings: Standings,
        admission: EventAdmission,
        uptime: Uptime,
        scheduler: Scheduler,
        workers: WorkerPool,
        *,
        until_connected: Callable[[], Awaitable[None]],
    ) -> None:
        self._store = store
        self._tables = tables
        self._announcer = announcer
        self._prizes = prizes
        self._until_connected = until_connected
        self._clubs = clubs
        self._standings = standings
        self._admission = admission
        self._uptime = uptime
        self._now, self._date = scheduler.now, scheduler.date
        self._workers = workers
        self._jobs = KeyedJobs(scheduler, self._update)

    async def start(self) -> None:
        for event in await self._store.to_take_up():
            self.update(event.id)

    def cancel(self) -> None:
        self._jobs.cancel()

    def update(self, event_id: int) -> None:
        """Bring an event, its tables and its message up to date, in the background."""
        self._jobs.do(event_id)

    def match_changed(self, match: Match) -> None:
        if match.event_id:
            self.update(match.event_id)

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
        ratings = await self._ratings(event)
        await self.change(event.id, partial(entries.started, ratings=ratings, date=self._date()))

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

    async def _update(self, event_id: int) -> float | None:
        """Return the seconds until its next update is due, or None if no more are needed."""
        # Until then, nothing is known of its channel, so its tables would get no threads.
        await self._until_connected()
        read_at, event = self._now(), await self._store.get(event_id)
        if event is None:
            return None
        event = await self._without_the_unwelcome(event)
        if event.stage is Stage.OPEN and self._seconds_left(event) <= 0:
            event = await self._store.change(event.id, partial(_due, await self._ratings(event)))
        event = await self._prizes.hand_out(await self._played_on(event))
        await self._tables.close_surplus(event)
        # The standings go first, so that they are never posted under a table.
        retry = await self._announcer.show(event, partial(self._give_up, event))
        if not await self._tables.open_missing(event, read_at, self._store.has_changed):
            retry = RETRY_SECONDS
        if not event.is_unfinished:
            return retry
        return min(retry or LONGEST_UNWATCHED, max(1, self._seconds_left(event)))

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
        """Record the results, and pair further rounds until there is something to play."""
        while True:
            is_late = await self._is_out_of_time(event)
            unfinished = await self._tables.call_time(event) if is_late else None
            matches = await self._tables.matches(event)
            results = await self._store.results_of(event)
            after = verdicts.settled(event, matches, results)
            if unfinished is not None:
                after = verdicts.adjudicated(after, unfinished)
            after = verdicts.booked(after, self._new_ids())
            if after == event and event.stage is Stage.RUNNING and not event.undecided:
                after = verdicts.booked(await self._with_next_round(event), self._new_ids())
            elif after == event and event.pace is Pace.DAILY and event.undecided:
                after = await self._ready_to_deal(event, matches)
            if after != event:
                after = entries.without(after, await self.unfit_champions(event, after))
            if after == event:
                return event
            event = await self._store.change(event.id, partial(_unless_changed, event, after))

    async def _with_next_round(self, event: Event) -> Event:
        if event.format.is_slow_to_pair:
            pairings = await self._workers.run(Tournament.next_round, event.tournament)
        else:
            pairings = event.tournament.next_round()
        if not pairings:
            return replace(event, stage=Stage.OVER, round_due=None)
        return replace(verdicts.with_pairings(event, pairings), round_due=None)

    async def _ready_to_deal(self, event: Event, opened: Collection[int]) -> Event:
        """Set a daily round's deadline, and admit its players. A live table asks at Ready."""
        due = event.round_due or self._uptime.seconds + ROUND_DAYS * DAY
        to_open = [each for each in event.undecided if each.match_id not in opened]
        players = [player for each in to_open for player in each.pairing.players]
        access = await self._admission.access(event, players)
        return verdicts.admitted(replace(event, round_due=due), access)

    async def _is_out_of_time(self, event: Event) -> bool:
        due = event.round_due
        return bool(event.undecided) and due is not None and await self._uptime.confirm(due)

    def _seconds_left(self, event: Event) -> float:
        """Until the start, or the end of a daily round."""
        if event.stage is Stage.OPEN:
            return (event.starts_at or made_at(event.id) + LONGEST_OPEN) - self._date()
        if event.round_due is None:
            return LONGEST_UNWATCHED
        return max(event.round_due - self._uptime.seconds, HEARTBEAT)

    async def _ratings(self, event: Event) -> dict[int, int]:
        season = (await self._clubs.get(event.guild_id)).season
        return await self._standings.ratings(Board(event.guild_id, season, ALL, event.game))

    async def _give_up(self, event: Event) -> None:
        await self.change(event.id, partial(entries.cancelled, why=Cancellation.OUT_OF_REACH))

    def _new_ids(self) -> Iterator[int]:
        # A millisecond apart, since a table's number comes from its id's time.
        return (new_id(self._date() + n / 1000) for n in count())


def _due(ratings: dict[int, int], event: Event) -> Event:
    """Start or cancel an event that is still open at its start time."""
    if event.stage is not Stage.OPEN:
        return event
    if event.starts_at is None:
        return entries.cancelled(event, Cancellation.NOT_STARTED)
    if len(event.entrants) < 2:
        return entries.cancelled(event, Cancellation.TOO_FEW)
    return entries.started(event, ratings, event.starts_at)


def _unless_changed(before: Event, after: Event, stored: Event) -> Event:
    return after if stored == before else stored
