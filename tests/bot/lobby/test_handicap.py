"""Head starts in Ratscrew."""

import pytest

from benchmarks.handicap import play
from tests.support.sim import text_of

DOUBLES = {"hands": ["2C 3D 4C 5D 6C 7D 8C 9D TC", "2D 3C 4D 5C 6D 7C 8D 9C TD"]}
ONLY_DOUBLES = {"slaps": "double", "burn": 0}


async def to_a_double(sim, table):
    while not (view := (await table.position()).view(None)).pattern:
        await table.press((sim.alice, sim.bob)[view.turn], "Flip")


async def race(sim, table, bob_later_by, first_after=0.5):
    """Returns who won it."""
    await to_a_double(sim, table)
    await sim.wait(first_after)
    await table.press(sim.alice, "Slap")
    await sim.wait(bob_later_by)
    await table.press(sim.bob, "Slap")
    await sim.wait(1.4)
    return (await table.position()).view(None).last_slap.seat


async def test_a_head_start_is_learnt_shown_kept_and_unrated(sim):
    table = await sim.start("ratscrew", DOUBLES, handicap=True, **ONLY_DOUBLES)
    assert "Head start: none yet" in table.text
    assert await race(sim, table, 0.7) == 0
    await to_a_double(sim, table)
    assert "Head start: Bob +0.7 s" in table.text
    await sim.restart()
    assert await race(sim, table, 0.6) == 1
    assert "Bob beat Alice to it by 100 ms" in table.text
    await table.resign(sim.bob)
    assert "Not rated: it has a handicap." in table.text
    assert "handicap" not in (await table.stored()).match.options
    await table.press(sim.alice, "Rematch")
    await table.press(sim.bob, "Rematch")
    assert "Head start: Bob +0.6 s" in text_of(sim.channel.history()[-1])


async def test_a_head_start_has_a_cap_and_a_race_closes_once_nobody_else_can_win(sim):
    table = await sim.start("ratscrew", DOUBLES, handicap=True, **ONLY_DOUBLES)
    await race(sim, table, 1.8)
    await to_a_double(sim, table)
    assert "Bob +1 s" in table.text
    await sim.wait(1)
    await table.press(sim.bob, "Slap")
    await sim.wait(0.26)
    assert "Bob slapped and won" in table.text


@pytest.mark.parametrize(
    ("delays", "is_advised"), [([0.7] * 4, True), ([0.7, 0.1, 0.7, 0.7], False)]
)
async def test_without_it_nothing_shifts_and_it_is_advised_for_one_who_was_always_late(
    sim, delays, is_advised
):
    await sim.set_house_rules("ratscrew", slaps=["double"], burn=0)
    table = await sim.start("ratscrew", DOUBLES)
    assert [await race(sim, table, delay) for delay in delays] == [0] * 4
    await to_a_double(sim, table)
    assert "🐢" not in table.text
    await table.resign(sim.bob)
    assert ("Slaps from Bob always came late" in table.text) == is_advised
    assert "rating" in table.text


async def test_the_computer_gives_and_gets_no_head_start(sim):
    table = await sim.challenge("ratscrew", level="hard", handicap=True)
    assert not (await table.stored()).match.has_handicap
    assert "does nothing against the computer" in text_of(sim.whispers(sim.alice)[-1])


def test_a_slow_connection_wins_its_share_only_with_the_handicap():
    plain, even = (play(6, 2, has_handicap=each) for each in (False, True))
    assert plain.won_by_slowest < 0.05 * plain.races
    assert even.won_by_slowest > 0.35 * even.races


async def test_a_reaction_sooner_than_its_head_start_still_counts(sim):
    table = await sim.start("ratscrew", DOUBLES, handicap=True, **ONLY_DOUBLES)
    await race(sim, table, 0.7)
    await to_a_double(sim, table)
    await sim.wait(0.5)
    await sim.bob.react(table.message, "👋")
    await sim.wait(1)
    assert "Bob slapped and won" in table.text
