"""Opening threads while Discord is slow, on a fake clock."""

from asyncio import sleep
from types import SimpleNamespace
from unittest.mock import create_autospec

import discord
import pytest

from bot.gateway.new_threads import NewThreads, ThreadDelayed
from bot.gateway.throttle import Throttle
from bot.gateway.venue import Venue
from tests.support.virtual import new_scheduler, on_fake_clock


@on_fake_clock
async def test_a_delay_is_timed_from_its_start_and_forgotten_once_nobody_asks():
    async def create_thread(**_):
        await sleep(100)
        return SimpleNamespace(id=7)

    async def seconds_delayed():
        with pytest.raises(ThreadDelayed) as delayed:
            await threads.open(Venue(1, 2, channel), "a table", stays_a_week=False)
        return round(delayed.value.seconds_so_far)

    channel = create_autospec(discord.TextChannel, instance=True, id=2, threads=[])
    channel.create_thread.side_effect = create_thread
    threads, delays = NewThreads(Throttle(10), new_scheduler()), []
    for pause in (40, 40, 40, 3600, 0):
        delays.append(await seconds_delayed())
        await sleep(pause)
    assert (delays, channel.create_thread.call_count) == ([0, 40, 80, 125, 0], 3)
