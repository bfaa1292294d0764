"""The order in which a match's messages are redrawn when the bot's own token is short."""

import asyncio
from dataclasses import dataclass
from functools import partial
from random import Random

from bot.draw.faces import Faces
from bot.draw.footer import version_in
from bot.draw.language import language
from bot.draw.voice import Voice
from bot.gateway.throttle import Priority, Throttle
from bot.messages.messages import TableMessages
from bot.messages.services import MessageServices
from games.log import Move
from games.position import Position
from tests.support.drawn import COGS
from tests.support.virtual import Bench, MemoryPlace, dealt, on_fake_clock


def voice(code, pack):
    return Voice(language(code), Faces(pack))


@dataclass
class QueuedPlace(MemoryPlace):
    busy: "BusyBot" = None
    name: object = None

    async def edit(self, message_id, screen, *, ticket):
        landing = partial(self.busy.land, (self.name, version_in(screen.footer)))
        await self.busy.throttle.run(landing, ticket)


class BusyBot(Bench):
    """A match of Schnapsen by DM, with one request a second for it and all the other tables."""

    def __init__(self):
        deal = Position.start(COGS["schnapsen"].game({})).shuffle(Random(1))
        super().__init__(dealt("schnapsen", deal.layout))
        self.throttle, self.landed = Throttle(1), []
        messages = TableMessages(
            self.table,
            self.cog,
            self.deliveries,
            MessageServices(self, None, None, voice, partial(asyncio.sleep, 0)),
            self.scheduler,
            is_racing=lambda: False,
            is_clock_saved=lambda: True,
            on_failed_draw=lambda: None,
            on_idle=lambda: None,
        )
        self.on_change = messages.table_changed
        messages.table_changed()

    def channel(self, channel_id, priority):
        return QueuedPlace(busy=self, name="table")

    def dm(self, user_id, channel_id, priority):
        return QueuedPlace(user_id, busy=self, name=user_id - 1)

    async def land(self, what):
        self.landed.append(what)

    async def queue_another_table(self, name):
        self.scheduler.spawn(self.throttle.run(partial(self.land, name), Priority.SOON))
        await asyncio.sleep(0.01)

    async def move(self):
        """Returns the seat whose turn it then is."""
        position = self.table.snapshot.position
        (seat,) = position.awaited
        await self.play(Move(seat, position.legal(seat)[0]))
        await asyncio.sleep(0.01)
        return self.table.snapshot.position.awaited[0]


@on_fake_clock
async def test_the_movers_hand_goes_first_and_a_queued_table_keeps_its_place_for_the_newest():
    bot = BusyBot()
    await asyncio.sleep(10)
    bot.landed.clear()
    for name in ("in flight", "earlier"):
        await bot.queue_another_table(name)
    await bot.move()
    await bot.queue_another_table("later")
    mover = await bot.move()
    await asyncio.sleep(10)
    assert bot.landed[:3] == ["in flight", (mover, 3), "earlier"]
    assert set(bot.landed[3:5]) == {("table", 3), (1 - mover, 3)}
    assert bot.landed[5:] == ["later"]
