"""A whole club evening, on a bot that keeps being killed."""

import asyncio
import os
import re
from contextlib import suppress
from itertools import combinations
from random import Random

from bot.demo.standin.watch import WaitedInVain
from tests.support.crowd import match_id_of, query, version_of
from tests.support.hasty import hasty_bot

KILLS = int(os.environ.get("EVENT_KILLS", "5"))
FIXTURES = """
    SELECT one.user_id, other.user_id, verdict, decision, match_id FROM fixtures
    JOIN entrants one ON one.number = first JOIN entrants other ON other.number = second
"""
BYES = """
    SELECT user_id FROM fixtures JOIN entrants ON entrants.number = first
    WHERE second IS NULL AND verdict = 'first'
"""
WINNERS = "SELECT match_id, user_id FROM results JOIN placings USING (number) WHERE place = 'won'"


async def test_nine_play_a_round_robin_with_a_no_show_a_withdrawal_and_kills(discord, file):
    discord.options.limits = False
    rng, channel = Random(KILLS), discord.channel()
    *present, absent = people = [discord.user(f"P{n}") for n in range(9)]
    leaver, by_id = present[-1], {user.id: user for user in people}
    bot = await hasty_bot(discord, file.parent, {"bot.table.waits.TO_BE_READY": 6}).start()
    plan = {"game": "biddingwar", "format": "round-robin"}
    event_id = (await discord.slash(people[0], channel, "event create", **plan).answered()).id
    (card,) = channel.messages
    for user in people:
        await discord.click(user, card, "Join").answered()
    await discord.click(people[0], card, "Start").answered()

    def has_ended():
        return any("The title goes to" in message.text for message in channel.messages)

    def act_at(table):
        """Both get ready and guess once, and then one resigns."""
        match_id, version = match_id_of(table), version_of(table)
        seats = query(file, "SELECT user_id FROM seats WHERE match_id = ? ORDER BY seat", match_id)
        players = [by_id[user_id] for (user_id,) in seats]
        if table.button("Ready"):
            for user in set(players) - {absent}:
                discord.click(user, table, "Ready")
        elif table.button("More") and version < 3:
            move = f"table:{match_id}:move:{version}:guess {6 + 4 * version}"
            discord.click(players[version - 1], table, custom_id=move)
        elif table.button("More"):
            discord.click(rng.choice(players), table, custom_id=f"table:{match_id}:resign")

    async def play():
        while not has_ended():
            for thread in channel.threads:
                for table in filter(match_id_of, thread.messages[-1:]):
                    act_at(table)
            if "Round 5 of 9" in (latest := channel.messages[-1]).text:
                discord.click(leaver, latest, custom_id=f"event:{event_id}:withdraw")
            await asyncio.sleep(0.3)

    async def kill_now_and_then():
        for kills in range(KILLS):
            # Soon after a thread opens is when the most is half done.
            with suppress(WaitedInVain):
                threads = len(channel.threads) + rng.randint(1, max(1, 24 // KILLS))
                await discord.until(lambda n=threads: len(channel.threads) >= n or has_ended(), 20)
            await asyncio.sleep(rng.choice([0, 0.02, 0.3, 1]) * rng.random())
            if has_ended():
                return kills
            await bot.kill()
            await bot.start()
        return KILLS

    async with asyncio.timeout(240 + 10 * KILLS):
        _, kills = await asyncio.gather(play(), kill_now_and_then())
    print(f"{kills} kills, {len(channel.threads)} threads, {len(channel.messages)} messages")
    assert kills >= 3

    fixtures, winners = query(file, FIXTURES), dict(query(file, WINNERS))
    assert sorted(sorted(row[:2]) for row in fixtures) == sorted(map(list, combinations(by_id, 2)))
    played = {row[4]: row[row[2] == "second"] for row in fixtures if row[3] == "played"}
    assert played == winners
    assert len(played) >= 20
    opened = {match_id for (match_id,) in query(file, "SELECT id FROM matches")}
    assert opened <= {row[4] for row in fixtures}
    assert query(file, "SELECT id FROM matches WHERE channel_id = ?", channel.id) == []
    missed = sorted(row[3] for row in fixtures if absent.id in row[:2])
    assert missed == ["no_show"] * 2 + ["withdrawal"] * 6
    assert "withdrawal" in [
        row[3] for row in fixtures if leaver.id in row[:2] and absent.id not in row[:2]
    ]
    assert query(file, "SELECT sum(wins) FROM standings WHERE game = '' AND month = ''") == [
        (len(played),)
    ]
    for user in people:
        wins = [
            row for row in fixtures if row[2] != "neither" and row[row[2] == "second"] == user.id
        ]
        points = len(wins) + query(file, BYES).count((user.id,))
        assert re.search(rf"{user.name} · \*\*{points}\*\*", channel.messages[-1].text)
