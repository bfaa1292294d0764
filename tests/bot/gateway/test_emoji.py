"""The uploading of card faces, alone."""

import asyncio
import time
from collections import Counter
from types import SimpleNamespace

import discord
import pytest

from bot.draw import art
from bot.gateway.emoji import CardEmoji
from bot.gateway.throttle import Throttle
from bot.timing import Scheduler
from db.values.matches import ENGLISH, Pack


@pytest.mark.parametrize("loop_turns", range(5))
async def test_a_pack_that_is_asked_for_twice_is_uploaded_once(loop_turns):
    uploads, uploaded = [], asyncio.Event()

    async def fetch():
        return list(uploads)

    async def create(name, image):
        uploads.append(discord.PartialEmoji(name=name, id=1))
        return uploads[-1]

    async def draw(design):
        await asyncio.sleep(0)
        return b""

    client = SimpleNamespace(fetch_application_emojis=fetch, create_application_emoji=create)
    scheduler = Scheduler(time.monotonic)
    emoji = CardEmoji(client, Throttle(1000), scheduler, draw, on_change=uploaded.set)
    emoji.want(ENGLISH, Pack.FOUR_COLOUR)
    for _ in range(loop_turns):
        await asyncio.sleep(0)
    emoji.want(ENGLISH, Pack.FOUR_COLOUR)
    await uploaded.wait()
    await scheduler.close(5)
    assert Counter(each.name for each in uploads) == {each.name: 1 for each in art.designs()}
