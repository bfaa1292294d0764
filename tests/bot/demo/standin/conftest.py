"""A stand-in, and two ways for a test to act as the bot on it."""

import asyncio

import aiohttp
import discord as dpy
import pytest

from bot.demo.standin.standin import StandIn
from tests.support.in_process import point_at


@pytest.fixture
async def discord():
    async with StandIn(shards=2) as discord:
        yield discord
    assert discord.failures == []


@pytest.fixture
def channel(discord):
    return discord.channel()


@pytest.fixture
def ann(discord):
    return discord.user("Ann")


@pytest.fixture
async def client(discord, channel, monkeypatch):
    """A connected client that does nothing unasked, so that the test can act as the bot."""
    point_at(discord, monkeypatch)
    discord.options.limits = False
    intents = dpy.Intents(guilds=True, messages=True, reactions=True)
    async with dpy.AutoShardedClient(intents=intents, guild_ready_timeout=0.01) as client:
        await client.login(discord.options.token)
        connection = asyncio.create_task(client.connect())
        await discord.until(lambda: discord.gateway.ready)
        yield client
    await connection


@pytest.fixture
async def http(discord):
    headers = {"Authorization": f"Bot {discord.options.token}"}
    async with aiohttp.ClientSession(f"{discord.url}/api/v10/", headers=headers) as http:
        yield http
