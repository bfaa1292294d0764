"""The real process, on the loopback stand-in for Discord."""

from pathlib import Path
from random import Random

import pytest

from bot.demo.standin.process import BotProcess
from bot.demo.standin.standin import StandIn
from tests.support.crowd import Crowd
from tests.support.first_start import skip_the_first_start
from tests.support.postgres import PG_CTL, Cluster, cluster_files


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker("process")


@pytest.fixture
async def discord(is_first_start, empty_database, tmp_path):
    async with StandIn() as discord:
        if not is_first_start:
            skip_the_first_start(discord, empty_database, tmp_path)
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


@pytest.fixture(scope="session")
def new_cluster():
    """One that is never started. Copying it is far quicker than making another."""
    if not PG_CTL:
        pytest.skip("Install PostgreSQL.")
    with cluster_files() as folder:
        yield folder


@pytest.fixture
def cluster(new_cluster):
    with Cluster(new_cluster) as made:
        yield made
