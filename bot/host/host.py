"""Builds all that the tables share, takes up the matches at the start, and closes at the end."""

import asyncio
import time
from collections import Counter
from collections.abc import Mapping
from functools import cached_property, partial
from random import Random

import discord

from bot.gateway.arrivals import Arrivals
from bot.gateway.emoji import Voices
from bot.gateway.fallback import EmojiFallback
from bot.gateway.health import GatewayHealth
from bot.gateway.members import Members
from bot.gateway.places import Places
from bot.gateway.roles import Roles
from bot.gateway.throttle import Throttle, is_gated
from bot.host.admission import Admission
from bot.host.cog import AnyGameCog
from bot.host.eraser import Eraser
from bot.host.events.announcer import Announcer
from bot.host.events.prizes import Prizes
from bot.host.events.runner import EventRunner
from bot.host.events.tables import EventTables
from bot.host.forwarding import Forwarder
from bot.host.heartbeat import Heartbeat
from bot.host.names import Names
from bot.host.opener import Opener
from bot.host.peers import Peers
from bot.host.rates import Rates
from bot.host.readers import Readers
from bot.host.reviewer import Reviewer
from bot.host.sweeper import Sweeper
from bot.host.tables import Tables
from bot.host.thinker import BackgroundThinker, Thinker
from bot.host.wiring import Surroundings
from bot.messages.outlet import Outlet
from bot.messages.slots import Slots
from bot.settings import Settings
from bot.table.uptime import Uptime
from bot.timing import Scheduler
from db.amendments import Amendments
from db.clubs import Clubs
from db.database import Database
from db.event_store import EventStore
from db.match_store import MatchStore
from db.matches import Pack
from db.puzzles import PuzzleStore
from db.reviews import Reviews
from db.standings import Standings
from db.unfinished import UnfinishedMatches
from games.events.formats import next_round
from games.review import Choice

FACES = "faces"
CLOSING_SECONDS = 2


