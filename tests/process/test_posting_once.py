"""A post whose answer is lost, to an error or to a kill, still makes one message."""

import asyncio

import pytest

from bot.demo.standin.entities import Message
from tests.support.crowd import query, version_of

pytestmark = pytest.mark.usefixtures("bot")


@pytest.fixture(autouse=True)
def _no_limits(discord):
    discord.options.limits = False


def lose_the_answer(discord, channel, what="messages", **how):
    path = f"/channels/{channel.id}/{what}"
    return discord.faults.fail("POST", path, applied=True, **how or {"hang": True})


async def kill_when_struck(discord, bot, fault):
    await discord.until(lambda: fault.hits, 20)
    await bot.kill()
    fault.cancel()
    await bot.start()


async def settle(discord, file):
    """Wait until the bot has stored that all is drawn."""
    async with asyncio.timeout(20):
        while query(file, "SELECT 1 FROM matches WHERE unshown OR is_reposting"):  # noqa: ASYNC110
            await asyncio.sleep(0.1)


@pytest.mark.parametrize("is_killed", [True, False])
async def test_a_table_that_is_posted_again_in_an_archived_thread(discord, bot, crowd, is_killed):
    thread = discord.thread(discord.channel())
    party = await crowd.start("tarok", thread)
    await discord.until(lambda: len(party.hands) == 2)
    discord.faults.archive(thread)
    fault = lose_the_answer(discord, thread, **{} if is_killed else {"status": 503})
    await party.move()
    if is_killed:
        await kill_when_struck(discord, bot, fault)
    await asyncio.wait_for(party.move(), 20)
    await discord.until(lambda: thread.messages == [party.table])


async def test_a_click_on_a_stray_copy_leaves_one_table(discord, bot, crowd):
    party = await crowd.start("tarok")
    await bot.kill()
    stray = Message(party.channel, discord.bot)
    stray.current = party.table.current
    party.channel.live[stray.id] = stray
    party.notice(stray)
    await bot.start()
    await discord.click(party.players[0], stray, "Details").answered()
    await discord.until(lambda: party.channel.messages == [stray])
    await asyncio.wait_for(party.move(), 20)
    assert version_of(stray) == 2


async def test_the_last_hand_of_a_daily_match(discord, bot, crowd, file):
    party = await crowd.start("tarok", pace="daily")
    await discord.until(lambda: len(party.hands) == 2)
    await settle(discord, file)
    winner = party.players[1]
    fault = lose_the_answer(discord, winner.dm_channel)
    await party.resign(party.players[0])
    await kill_when_struck(discord, bot, fault)
    await settle(discord, file)
    await discord.until(lambda: len(winner.dms) == 1)
    assert (
        sum(each.channel is winner.dm_channel and "wins" in each.text for each in posts(discord))
        == 1
    )


def posts(discord):
    return {message for message, _ in discord.history}


async def begin_a_league(discord, channel):
    players = [discord.user("Ann"), discord.user("Bob")]
    options = {"game": "tarok", "format": "knockout", "pace": "daily"}
    card = (await discord.slash(players[0], channel, "event create", **options).answered()).response
    for player in players:
        await discord.click(player, card, "Join").answered()
    discord.click(players[0], card, "Start")
    return players


async def test_a_rounds_ping_its_thread_and_the_podium(discord, bot, file):
    channel = discord.channel()
    standings = lose_the_answer(discord, channel, hang=True, times=1)
    players = await begin_a_league(discord, channel)
    await discord.until(lambda: standings.hits, 20)
    await bot.kill()
    discord.faults.clear()
    thread = discord.faults.fail("POST", f"/channels/{channel.id}/threads", hang=True, applied=True)
    await bot.start()
    await kill_when_struck(discord, bot, thread)
    await discord.until(lambda: channel.threads and channel.threads[0].messages, 20)
    assert len(channel.threads) == 1
    assert [each.notified for each in channel.messages] == [set(), set(players)]

    podium = lose_the_answer(discord, channel)
    staff = discord.user("Sam", "manage_guild")
    asked = await discord.slash(
        staff, channel, "event award", player=players[0], result="win"
    ).answered()
    discord.click(staff, asked.response, "Award it")
    await kill_when_struck(discord, bot, podium)
    await discord.until(lambda: not any("Round 1 of" in each.text for each in channel.messages), 20)
    assert sum("The title goes" in each.text for each in posts(discord)) == 1
