"""Shards, the global rate limit, and a link that is dead without knowing it."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.demo.standin.errors import too_fast
from bot.demo.standin.process import BotProcess
from bot.demo.standin.standin import StandIn
from bot.draw import art
from tests.support.crowd import Crowd, version_of
from tests.support.hasty import hasty_bot


async def test_shards_are_automatic_and_a_dm_reaches_a_match_on_any(tmp_path):
    async with StandIn(shards=3) as discord:
        await BotProcess(discord, tmp_path).start()
        channel = discord.channel(discord.guild("Far", shard=2))
        party = await Crowd(discord, Random(1)).start("biddingwar", channel)
        (await discord.until(party.next_click)).deliver()
        await discord.until(lambda: version_of(party.table) == 2)
        assert discord.gateway.identifies == 3


async def test_nobody_loses_on_time_while_the_link_is_silently_dead(discord, crowd, tmp_path):
    await hasty_bot(discord, tmp_path, {"bot.table.waits.MINUTE": 3}).start()
    party = await crowd.start("beggar")
    discord.gateway.silence()
    await asyncio.sleep(9)
    assert not party.is_over
    discord.gateway.drop()
    await discord.until(lambda: "ran out of time." in party.table.text, 30)


@pytest.mark.parametrize("is_first_start", [True])
async def test_a_crowd_stays_under_the_global_limit(discord, bot, crowd):
    await discord.until(lambda: len(discord.emojis) == len(list(art.designs())), 60)
    parties = []
    for _ in range(40):
        parties.append(crowd.challenge("biddingwar"))
        await discord.until(lambda: parties[-1].table, 20)
    for party in parties:
        party.next_click().deliver()
    await discord.until(lambda: all(len(party.hands) == 2 for party in parties), 60)
    # Without the throttle, about 100 of these 160 requests are refused.
    assert discord.requests.count("*", status=429) == 0


async def test_a_table_for_two_whose_edits_queue_moves_to_a_clicks_token(discord, crowd, tmp_path):
    await BotProcess(discord, tmp_path, env={"PARLOUR_REQUESTS_A_SECOND": "1"}).start()
    players = [discord.user("Ann"), discord.user("Bob")]
    for player in players:
        discord.faults.close_dms(player)
    party = await crowd.start("tarok", players=players)
    for player in players:
        await discord.click(player, party.table, "My hand").private_reply()
    first = party.table
    discord.faults.expire_tokens()
    async with asyncio.timeout(20):
        while party.table is first:
            if click := party.next_click():
                await click.deliver().answered()
            await asyncio.sleep(0.3)
    assert any(party.table in click.replies for click in discord.interactions)


async def test_a_global_429_that_outlasts_our_patience_does_not_shut_the_gate(
    discord, crowd, tmp_path
):
    await hasty_bot(discord, tmp_path, {"bot.gateway.throttle.REQUEST_TIMEOUT": 1}).start()
    fault = discord.faults.fail("POST", "/channels/*/messages", status=429)
    fault.refusal = lambda: too_fast(3, is_global=True)
    party = await crowd.start("biddingwar")
    await discord.until(lambda: len(party.hands) == 2, 30)
    await discord.until(lambda: [len(player.dms) for player in party.players] == [1, 1], 30)
    assert fault.hits == 1


async def test_a_restart_with_many_daily_matches_stays_under_the_limit(discord, bot, crowd, file):
    discord.options.limits = False
    parties = [crowd.challenge("biddingwar", computer=True, pace="daily") for _ in range(60)]
    await discord.until(lambda: all(party.hands for party in parties), 60)
    await bot.kill()
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE matches SET unshown = true")
    discord.options.limits = True
    await bot.start()
    await discord.until(lambda: discord.requests.count("PATCH /channels/*") >= 100, 60)
    assert discord.requests.count("*", status=429) == 0


async def test_a_thread_that_never_opens_leaves_the_table_in_the_channel(discord, crowd, tmp_path):
    await hasty_bot(discord, tmp_path, {"bot.gateway.new_threads.THREAD_SECONDS": 0.5}).start()
    channel, staff = discord.channel(), discord.user("Sam", "manage_guild")
    await discord.slash(staff, channel, "settings threads", on=True).answered()
    discord.faults.fail("POST", "/channels/*/threads", hang=True)
    assert (await crowd.start("war", channel)).table.channel is channel


async def test_a_click_that_crosses_the_replacing_of_its_hand_is_answered(discord, bot, crowd):
    party = await crowd.start("biddingwar")
    click = await discord.until(party.next_click)
    discord.faults.delete_message(click.message)
    await discord.until(lambda: party.hands[click.user] is not click.message)
    await click.deliver().answered()
    await discord.until(lambda: version_of(party.table) == 2)
