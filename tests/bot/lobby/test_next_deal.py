"""The end of a deal stays on show until its reader presses Next deal."""

import pytest

from bot.lobby.controls.moves import DOUBLE_TAP
from bot.table.waits import MINUTE, TO_READ
from tests.support.deals import SCHNAPSEN
from tests.support.sim import controls_of, labels_of, text_of

A_MOVE = 5 * MINUTE


@pytest.fixture
def heartbeat():
    return 10


async def first_deal_won(sim, pause=0):
    """Alice has won it, and Bob is to lead in the next."""
    table = await sim.start("schnapsen", SCHNAPSEN, SCHNAPSEN | {"leader": 1})
    for move in ("0 play AS", "1 play JS", "0 play TS", "1 play QC", "0 marry KH"):
        await sim.wait(pause)
        await table.make((sim.alice, sim.bob)[int(move[0])], move[2:])
    return table


def deals_shown(sim, table):
    """On the table, on Alice's hand and on Bob's."""
    texts = table.text, *(text_of(table.hand(each)) for each in (sim.alice, sim.bob))
    return [int(text.partition("· deal ")[2][0]) for text in texts]


async def test_each_player_goes_on_when_they_choose_even_after_a_restart(sim):
    table = await first_deal_won(sim)
    assert deals_shown(sim, table) == [1, 1, 1]
    assert labels_of(table.hand(sim.bob)) == ["Next deal", "Details", "More", "Table"]
    await table.next_deal(sim.bob)
    await table.make(sim.bob, "play AD")
    await sim.restart()
    assert deals_shown(sim, table) == [2, 1, 2]
    assert "A marriage in hearts made 66." in text_of(table.hand(sim.alice))
    await table.next_deal(sim.alice)
    assert "Bob led [AD]. **Your reply**" in text_of(table.hand(sim.alice))


@pytest.mark.parametrize(
    ("reading", "whole"),
    [(30, 30 + A_MOVE), (200, TO_READ + A_MOVE), (None, TO_READ + A_MOVE)],
    ids=["a reasonable time is free", "any more comes out of the move", "never pressed"],
)
async def test_reading_is_free_for_a_minute_and_nobody_can_stall(sim, reading, whole):
    table = await first_deal_won(sim)
    if reading:
        await sim.wait(reading)
        await table.next_deal(sim.bob)
    await sim.wait(whole - (reading or 0) - 5)
    assert "ran out of time" not in table.text
    await sim.wait(25)
    assert "Bob ran out of time" in table.text


@pytest.mark.parametrize("double_tap", [DOUBLE_TAP])
async def test_a_double_tap_neither_skips_the_count_nor_plays_in_the_next_deal(sim):
    table = await first_deal_won(sim, pause=1)
    await table.next_deal(sim.alice)
    await table.next_deal(sim.bob)
    assert deals_shown(sim, table) == [2, 1, 2]
    version = (await table.position()).version
    await table.make(sim.bob, "play AD")
    assert (await table.position()).version == version


async def test_a_match_that_ends_shows_its_result_to_someone_still_reading(sim):
    table = await first_deal_won(sim)
    await table.resign(sim.bob)
    assert "Alice wins." in text_of(table.hand(sim.alice))
    assert labels_of(table.hand(sim.alice)) == ["Details", "Replay", "Review", "Rematch"]


async def test_a_slow_reader_does_not_shorten_anyones_move_after_a_restart(sim):
    table = await first_deal_won(sim)
    await table.next_deal(sim.alice)
    await sim.wait(A_MOVE + 30)
    await table.next_deal(sim.bob)
    await table.make(sim.bob, "play AD")
    await sim.restart()
    await sim.wait(A_MOVE - 20)
    assert table.is_in_play


async def test_the_clock_waits_until_the_next_deal_has_been_shown(sim):
    table = await first_deal_won(sim)
    for path in ("/webhooks/*", "/interactions/*", f"/channels/{sim.bob.user.dm_channel.id}/*"):
        sim.env.inject_error("*", path, status=503, times=None)
    hand = table.hand(sim.bob)
    await sim.bob.user.click(hand, custom_id=controls_of(hand)[0].custom_id)
    await sim.wait(2 * A_MOVE)
    stored = await table.stored()
    assert (stored.match.seats[1].is_reading, stored.match.is_unfinished) == (False, True)
