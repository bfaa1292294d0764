"""Trouble that lasts, and clicks that come at the wrong moment."""

import sqlite3
from contextlib import closing

import pytest

from db.connection.errors import Unavailable
from tests.support.sim import text_of, version_on, whisper_to

CARDS = {"hands": ["KC 2C 3C 4C", "5D 6D 7D 8D"]}
HOUR = 3600


async def stored_status(table):
    return (await table.stored()).match.status


@pytest.mark.parametrize(("pace", "step"), [("live", 60), ("daily", HOUR)])
async def test_a_player_who_cannot_be_reached_at_all_never_loses_on_time(sim, pace, step):
    sim.close_dms(sim.bob)
    table = await sim.start("biddingwar", CARDS, pace=pace)
    await sim.restart()
    path = f"/channels/{sim.channel.id}/messages*"
    sim.env.inject_error("*", path, status=403, code=50001, times=None)
    await table.make(sim.alice, "guess 12")
    await sim.wait(30 * step)
    assert await stored_status(table) == "stopped"


async def test_a_daily_table_that_is_still_trying_to_draw_keeps_its_one_owner(sim):
    table = await sim.start("biddingwar", CARDS, pace="daily")
    await sim.wait(HOUR)
    sim.env.inject_error("*", "/channels/*", status=503, times=None)
    await table.make(sim.alice, "guess 12")
    await sim.wait(HOUR)
    await table.resign(sim.alice)
    sim.env.backend.faults.clear()
    await sim.wait(61)
    assert await stored_status(table) == "over"
    assert "Bob wins." in text_of(sim.dms(sim.bob)[-1])


async def test_a_drawing_that_fails_costs_nobody_the_game(sim, monkeypatch, caplog):
    table = await sim.start("ratscrew", CARDS)
    monkeypatch.setattr(sim.games["ratscrew"], "table", None)
    await sim.alice.click(table.message, label="Flip the next card")
    await sim.wait(15 * 60)
    assert await stored_status(table) == "stopped"
    assert "A background task failed." in caplog.text
    caplog.clear()


async def test_a_table_that_is_deleted_again_and_again_comes_back_more_slowly(sim):
    table = await sim.start("biddingwar")
    moderator = sim.member("Mod", manage_messages=True)
    for _ in range(4):
        await moderator.delete(table.message)
    assert sim.channel.history() == []
    await sim.wait(9)
    assert table.is_in_play


async def test_clocks_that_run_out_together_share_one_heartbeat(sim, monkeypatch):
    probes = []

    async def echoes(shard):
        probes.append(shard)
        return True

    monkeypatch.setattr(sim.core.health, "_echoes", echoes)
    for _ in range(6):
        await sim.challenge("war")
    await sim.wait(601)
    assert (probes, sim.tables) == ([0], [])


async def test_a_click_on_a_finished_table_sends_nobody_a_dm(sim):
    table = await sim.start("biddingwar")
    await table.resign(sim.alice)
    hands = [dm.id for dm in sim.dms(sim.bob)]
    await sim.wait(HOUR)
    await table.press(sim.carol, "Rematch")
    assert [dm.id for dm in sim.dms(sim.bob)] == hands


async def test_leaving_early_unrates_a_match_only_if_that_ends_it(sim):
    deal = {"hands": ["2C 5C", "3D 6D", "7H 7S"]}
    table = await sim.start("ratscrew", deal, players=(sim.alice, sim.bob, sim.carol))
    await table.resign(sim.carol)
    for player in (sim.alice, sim.bob):
        await table.press(player, "Flip")
    await table.resign(sim.bob)
    assert "Alice · rating" in table.text


async def test_a_race_that_cannot_be_saved_is_told_so_and_can_be_run_again(sim):
    table = await sim.start("ratscrew", {"hands": ["7C 2C", "7D 3D"]})
    for player in (sim.alice, sim.bob):
        await table.press(player, "Flip")
    with closing(sqlite3.connect(sim.database.file)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        await table.press(sim.bob, "Slap")
        await sim.wait(0.3)
    assert "Nothing is lost" in table.text
    await table.press(sim.bob, "Slap")
    await sim.wait(0.3)
    assert (await table.position()).view(None).last_slap.seat == 1
    assert version_on(table.message) == 4


async def test_an_opening_that_is_stored_but_reported_as_failed_leaves_no_match(sim, monkeypatch):
    save = sim.core.matches.save

    async def unconfirmed(change):
        await save(change)
        raise Unavailable("the link broke")

    monkeypatch.setattr(sim.core.matches, "save", unconfirmed)
    assert "Nothing is lost" in whisper_to(await sim.alice.slash(sim.channel, "war"))
    assert await sim.core.unfinished.of(sim.alice.id) == []


async def test_a_copy_of_the_table_that_was_reported_as_failed_is_taken_over(sim):
    table = await sim.start("ratscrew", CARDS)
    hosted = await sim.core.tables.get(table.id)
    with sim.env.time_context():
        await hosted.messages._place.post(hosted.messages._public._last_sent)
    await table.press(sim.alice, "Flip")
    assert [version_on(message) for message in sim.channel.history()] == [2]


async def test_a_slap_that_comes_after_the_race_hears_who_won_and_by_how_much(sim):
    table = await sim.start("ratscrew", {"hands": ["7C 2C", "7D 3D"]})
    for player in (sim.alice, sim.bob):
        await table.press(player, "Flip")
    await table.press(sim.alice, "Slap")
    await sim.wait(0.3)
    await table.press(sim.bob, "Slap")
    await sim.wait(0.4)
    await table.press(sim.bob, "Slap")
    assert "Alice beat Bob to it by 300 ms." in table.text
    assert version_on(table.message) == 4
