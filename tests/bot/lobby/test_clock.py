"""Clocks, their ping, and daily matches."""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest

from games.log import TIMEOUT, Move
from tests.support.sim import labels_of, text_of, version_on

HOUR = 3600


def pings(sim):
    return [message for message in sim.channel.history() if "your move" in message.content]


@pytest.mark.parametrize(
    ("game", "options", "seconds"),
    [("ratscrew", {}, 60), ("biddingwar", {}, 300), ("biddingwar", {"pace": "daily"}, 24 * HOUR)],
)
async def test_one_ping_at_half_time_and_then_a_loss(sim, game, options, seconds):
    table = await sim.start(game, **options)
    await sim.wait(seconds / 2 - 2)
    assert pings(sim) == []
    await sim.wait(seconds / 2)
    assert [[user.id for user in ping.mentions] for ping in pings(sim)] == [[sim.alice.id]]
    assert table.is_in_play
    await sim.wait(12)
    assert "**Bob wins.** Alice ran out of time." in table.text
    assert "Alice · rating 1395" in table.text


async def test_a_move_restarts_the_clock_and_clears_the_ping(sim):
    table = await sim.start("ratscrew")
    await sim.wait(50)
    await table.press(sim.alice, "Flip")
    assert pings(sim) == []
    await sim.wait(58)
    assert table.is_in_play
    await sim.wait(4)
    assert "**Alice wins.** Bob ran out of time." in table.text


async def test_pings_can_be_turned_off(sim):
    await sim.alice.slash(sim.channel, "preferences", pings=False)
    table = await sim.challenge("ratscrew", by=sim.bob, opponent=sim.alice)
    assert sim.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}
    await table.press(sim.alice, "Accept")
    await table.press(sim.bob, "Flip")
    await sim.wait(45)
    assert pings(sim) == []


async def test_after_a_restart_a_live_clock_starts_afresh(sim):
    table = await sim.start("biddingwar")
    await sim.wait(290)
    await sim.restart(downtime=HOUR)
    await sim.wait(290)
    assert table.is_in_play
    await sim.wait(20)
    assert "Alice ran out of time." in table.text


async def test_a_daily_clock_gets_back_the_downtime_and_no_more_than_a_heartbeat(sim, heartbeat):
    table = await sim.start("biddingwar", pace="daily")
    await sim.wait(20 * HOUR)
    await sim.restart(downtime=100 * HOUR)
    await sim.wait(4 * HOUR - 10)
    deadline = int(re.search(r"<t:(\d+):R>", text_of(table.hand(sim.alice)))[1])
    to_go = deadline - sim.env.now().timestamp()
    assert 0 < to_go < heartbeat + 60
    await sim.wait(to_go + 15)
    assert "Alice ran out of time." in table.text


async def test_a_day_of_503s_is_given_back_with_a_ping(sim, heartbeat):
    table = await sim.start("biddingwar", pace="daily")
    await sim.wait(60)
    sim.env.inject_error("*", "*", status=503, times=None)
    await sim.wait(25 * HOUR)
    sim.env.backend.faults.clear()
    await sim.wait(23.9 * HOUR)
    assert (len(pings(sim)), table.is_in_play) == (1, True)
    await sim.wait(heartbeat)
    assert "Alice ran out of time." in table.text


async def test_a_daily_reminder_goes_with_the_move_even_after_a_restart(sim):
    table = await sim.start("biddingwar", {"hands": ["2C 3C", "2D 3D"]}, pace="daily")
    await sim.wait(13 * HOUR)
    await sim.restart()
    assert len(pings(sim)) == 1
    await table.make(sim.alice, "guess 5")
    assert pings(sim) == []


@pytest.mark.parametrize("heartbeat", [10])
async def test_a_reconnect_gives_the_time_back(sim):
    table = await sim.start("ratscrew")
    await sim.wait(45)
    await sim.dispatch("shard_disconnect", 0)
    await sim.wait(100)
    await sim.dispatch("shard_resumed", 0)
    await sim.wait(14)
    assert table.is_in_play
    await sim.wait(14)
    assert "Alice ran out of time." in table.text


@pytest.mark.parametrize("jump", [120, -600])
async def test_a_jump_of_the_system_clock_changes_nothing(sim, monkeypatch, jump):
    table = await sim.start("ratscrew")
    await sim.wait(10)
    wrong = SimpleNamespace(utcnow=lambda: sim.env.now() + timedelta(seconds=jump))
    monkeypatch.setattr("bot.core.discord", SimpleNamespace(utils=wrong))
    await table.press(sim.alice, "Flip")
    assert f"<t:{int(sim.env.now().timestamp()) + 60}:R>" in table.text
    await sim.wait(58)
    assert table.is_in_play
    await sim.wait(4)
    assert "Bob ran out of time." in table.text


async def test_nobody_loses_on_time_while_the_table_cannot_be_drawn(sim):
    table = await sim.start("ratscrew")
    sim.env.inject_error("*", "*", status=503, times=None)
    await sim.alice.click(table.message, label="Flip the next card")
    await sim.wait(200)
    sim.env.backend.faults.clear()
    await sim.wait(60)
    assert (table.is_in_play, version_on(table.message)) == (True, 2)


async def test_running_out_of_time_is_called_that_while_the_others_play_on(sim):
    table = await sim.start("ratscrew", players=(sim.alice, sim.bob, sim.carol))
    async with sim.held(table.id) as held:
        await held.play(Move(0, TIMEOUT))
    await sim.wait(1)
    assert "Flip the next card" in labels_of(table.message)
    assert "Alice ran out of time." in table.text


async def test_a_daily_match_lasts_for_days_across_restarts(sim):
    cards = {"hands": ["2C 3C 4C", "2D 3D 4D"]}
    table = await sim.start("biddingwar", cards, pace="daily")
    players = sim.alice, sim.bob
    for day, (seat, guess) in enumerate([(0, 4), (1, 9), (1, 2), (0, 7)]):
        await sim.wait(20 * HOUR)
        if day % 2:
            await sim.restart(downtime=HOUR)
        assert sim.tables == []
        await table.make(players[seat], f"guess {guess}")
        assert [len(sim.dms(player)) for player in players] == [1, 1]
        age = sim.env.now() - table.hand(players[1 - seat]).created_at
        assert age.total_seconds() < HOUR
    assert "**Alice wins.**" in text_of(table.hand(sim.bob))


async def test_turning_auto_on_and_off_buys_no_time(sim):
    table = await sim.start("beggar")
    await sim.wait(50)
    for _ in range(2):
        await table.press(sim.alice, "Auto")
    await sim.wait(20)
    assert "Alice ran out of time" in table.text
