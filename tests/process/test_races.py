"""Slaps against the real process, where clicks truly overlap."""

import asyncio
import re

import pytest

from bot.demo.standin.ids import now_ms
from bot.demo.standin.interactions import Answer
from tests.support.crowd import stored_positions, version_of
from tests.support.playing import MARGIN

pytestmark = pytest.mark.usefixtures("bot")


async def flip_to_a_pattern(discord, crowd, file):
    """A new match, flipped until a slap would be right and no claim is running."""
    party = await crowd.start("ratscrew", length="full")
    while True:
        position = stored_positions(file, party.id)[-1]
        await discord.until(lambda shown=position: version_of(party.table) >= shown.version)
        view = position.view(None)
        if view.pattern and view.turn is not None:
            return party, view
        if view.turn is not None:
            discord.click(party.players[view.turn], party.table, "Flip")
        await discord.until(lambda shown=position: version_of(party.table) > shown.version)


def last_slap(file, party):
    return stored_positions(file, party.id)[-1].view(None).last_slap


def shows_race(party, winner, margin):
    """Whether a line of the table begins with the winner, and gives the margin."""
    return re.search(rf"^\W*{party.players[winner].name} .*{margin}", party.table.text, re.M)


async def test_the_earlier_stamp_wins_in_either_order_and_from_either_seat(discord, crowd, file):
    async def race(winner, arrives_first):
        party, _ = await flip_to_a_pattern(discord, crowd, file)
        stamp = now_ms() - 60
        early = discord.make_click(party.players[winner], party.table, "Slap", at_ms=stamp)
        late = discord.make_click(party.players[1 - winner], party.table, "Slap", at_ms=stamp + 37)
        for click in (early, late) if arrives_first else (late, early):
            click.deliver()
        await discord.until(lambda: shows_race(party, winner, "37 ms"))
        assert last_slap(file, party).seat == winner
        await late.answered()
        assert late.private_replies == []
        assert early.answer is late.answer is Answer.DEFERRED

    await asyncio.gather(*(race(seat, first) for seat in (0, 1) for first in (True, False)))


async def test_a_slap_made_before_a_flip_wins_though_it_arrives_after(discord, crowd, file):
    party, view = await flip_to_a_pattern(discord, crowd, file)
    slap = discord.make_click(
        party.players[1 - view.turn], party.table, "Slap", at_ms=now_ms() - 30
    )
    discord.click(party.players[view.turn], party.table, "Flip")
    slap.deliver()
    await discord.until(lambda: "The pile just changed" in party.table.text)
    assert last_slap(file, party).seat == 1 - view.turn


async def test_a_reaction_races_a_button(discord, crowd, file):
    party, _ = await flip_to_a_pattern(discord, crowd, file)
    discord.click(party.players[0], party.table, "Slap", at_ms=now_ms() + 2000)
    discord.react(party.players[1], party.table)
    await discord.until(lambda: shows_race(party, 1, "about"))


async def test_a_doubled_event_counts_once(discord, crowd, file):
    players, channel = (discord.user("Ann"), discord.user("Bob")), discord.channel()
    command = discord.slash(players[0], channel, "war", opponent=players[1]).deliver()
    table = (await command.answered()).response
    accept = discord.click(players[1], table, "Accept").deliver()
    await discord.until(lambda: version_of(table))
    flip = await discord.click(players[0], table, "Flip").deliver().answered()
    await discord.click(players[1], table, "Flip").answered()
    await discord.until(lambda: version_of(table) == 3)
    flip.deliver()
    await discord.click(players[1], table, "More").answered()
    assert len(stored_positions(file, command.id)) == 4
    assert channel.messages == [table]
    assert [click.errors + click.private_replies for click in (command, accept, flip)] == [[]] * 3


async def test_slaps_across_a_disconnect_count_for_and_against_nobody(discord, crowd, file):
    party, _ = await flip_to_a_pattern(discord, crowd, file)
    version = version_of(party.table)
    discord.gateway.drop(hold=True)
    discord.click(party.players[0], party.table, "Slap")
    discord.react(party.players[1], party.table)
    discord.options.answer_deadline = 30
    discord.gateway.restore()
    await discord.until(lambda: "cut off" in party.table.text, 20)
    assert stored_positions(file, party.id)[-1].version == version
    await discord.until(lambda: discord.gateway.ready)
    discord.click(party.players[1], party.table, "Slap")
    await discord.until(lambda: version_of(party.table) > version)
    assert last_slap(file, party).seat == 1
    assert not MARGIN.search(party.table.text)


async def test_sigterm_in_mid_race_lets_the_race_be_judged(discord, bot, crowd, file):
    party, _ = await flip_to_a_pattern(discord, crowd, file)
    stamp = now_ms()
    for seat in (0, 1):
        slap = discord.click(party.players[seat], party.table, "Slap", at_ms=stamp - 20 * seat)
    await slap.answered()
    assert await bot.terminate() == 0
    assert last_slap(file, party).seat == 1
    assert shows_race(party, 1, "20 ms")
