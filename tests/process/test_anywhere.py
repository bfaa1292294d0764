"""Tables that only the tokens of clicks can reach, and tables in the bot's own DM.

Tokens live for seconds here. With REAL_TOKENS=1 they have their 15 minutes, and the pause its 20.
"""

import asyncio
import os

import pytest

from bot.demo.standin.errors import Code
from bot.demo.standin.process import BotProcess
from tests.support.crowd import SHORT, query, version_of
from tests.support.drawn import PLAYED_ANYWHERE
from tests.support.hasty import hasty_bot, restart_without_tokens

IS_REAL = bool(os.environ.get("REAL_TOKENS"))
PAUSE = 20 * 60 if IS_REAL else 11
SHORT_TOKENS = {"bot.gateway.click.TOKEN_LIFE": 8, "bot.messages.private.EXPIRY_MARGIN": 1}


@pytest.fixture
async def bot(discord, tmp_path):
    discord.options.user_install, discord.options.limits = True, IS_REAL
    if not IS_REAL:
        discord.options.token_seconds = 10
    return await hasty_bot(discord, tmp_path, {} if IS_REAL else SHORT_TOKENS).start()


def friends(discord):
    return [discord.user("Ann", guilds=[]), discord.user("Bob", guilds=[], has_installed=False)]


async def in_a_group(discord, crowd, game, **options):
    players = friends(discord)
    return await crowd.start(game, discord.group(*players), players=players, **options)


async def play(discord, party, until=10**6):
    idle = 0
    while version_of(party.table) < until and not party.is_over:
        click = None if party.table.deleted else party.next_click()
        idle = 0 if click else idle + 1
        if idle % 15 == 14:
            click = discord.make_click(party.players[0], party.table, "More")
        if click:
            await click.deliver().answered()
        await asyncio.sleep(0.15)


async def reply_to(click):
    return await (await click.answered()).private_reply()


async def test_every_game_is_finished_in_a_group_through_a_pause_and_a_kill(
    discord, bot, crowd, file
):
    parties = [
        await in_a_group(discord, crowd, game, length="short", **SHORT.get(game, {}))
        for game in PLAYED_ANYWHERE
    ]

    async def play_and_pause(party):
        await play(discord, party, until=4)
        for player in party.players:
            await party.more(player, "Pause")

    async with asyncio.timeout(PAUSE + 240):
        await asyncio.gather(*map(play_and_pause, parties))
        await asyncio.sleep(PAUSE)
        assert [party.game for party in parties if "💤" not in party.table.text] == []
        for party in parties:
            await discord.click(party.players[1], party.table, "Resume").answered()
        await discord.until(lambda: not any(party.table.button("Resume") for party in parties))
        await asyncio.gather(*(play(discord, party, until=7) for party in parties))
        await bot.restart()
        try:
            await asyncio.gather(*(play(discord, party) for party in parties))
        finally:
            print("Unfinished:", [(each.table, each.hands) for each in parties if not each.is_over])
    assert query(file, "SELECT count(*) FROM results WHERE guild_id = 0") == [(len(parties),)]
    assert query(file, "SELECT count(*) FROM results WHERE unrated IS NULL") == [(0,)]
    assert query(file, "SELECT count(*) FROM entries WHERE entry LIKE '%timeout%'") == [(0,)]
    assert crowd.check_pictures(file) > 200
    # After the kill, a stored token may be for a message that had just been deleted.
    assert [each for each in discord.refused if each.code != Code.UNKNOWN_MESSAGE] == []


async def test_nothing_private_is_drawn_over_a_shared_table(discord, bot, crowd):
    players = friends(discord)
    party = crowd.challenge("schnapsen", discord.friends_dm(*players), players=players)
    table = await discord.until(lambda: party.table)
    assert "DM" not in table.text
    rules = await reply_to(discord.click(players[1], table, "Rules"))
    assert (rules.ephemeral, bool(table.button("Accept"))) == (True, True)
    discord.click(players[1], table, "Accept")
    await discord.until(lambda: version_of(table))
    for label in ("My hand", "Details", "More"):
        assert (await reply_to(discord.click(players[0], table, label))).ephemeral
    await party.resign(players[1])
    await discord.until(lambda: "Not rated: it is outside my servers" in table.text)
    for label in ("Replay", "Review"):
        assert (await reply_to(discord.click(players[0], table, label))).ephemeral
    assert (players[0].dms, party.channel.messages) == ([], [table])
    discord.click(players[0], table, "Rematch")
    await discord.until(lambda: len(party.channel.messages) == 2)
    discord.click(players[1], table, "Rematch")
    await discord.until(lambda: version_of(party.channel.messages[-1]))
    assert discord.refused == []


