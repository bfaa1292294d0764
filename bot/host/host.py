"""Keeps the tables: at most one `Table` for each live match, found by its id or its channel."""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterable
from random import Random, SystemRandom
from weakref import WeakValueDictionary

import discord

from bot.draw.faces import Faces
from bot.host.cog import AnyGameCog
from bot.host.doorman import Doorman
from bot.host.link import Link
from bot.host.opener import Opener
from bot.host.sweeper import IDLE_SECONDS, Sweeper
from bot.host.table import Table
from bot.host.thinker import Thinker
from bot.settings import Settings
from bot.timing import Tasks, now
from db.amendments import Amendments
from db.clubs import Clubs
from db.database import Database, Unavailable
from db.journal import Journal
from db.matches import LiveMatches, Match, Pace, Status, load_log, load_matches
from db.ratings import Result
from db.results import result_of
from db.standings import Standings
from games.log import Entry

log = logging.getLogger(__name__)

# A table and its two hands are three requests, and Discord allows 50 a second.
REDRAWS_A_SECOND = 12
REQUESTS_A_SECOND = 36
CLOSING_SECONDS = 2
CROWD = 100


class Host:
    def __init__(
        self, client: discord.AutoShardedClient, settings: Settings, database: Database
    ) -> None:
        self.client = client
        self.settings = settings
        self.database = database
        self.cogs: dict[str, AnyGameCog] = {}
        self.rng: Random = SystemRandom()
        self.counts: Counter[str] = Counter()
        self.tasks = Tasks()
        self.faces = Faces()
        self.link = Link(client, self.tasks)
        self.journal = Journal(database)
        self.live = LiveMatches(database)
        self.clubs = Clubs(database)
        self.standings = Standings(database)
        self.amendments = Amendments(database)
        self.thinker = Thinker()
        self.doorman = Doorman(self)
        self.opener = Opener(self)
        self._sweeper = Sweeper(self)
        self._next_request = 0.0
        self._tables: dict[int, Table] = {}
        self._by_channel: dict[int, list[Table]] = {}
        self._loading: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def user_id(self) -> int:
        assert self.client.user, "the host starts after the login"
        return self.client.user.id

    @property
    def tables(self) -> list[Table]:
        return list(self._tables.values())

    @property
    def is_crowded(self) -> bool:
        return len(self._tables) >= CROWD

    async def wait_to_ask(self) -> None:
        """Space out a crowd's requests on the bot's own token.

        discord.py learns of the global limit only by being refused, and refusals bring a ban.
        """
        if self.is_crowded:
            self._next_request = max(now(), self._next_request + 1 / REQUESTS_A_SECOND)
            await asyncio.sleep(self._next_request - now())

    def in_channel(self, channel_id: int) -> list[Table]:
        """The live tables that are in memory, as every quick one is."""
        return [table for table in self._by_channel.get(channel_id, ()) if table.match.is_live]

    async def start(self) -> None:
        """Take up the matches that the last run left."""
        await self.live.restart_clocks(now())
        unshown = set(await self.live.unshown())
        for match_id in unshown.union(await self.live.needing_the_host(self.user_id)):
            await self.wake(match_id)
        self.tasks.spawn(self._redraw(self.tables, unshown))
        await self._sweeper.sweep()

    async def close(self) -> None:
        self._sweeper.cancel()
        for table in self.tables:
            table.clock.cancel()
            table.autopilot.cancel()
        await self.tasks.close(CLOSING_SECONDS)
        self.thinker.close()

    async def table(self, match_id: int) -> Table | None:
        """The match's table, from storage if need be, or None if there is no such match."""
        if match_id not in self._tables:
            async with self._loading.setdefault(match_id, asyncio.Lock()):
                if match_id not in self._tables:
                    return await self._load(match_id)
        self._tables[match_id].used_at = now()
        return self._tables[match_id]

    async def wake(self, match_id: int) -> None:
        """Load a table, and end its match if it cannot be loaded."""
        try:
            await self.table(match_id)
        except Unavailable:
            raise
        except Exception:
            log.exception("Match %d cannot be replayed, so it ends with no result.", match_id)
            await self.live.give_up(match_id, "Its log could not be read.")

    async def read(self, match_id: int) -> tuple[Match, list[Entry], Result | None] | None:
        async with self.database.read() as connection:
            match = (await load_matches(connection, [match_id])).get(match_id)
            if match is None:
                return None
            result = await result_of(connection, match_id) if match.status is Status.OVER else None
            return match, await load_log(connection, match_id), result

    def adopt(self, table: Table) -> Table:
        self._tables[table.match.id] = table
        self._by_channel.setdefault(table.match.channel_id, []).append(table)
        if table.match.pace is Pace.DAILY:
            self._sweeper.look_within(IDLE_SECONDS)
        return table

    def put_away(self, table: Table) -> None:
        """Let go of a table that has ended and been drawn."""
        if not table.match.is_live and table.display.is_idle:
            self.drop(table)

    def drop(self, table: Table) -> None:
        if self._tables.get(table.match.id) is not table:
            return
        table.clock.cancel()
        table.autopilot.cancel()
        del self._tables[table.match.id]
        self._by_channel[table.match.channel_id].remove(table)
        if not self._by_channel[table.match.channel_id]:
            del self._by_channel[table.match.channel_id]

    async def stop_all(self, match_ids: Iterable[int], reason: str) -> None:
        for match_id in match_ids:
            if table := await self.table(match_id):
                async with table.held():
                    await table.stop(reason)

    async def _load(self, match_id: int) -> Table | None:
        stored = await self.read(match_id)
        if stored is None:
            return None
        table = Table(self, *stored)
        if table.match.is_live:
            self.adopt(table).clock.set()
        return table

    async def _redraw(self, tables: list[Table], unshown: set[int]) -> None:
        """The last move may never have been shown, and the clock on show is out of date."""
        for number, table in enumerate(tables, start=1):
            table.autopilot.table_changed()
            if table.match.pace is Pace.LIVE or table.match.id in unshown:
                table.display.refresh()
            if table.match.id in unshown:
                table.await_showing()
            if number % REDRAWS_A_SECOND == 0:
                await asyncio.sleep(1)
