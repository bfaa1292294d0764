"""What Discord does now and then: long waits, late copies, and replies that it keeps private."""

import asyncio
import math
import sqlite3
from contextlib import closing, suppress

import pytest
from discord import Permissions

from bot.demo.standin.errors import Code
from bot.demo.standin.ids import new_id, now_ms
from bot.demo.standin.process import BotProcess
from bot.demo.standin.watch import WaitedInVain
from tests.support.crowd import query, version_of
from tests.support.hasty import hasty_bot

HOUR_MS = 60 * 60 * 1000
SHORT_WAIT = {"bot.gateway.new_threads.THREAD_SECONDS": 0.3}


async def create_event(discord, channel, organiser, **options):
    options = {"game": "tarok", "format": "knockout"} | options
    return (await discord.slash(organiser, channel, "event create", **options).answered()).response


async def test_a_quick_table_is_redrawn_while_its_tokens_are_told_to_wait(discord, bot, crowd):
    party = await crowd.start("beggar", computer=True)
    fault = discord.faults.fail("PATCH", "/webhooks/*", status=429, retry_after=40, times=math.inf)
    async with asyncio.timeout(25):
        while not fault.hits:
            await party.move()
        for _ in range(2):
            await party.move()
    assert max(len(each.errors) for each in discord.interactions) == 1


async def test_an_edit_that_was_told_to_wait_never_lands_on_a_newer_one(discord, bot, crowd):
    party = await crowd.start("tarok")
    await discord.until(lambda: len(party.hands) == 2)
    fault = discord.faults.fail("PATCH", "/webhooks/*", status=429, retry_after=1.5)
    while not fault.hits:
        await party.move()
    await party.move()
    await asyncio.sleep(2)
    for message in (party.table, *party.hands.values()):
        shown = [version_of(each) for each in message.versions]
        assert shown == sorted(shown)
        assert shown[-1] == version_of(party.table)


async def test_what_a_late_copy_of_a_post_has_undone_is_sent_again(discord, bot, crowd):
    discord.faults.repeat_posts(1)
    ann = discord.user("Ann")
    card = await create_event(discord, discord.channel(), ann)
    await discord.click(discord.user("Cat"), card, "Join").answered()
    party = await crowd.start("tarok")
    await discord.until(lambda: len(party.hands) == 2)
    hand = await discord.click(party.players[0], party.table, "My hand").private_reply()
    await party.move()
    version = version_of(party.table)
    await asyncio.sleep(1.2)
    messages = [party.table, hand, *(player.dms[0] for player in party.players)]
    await discord.until(lambda: {version_of(each) for each in messages} == {version})
    await discord.until(lambda: "Cat" in card.text)


async def test_a_rush_to_join_an_old_card_stays_within_its_limit(discord, bot, file):
    channel = discord.channel()
    card = await create_event(discord, channel, discord.user("Ann"))
    await discord.until(lambda: query(file, "SELECT message_id FROM events") == [(card.id,)])
    await bot.kill()
    del channel.live[card.id]
    card.id = new_id(now_ms() - 2 * HOUR_MS)
    channel.live[card.id] = card
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE events SET message_id = ?", [card.id])
    await bot.start()
    for name in ("Bob", "Cat", "Dan", "Eve"):
        await discord.click(discord.user(name), card, "Join").answered()
        with suppress(WaitedInVain):
            await discord.until(lambda name=name: name in card.text, 3 if name == "Bob" else 1)
    assert "Bob" in card.text
    assert discord.requests.count(status=429) == 0
    assert channel.messages == [card]


async def test_an_event_waits_for_a_slow_thread_and_asks_for_no_more(discord, tmp_path):
    waits = SHORT_WAIT | {"bot.cogs.events.runner.RETRY_SECONDS": 0.3}
    await hasty_bot(discord, tmp_path, waits).start()
    channel, players = discord.channel(), [discord.user(f"Player{n}") for n in range(6)]
    discord.options.limits = False
    card = await create_event(discord, channel, players[0], format="swiss")
    for player in players:
        await discord.click(player, card, "Join").answered()
    slow = discord.faults.fail("POST", "*/threads", hang=True, lands_late=True, times=math.inf)
    discord.click(players[0], card, "Start")
    await discord.until(lambda: slow.hits, 20)
    await asyncio.sleep(1.5)
    slow.cancel()
    await discord.until(lambda: [len(each.messages) for each in channel.threads] == [1, 1, 1], 10)
    assert slow.hits == 1


async def test_no_thread_lands_empty_after_a_rate_limit(discord, crowd, tmp_path):
    await hasty_bot(discord, tmp_path, SHORT_WAIT).start()
    channel, staff = discord.channel(), discord.user("Sam", "manage_guild")
    await discord.slash(staff, channel, "settings threads", on=True).answered()
    discord.faults.fail("POST", "*/threads", status=429, retry_after=2)

    async def place_of_a_new_table():
        party = crowd.challenge("tarok", channel)
        return (await discord.until(lambda: party.table)).channel

    assert [await place_of_a_new_table(), await place_of_a_new_table()] == [channel, channel]
    await asyncio.sleep(3)
    assert [await place_of_a_new_table()] == channel.threads


@pytest.mark.parametrize("is_foreseen", [True, False])
async def test_a_table_that_nobody_else_could_see_is_refused(discord, tmp_path, file, is_foreseen):
    discord.options.user_install = True
    await BotProcess(discord, tmp_path).start()
    channel = discord.channel(discord.guild(has_bot=False))
    cat = discord.user("Cat", lacks=["send_messages"] * is_foreseen)
    command = discord.make_slash(cat, channel, "war")
    cat.permissions &= ~Permissions.send_messages.flag
    command.deliver()
    await discord.until(lambda: any("Send Messages" in each.text for each in cat.ephemerals))
    await discord.until(lambda: not query(file, "SELECT 1 FROM matches WHERE status = 'waiting'"))
    assert (len(cat.ephemerals), channel.messages) == (1, [])


async def test_a_slow_command_puts_its_reply_in_place_of_thinking(discord, bot, file):
    discord.options.follow_up_fills = False
    ann = discord.user("Ann")
    with closing(sqlite3.connect(file)) as database:
        database.execute("BEGIN IMMEDIATE")
        command = await discord.slash(ann, discord.channel(), "war").answered()
        assert command.response.current.loading
    assert await command.private_reply(15) is command.response
    assert ann.ephemerals == [command.response]


async def test_a_failed_sync_of_the_commands_is_tried_again(discord, tmp_path):
    discord.faults.fail("PUT", "*/commands", status=503)
    bot = await BotProcess(discord, tmp_path).start()
    await discord.until(lambda: "slash commands to Discord" in bot.output, 15)
    ann = discord.user("Ann")
    page = await discord.slash(ann, discord.channel(), "help").private_reply()
    discord.click(ann, page, "Commands")
    await discord.until(lambda: "</games:" in page.text)


async def test_a_refusal_of_the_commands_tells_the_operator_what_to_do(discord, tmp_path):
    discord.faults.fail("PUT", "*/commands", code=Code.INVALID_FORM_BODY)
    bot = await BotProcess(discord, tmp_path).start()
    (line,) = (line for line in bot.output.splitlines() if "slash commands" in line)
    assert "ERROR" in line
    assert "restart" in line
    assert "50035" in line
