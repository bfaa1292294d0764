"""A thumb that lands twice does only what was meant."""

import pytest

from bot.lobby.controls.moves import DOUBLE_TAP
from games.log import Move
from tests.support.sim import controls_of, labels_of, press, reply_to, text_of, version_on

CARDS = {"hands": ["KC 2C 3C 4C", "5D 6D 7D 8D"]}


@pytest.fixture
def double_tap():
    return DOUBLE_TAP


async def bob_to_move_again(sim):
    """His guess has just ended a battle, and he opens the next."""
    table = await sim.start("biddingwar", CARDS)
    await table.make(sim.alice, "guess 12")
    await table.make(sim.bob, "guess 16")
    return table


def offered(message, verb):
    return [c.custom_id for c in controls_of(message) if f":{verb}:" in (c.custom_id or "")]


def live_places(message):
    """The row of each live button, counted from the bottom, which is where a chat is anchored."""
    rows = enumerate(reversed(message.components))
    return {button.label: n for n, row in rows for button in row.children if not button.disabled}


async def test_a_second_move_within_700_ms_is_ignored_and_the_hand_says_so(sim):
    table = await bob_to_move_again(sim)
    await sim.wait(0.69)
    slip = await table.make(sim.bob, "guess 8")
    assert (await table.position()).version == 3
    assert "double tap" in text_of(table.hand(sim.bob))
    assert "double tap" not in table.text + text_of(table.hand(sim.alice))
    assert (reply_to(slip).id, slip.followups) == (table.hand(sim.bob).id, [])
    await sim.wait(0.02)
    await table.make(sim.bob, "guess 9")
    assert (await table.stored()).log[3:] == [Move(1, "guess 9")]
    assert "double tap" not in text_of(table.hand(sim.bob))


@pytest.mark.parametrize(("stamped", "arrives", "version"), [(0.3, 2, 3), (0.8, 0, 4)])
async def test_it_goes_by_discords_stamps_and_not_by_arrival(
    sim, monkeypatch, stamped, arrives, version
):
    table = await bob_to_move_again(sim)
    first = sim.env.now().timestamp()
    await sim.wait(arrives)
    monkeypatch.setattr("bot.gateway.click.made_at", lambda _: first + stamped)
    await table.make(sim.bob, "guess 8")
    assert (await table.position()).version == version


async def test_a_quick_reply_from_the_other_seat_is_no_double_tap(sim):
    table = await bob_to_move_again(sim)
    assert (await table.stored()).log[1:] == [Move(0, "guess 12"), Move(1, "guess 16")]


async def test_ticking_discards_is_not_a_move(sim):
    table = await sim.start("piquet", rules="classic")
    elder = (sim.alice, sim.bob)[(await table.position()).awaited[0]]
    for _ in range(3):
        hand = table.hand(elder)
        await elder.user.click(hand, custom_id=offered(hand, "pick")[0])
    hand = table.hand(elder)
    await elder.user.click(hand, custom_id=offered(hand, "move")[0])
    verb, *discards = (await table.stored()).log[-1].move.split()
    assert (verb, len(discards)) == ("exchange", 3)


async def test_in_a_quick_game_one_seat_may_move_twice_at_once(sim):
    table = await sim.start("ratscrew", {"hands": ["2C 3C 4C", "5D 6D 7D"]})
    for label in ("Flip", "Slap"):
        await table.press(sim.alice, label)
    assert (await table.stored()).log[1:] == [Move(0, "flip"), Move(0, "slap")]


@pytest.mark.parametrize("game", ["ratscrew", "war", "beggar", "spit"])
async def test_nothing_that_starts_a_match_appears_where_the_last_tap_was(sim, game):
    table = await sim.start(game)
    played_with = {row for label, row in live_places(table.message).items() if label != "More"}
    await table.resign(sim.bob)
    assert played_with
    assert played_with.isdisjoint(live_places(table.message).values())
    assert "Rematch" in live_places(table.message)


async def test_resigning_asks_first_and_the_way_back_is_where_resign_was(sim):
    table = await sim.start("ratscrew")
    menu = reply_to(await table.press(sim.bob, "More"))
    row = live_places(menu.message)["Resign"]
    await press(sim.bob, menu, "Resign")
    (back,) = (label for label, n in live_places(menu.message).items() if n == row)
    await press(sim.bob, menu, back)
    assert labels_of(menu) == ["Pause", "Rules", "Resign"]
    assert (table.is_in_play, version_on(table.message)) == (True, 1)
