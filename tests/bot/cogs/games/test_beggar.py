"""Beggar-my-neighbour through its command and buttons."""

import pytest
from sqlalchemy import select

from db.matches.results import result_of
from db.models import StandingRow
from games.errors import IllegalMove
from games.races.taps import Sight
from tests.support.play import played
from tests.support.sim import controls_of

DEAL = {"hands": ["2C KC 9C 8C", "3D 4D 5D 6D 7D"]}


async def wait_out(table, most_flips):
    for _ in range(most_flips):
        await table.sim.wait(1.4)
        if outcome := (await table.position()).outcome:
            return outcome
    raise AssertionError(table.text)


async def test_a_whole_match_of_six_on_auto_is_counted_but_never_rated(sim):
    players = [sim.alice, sim.bob, sim.carol, *map(sim.member, ("Dan", "Eve", "Fay"))]
    table = await sim.start("beggar", players=players, limit=30)
    for player in players:
        await table.press(player, "Auto")
    assert table.text.count("· on Auto") == 6
    winner = players[(await wait_out(table, 120)).winners[0]]
    assert f"{winner.name} wins." in table.text
    assert "Not rated: this game is all luck." in table.text
    async with sim.database.read() as connection:
        result = await result_of(connection, table.id)
        standings = await connection.execute(select(StandingRow).filter_by(game="beggar"))
    assert [placing.rating_after for placing in result.placings] == [None] * 6
    assert {row.user_id for row in standings if row.wins} == {winner.id}


async def test_an_endless_deal_against_the_bot_is_drawn(sim):
    sim.stack("beggar", {"hands": ["3C 5C JC 2C", "JD 4C"]})
    table = await sim.challenge("beggar", opponent=sim.me, length="full")
    await table.press(sim.alice, "Auto")
    await wait_out(table, 10)
    assert "A draw.** The same hands came round again" in table.text


async def test_a_debt_is_shown_as_backs_and_the_trick_stays_in_view(sim):
    def shape():
        return table.text.count("\n"), [button.custom_id for button in controls_of(table.message)]

    async def flip(*players):
        for player in players:
            await table.press(player, "Flip")
            assert shape() == at_the_deal

    table = await sim.start("beggar", DEAL)
    at_the_deal = shape()
    await flip(sim.bob)
    assert "⚠️ Bob: Not your turn." in table.text
    await flip(sim.alice, sim.bob)
    assert table.text.startswith("[2C] [3D]\n")
    await flip(sim.alice, sim.bob)
    assert table.text.startswith("[KC] [4D] [back] [back]\n")
    assert "Bob: 3 cards · **to flip**" in table.text
    assert "Bob paid [4D]\nBob owes Alice 2 cards · pile of 4" in table.text
    await flip(sim.bob, sim.bob)
    assert table.text.startswith("[KC] [4D] [5D] [6D]\n")
    assert "Alice: 8 cards" in table.text
    assert "Alice was paid, and took the pile." in table.text
    await flip(sim.alice)
    assert table.text.startswith("[9C]\n")
    assert "Last pile: 6 cards to Alice" in table.text


async def test_auto_can_be_turned_off_again(sim):
    table = await sim.start("beggar", DEAL)
    await table.press(sim.alice, "Auto")
    assert "on Auto" in table.text
    await table.press(sim.alice, "Auto")
    await sim.wait(5)
    assert "on Auto" not in table.text
    assert "flip 0 of 200" in table.text


async def test_the_match_goes_on_when_one_of_three_resigns(sim):
    table = await sim.start("beggar", players=[sim.alice, sim.bob, sim.carol])
    await table.resign(sim.alice)
    assert "🔵 Alice resigned.\n🟢 Bob: 17 cards · **to flip**" in table.text
    assert "Alice's cards go with this pile." in table.text
    await table.press(sim.bob, "Flip")
    assert "cards go with" not in table.text
    assert "Alice resigned." in table.text


async def test_no_flip_covers_a_card_that_has_not_been_shown(sim):
    seen, now = played("beggar", DEAL).view(None), played("beggar", DEAL, "0 flip").view(None)
    with pytest.raises(IllegalMove, match="The pile just changed"):
        sim.games["beggar"].aim(Sight(seen, now, [seen]), 1, "flip")


async def test_flips_past_the_limit_are_the_final_pile(sim):
    table = await sim.start("beggar", DEAL, limit=3)
    for player in (sim.alice, sim.bob):
        await table.press(player, "Flip")
    assert "Beggar · flip 2 of 3\n" in table.text
    for player in (sim.alice, sim.bob):
        await table.press(player, "Flip")
        assert "Beggar · final pile\n" in table.text
