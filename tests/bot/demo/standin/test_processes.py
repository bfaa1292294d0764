"""Several logins and several processes on one stand-in."""

import asyncio

import pytest

from bot.demo.standin.process import BotProcess
from bot.demo.standin.watch import WaitedInVain

SOME_SHARDS = """
import os
from benchmarks.floor import Floor

client = Floor()
client.shard_count, client.shard_ids = 3, [int(each) for each in os.environ["SHARDS"]]
client.run(os.environ["DISCORD_TOKEN"])
"""
DISPATCH, INVALID_SESSION = 0, 9


@pytest.fixture
def bot_on(discord, tmp_path):
    (tmp_path / "some_shards.py").write_text(SOME_SHARDS)

    def bot_on(shards):
        bot = BotProcess(discord, tmp_path, module="some_shards", env={"SHARDS": shards})
        bot.env["PYTHONPATH"] += f":{tmp_path}"
        return bot

    return bot_on


@pytest.fixture
def identify(discord, http):
    async def identify(shard, count):
        """A new socket, and the op with which its IDENTIFY is answered."""
        socket = await http.ws_connect(f"{discord.url}/gateway")
        await socket.receive_json()
        data = {"token": discord.options.token, "intents": 1, "shard": [shard, count]}
        await socket.send_json({"op": 2, "d": data})
        return socket, (await socket.receive_json())["op"]

    return identify


async def next_event(socket):
    while (frame := await socket.receive_json(timeout=5))["op"] != DISPATCH:
        pass
    return frame


async def test_every_login_on_a_shard_hears_its_guilds(discord, identify):
    sockets = [(await identify(*shard))[0] for shard in ((1, 3), (1, 3), (2, 3))]
    guilds = [discord.guild(shard=(shard, 3)) for shard in (0, 1, 2)]
    heard = [int((await next_event(socket))["d"]["id"]) for socket in sockets]
    assert heard == [guilds[1].id, guilds[1].id, guilds[2].id]
    assert [(guild.id >> 22) % 3 for guild in guilds] == [0, 1, 2]


async def test_identifies_are_limited_across_connections(discord, identify):
    discord.options.identify_seconds = 60
    answers = [(await identify(shard, 2))[1] for shard in (0, 1)]
    discord.options.max_concurrency = 2
    answers += [(await identify(shard, 2))[1] for shard in (1, 0)]
    discord.options.identify_seconds = 0.05
    await asyncio.sleep(0.06)
    answers.append((await identify(0, 2))[1])

    assert answers == [DISPATCH, INVALID_SESSION, DISPATCH, INVALID_SESSION, DISPATCH]
    assert [each.shard for each in discord.identifies if each.refused] == [1, 0]
    assert discord.gateway.identifies == 3


@pytest.mark.process
async def test_processes_share_the_shards_and_one_freezes(discord, bot_on, ann):
    places = [discord.channel(discord.guild(shard=(shard, 3))) for shard in range(3)]
    first, second = await asyncio.gather(
        bot_on("0").start(shards=[0]), bot_on("1").start(shards=[1])
    )
    assert (first.shards, second.shards, discord.gateway.ready) == ({0}, {1}, False)
    await discord.slash(ann, places[1], "floor").answered()

    second.freeze()
    discord.options.answer_deadline = 30
    unheld, held_up = (discord.slash(ann, places[shard], "floor") for shard in (2, 1))
    # More than a socket's buffers hold.
    for _ in range(200):
        discord.gateway.dispatch("PADDING", {"text": "x" * 100_000}, places[1].guild)
    for place in (places[0], discord.dm_channel(ann)):
        await discord.slash(ann, place, "floor").answered()
    with pytest.raises(WaitedInVain):
        await discord.until(lambda: held_up.answer, 0.3)
    second.thaw()
    await held_up.answered()
    assert unheld.answer is None


@pytest.mark.process
async def test_a_launched_process_paces_its_own_shards(discord, bot_on):
    discord.options.identify_seconds = 0.3
    bot = await bot_on("012").launch()
    assert bot.shards == set()
    await bot.connected()
    accepted = [each for each in discord.identifies if not each.refused]
    assert sorted((each.process, each.shard) for each in accepted) == [
        (bot.name, shard) for shard in range(3)
    ]
    assert len(discord.identifies) < 6, "with no pause it would be refused hundreds of times"
