"""Builds the parts that run tables, starts them and stops them. It names no feature."""

import asyncio
import time
from collections import Counter
from functools import cached_property, partial
from random import Random

import discord
from discord.ext import commands

from bot.gateway.arrivals import Arrivals
from bot.gateway.command_links import CommandLinks
from bot.gateway.emoji import CardEmoji
from bot.gateway.health import GatewayHealth
from bot.gateway.internals import is_gated
from bot.gateway.members import Members
from bot.gateway.new_threads import NewThreads
from bot.gateway.payloads import listen_for_edits
from bot.gateway.places import Places
from bot.gateway.sender import Sender
from bot.gateway.threads import Threads
from bot.gateway.throttle import Throttle
from bot.host.cog import AnyGameCog
from bot.lobby.admission import Admission
from bot.lobby.controls import group_seats, moves
from bot.lobby.controls.more_menu import MoreMenu
from bot.lobby.controls.new_tables import NewTables
from bot.lobby.controls.quick_taps import QuickTaps
from bot.lobby.controls.seating import SeatButtons
from bot.lobby.controls.waiting import WaitingButtons
from bot.lobby.discord_events import DiscordEvents
from bot.lobby.eraser import Eraser
from bot.lobby.feature_hooks import FeatureHooks
from bot.lobby.forwarding import Forwarder
from bot.lobby.hosted_table import TableServices
from bot.lobby.nicknames import NicknameUpdater
from bot.lobby.old_threads import OldThreads
from bot.lobby.opener import TableOpener
from bot.lobby.router import Router
from bot.lobby.sweeper import Sweeper
from bot.lobby.tables import Tables
from bot.messages.private_registry import PrivateMessageRegistry
from bot.messages.saved_clicks import SavedClicks
from bot.messages.services import MessageServices
from bot.services.heartbeat import Heartbeat
from bot.services.jobs import KeyedJobs
from bot.services.peers import Peers
from bot.services.pictures import WARM_UP, Pictures
from bot.services.preferences import PreferenceCache
from bot.services.rates import Rates
from bot.services.workers import BackgroundWorkerPool, ReadingWorkerPool, WorkerPool
from bot.settings import Settings
from bot.table.uptime import Uptime
from bot.table.waits import HOUR, MINUTE
from bot.timing import Scheduler
from db.clubs.store import Clubs
from db.connection.database import Database
from db.connection.long_reads import LongReads
from db.matches.limits import Limits
from db.matches.store import MatchStore
from db.matches.tokens import TokenStore
from db.matches.unfinished import UnfinishedMatches
from db.matches.visibility import Visibility
from db.standings.amendments import Amendments
from db.standings.store import Standings
from db.values.matches import Pack

FACES = "faces"
CLOSING_SECONDS = 2


