"""Pauses, as the players ask for them and hear of them."""

import pytest

from bot.table.pausing import LAPSES_AFTER
from tests.support.sim import labels_of, press, reply_to, text_of, version_on

CARDS = {"hands": ["KC 2C 3C 4C", "5D 6D 7D 8D"]}


async def paused(sim, game, **options):
    table = await sim.start(game, CARDS, **options)
    for player in (sim.alice, sim.bob):
        await table.more(player, "Pause")
    return table


def told_of_a_resume(sim):
    found = [message for message in sim.channel.history() if "pause is over" in message.content]
    return [{user.id for user in message.mentions} for message in found]


async def test_a_pause_needs_everyone_and_stops_the_clock(sim):
    table = await sim.start("ratscrew")
    await table.more(sim.alice, "Pause")
    assert "Alice asks to pause" in table.text
    await table.more(sim.bob, "Pause")
    assert labels_of(table.message) == ["Resume", "More"]
    await sim.wait(1000)
    await table.press(sim.bob, "Resume")
    await sim.wait(58)
    await table.press(sim.alice, "Flip")
    assert (table.is_in_play, version_on(table.message)) == (True, 2)


async def test_a_pause_ends_by_itself_and_says_so(sim):
    table = await sim.challenge("ratscrew", opponent=sim.me)
    await table.more(sim.alice, "Pause")
    assert not table.is_in_play
    await sim.wait(30 * 60 + 1)
    assert (table.is_in_play, told_of_a_resume(sim)) == (True, [{sim.alice.id}])


async def test_someone_who_plays_alone_is_not_pinged_for_their_own_resume(sim):
    table = await sim.challenge("ratscrew", opponent=sim.me)
    await table.more(sim.alice, "Pause")
    await table.press(sim.alice, "Resume")
    assert (table.is_in_play, told_of_a_resume(sim)) == (True, [])


async def test_a_pause_begins_when_the_last_holdout_resigns(sim):
    table = await sim.start("ratscrew", players=(sim.alice, sim.bob, sim.carol))
    for player in (sim.alice, sim.bob):
        await table.more(player, "Pause")
    await table.resign(sim.carol)
    await sim.wait(200)
    assert labels_of(table.message) == ["Resume", "More"]


async def test_a_resume_is_announced_until_the_next_move(sim):
    table = await paused(sim, "biddingwar")
    await press(sim.bob.user, table.hand(sim.bob), "Resume")
    assert told_of_a_resume(sim) == [{sim.alice.id, sim.bob.id}]
    assert "The pause is over." in text_of(table.hand(sim.alice))
    await table.make(sim.alice, "guess 12")
    assert told_of_a_resume(sim) == []
    assert "pause" not in table.text


async def test_a_request_can_be_refused_and_the_asker_sees_that(sim):
    table = await sim.start("biddingwar")
    menu = reply_to(await table.more(sim.alice, "Pause"))
    await table.more(sim.bob, "Refuse")
    assert "turned down" in text_of(table.hand(sim.alice))
    assert "Waiting" not in text_of(menu)
    await table.more(sim.bob, "Pause")
    assert table.is_in_play


async def test_a_request_lapses_and_a_restart_does_not_make_it_young_again(sim):
    table = await sim.start("biddingwar", CARDS)
    await table.more(sim.bob, "Pause")
    await sim.wait(LAPSES_AFTER / 2)
    await sim.restart()
    assert "Bob asks to pause" in table.text
    await sim.wait(LAPSES_AFTER / 2)
    await table.make(sim.alice, "guess 12")
    assert "Nobody answered about the pause." in table.text
    await table.more(sim.alice, "Pause")
    assert table.is_in_play


async def test_a_young_request_outlives_a_restart_and_a_move(sim):
    table = await sim.start("biddingwar", CARDS)
    await table.more(sim.bob, "Pause")
    await sim.restart()
    await table.make(sim.alice, "guess 12")
    await table.more(sim.alice, "Pause")
    assert "Paused." in table.text


@pytest.mark.parametrize("pace", ["live", "daily"])
async def test_a_pause_outlives_a_restart_and_its_end_is_still_announced(sim, pace):
    table = await paused(sim, "biddingwar", pace=pace)
    await sim.restart()
    await sim.wait(400)
    assert ("Paused." in table.text, told_of_a_resume(sim)) == (True, [])
    await table.press(sim.alice, "Resume")
    assert (table.is_in_play, told_of_a_resume(sim)) == (True, [{sim.alice.id, sim.bob.id}])
