"""What a table's parts are handed, in memory and on a clock that jumps to the next timer."""

import asyncio
from dataclasses import dataclass, field, replace
from functools import wraps
from itertools import count
from random import Random

import looptime

from bot.gateway.failures import MessageGone, RequestFailed
from bot.table.deliveries import Delivery, DeliveryTracker
from bot.table.table import Table
from bot.table.uptime import Uptime
from bot.timing import DISCORD_EPOCH_MS, Scheduler
from db.connection.errors import Stale
from db.values.matches import Match, Pace, Seat, Status, StoredMatch, Wait
from games.log import Deal
from tests.support.drawn import COGS

EPOCH = 1_800_000_000
"""The date at which the loop's time is 0."""


def run_virtually(work, start=0.0):
    def new_loop():
        return looptime.new_event_loop(start=start, noop_cycles=0)

    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(work)


def on_fake_clock(test):
    """Run an async test on a loop of its own, where a sleep takes no time."""

    @wraps(test)
    def run(**fixtures):
        run_virtually(test(**fixtures))

    return run


def now():
    return asyncio.get_running_loop().time()


def new_scheduler():
    return Scheduler(now, lambda: EPOCH + now())


class MemoryStorage:
    """Both a table's `Storage`, and the few of `UnfinishedMatches`'s queries that load one."""

    def __init__(self):
        self.matches = {}

    async def save(self, change):
        match = change.match
        old = self.matches.get(match.id, StoredMatch(replace(match, status=Status.WAITING), ()))
        if len(old.log) != change.first_number or not old.match.is_unfinished:
            raise Stale
        if change.only_moves:
            match = replace(old.match, wait=match.wait) if match.pace is Pace.DAILY else old.match
        log = (*old.log, *change.entries)
        self.matches[match.id] = StoredMatch(match, log, change.result, change.unshown)
        return change.result

    async def load(self, match_id):
        return self.matches.get(match_id)

    async def reload(self, match_id):
        return await self.load(match_id)

    async def save_message_ids(self, match):
        old = self.matches[match.id]
        self.matches[match.id] = replace(old, match=replace(match, wait=old.match.wait))

    async def count_rated(self, match, date):
        return True

    async def mark_shown(self, match_id):
        self.matches[match_id] = replace(self.matches[match_id], unshown=False)

    async def restart_live_clocks(self, date, uptime):
        for stored in self._unfinished(Pace.LIVE):
            match = stored.match
            match = replace(match, wait=Wait.starting(date, match.wait.allowance, uptime))
            self.matches[match.id] = replace(stored, match=match)

    async def to_load_at_start(self, computer_id):
        pressing = [
            *self._unfinished(Pace.LIVE),
            *(stored for stored in self._unfinished(Pace.DAILY) if stored.match.has_computer),
            *(stored for stored in self.matches.values() if stored.unshown),
        ]
        return sorted({stored.match.id for stored in pressing})

    async def next_alarms(self, limit, but_not):
        matches = [stored.match for stored in self._unfinished(Pace.DAILY)]
        return sorted((m.wait.alarm, m.id) for m in matches if m.id not in but_not)[:limit]

    def _unfinished(self, pace):
        return [s for s in self.matches.values() if s.match.is_unfinished and s.match.pace is pace]


_serial = count()


@dataclass
class MemoryPlace:
    """A `Place`. Each request takes `seconds`, and fails with the next of `failures`, if any."""

    channel_id: int = 1
    seconds: float = 0.1
    failures: list[RequestFailed] = field(default_factory=list)
    messages: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)

    async def post(self, screen, pings=None, *, key=None):
        await self.request("post")
        message_id = (int((EPOCH + now()) * 1000) - DISCORD_EPOCH_MS << 22) + next(_serial) % 4096
        self.show(message_id, screen)
        return message_id

    async def edit(self, message_id, screen, *, ticket):
        await self.request("edit")
        if message_id not in self.messages:
            raise MessageGone
        self.show(message_id, screen)

    async def delete(self, message_id):
        await self.request("delete")
        self.messages.pop(message_id, None)

    async def react(self, message_id, emoji):
        await self.request("react")

    async def check(self):
        await self.request("check")

    async def request(self, kind):
        self.requests.append(kind)
        await asyncio.sleep(self.seconds)
        if self.failures:
            raise self.failures.pop(0)

    def show(self, message_id, screen):
        self.messages[message_id] = screen


def dealt(game, layout, pace=Pace.LIVE, seconds=60, **options):
    """A stored match between Ann and Bob, with these cards just dealt."""
    spelt = COGS[game].game(options).spelt_options
    seats, wait = (Seat(1, "Ann"), Seat(2, "Bob")), Wait.starting(EPOCH, seconds)
    match = Match(7, 1, 1, game, spelt, seats, wait, Status.PLAYING, pace=pace)
    return StoredMatch(match, (Deal(layout),))


class Bench:
    """A table, and what its other parts are handed. A test adds the one part that it is about."""

    def __init__(self, stored):
        self.scheduler, self.storage = new_scheduler(), MemoryStorage()
        self.storage.matches[stored.match.id] = stored
        self.cog = COGS[stored.match.game]
        self.is_up = True
        self.on_change = self.on_report = self.on_failed_save = lambda *_: None
        self.uptime = Uptime(self.scheduler, self._beat)
        self.uptime.start(0)
        self.table = Table(
            stored,
            self.cog,
            self.storage,
            self.scheduler,
            self.uptime.new_wait,
            Random(0),
            on_change=lambda: self.on_change(),
            on_failed_save=lambda seconds: self.on_failed_save(seconds),
            seconds_waited=lambda: 0,
        )
        self.deliveries = DeliveryTracker(
            now, None, has_hands=self.cog.has_hands, on_report=lambda *_: self.on_report()
        )

    @property
    def moves(self):
        """Those that are stored, as (seat, move)."""
        (stored,) = self.storage.matches.values()
        return [(entry.seat, entry.move) for entry in stored.log[1:]]

    def show(self, viewers=(None, 0, 1)):
        """Report, as writers would, that the present position has been drawn."""
        for viewer in viewers:
            for delivery in (Delivery.ON_ITS_WAY, Delivery.SHOWN):
                self.deliveries.report(viewer, delivery, self.table.snapshot)

    async def play(self, move):
        async with self.table.held() as held:
            await held.play(move)

    async def _beat(self, seconds):
        return self.is_up