class Host:
    """Only the client and the monitor are given this. All else is handed the parts that it uses."""

    def __init__(
        self,
        client: discord.AutoShardedClient,
        settings: Settings,
        database: Database,
        games: Mapping[str, AnyGameCog],
        rng: Random,
    ) -> None:
        self.counts: Counter[str] = Counter()
        shards, is_sure = database.shards, database.is_sure if database.lease else None
        self.scheduler = Scheduler(self._now, lambda: self._now() - self.arrivals.lag, is_sure)
        self.peers = Peers(database, self.scheduler)
        self.rates = Rates(self.scheduler, self.peers)
        self.thinker = Thinker()
        self.background = BackgroundThinker(self.scheduler)

        self.database = database
        self.matches = MatchStore(database)
        self.unfinished = UnfinishedMatches(database)
        self.clubs = Clubs(database)
        self.standings = Standings(database)
        self.amendments = Amendments(database)
        self.events = EventStore(database)

        self.reviews = Reviews(database)
        self.puzzles = PuzzleStore(database)
        self.reviewer = Reviewer(
            self.reviews,
            partial(self.background.work_out, Choice.judge),
            self.scheduler,
            self.rates,
        )
        # Discord's limit is the bot's, so each process has a share as large as that of its shards.
        requests = max(1, settings.requests_a_second * len(shards.numbers) // shards.total)
        self.throttle = Throttle(requests, lambda: is_gated(client), is_sure)
        self.health = GatewayHealth(client, self.throttle, lambda: self.uptime.interrupt())
        self.uptime: Uptime = Uptime(
            self.scheduler, Heartbeat(self.health, database, self.peers).beat
        )
        ask_for = None if shards.hold(0) else partial(self.peers.tell, FACES)
        self.voices = Voices(client, self.throttle, self.scheduler, self._faces_changed, ask_for)
        if ask_for is None:
            self.peers.on(FACES, lambda code, pack: self.voices.want(code, Pack(pack)))
        self.readers = Readers(self.clubs, self.voices.get, self.peers)
        fallback = EmojiFallback(self.voices.check_soon)
        self.arrivals: Arrivals = Arrivals(
            self.scheduler, fallback, self.readers, self.health.is_down
        )
        self.places = Places(client, self.throttle, fallback, self.scheduler)

        self.outlet = Outlet(
            self.places, Slots(self.scheduler), self.voices.get, self.readers.wants_pings
        )
        shared = Surroundings(
            storage=self.matches,
            scheduler=self.scheduler,
            rng=rng,
            uptime=self.uptime,
            outlet=self.outlet,
            race_window=settings.race_window_ms / 1000,
            think=self.thinker.plan,
            stamp=self._stamp,
            on_failed_draw=lambda: self.counts.update(failed_draws=1),
            on_event_news=lambda event_id: self.event_runner.look_at(event_id),
        )
        self.tables = Tables(games, shared, self.unfinished, shards.hold)
        self.admission = Admission(
            self.clubs,
            self.unfinished,
            Members(client, self.throttle).may_take_part,
            self.standings,
            self.scheduler,
            self.rates,
            self.peers,
            tables_per_player=settings.tables_per_player,
            tables_per_server=settings.tables_per_server,
        )
        self.opener = Opener(
            self.tables,
            self.admission,
            self.places,
            self.uptime.new_wait,
            self.voices.get,
            self.readers.who_want_pings,
        )
        self.event_tables = EventTables(
            games, self.tables, self.opener, self.unfinished, self.clubs, self.places, self.readers
        )
        self.announcer = Announcer(
            self.events,
            self.event_tables,
            games,
            self.places,
            self.readers,
            self.uptime.date_of,
        )
        self.event_runner: EventRunner = EventRunner(
            self.events,
            self.event_tables,
            self.announcer,
            Prizes(self.events, Roles(client, self.throttle)),
            self.clubs,
            self.standings,
            self.uptime,
            self.scheduler,
            pair_elsewhere=partial(self.thinker.work_out, next_round),
            until_connected=client.wait_until_ready,
        )
        self.eraser = Eraser(
            self.tables,
            self.unfinished,
            self.amendments,
            self.admission,
            self.events,
            self.event_runner.look_at,
            self.readers,
            self.peers,
        )
        if database.lease:
            parts = self.peers, self.arrivals, self.tables, self.matches, self.events
            Forwarder(client, *parts, self.scheduler, database.is_sure)
        self.names = Names(self.clubs, self.tables, self.unfinished, self.events, self._now)
        self._sweeper = Sweeper(self.tables, self.unfinished, self.scheduler)

    async def start(self, computer_id: int) -> None:
        """Take up the matches that the last run left."""
        await self.voices.start()
        self.uptime.start(await self.database.uptime())
        await self._sweeper.start(self.uptime.seconds, computer_id)
        self.peers.start()
        await self.event_runner.start()
        self.scheduler.spawn(self.amendments.finish_voiding())

    def suspend(self) -> None:
        """Begin no more work: no alarm, no race, no upload and no move of the computer's."""
        self._sweeper.cancel()
        self.event_runner.cancel()
        self.voices.cancel()
        for table in self.tables:
            table.suspend()

    async def close(self) -> None:
        """Let each race that has begun be judged and drawn, and then stop."""
        self.suspend()
        is_sure = self.database.is_sure.is_set
        while is_sure() and any(each.referee.is_racing for each in self.tables):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        self.scheduler.spawn(self.uptime.stop())
        await self.scheduler.close(CLOSING_SECONDS if is_sure() else 0)
        self.peers.close()
        self.uptime.cancel()
        self.end_workers()

    def end_workers(self) -> None:
        self.thinker.close()
        self.background.close()

    @cached_property
    def _epoch(self) -> float:
        return discord.utils.utcnow().timestamp() - time.monotonic()

    def _now(self) -> float:
        """The system's date at the start, and steady from then on, whatever is done to that."""
        return self._epoch + time.monotonic()

    def _stamp(self, guild_id: int) -> float | None:
        return None if self.health.is_down(guild_id) else self.scheduler.date()

    def _faces_changed(self) -> None:
        for table in self.tables:
            table.messages.table_changed()
