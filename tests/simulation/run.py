"""Runs one seed: a match on the real tables, sweeper and uptime, through every run of the bot."""

import asyncio
from contextlib import suppress
from functools import cache
from random import Random
from unittest.mock import patch

from bot.draw.faces import Faces
from bot.draw.footer import version_in
from bot.draw.language import language
from bot.draw.voice import Voice
from bot.lobby.feature_hooks import FeatureHooks
from bot.lobby.hosted_table import TableServices
from bot.lobby.sweeper import Sweeper
from bot.lobby.tables import Tables
from bot.messages.private_registry import PrivateMessageRegistry
from bot.messages.saved_clicks import SavedClicks
from bot.messages.screens import match as screens
from bot.messages.services import MessageServices
from bot.table.uptime import Uptime
from bot.timing import Scheduler
from db.connection.errors import Unavailable
from db.values.matches import Match, Seat, Status
from games.computer.player import Level, Plan
from games.log import Move
from tests.simulation.script import OUTAGES, Script, Trouble
from tests.simulation.world import CHANNEL, MATCH, PLAYERS, World
from tests.support.drawn import COGS
from tests.support.virtual import EPOCH, now, run_virtually


def simulate(seed):
    """The world as the seed leaves it, with each promise that was broken on the way."""
    script = Script(seed)
    world = World(script, seed)
    with (
        patch("bot.table.uptime.HEARTBEAT", script.heartbeat),
        patch.object(screens, "hand", _drawing_once(screens.hand)),
        patch.object(screens, "public_table", _drawing_once(screens.public_table)),
    ):
        time, is_done = 0, False
        while time < script.end and not is_done:
            start, end = script.next_run(time)
            # Closing the loop drops every timer and task, as `kill -9` would.
            is_done = run_virtually(Bot(world).run_until(end), start)
            time = world.run.when()
    run_virtually(_check_the_end(world), script.end)
    return world


def _drawing_once(draw):
    """Through an outage, the same snapshot is drawn for each of hundreds of tries."""
    drawn = {}

    def draw_once(snapshot, *rest, **options):
        key = id(snapshot), *rest, *options.items()
        if key not in drawn:
            # Keeping the snapshot keeps its id from being used again.
            drawn[key] = snapshot, draw(snapshot, *rest, **options)
        return drawn[key][1]

    return draw_once


async def _check_the_end(world):
    match = world.stored.match
    world.check(match.status is Status.OVER, f"the match is {match.status}")
    world.check(_shows_the_end(world), "the end is not on show")


def _shows_the_end(world):
    places = [world.places[CHANNEL]]
    places += [world.place_of(n) for n, seat in enumerate(world.stored.match.seats) if seat.has_dm]
    version = len(world.stored.log)
    return all(version in place.first_shown for place in places)


class Bot:
    def __init__(self, world):
        self.world, self.script = world, world.script
        self.scheduler = Scheduler(now, self._date)
        self.uptime = Uptime(self.scheduler, self._beat)
        shared = TableServices(
            storage=world.storage,
            scheduler=self.scheduler,
            rng=Random(world.rng.random()),
            uptime=self.uptime,
            message_services=MessageServices(
                world,
                PrivateMessageRegistry(self.scheduler),
                SavedClicks(_NoTokens(), self.scheduler, None),
                _voice,
                self._wants_pings,
            ),
            race_window=0.25,
            think=self._think,
            stamp=lambda _: self._date(),
            hooks=FeatureHooks(),
            on_failed_draw=lambda: None,
        )
        self.tables = Tables(COGS, shared, world.storage)

    async def run_until(self, end):
        """Returns whether there is nothing more to see."""
        try:
            async with asyncio.timeout_at(end) as self.world.run:
                self.uptime.start(self.world.uptime)
                await self._start()
                if MATCH not in self.world.storage.matches:
                    await self._deal()
                while self.world.stored.match.is_unfinished or not _shows_the_end(self.world):
                    await asyncio.sleep(self.world.rng.uniform(0, 0.7) * self.script.allowance)
                    await self._move()
                return True
        except TimeoutError:
            return False
        finally:
            await self.scheduler.close(0)

    async def _start(self):
        # With no database the bot exits, and is started again.
        while True:
            with suppress(Unavailable):
                sweeper = Sweeper(self.tables, self.world.storage, self.scheduler)
                return await sweeper.start(self.uptime.seconds, PLAYERS[1])
            await asyncio.sleep(self.script.heartbeat)

    async def _deal(self):
        script = self.script
        seats = (
            Seat(PLAYERS[0], "Ann"),
            Seat(PLAYERS[1], "Bob", Level.EASY if script.has_computer else None),
        )
        options = COGS[script.game].game({}).spelt_options
        wait = self.uptime.new_wait(script.allowance)
        table = self.tables.add(
            Match(MATCH, 1, CHANNEL, script.game, options, seats, wait, pace=script.pace)
        )
        async with table.held() as held:
            await held.deal(held.match)

    async def _move(self):
        """Whoever can see that it is their turn makes a move, unless they have walked away."""
        world = self.world
        if world.moves_made >= self.script.moves or self.script.during(now(), Trouble.DISCORD_DOWN):
            return
        with suppress(Unavailable):
            table = await self.tables.get(MATCH)
            async with table.held() as held:
                position = held.snapshot.position
                for seat in position.awaited[:1] if held.match.is_running else ():
                    seen = [version_in(s.footer) for s in world.place_of(seat).messages.values()]
                    if position.version in seen and not held.match.seats[seat].level:
                        world.moves_made += 1
                        await held.play(Move(seat, world.rng.choice(position.legal(seat))))

    def _date(self):
        return EPOCH + now() + sum(s.skew for s in self.script.during(now(), Trouble.DATE_WRONG))

    async def _beat(self, seconds):
        with suppress(Unavailable):
            await self.world.storage.reach()
            if not self.script.during(now(), *OUTAGES):
                self.world.uptime = seconds
                return True
        return False

    async def _think(self, question):
        return Plan(question.legal[0], 1)

    async def _wants_pings(self, user_id):
        return True


@cache
def _voice(code, pack):
    return Voice(language(code), Faces(pack))


class _NoTokens:
    """Nobody here clicks, so there is none to store."""

    async def load(self, match_id):
        return []