async def test_a_turn_that_cannot_be_shown_costs_no_time(discord, tmp_path, crowd, file):
    discord.options.user_install = True
    bot = await hasty_bot(discord, tmp_path, {"bot.table.waits.MINUTE": 3}).start()
    party = await in_a_group(discord, crowd, "beggar")
    await restart_without_tokens(bot)
    await asyncio.sleep(7)
    assert query(file, "SELECT status FROM matches") == [("playing",)]
    discord.click(party.players[1], party.table, "More")
    await discord.until(lambda: "Ann ran out of time" in party.table.text, 15)
    assert discord.refused == []


async def test_a_move_from_a_hand_brings_back_a_table_that_is_out_of_reach(discord, bot, crowd):
    party = await in_a_group(discord, crowd, "biddingwar", pace="daily")
    old = party.table
    for player in party.players:
        await reply_to(discord.click(player, old, "My hand"))
    await restart_without_tokens(bot)
    party.next_click().deliver()
    await discord.until(lambda: version_of(party.table) == 2)
    discord.click(party.players[0], old, "More")
    await discord.until(lambda: party.channel.messages == [party.table] != [old])


async def test_a_server_without_the_bot_is_no_club_and_others_matches_stay_private(
    discord, bot, crowd
):
    channel = discord.channel(discord.guild(has_bot=False))
    party = await crowd.start("ratscrew", channel)
    (ann, bob), cat = party.players, discord.user("Cat", lacks=["use_external_apps"])
    await party.resign(bob)
    await discord.until(lambda: party.is_over)
    assert "Use External Apps" in (await reply_to(discord.slash(cat, channel, "war"))).text
    refusal = await reply_to(discord.slash(ann, channel, "ratscrew", slap_by="reaction"))
    assert "can't hear reactions" in refusal.text
    for asker, place, is_listed in [
        (bob, discord.dm_channel(bob), True),
        (cat, channel, False),
        (ann, discord.channel(), False),
    ]:
        history = await reply_to(discord.slash(asker, place, "history", player=ann))
        assert ("Won against Bob" in history.text) == is_listed
    discord.slash(bob, channel, "profile", player=ann)
    await discord.until(lambda: "against them: 0–1" in channel.messages[-1].text)
    assert not discord.offers(ann, channel, "leaderboard")
    assert discord.refused == []


async def test_friends_are_offered_nothing_unless_user_install_is_on(discord, tmp_path):
    await BotProcess(discord, tmp_path).start()
    ann, bob = discord.user("Ann"), discord.user("Bob")
    discord.guild()
    assert not discord.offers(ann, discord.group(ann, bob), "war")
    assert discord.offers(ann, discord.dm_channel(ann), "war")
    welcome = await reply_to(discord.slash(ann, discord.dm_channel(ann), "help"))
    await discord.click(ann, welcome, "Commands").answered()
    assert [each.label for each in welcome.controls] == ["Back"]
    assert discord.refused == []


async def test_a_daily_turn_notifies_the_player_to_move_once_and_nobody_else(discord, bot, crowd):
    for has_dm in (True, False):
        ann, bob = players = [discord.user("Ann"), discord.user("Bob")]
        if not has_dm:
            discord.faults.close_dms(bob)
        party = await crowd.start("biddingwar", players=players, pace="daily")
        for _ in range(4):
            await asyncio.sleep(0.8)
            before = len(discord.history)
            mover = await party.move()
            await asyncio.sleep(0.5)
            old = {message for message, _ in discord.history[:before]}
            new = {message for message, _ in discord.history[before:]} - old
            other = bob if mover is ann else ann
            is_theirs = f"**{other.name} to" in party.table.text
            assert [user for each in new for user in each.notified] == [other] * is_theirs


async def test_a_move_whose_answer_fails_is_shown_through_an_earlier_click(discord, bot, crowd):
    party = await in_a_group(discord, crowd, "beggar")
    discord.faults.fail("POST", "*/callback*", status=503)
    discord.click(party.players[0], party.table, "Flip")
    await discord.until(lambda: version_of(party.table) == 2)


async def test_the_end_of_a_daily_match_notifies_whoever_did_not_end_it(discord, bot, crowd):
    party = await crowd.start("schnapsen", pace="daily")
    ann, bob = party.players
    await asyncio.sleep(1)
    await party.resign(bob)
    await discord.until(lambda: "resigned" in ann.dms[-1].text and "resigned" in bob.dms[-1].text)
    hand = ann.dms[-1]
    assert (hand.notified, len(hand.versions)) == ({ann}, 1)
    assert len(bob.dms[-1].versions) > 1
    await discord.click(ann, hand, "Details").answered()
    await asyncio.sleep(0.5)
    assert ann.dms == [hand]
