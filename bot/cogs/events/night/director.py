"""Runs a games night: counts the matches in its channel, seats those waiting, and ends it."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from bot.cogs.events.admission import EventAdmission
from bot.cogs.events.night import counting, queue
from bot.cogs.events.night.screens import NightScene, night_screen
from bot.cogs.events.night.tables import NightHost
from bot.cogs.events.tables import new_ids
from bot.draw.screen import Screen
from bot.draw.voice import Voice
from bot.refusal import Refusal
from bot.timing import Scheduler, made_at
from db.events.store import EventStore
from db.values.events import Entrant, Event, Stage
from db.values.matches import Match, Status

SECONDS_BETWEEN_SEATINGS = 15


class NightDirector:
    def __init__(
        self, store: EventStore, host: NightHost, admission: EventAdmission, scheduler: Scheduler
    ) -> None:
        self._store = store
        self._host = host
        self._admission = admission
        self._date = scheduler.date

    async def next_step(self, event: Event) -> Event:
        if event.ends_at is None or event.cancellation:
            return event
        # Read before the tables are, so that every match dealt by the end is among them.
        date = self._date()
        tables = await self._host.tables(event)
        after = event if event.is_closing else self._with_new_matches(event, tables)
        after = await self._with_results(after)
        if after.stage is not Stage.RUNNING:
            return after
        if after.is_closing or date >= event.ends_at:
            return counting.closed(after)
        after = queue.thinned(after, queue.tables_by_player(tables), date)
        return queue.booked(after, self._host.games_on_offer(event), date, new_ids(date))

    async def close_tables(self, event: Event) -> None:
        """A night's tables are ordinary ones, so they outlast it."""

    async def open_tables(self, event: Event, read_at: float) -> bool:
        parties: defaultdict[int, list[Entrant]] = defaultdict(list)
        for entrant in event.entrants:
            if entrant.table_id and event.stage is Stage.RUNNING:
                parties[entrant.table_id].append(entrant)
        are_all_open = True
        for table_id, party in parties.items():
            try:
                await self._host.seat(event, table_id, party, read_at)
            except Refusal:
                are_all_open = False
        return are_all_open

    def seconds_left(self, event: Event) -> float:
        if event.is_closing:
            return inf
        is_anyone_waiting = any(each.wish for each in event.entrants)
        left = (event.ends_at or 0) - self._date()
        return min(left, SECONDS_BETWEEN_SEATINGS) if is_anyone_waiting else left

    async def screen(self, event: Event, voice: Voice) -> Screen:
        tables = await self._host.tables(event)
        scene = NightScene(event, tables, self._host.takes_files(event))
        return await asyncio.to_thread(night_screen, scene, voice)

    def may_repost(self, event: Event) -> bool:
        return not (event.chapter > 1 and event.is_unfinished and self._host.has_race(event))

    def _with_new_matches(self, event: Event, tables: Sequence[Match]) -> Event:
        known = {each.match_id for each in event.night_matches}
        new = [
            self._host.night_match(match)
            for match in tables
            if match.id not in known
            and counting.is_between_people(match)
            and made_at(match.id) < (event.ends_at or 0)
        ]
        return replace(event, night_matches=(*event.night_matches, *new))

    async def _with_results(self, event: Event) -> Event:
        """Results are read first, so that each has the seats that were loaded after it."""
        results = await self._store.results_of(event)
        matches = await self._host.load(m.match_id for m in event.night_matches if m.is_in_play)
        seats = [seat for match in matches for seat in match.people]
        new = [seat.user_id for seat in seats if event.player_of(seat.user_id) is None]
        event = counting.with_players(event, seats, await self._admission.kept_out(event, new))
        stopped = [match.id for match in matches if match.status is Status.STOPPED]
        return counting.with_results(event, results, stopped)
