"""Runs a tournament: records its results, pairs its rounds and keeps their tables open."""

import asyncio
from collections.abc import Collection, Mapping
from dataclasses import replace
from math import inf

from bot.cogs.events import verdicts
from bot.cogs.events.admission import EventAdmission
from bot.cogs.events.screens.pages import event_screen
from bot.cogs.events.screens.scene import EventScene
from bot.cogs.events.tables import EventTables, new_ids
from bot.draw.screen import Screen
from bot.draw.voice import Voice
from bot.gateway.places import Places
from bot.host.cog import AnyGameCog
from bot.lobby.venues import allows_threads
from bot.services.workers import WorkerPool
from bot.table.uptime import HEARTBEAT, Uptime
from bot.table.waits import DAY
from bot.timing import Scheduler
from db.events.store import EventStore
from db.values.events import ROUND_DAYS, Event, Stage
from db.values.matches import Pace
from games.events.tournament import Tournament


class RoundsDirector:
    def __init__(
        self,
        store: EventStore,
        tables: EventTables,
        games: Mapping[str, AnyGameCog],
        places: Places,
        admission: EventAdmission,
        uptime: Uptime,
        scheduler: Scheduler,
        workers: WorkerPool,
    ) -> None:
        self._store = store
        self._tables = tables
        self._games = games
        self._places = places
        self._admission = admission
        self._uptime = uptime
        self._date = scheduler.date
        self._workers = workers

    async def next_step(self, event: Event) -> Event:
        """Record the results, or else pair the next round."""
        is_late = await self._is_out_of_time(event)
        unfinished = await self._tables.call_time(event) if is_late else None
        matches = await self._tables.matches(event)
        after = verdicts.settled(event, matches, await self._store.results_of(event))
        if unfinished is not None:
            after = verdicts.adjudicated(after, unfinished)
        after = verdicts.booked(after, new_ids(self._date()))
        if after == event and event.stage is Stage.RUNNING and not event.undecided:
            return verdicts.booked(await self._with_next_round(event), new_ids(self._date()))
        if after == event and event.pace is Pace.DAILY and event.undecided:
            return await self._ready_to_deal(event, matches)
        return after

    async def close_tables(self, event: Event) -> None:
        await self._tables.close_surplus(event)

    async def open_tables(self, event: Event, read_at: float) -> bool:
        return await self._tables.open_missing(event, read_at, self._store.has_changed)

    def seconds_left(self, event: Event) -> float:
        """Until the end of a daily round."""
        due = event.round_due
        return inf if due is None else max(due - self._uptime.seconds, HEARTBEAT)

    async def screen(self, event: Event, voice: Voice) -> Screen:
        return await asyncio.to_thread(event_screen, await self.scene(event), voice)

    def may_repost(self, event: Event) -> bool:
        """It is posted only between rounds."""
        return True

    async def scene(self, event: Event) -> EventScene:
        cog, venue = self._games[event.game], self._places.venue(event.guild_id, event.channel_id)
        game = cog.game(event.options)
        return EventScene(
            event,
            game,
            cog,
            await self._tables.matches(event),
            round_ends=event.round_due and 60 * round(self._uptime.date_of(event.round_due) / 60),
            is_one_at_a_time=cog.fills_channel and not allows_threads(venue),
            results={} if event.is_unfinished else await self._store.results_of(event),
            takes_files=venue.permissions is None or venue.permissions.attach_files,
        )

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
