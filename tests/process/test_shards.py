"""Several processes on one PostgreSQL database."""

import asyncio
import os
import re
import subprocess
import sys
import time
from itertools import pairwise

import pytest
from aiohttp import ClientSession
from aiohttp.test_utils import unused_port

from bot.demo.standin.process import BotProcess
from db.models import Base
from tests.support.crowd import query
from tests.support.fleet import Fleet
from tests.support.relay import Relay


@pytest.fixture
def fleet(cluster, discord, tmp_path):
    discord.options.limits = False
    return Fleet(discord, tmp_path, cluster.url)


def on_shard(discord, shard, total=2):
    return discord.channel(discord.guild(shard=(shard, total)))


async def reply_to(click):
    return await (await click.answered()).private_reply()


async def test_settings_that_cannot_work_are_refused(discord, tmp_path, fleet):
    await fleet.start("0/2")
    for bot, advice in [
        (BotProcess(discord, tmp_path, env={"PARLOUR_SHARDS": "0/2"}), "needs PostgreSQL"),
        (fleet.process("1/3"), "total of 3, but a running process has 2"),
        (fleet.process("2/2"), "PARLOUR_SHARDS should name shards from 0 to 1"),
        (fleet.process(""), "Another Parlour process"),
    ]:
        assert await (await bot.launch()).wait(30) == 2
        assert advice in bot.output


async def test_a_standby_finds_its_faults_before_it_is_needed(discord, fleet):
    port = str(unused_port())
    await fleet.start("0/1")
    standby = fleet.process("0/1")
    standby.env["PARLOUR_MONITOR_PORT"] = port
    await standby.launch()
    await discord.until(lambda: "Standing by" in standby.output, 30)
    async with ClientSession() as session, session.get(f"http://127.0.0.1:{port}/health") as health:
        assert (health.status, await health.text()) == (503, "Standing by, or starting.\n")
    for setting, value in (("PARLOUR_MONITOR_PORT", port), ("DISCORD_TOKEN", "wrong")):
        bot = fleet.process("0/1")
        bot.env[setting] = value
        assert await (await bot.launch()).wait(30) == 2
        assert setting in bot.output


async def test_the_logs_name_shards_that_nobody_serves(discord, fleet):
    fleet.waits |= {"db.connection.lease.ROLL_CALL_SECONDS": 1, "bot.table.uptime.HEARTBEAT": 1}
    holder = await fleet.start("1-2/4")
    overlapping = await fleet.stand_by("2-3/4")
    assert re.search("WARNING.*holder of 2 .*nobody serves 3", overlapping.output)
    await discord.until(lambda: "No process holds shards 0, 3" in holder.output)
    await discord.until(lambda: "clocks are stopped until shard 0" in holder.output, 20)


async def test_every_click_is_answered_while_a_lease_runs_out(discord, fleet, cluster):
    async with Relay(cluster.port) as relay:
        fleet.url = cluster.url.replace(str(cluster.port), str(relay.port))
        bot = await fleet.start("0/1")
        ann, channel, commands = discord.user("Ann"), discord.channel(), []
        await discord.slash(ann, channel, "games").answered()
        relay.freeze(for_good=True)
        for _ in range(20):
            commands.append(discord.slash(ann, channel, "games"))
            await asyncio.sleep(0.5)
        await asyncio.sleep(3)
        await bot.kill()
    assert [n for n, command in enumerate(commands) if command.answer is None] == []


async def test_a_standby_takes_over_at_once_after_sigterm_and_soon_after_a_crash(
    discord, fleet, crowd
):
    first = await fleet.start("0/1")
    party = await crowd.start("beggar")
    second = await fleet.stand_by("0/1")
    await first.terminate()
    await second.connected(4)
    await party.move()
    third, fourth = await fleet.stand_by("0/1"), await fleet.stand_by("0/1")
    assert await fourth.terminate() == 0
    await second.kill()
    await third.connected(15)
    await party.move()


async def test_a_process_that_was_frozen_writes_nothing_and_draws_nothing(
    discord, fleet, crowd, cluster
):
    frozen = await fleet.start("0/1")
    party = await crowd.start("beggar")
    standby = await fleet.stand_by("0/1")
    frozen.freeze()
    party.next_click().deliver()
    await standby.connected(15)
    for _ in range(3):
        await party.move()
    await asyncio.sleep(1)
    pictures, entries = len(discord.history), query(cluster.url, "SELECT * FROM entries")
    frozen.thaw()
    assert await frozen.wait() == 1
    assert "has taken over shards 0/1" in frozen.output
    assert len(discord.history) == pictures
    assert query(cluster.url, "SELECT * FROM entries") == entries


async def test_a_newer_version_waits_for_the_older_before_it_migrates(discord, fleet, cluster):
    older = await fleet.start("0/2")
    newer = await fleet.stand_by("1/2", migration="CREATE TABLE novelty (id integer)")
    novelty = "SELECT count(*) FROM pg_tables WHERE tablename = 'novelty'"
    assert "older version to stop" in newer.output
    assert query(cluster.url, novelty) == [(0,)]
    await older.terminate()
    await newer.connected(shards=[1])
    assert query(cluster.url, novelty) == [(1,)]
    assert await (await older.launch()).wait(30) == 2


