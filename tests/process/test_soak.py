"""The soak, on one process and on several. `tests/support/soak.py` has its settings."""

import pytest

from bot.demo.standin.process import BotProcess
from bot.demo.standin.standin import StandIn
from tests.support.fleet import Fleet
from tests.support.soak import SEED, ShardedSoak, Soak


@pytest.fixture
async def discord():
    async with StandIn(seed=SEED, delay=(0.005, 0.05), limits=False) as discord:
        yield discord


async def test_one_process_on_sqlite(discord, bot, file):
    await Soak(discord, bot, file, None).run()


async def test_one_process_on_postgres(cluster, discord, tmp_path):
    bot = await BotProcess(discord, tmp_path, database_url=cluster.url).start()
    await Soak(discord, bot, cluster.url, cluster).run()


async def test_three_processes_and_a_standby(cluster, discord, tmp_path):
    soak = ShardedSoak(discord, cluster, Fleet(discord, tmp_path, cluster.url))
    await soak.start()
    await soak.run()
