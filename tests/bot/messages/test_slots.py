"""One person's notice, alone and on a fake clock."""

import asyncio
from asyncio import sleep
from itertools import count

from bot.draw.faces import Faces
from bot.draw.language import Language
from bot.draw.screen import Screen
from bot.draw.voice import Voice
from bot.messages.private_registry import PrivateMessageRegistry
from bot.messages.slots import Kind, Slot
from tests.support.virtual import new_scheduler, now, on_fake_clock

ROUND_TRIP = 0.5


class Reader:
    def __init__(self):
        self.slots, self.ids = PrivateMessageRegistry(new_scheduler()), count(1)
        self.messages, self.edits, self.clicks = {}, [], []

    async def refuse(self, *reasons, gap):
        """Refuse a tap for each reason, `gap` seconds apart."""
        async with asyncio.TaskGroup() as group:
            for reason in reasons:
                self.clicks.append(click := FakeClick(self))
                slot = Slot(7, 1, Kind.NOTICE)
                group.create_task(self.slots.notify(slot, click, Screen(content=reason)))
                await sleep(gap)
        await sleep(2 * ROUND_TRIP)
        return self


class FakeClick:
    def __init__(self, reader):
        self.reader, self.arrived, self.is_answered = reader, now(), False

    async def voice(self):
        return Voice(Language(), Faces())

    def acknowledge_soon(self):
        self.is_answered = True

    async def acknowledge(self):
        self.acknowledge_soon()

    async def send_private(self, screen):
        self.is_answered = True
        await sleep(ROUND_TRIP)
        self.reader.messages[message_id := next(self.reader.ids)] = screen.content
        return message_id

    async def edit_patiently(self, message_id, screen):
        await sleep(ROUND_TRIP)
        self.reader.messages[message_id] = screen.content
        self.reader.edits.append(screen.content)

    async def delete(self, message_id):
        await sleep(ROUND_TRIP)
        del self.reader.messages[message_id]


@on_fake_clock
async def test_only_the_newest_reason_is_sent_and_never_twice():
    reader = await Reader().refuse("a", "a", gap=1)
    await reader.refuse("b", "c", "d", gap=0.1)
    assert (reader.messages, reader.edits) == ({1: "d"}, ["b", "d"])
    assert all(click.is_answered for click in reader.clicks)


@on_fake_clock
async def test_taps_that_come_before_the_first_notice_has_landed_leave_only_one():
    reader = await Reader().refuse("a", "b", "c", gap=0.1)
    assert reader.messages == {3: "c"}
