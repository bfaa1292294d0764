"""What each release left behind: matches in play, and a game that was written for it."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from bot.demo.standin.entities import Channel, Guild, Message, User
from bot.demo.standin.process import BotProcess
from tests.support.crowd import Party, query, stored_positions

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests/fixtures"
SLOW = ("spit", "tarok", "eights", "gin", "hearts", "spades")
"""These would take minutes to tap out, so they are resigned after a few moves."""


def restore(discord, crowd, left):
    """Put Discord back as that release left it, and return the parties."""
    world = discord._world
    world.bot.id = left["bot"]
    guild = Guild(left["server"], "Club", world.bot)
    world.guilds.append(guild)
    players = [User(each["name"], id=each["id"]) for each in left["players"]]
    world.users.update({user.id: user for user in (world.bot, *players)})

    def post(channel, message):
        world.post(Message(channel, world.bot, id=message["id"]), message)

    for match in left["matches"]:
        channel = world.add_channel(Channel("cards", guild, id=match["channel"]))
        crowd.parties[match["id"]] = Party(crowd, match["id"], match["game"], players, channel)
        post(channel, match["table"])
    for player, each in zip(players, left["players"], strict=True):
        player.dm_channel = Channel("dm", recipient=player, id=each["dm"])
        world.channels[each["dm"]] = player.dm_channel
        for message in each["messages"]:
            post(player.dm_channel, message)
    return list(crowd.parties.values())


@pytest.mark.parametrize("release", sorted(FIXTURES.iterdir()), ids=lambda folder: folder.name)
async def test_its_matches_go_on_from_their_old_messages_to_a_result(discord, crowd, file, release):
    discord.options.limits = False
    shutil.copy(release / "in-play/parlour.sqlite", file)
    left = json.loads((release / "in-play/messages.json").read_text(encoding="utf-8"))
    parties = restore(discord, crowd, left)
    # These are made on the old pictures, before the start can redraw any.
    clicks = {party: party.next_click() for party in parties}
    moves = {party: len(stored_positions(file, party.id)) for party in parties}
    await BotProcess(discord, file.parent).start()

    async def go_on(party):
        if click := clicks[party]:
            await click.deliver().answered()
            assert not click.private_replies or party.game == "spit"
        while not party.is_over:
            if party.game in SLOW and len(stored_positions(file, party.id)) > moves[party] + 3:
                # In a group the computer takes over, until the last person has left.
                for player in party.players[: 2 if party.game in ("hearts", "spades") else 1]:
                    await party.resign(player)
                await discord.until(lambda: party.is_over, 30)
            elif click := party.next_click():
                await click.deliver().answered()
            await asyncio.sleep(0.05)

    async with asyncio.timeout(240):
        await asyncio.gather(*map(go_on, parties))
    assert sum(map(bool, clicks.values())) >= 8
    assert query(file, "SELECT count(*) FROM results") == [(len(parties),)]


def site_with_ninth_game(release, folder):
    site = folder / "site"
    for package in ("bot", "db", "docs", "games", "migrations"):
        shutil.copytree(ROOT / package, site / package)
    shutil.copytree(FIXTURES / release / "ninth-game", site, dirs_exist_ok=True)
    return site


async def play_to_the_end(discord, party):
    while not party.is_over:
        found = await discord.until(lambda: party.is_over or party.next_click(), 20)
        if found is not True:
            await found.deliver().answered()


async def test_a_game_written_for_1_0_0_plays_after_one_upgrade_step(discord, crowd, tmp_path):
    site = site_with_ninth_game("1.0.0", tmp_path)
    old, new = "from bot.click import Refusal", "from bot.refusal import Refusal"
    assert f"| `{old}` | `{new}` |" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    cog = site / "bot/cogs/games/highcard.py"
    cog.write_text(cog.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    await BotProcess(discord, tmp_path, env={"PYTHONPATH": str(site)}).start()
    party = await crowd.start("highcard", computer=True)
    (player,) = party.players
    await discord.until(lambda: party.hands)
    await discord.click(player, party.hands[player], "Count only").answered()
    await discord.until(lambda: "You hold 3 cards." in party.hands[player].text)
    await play_to_the_end(discord, party)
    assert "Took most tricks." in party.table.text
    replay = await discord.click(player, party.table, "Replay").private_reply()
    await discord.click(player, replay, "Next").answered()
    await discord.until(lambda: "Ann plays" in replay.text)
    rules = await discord.slash(player, party.channel, "rules", game="high card").private_reply()
    assert "The lead wins a tie." in rules.text
    hard = discord.slash(player, party.channel, "highcard", level="hard")
    assert "no hard level" in (await hard.private_reply()).text


async def test_a_game_written_for_1_1_0_plays_unchanged(discord, crowd, tmp_path):
    site = site_with_ninth_game("1.1.0", tmp_path)
    await BotProcess(discord, tmp_path, env={"PYTHONPATH": str(site)}).start()
    party = await crowd.start("brink", length="full", limit=40)
    challenge = party.table.versions[0].text
    assert "One deal of 5 cards each: about a minute." in challenge
    assert "House rules: limit: 40." in challenge
    await play_to_the_end(discord, party)
    assert "ept within the limit." in party.table.text
    player = party.players[0]
    rules = await discord.slash(player, party.channel, "rules", game="brink").private_reply()
    assert "past 35 loses" in rules.text


async def test_a_game_written_for_1_2_0_plays_unchanged(discord, crowd, file, tmp_path):
    discord.options.limits = False
    site = site_with_ninth_game("1.2.0", tmp_path)
    await BotProcess(discord, tmp_path, env={"PYTHONPATH": str(site)}).start()
    party = await crowd.start("runnerup", prize="one")
    challenge = party.table.versions[0].text
    assert "House rules: 1 point a trick." in challenge
    assert "Chip bot (medium)" in challenge
    await discord.until(lambda: party.table.current.files, 20)
    await play_to_the_end(discord, party)
    assert "Took most points." in party.table.text or "Level at the top." in party.table.text
    assert query(file, "SELECT game FROM results") == [("runnerup",)]