async def test_a_click_in_a_dm_reaches_its_table_and_is_answered_if_that_is_down(
    discord, fleet, crowd
):
    _, holder = await fleet.start("0/2"), await fleet.start("1/2")
    party = await crowd.start("tarok", on_shard(discord, 1))
    for _ in range(3):
        await party.move()
    ann = party.players[0]
    assert "Tarok" in (await reply_to(discord.slash(ann, ann.dm_channel, "games"))).text
    await discord.slash(ann, ann.dm_channel, "preferences", language="de").answered()
    await discord.until(lambda: ann.dms[0].button("Mehr"))
    await holder.kill()
    click = await discord.click(ann, ann.dms[0], "Mehr").answered()
    assert click.latency < 3
    assert "neu" in (await click.private_reply()).text
    assert discord.refused == []


async def test_a_table_in_a_server_without_the_bot_belongs_to_shard_0(discord, fleet, crowd):
    discord.options.user_install = True
    await fleet.start("0/2"), await fleet.start("1/2")
    channel = discord.channel(discord.guild(shard=(1, 2), has_bot=False))
    party = await crowd.start("war", channel)
    await party.resign(party.players[0])
    await discord.until(lambda: party.is_over)


async def test_no_time_runs_while_shard_0_is_down(discord, fleet, crowd, cluster):
    fleet.waits |= {"bot.table.uptime.HEARTBEAT": 2, "bot.host.cog.GameCog.seconds_a_move": 10}
    hearer, _ = await fleet.start("0/2"), await fleet.start("1/2")
    party = await crowd.start("schnapsen", on_shard(discord, 1))
    await hearer.terminate()
    await asyncio.sleep(14)
    assert not party.is_over
    await hearer.start(shards=[0])
    await discord.until(lambda: "ran out of time" in party.table.text, 30)


async def test_forget_me_and_a_persons_limits_cover_every_process(discord, fleet, crowd, cluster):
    fleet.waits["bot.lobby.eraser.ERASE_TIMEOUT"] = 3
    _, other = await fleet.start("0/2"), await fleet.start("1/2")
    players = ann, _ = [discord.user("Ann"), discord.user("Bob")]
    parties = [await crowd.start("war", on_shard(discord, n), players=players) for n in (0, 1)]
    for number in range(8):
        await discord.slash(ann, on_shard(discord, number % 2), "war").answered()
    refusal = await reply_to(discord.slash(ann, on_shard(discord, 0), "war"))
    assert "10 tables in a minute" in refusal.text

    question = await reply_to(discord.slash(ann, discord.dm_channel(ann), "forget-me"))
    await other.terminate()
    discord.click(ann, question, "Delete")
    await discord.until(lambda: "data is left" in ann.ephemerals[-1].text, 25)
    await other.start(shards=[1])
    discord.click(ann, question, "Delete")
    await discord.until(lambda: "Done" in question.text, 15)
    await discord.until(lambda: all(party.is_over for party in parties))
    for table in ("seats", "placings", "standings", "members"):
        assert query(cluster.url, f"SELECT * FROM {table} WHERE user_id = ?", ann.id) == []


@pytest.mark.parametrize("is_first_start", [True])
async def test_processes_that_start_together_share_logins_commands_and_faces(discord, fleet):
    discord.options.identify_seconds = 1
    fleet.waits["bot.gateway.logins.LOGIN_SECONDS"] = 1.5
    await asyncio.gather(fleet.start("0/4"), fleet.start("1-2/4"), fleet.start("3/4"))
    assert [login.refused for login in discord.identifies] == [False] * 4
    assert all(b.at - a.at >= 1 for a, b in pairwise(discord.identifies))
    began = time.monotonic()
    await discord.until(lambda: discord.emojis and time.monotonic() > began + 6, 30)
    assert discord.requests.count("PUT */commands") == 1
    assert discord.refused == []


async def test_a_club_moves_from_sqlite_with_a_match_in_play(discord, bot, file, fleet, crowd):
    async def command(*words):
        done = await asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-m", "bot", *words],
            env=os.environ | {"DATABASE_URL": fleet.url},
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stdout + done.stderr

    over, party = await crowd.start("war"), await crowd.start("tarok", on_shard(discord, 1))
    await over.resign(over.players[0])
    await party.move()
    assert "Stop it" in (await command("import", file))[1]
    await bot.terminate()
    assert (await command("import", file))[0] == 0
    assert "not empty" in (await command("import", file))[1]
    for table in Base.metadata.tables.keys() - {"notes"}:
        count = f"SELECT count(*) FROM {table}"
        assert query(fleet.url, count) == query(file, count)
    await fleet.start("0/2"), await fleet.start("1/2")
    await party.move()
    await party.resign(party.players[0])
    await discord.until(lambda: party.is_over)
    assert query(fleet.url, "SELECT number FROM results ORDER BY 1") == [(1,), (2,)]
