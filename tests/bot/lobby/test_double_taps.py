"""A double tap counts once, and a quick second tap that is meant still counts."""

import pytest

from bot.lobby.controls.moves import DOUBLE_TAP
from tests.support.sim import controls_of

DEBT = {"hands": ["AC 2C 3C", "4D 6D 8D TD 2D"]}
RUN = {"hands": ["6C 9C 9D 9H 5C 7H 8H KH", "JD JH JS JC 2D QS QH"]}


@pytest.fixture
def double_tap():
    return DOUBLE_TAP


async def twice(sim, tap, seconds):
    await tap()
    await sim.wait(seconds)
    second = await tap()
    await sim.wait(0.3)
    return second


@pytest.mark.parametrize(("seconds", "moves"), [(0.2, 1), (0.4, 2)])
async def test_in_a_ratscrew_debt(sim, seconds, moves):
    table = await sim.start("ratscrew", DEBT, rules="classic")
    await table.press(sim.alice, "Flip")
    await twice(sim, lambda: table.press(sim.bob, "Flip"), seconds)
    assert (await table.position()).version == 2 + moves
    assert sim.whispers(sim.bob) == []


@pytest.mark.parametrize(("seconds", "moves"), [(0.2, 1), (0.4, 2)])
async def test_on_a_slot_in_spit(sim, seconds, moves):
    table = await sim.start("spit", RUN)
    await sim.wait(4.01)
    await twice(sim, lambda: table.make(sim.alice, "slot 0 0", table.message), seconds)
    assert (await table.position()).version == 2 + moves


async def test_a_wrong_slap_is_paid_for_once(sim):
    table = await sim.start("ratscrew", {"hands": ["2C 3C 4C", "6D 8D TD"]})
    await table.press(sim.alice, "Flip")
    await twice(sim, lambda: table.press(sim.bob, "Slap"), 0.2)
    assert (await table.position()).version == 3


@pytest.mark.parametrize("seconds", [0.1, 0.3, 0.6])
async def test_the_winner_of_a_pile_is_not_told_that_they_were_late(sim, seconds):
    table = await sim.start("ratscrew", {"hands": ["7C 2C 4C", "7D 3D 9D"]})
    await table.press(sim.alice, "Flip")
    await table.press(sim.bob, "Flip")
    await twice(sim, lambda: table.press(sim.bob, "Slap"), seconds)
    assert "Alice **2** · Bob **4**" in table.text
    assert sim.whispers(sim.bob) == []


async def test_a_switch_is_not_switched_back(sim):
    war = await sim.start("war")
    await twice(sim, lambda: war.press(sim.bob, "Auto"), 0.2)
    assert (await war.stored()).match.seats[1].auto
    piquet = await sim.start("piquet")
    seat = (await piquet.position()).awaited[0]
    elder = (sim.alice, sim.bob)[seat]

    async def tap_the_first_card():
        hand = piquet.hand(elder)
        await elder.user.click(hand, custom_id=controls_of(hand)[1].custom_id)

    await twice(sim, tap_the_first_card, 0.2)
    assert len((await piquet.stored()).match.seats[seat].picks) == 1
