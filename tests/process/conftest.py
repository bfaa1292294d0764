"""The real process, on the loopback stand-in for Discord."""

from pathlib import Path
from random import Random

import pytest

from bot.demo.standin import BotProcess, StandIn
from tests.support.crowd import Crowd
from tests.support.postgres import PG_CTL, Cluster


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker("process")


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord
    assert discord.failures == []
    for process in discord.processes:
        assert "Traceback" not in process.output, process.output
        assert discord.options.token not in process.output


@pytest.fixture
async def bot(discord, tmp_path):
    return await BotProcess(discord, tmp_path).start()


@pytest.fixture
def file(tmp_path):
    """The database that a bot makes when it is told of none."""
    return tmp_path / "parlour.db"


@pytest.fixture
def crowd(discord):
    return Crowd(discord, Random(1))


@pytest.fixture
def cluster():
    if not PG_CTL:
        pytest.skip("Install PostgreSQL.")
    with Cluster() as made:
        yield made
