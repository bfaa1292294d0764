"""The database and the Discord of a simulation. They outlive the bot, and check on it."""

import asyncio
from random import Random

from bot.draw.footer import version_in
from bot.gateway.failures import RequestFailed
from db.connection.errors import Unavailable
from db.values.matches import Pace
from games.log import TIMEOUT, Move
from tests.simulation.script import Spell, Trouble
from tests.support.drawn import COGS
from tests.support.virtual import MemoryPlace, MemoryStorage, now

MATCH, CHANNEL, PLAYERS = 7, 100, (1, 2)


class World:
    def __init__(self, script, seed):
        self.script, self.rng = script, Random(seed)
        self.storage = Storage(self)
        self.places = {channel_id: Place(self, channel_id) for channel_id in (CHANNEL, *PLAYERS)}
        self.uptime = 0
        self.run = None
        """The time limit on the bot's present run."""
        self.moves_made = 0
        self.mishaps = []
        """When each request failed by chance."""
        self.broken = []
        """Each promise that was broken, in words."""

    @property
    def stored(self):
        return self.storage.matches[MATCH]

    def channel(self, channel_id, priority):
        return self.places[channel_id]

    def dm(self, user_id, channel_id, priority):
        return self.places[user_id]

    def place_of(self, seat):
        return self.places[PLAYERS[seat] if COGS[self.script.game].has_hands else CHANNEL]

    def is_unlucky(self, share):
        if now() < self.script.calm_from and self.rng.random() < share:
            self.mishaps.append(now())
            return True
        return False

    def perhaps_crash(self):
        """Kill the bot just after a commit, which a crash at a random time would seldom do."""
        time = now() + self.rng.choice([0.005, 0.05, 0.5, 1.5])
        if self.rng.random() < self.script.crashing_saves and time < self.run.when():
            self.script.spells.append(Spell(Trouble.PROCESS_DOWN, time, time + 5))
            self.run.reschedule(time)

    def check(self, holds, promise):
        if not holds:
            self.broken.append(f"at {now():.1f} s, {promise}")

    def check_timeout(self, seat, version):
        script, since = self.script, self.place_of(seat).first_shown.get(version, now())
        had = script.seconds_up(since, now())
        self.check(had >= script.allowance - 0.01, f"someone lost after only {had:.1f} s")
        troubles = [spell for spell in script.spells if spell.end > since and spell.start < now()]
        is_afresh = script.pace is Pace.LIVE and Trouble.PROCESS_DOWN in {
            s.trouble for s in troubles
        }
        excuses = 1 + len(troubles) + sum(time > since for time in self.mishaps)
        most = script.allowance + excuses * (script.heartbeat * 1.2 + 10)
        # While a place takes no request, the timeout waits, and then gives that time back.
        most += 2 * sum(s.end - s.start for s in troubles if s.trouble is Trouble.DRAWS_FAIL)
        self.check(is_afresh or had <= most, f"someone was given {had:.0f} s, not {most:.0f}")


class Storage(MemoryStorage):
    def __init__(self, world):
        super().__init__()
        self._world = world

    async def reach(self):
        script = self._world.script
        await asyncio.sleep(0.01)
        while stalls := script.during(now(), Trouble.DATABASE_STALLED):  # noqa: ASYNC110
            await asyncio.sleep(stalls[0].end - now() + 0.001)
        if script.during(now(), Trouble.DATABASE_DOWN):
            raise Unavailable("down")

    async def save(self, change):
        world = self._world
        await self.reach()
        fails = world.is_unlucky(world.script.failing_saves) and MATCH in self.matches
        if fails and world.rng.random() < 0.5:
            raise Unavailable("not committed")
        result = await super().save(change)
        if change.entries:
            world.perhaps_crash()
        for entry in change.entries:
            if isinstance(entry, Move) and entry.move == TIMEOUT:
                world.check_timeout(entry.seat, change.first_number)
        await asyncio.sleep(0.01)
        if fails:
            raise Unavailable("committed, but not confirmed")
        return result

    async def load(self, match_id):
        await self.reach()
        return await super().load(match_id)

    async def save_message_ids(self, match):
        await self.reach()
        await super().save_message_ids(match)

    async def mark_shown(self, match_id):
        await self.reach()
        await super().mark_shown(match_id)

    async def next_alarms(self, limit, but_not):
        await self.reach()
        return await super().next_alarms(limit, but_not)


class Place(MemoryPlace):
    def __init__(self, world, channel_id):
        super().__init__(channel_id)
        self._world = world
        self.first_shown = {}
        """When each version first landed."""

    async def request(self, kind):
        world, script = self._world, self._world.script
        await asyncio.sleep(world.rng.choice([0.1, 0.1, 0.1, 2]))
        is_down = script.during(now(), Trouble.DISCORD_DOWN, Trouble.DRAWS_FAIL)
        if is_down or world.is_unlucky(script.failing_draws):
            raise RequestFailed("503")

    def show(self, message_id, screen):
        super().show(message_id, screen)
        version = version_in(screen.footer)
        self._world.check(version <= len(self._world.stored.log), "an unsaved move was shown")
        self.first_shown.setdefault(version, now())
