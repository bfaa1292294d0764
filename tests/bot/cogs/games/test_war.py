"""War through its command and buttons."""

import pytest
from sqlalchemy import select

from bot.draw.standing import bar
from db.matches.results import result_of
from db.models import StandingRow
from db.values.ratings import Unrated
from games.errors import IllegalMove
from games.races.taps import Sight
from tests.support.play import played
from tests.support.sim import controls_of

# A battle, and then a double war that Alice wins.
DEAL = {"hands": ["KC 7C 2C 3C 4C 9C 2H 3H 4H AH 5H", "3S 7D 2D 3D 4D 9D 5S 6H 8H QH TS"]}


def live_labels(message):
    return [button.label for button in controls_of(message) if not button.disabled]


async def both_flip(table, times=1):
    for _ in range(times):
        await table.press(table.sim.alice, "Flip")
        await table.press(table.sim.bob, "Flip")


async def test_a_whole_match_on_auto_is_counted_but_never_rated(sim):
    table = await sim.start("war", limit=30)
    for player in (sim.alice, sim.bob):
        await table.press(player, "Auto")
    assert table.text.count("· on Auto") == 2
    for _ in range(40):
        await sim.wait(1.4)
    winner = (sim.alice, sim.bob)[(await table.position()).outcome.winners[0]]
    assert f"{winner.name} wins." in table.text
    assert "Not rated: this game is all luck." in table.text
    async with sim.database.read() as connection:
        result = await result_of(connection, table.id)
        standings = await connection.execute(select(StandingRow).filter_by(game="war"))
    assert result.unrated is Unrated.LUCK
    assert [placing.rating_after for placing in result.placings] == [None, None]
    assert {row.user_id for row in standings if row.wins} == {winner.id}


async def test_the_bot_plays_its_own_side(sim):
    sim.stack("war", {"hands": ["KC QC", "3D 4D"]})
    table = await sim.challenge("war", opponent=sim.me, length="full")
    for _ in range(3):
        await sim.wait(1.4)
        if "to flip" in table.text:
            await table.press(sim.alice, "Flip")
    assert "Alice wins.** Took every card." in table.text
    assert live_labels(table.message) == ["Rules", "Replay", "Rematch"]


async def test_a_battle_is_shown_large_and_stays_in_view(sim):
    table = await sim.start("war", DEAL)
    await table.press(sim.bob, "Flip")
    assert table.text.startswith("[back] 🆚 [3S]")
    assert "🟩\n🔵 Alice: 11 cards · **to flip**\n🟢 Bob: 10 cards\n" in table.text
    await table.press(sim.bob, "Flip")
    assert "⚠️ Bob: You already flipped." in table.text
    await table.press(sim.alice, "Flip")
    assert table.text.startswith("[KC] 👈 [3S]")
    assert "Alice: 12 cards" in table.text
    assert "Alice won both cards." in table.text
    await table.press(sim.alice, "Flip")
    assert table.text.startswith("[7C] 🆚 [back]")
    assert "Alice last had [KC]\nBob last had [3S]" in table.text


async def test_a_war_shows_its_stakes_but_never_its_face_down_cards(sim):
    table = await sim.start("war", DEAL)
    await both_flip(table, 2)
    assert "A tie means **war!** Flip again." in table.text
    await both_flip(table)
    assert table.text.startswith("[9C] 💥 [9D]")
    assert "Alice has laid [7C] [back] [back] [back] [9C]" in table.text
    assert "Bob has laid [7D] [back] [back] [back] [9D]" in table.text
    await both_flip(table)
    assert "Alice won the war: 18 cards!" in table.text
    assert "Bob last had … [9D] [back] [back] [back] [QH]" in table.text


async def test_a_seat_with_no_cards_fights_with_the_card_that_tied(sim):
    table = await sim.start("war", {"hands": ["9C", "9D 2D 9H"]}, down=1)
    await both_flip(table)
    assert "🔵 Alice: 0 cards\n🟢 Bob: 2 cards · **to flip**" in table.text
    await table.press(sim.bob, "Flip")
    assert table.text.startswith("[9C] 💥 [9H]")
    assert "A draw." in table.text


async def test_the_table_keeps_its_height_and_its_ids(sim):
    def shape():
        return table.text.count("\n"), [button.custom_id for button in controls_of(table.message)]

    table = await sim.start("war", DEAL)
    at_the_deal = shape()
    for player in (sim.alice, sim.bob) * 4:
        await table.press(player, "Flip")
        assert shape() == at_the_deal


async def test_flips_at_one_moment_both_count_but_none_covers_an_unseen_card(sim):
    moves = ["0 flip", "1 flip"] * 2
    dealt, one, won, _, tied = (played("war", DEAL, *moves[:n]).view(None) for n in range(5))
    aim = sim.games["war"].aim
    assert aim(Sight(dealt, one, [dealt]), 1, "flip") == "flip"
    for seen, now in ((one, won), (won, tied)):
        with pytest.raises(IllegalMove, match="Too soon"):
            aim(Sight(seen, now, [seen]), 0, "flip")


@pytest.mark.parametrize(
    ("shares", "drawn"),
    [
        ((26, 26), "🟦" * 5 + "🟩" * 5),
        ((25, 27), "🟦" * 5 + "🟩" * 5),
        ((0, 52), "🟩" * 10),
        ((10, 0, 30, 10), "🟦🟦🟥🟥🟥🟥🟥🟥🟨🟨"),
    ],
)
def test_the_bar_shows_who_is_ahead(shares, drawn):
    assert bar(shares) == drawn


async def test_two_seats_on_auto_stay_under_one_edit_a_second(sim):
    await sim.start("biddingwar")
    table = await sim.start("war")
    for player in (sim.alice, sim.bob):
        await table.press(player, "Auto")
    before = len(sim.env.http_requests)
    await sim.wait(20)
    assert 14 <= len(sim.env.http_requests) - before <= 20


async def test_flips_past_the_limit_are_the_final_battle(sim):
    table = await sim.start("war", DEAL, limit=3)
    await both_flip(table)
    assert "War · flip 2 of 3\n" in table.text
    for _ in range(2):
        await both_flip(table)
        assert "War · final battle\n" in table.text


async def test_rematch_takes_the_last_row_where_no_thumb_was(sim):
    def rows():
        return [[button.label for button in row.children] for row in table.message.components]

    table = await sim.start("war", {"hands": ["KC", "3D"]})
    assert rows() == [["Flip a card", "Auto"], ["More"]]
    await both_flip(table)
    assert rows() == [["Rules", "Replay", "Rematch"]]
