"""Daily pace, on virtual time."""

import pytest

from db.values.events import Decision, Stage
from tests.support.events import begun, create

HOUR, DAY = 60 * 60, 24 * 60 * 60

pytestmark = pytest.mark.usefixtures("long_days")


@pytest.fixture
def heartbeat():
    return 6 * HOUR


async def a_day_of_slow_play(sim, event):
    """Each table makes a move every twelve hours, so no match ends within its week."""
    for _ in range(2):
        for table in await event.tables():
            position = await table.position()
            seat = position.awaited[0]
            await table.make(table.players[seat], position.legal(seat)[0])
        await sim.wait(12 * HOUR)


async def test_a_league_runs_for_four_weeks(sim):
    event = await begun(sim, format="swiss", players=6, rounds=4, pace="daily", length="full")
    for week in range(1, 5):
        quick, *slow = await event.tables()
        (call,) = (m for m in sim.channel.history() if f"· Round {week}\n" in m.content)
        assert {user.id for user in call.mentions} == {player.id for player in event.players}
        assert all(table.is_in_play for table in (quick, *slow))
        await event.win(quick.players[0])
        for day in range(7):
            assert f"Round {week} of 4" in event.text
            if day == 3:
                await sim.restart()
            await a_day_of_slow_play(sim, event)
        await sim.wait(7 * HOUR)
        fixtures = {each.match_id: each for each in (await event.stored()).fixtures}
        for table in slow:
            position, fixture = await table.position(), fixtures[table.id]
            first, second = position.game.scores(position.state)
            expected = 1 if first > second else 0.5 if first == second else 0
            assert fixture.pairing.points_of(fixture.pairing.first) == expected
            assert (fixture.decision, (await table.stored()).result) == (Decision.DEADLINE, None)
    stored = await event.stored()
    assert len({frozenset(each.pairing.players) for each in stored.fixtures}) == 12
    assert stored.stage is Stage.OVER
    assert "The title goes to" in event.text


async def test_a_round_is_put_off_by_an_outage_and_by_its_organiser(sim):
    event = await begun(sim, format="knockout", players=2, pace="daily")
    (table,) = await event.tables()
    for player in table.players:
        await table.more(player, "Pause")
    await sim.alice.slash(sim.channel, "event extend", days=1)
    await sim.wait(4 * DAY)
    await sim.restart(downtime=5 * DAY)
    await sim.wait(3.5 * DAY)
    assert await event.results() == ["1 P1 P2"]
    await sim.wait(0.9 * DAY)
    assert (await event.stored()).stage is Stage.OVER


async def test_standings_that_cannot_be_posted_yet_ping_nobody_twice(sim):
    event = await create(sim, players=4, pace="daily")
    sim.env.inject_error("POST", f"/channels/{sim.channel.id}/messages", status=503, times=3)
    await event.press(sim.alice, "Start")
    await sim.wait(60)
    assert "Round 1 of 3" in event.text
    assert [len(each.mentions) for each in sim.channel.history() if each.mentions] == [4]
