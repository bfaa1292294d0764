"""`kill -9`, and a database that will not take a move."""

import asyncio
import sqlite3
from contextlib import closing

from tests.support.crowd import query, stored_positions, version_of


async def finish(discord, party):
    async with asyncio.timeout(120):
        while not party.is_over:
            if click := party.next_click():
                await click.deliver().answered()
            await asyncio.sleep(0.02)


async def test_a_match_outlives_kill_9_and_reaches_the_leaderboard(discord, bot, crowd):
    party = await crowd.start("ratscrew", limit=4)
    table = party.table
    await party.next_click().deliver().answered()
    await bot.restart()
    await finish(discord, party)
    assert party.table is table
    await bot.restart()
    board = await discord.slash(party.players[0], party.channel, "leaderboard").answered()
    assert "· 1–0" in board.response.text


async def test_kill_9_in_mid_trick_and_in_mid_exchange(discord, bot, crowd, file):
    discord.options.limits = False
    parties = [
        await crowd.start("schnapsen", length="short"),
        await crowd.start("piquet", length="short", rules="classic", pace="daily"),
    ]
    schnapsen, piquet = parties
    await discord.until(lambda: all(len(party.hands) == 2 for party in parties))
    leader = schnapsen.players[stored_positions(file, schnapsen.id)[-1].awaited[0]]
    lead = next(c for c in schnapsen.hands[leader].controls if ":play " in c.custom_id)
    await discord.click(leader, schnapsen.hands[leader], custom_id=lead.custom_id).answered()
    elder = piquet.players[stored_positions(file, piquet.id)[-1].awaited[0]]

    async def tick_a_card():
        hand = piquet.hands[elder]
        card = next(control for control in hand.controls if ":pick:" in control.custom_id)
        await discord.click(elder, hand, custom_id=card.custom_id).answered()

    await tick_a_card()
    await discord.until(lambda: len(query(file, "SELECT hand_id FROM seats WHERE hand_id")) == 4)
    old = dict(schnapsen.hands)
    await bot.restart()
    await tick_a_card()
    await discord.until(lambda: piquet.hands[elder].button("Discard 2, draw 2"))
    await asyncio.gather(*(finish(discord, party) for party in parties))
    # At daily pace a turn brings a fresh hand, in place of the last.
    assert schnapsen.hands == old
    players = [player for party in parties for player in party.players]
    await discord.until(lambda: all(len(player.dms) == 1 for player in players))


async def test_a_locked_database_costs_a_click_and_not_the_match(discord, bot, crowd, file):
    parties = [await crowd.start("beggar") for _ in range(3)]
    with closing(sqlite3.connect(file, timeout=30)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        clicks = [discord.click(party.players[0], party.table, "Flip") for party in parties]
        for click in clicks:
            await click.answered()
        for party in parties:
            await discord.until(lambda party=party: "Nothing is lost" in party.table.text, 15)
    for party in parties:
        assert version_of(party.table) == 1
        discord.click(party.players[0], party.table, "Flip")
    await discord.until(lambda: all(version_of(party.table) == 2 for party in parties))


async def test_one_unreadable_match_touches_no_other(discord, bot, crowd, file):
    broken, sound = await crowd.start("beggar"), await crowd.start("beggar")
    await bot.kill()
    with closing(sqlite3.connect(file)) as connection, connection:
        entry = '{"seat": 9, "move": "flip"}'
        connection.execute("INSERT INTO entries VALUES (?, 1, ?)", (broken.id, entry))
    await bot.start()
    discord.click(sound.players[0], sound.table, "Flip")
    await discord.until(lambda: version_of(sound.table) == 2)
    assert query(file, "SELECT status FROM matches WHERE id = ?", broken.id) == [("stopped",)]
    assert "cannot be replayed" in bot.output
    await bot.kill()
    discord.processes.remove(bot)