class Core:
    """A feature's `setup` is given this, and hands its own classes only the parts that they use."""

    def __init__(
        self, client: commands.AutoShardedBot, settings: Settings, database: Database, rng: Random
    ) -> None:
        self.client = client
        self.database = database
        self.contact = settings.contact
        self.games: dict[str, AnyGameCog] = {}
        self.hooks = FeatureHooks()
        self.counts: Counter[str] = Counter()
        self._lease_is_valid = database.lease_is_valid if database.lease else None
        self.scheduler = Scheduler(self._now, self._date, self._lease_is_valid)
        self.peers = Peers(database, self.scheduler)
        self.rates = Rates(self.scheduler, self.peers)
        self.workers = WorkerPool()
        self.background_workers = BackgroundWorkerPool(self.scheduler)
        self._reading_workers = ReadingWorkerPool()
        self._pictures = Pictures()
        self.paint = self._pictures.image

        self.matches = MatchStore(database)
        self.unfinished = UnfinishedMatches(database)
        self.clubs = Clubs(database)
        self.standings = Standings(database)
        self.limits = Limits(database)
        self.visibility = Visibility(database)
        self.long_reads = LongReads(database, self._reading_workers.run)
        self.amendments = Amendments(database, self.long_reads)
        self._tokens = TokenStore(database)

        self._build_gateway(settings)
        self._build_lobby(settings, rng)
        self._build_controls()

    async def start(self, bot_id: int) -> None:
        """Start listening to Discord, and load the matches that the last run left unfinished."""
        events = DiscordEvents(
            bot_id,
            self.tables,
            self.unfinished,
            self.clubs,
            self.hooks,
            self.health,
            self._quick_taps,
            self.peers,
        )
        await self.client.add_cog(events)
        listen_for_edits(self.client, events.saw_edit)
        self.scheduler.spawn(self._pictures.image(WARM_UP))
        await self.emoji.start()
        await self._load_command_links(0)
        if not self.database.shards.hold(0):
            self._linking.do(0)
        self.uptime.start(await self.database.uptime())
        await self._sweeper.start(self.uptime.seconds, bot_id)
        self.peers.start()
        for started in self.hooks.started:
            await started()
        self._tidying.do(0)
        self._old_threads.do(0)

    def suspend(self) -> None:
        """Cancel all timers, and start no new race, upload or computer move."""
        for part in (self._sweeper, self._tidying, self._old_threads, self._linking, self.emoji):
            part.cancel()
        for stopping in self.hooks.stopping:
            stopping()
        for table in self.tables:
            table.suspend()

    async def close(self) -> None:
        """Let each race that has begun be judged and drawn, and then stop."""
        self.suspend()
        may_write = self.database.lease_is_valid.is_set
        while may_write() and any(each.referee.is_racing for each in self.tables):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        self.scheduler.spawn(self.uptime.stop())
        await self.scheduler.close(CLOSING_SECONDS if may_write() else 0)
        self.peers.close()
        self.uptime.cancel()
        self.end_workers()

    def end_workers(self) -> None:
        self.workers.close()
        self.background_workers.close()
        self._reading_workers.close()
        self._pictures.close()

    def _build_gateway(self, settings: Settings) -> None:
        client, scheduler, shards = self.client, self.scheduler, self.database.shards
        # Discord's limit is the bot's, so each process has a share as large as that of its shards.
        requests = max(1, settings.requests_a_second * len(shards.numbers) // shards.total)
        self.throttle = Throttle(requests, partial(is_gated, client), self._lease_is_valid)
        self.health = GatewayHealth(client, self.throttle, lambda: self.uptime.interrupt())
        self.uptime: Uptime = Uptime(
            scheduler, Heartbeat(self.health, self.database, self.peers).beat
        )
        ask_for = None if shards.hold(0) else partial(self.peers.tell, FACES)
        self.emoji = CardEmoji(
            client, self.throttle, scheduler, self._pictures.face, self._redraw_all, ask_for
        )
        if ask_for is None:
            self.peers.on(FACES, lambda code, pack: self.emoji.want(code, Pack(pack)))
        self.preferences = PreferenceCache(self.clubs, self.emoji.voice, self.peers)
        self.command_links = CommandLinks(self.database)
        self._linking = KeyedJobs(scheduler, self._load_command_links)
        sender = Sender(scheduler, self.paint, self.emoji.check_soon, self.command_links.linked)
        self.arrivals = Arrivals(scheduler, sender, self.preferences, self.health.is_down)
        self.places = Places(client, self.throttle, sender, scheduler)
        self.members = Members(client, self.throttle)
        self.message_services = MessageServices(
            self.places,
            PrivateMessageRegistry(scheduler),
            SavedClicks(self._tokens, scheduler, partial(self.arrivals.restore, client)),
            self.emoji.voice,
            self.preferences.wants_pings,
            self._pictures.is_behind,
        )

    def _build_lobby(self, settings: Settings, rng: Random) -> None:
        scheduler, unfinished = self.scheduler, self.unfinished
        shared = TableServices(
            storage=self.matches,
            scheduler=scheduler,
            rng=rng,
            uptime=self.uptime,
            message_services=self.message_services,
            race_window=settings.race_window_ms / 1000,
            think=self.workers.plan,
            stamp=lambda guild_id: None if self.health.is_down(guild_id) else scheduler.date(),
            on_failed_draw=lambda: self.counts.update(failed_draws=1),
            hooks=self.hooks,
        )
        self.tables = tables = Tables(self.games, shared, unfinished, self.database.shards.hold)
        self.admission = Admission(
            self.clubs,
            unfinished,
            self.members.access,
            self.limits,
            scheduler,
            self.rates,
            self.peers,
            tables_per_player=settings.tables_per_player,
            tables_per_server=settings.tables_per_server,
        )
        self.opener = TableOpener(
            tables,
            self.admission,
            self.places,
            NewThreads(self.throttle, scheduler),
            self.visibility,
            self.uptime.new_wait,
            self.emoji.voice,
            self.preferences.who_want_pings,
            self.matches.has_played,
        )
        threads = Threads(self.client, self.throttle)
        old_threads = OldThreads(self.visibility, threads, unfinished, self.emoji.voice)
        self._old_threads = KeyedJobs(scheduler, old_threads.do_next)
        self.eraser = Eraser(
            tables,
            unfinished,
            self.amendments,
            self.admission,
            self.hooks.erasure_steps,
            partial(self._old_threads.do, 0),
            self.preferences,
            self.peers,
        )
        if self._lease_is_valid:
            parts = self.peers, self.arrivals, tables, self.matches, self.hooks
            Forwarder(self.client, *parts, scheduler, self._lease_is_valid)
        self.nicknames = NicknameUpdater(self.clubs, tables, unfinished, self.hooks, self._now)
        self._sweeper = Sweeper(tables, unfinished, scheduler)
        self._tidying = KeyedJobs(scheduler, self._tidy)

    def _build_controls(self) -> None:
        self.router = Router(self.tables)
        self._quick_taps = QuickTaps(
            self.arrivals,
            self.scheduler,
            is_cut_off=self.health.is_down,
            table_count=lambda: len(self.tables),
        )
        seating = SeatButtons(self.admission, self.tables, self.standings)
        self.new_tables = NewTables(
            self.opener,
            self.clubs,
            self.places,
            self.tables,
            self.unfinished,
            self.admission,
            self.standings,
            seating,
        )
        waiting = WaitingButtons(
            self.clubs, self.message_services, self.rates, self.new_tables.play_computer
        )
        # The router tries them in this order, so the commonest come first.
        self._quick_taps.route(self.router)
        moves.route(self.router, self.hooks)
        group_seats.route(self.router)
        for controls in (seating, self.new_tables, waiting, MoreMenu(self.scheduler)):
            controls.route(self.router)

    @cached_property
    def _epoch(self) -> float:
        return discord.utils.utcnow().timestamp() - time.monotonic()

    def _now(self) -> float:
        """Seconds since 1970, unaffected by changes to the system's clock after the start."""
        return self._epoch + time.monotonic()

    def _date(self) -> float:
        return self._now() - self.arrivals.lag

    async def _load_command_links(self, _: int) -> float:
        """Return when to look again, since the process that syncs them may start after this one."""
        is_known = await self.command_links.load(self.client.application_id or 0)
        return 10 * MINUTE if is_known else 1

    async def _tidy(self, _: int) -> float:
        await self.limits.purge(self.scheduler.date())
        await self._tokens.purge(self.scheduler.date())
        await self.amendments.finish_voiding()
        return HOUR

    def _redraw_all(self) -> None:
        for table in self.tables:
            table.messages.table_changed()
