"""The self-test in process, on the stand-in, with short waits."""

from dataclasses import replace

import pytest

from bot.cli.selftest import self_test
from bot.demo.standin.standin import StandIn
from bot.selftest.waits import Waits
from bot.settings import Settings
from tests.support.in_process import point_at
from tests.support.selftest import WITH_MANAGE_THREADS, Operator, secrets_in

QUICK = Waits(late_copy=0, between_edits=0.01, rate_limit=2, person=10)
NAMES = "Annabel", "Whist Club", "card-room"


@pytest.fixture
async def discord(monkeypatch):
    async with StandIn(shards=3, limits=False, channel_limit=(100, 0.1)) as discord:
        point_at(discord, monkeypatch)
        yield discord
    assert discord.failures == []


@pytest.fixture
def channel(discord):
    guild = discord.guild(NAMES[1], shard=2)
    return discord.channel(guild, NAMES[2], app_permissions=WITH_MANAGE_THREADS)


@pytest.fixture
def operator(discord):
    return Operator(discord, discord.user(NAMES[0]))


@pytest.fixture
def check(discord, channel, operator, capsys):
    """Gives the exit status and the report, once it has seen that nothing secret was printed."""

    async def run(where=channel.id, **waits):
        settings = Settings(DISCORD_TOKEN=discord.options.token, NO_PROXY="*", race_window_ms=2000)
        status = await self_test(settings, str(where), replace(QUICK, **waits))
        report, progress = capsys.readouterr()
        assert secrets_in(report + progress, discord, *NAMES) == []
        return status, report

    return run
