"""Takes each event on from whatever storage holds, so that a crash at any point loses nothing.

News of an event only has it looked at again. Every step of a look can safely be repeated.
"""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count

from bot.host.events import entries, verdicts
from bot.host.events.announcer import Announcer
from bot.host.events.chores import Chores
from bot.host.events.prizes import Prizes
from bot.host.events.tables import EventTables
from bot.table.uptime import HEARTBEAT, Uptime
from bot.table.waits import DAY
from bot.timing import Scheduler, made_at, new_id
from db.clubs import Clubs
from db.event_store import EventStore
from db.events import ROUND_DAYS, Cancellation, Event, Stage
from db.matches import Pace
from db.ratings import ALL, Board
from db.standings import Standings
from games.events import formats
from games.events.tournament import Format, Pairing, Tournament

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
        uptime: Uptime,
        scheduler: Scheduler,
        *,
        pair_elsewhere: Callable[[Tournament], Awaitable[list[Pairing]]],
        until_connected: Callable[[], Awaitable[None]],
    ) -> None:
        """`pair_elsewhere` works out the next round without holding up any click."""
        self._store = store
        self._tables = tables
        self._announcer = announcer
        self._prizes = prizes
        self._until_connected = until_connected
        self._clubs = clubs
        self._standings = standings
        self._uptime = uptime
        self._now, self._date = scheduler.now, scheduler.date
        self._pair_elsewhere = pair_elsewhere
        self._chores = Chores(scheduler, self._look)

    async def start(self) -> None:
        for event in await self._store.to_take_up():
            self.look_at(event.id)

    def cancel(self) -> None:
        self._chores.cancel()

    def look_at(self, event_id: int) -> None:
        """Bring an event, its tables and its message up to date, in the background."""
        self._chores.do(event_id)

    async def look_in(self, guild_id: int) -> None:
        for event in await self._store.unfinished(guild_id):
            self.look_at(event.id)

    async def change(self, event_id: int, change: Callable[[Event], Event]) -> Event:
        try:
            return await self._store.change(event_id, change)
        finally:
            self.look_at(event_id)

    async def begin(self, event: Event) -> None:
        """Close the entry, and have the first round paired. Raises `Refusal`."""
        ratings = await self._ratings(event)
        await self.change(event.id, partial(entries.started, ratings=ratings, date=self._date()))

    async def give_up_in(self, guild_id: int, channel_id: int | None = None) -> None:
        """Cancel the events of a channel that is gone, or of a whole server."""
        for event in await self._store.unfinished(guild_id):
            if channel_id in (None, event.channel_id):
                await self._give_up(event)

    async def _look(self, event_id: int) -> float | None:
        """Return how long it may be left alone, or None if it is done with."""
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
        return await self._store.change(event.id, partial(entries.without, user_ids=gone))

    async def _played_on(self, event: Event) -> Event:
        """Take in the results, and go on from round to round until there is something to play."""
        while True:
            is_late = await self._is_out_of_time(event)
            scores = await self._tables.scores(event) if is_late else None
            matches = await self._tables.matches(event)
            results = await self._store.results(f.match_id for f in event.fixtures if f.match_id)
            after = verdicts.settled(event, matches, results)
            if scores is not None:
                after = verdicts.adjudicated(after, scores)
            after = verdicts.booked(after, self._new_ids())
            if after == event and event.stage is Stage.RUNNING and not event.undecided:
                after = await self._with_next_round(event)
            if after == event:
                return event
            event = await self._store.change(event.id, partial(_unless_changed, event, after))

    async def _with_next_round(self, event: Event) -> Event:
        tournament = event.tournament
        if event.format is Format.SWISS:
            pairings = await self._pair_elsewhere(tournament)
        else:
            pairings = formats.next_round(tournament)
        if not pairings:
            return replace(event, stage=Stage.OVER, round_due=None)
        due = self._uptime.seconds + ROUND_DAYS * DAY if event.pace is Pace.DAILY else None
        return replace(verdicts.with_pairings(event, pairings), round_due=due)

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
    """What becomes of an event that is still open when its time has come."""
    if event.stage is not Stage.OPEN:
        return event
    if event.starts_at is None:
        return entries.cancelled(event, Cancellation.NOT_STARTED)
    if len(event.entrants) < 2:
        return entries.cancelled(event, Cancellation.TOO_FEW)
    return entries.started(event, ratings, event.starts_at)


def _unless_changed(before: Event, after: Event, stored: Event) -> Event:
    return after if stored == before else stored
