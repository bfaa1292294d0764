"""Games for exactly four: computers fill the table, and friends choose their partners."""

import pytest

from db.values.ratings import Place
from tests.support.groups import newest_table, play_to_the_end
from tests.support.sim import controls_of, text_of, version_on, whisper_to


@pytest.fixture
def four(sim):
    return [sim.alice, sim.bob, sim.carol, sim.member("Dev")]


@pytest.mark.parametrize("game", ["hearts", "spades"])
async def test_start_gives_the_free_seats_to_the_computer(sim, game):
    table = await sim.challenge(game)
    await table.press(sim.bob, "Join")
    await table.press(sim.alice, "Start")
    assert await table.names() == ["Alice", "Bob", "Chip", "Bolt"]
    assert table.is_in_play


@pytest.mark.parametrize(
    ("option", "names"),
    [("opponent", ["Alice", "Bob", "Chip", "Bolt"]), ("partner", ["Alice", "Chip", "Bob", "Bolt"])],
)
async def test_a_friend_is_invited_as_a_partner_or_an_opponent(sim, option, names):
    table = await sim.challenge("spades", **{option: sim.bob}, level="hard")
    assert f"Alice and {names[2]}" in table.text
    await table.press(sim.bob, "Accept")
    assert await table.names() == names
    assert table.is_in_play


async def test_one_friend_cannot_have_two_seats(sim):
    refused = await sim.alice.slash(sim.channel, "spades", opponent=sim.bob, partner=sim.bob)
    assert "both your partner and your opponent" in whisper_to(refused)


async def test_partners_stay_together_as_others_join(sim, four):
    table = await sim.challenge("spades")
    await table.press(sim.bob, "Join")
    assert "for the players" in whisper_to(await table.press(sim.carol, "Change partners"))
    await table.press(sim.bob, "Change partners")
    assert "Alice and Bob v " in table.text
    for player in four[2:]:
        await table.press(player, "Join")
    assert (await table.names())[::2] == ["Alice", "Bob"]
    assert table.is_in_play


async def test_a_whole_match_of_partners_is_rated_by_side_and_names_a_best_partner(sim, four):
    table = await sim.start("spades", players=four, length="short")
    await play_to_the_end(sim, table, range(4), prefer=("bid 3", "play"))
    placings = (await table.stored()).result.placings
    winner = next(n for n, each in enumerate(placings) if each.place is Place.WON)
    assert [each.rank for each in placings] == [1 + (n - winner) % 2 for n in range(4)]
    assert placings[winner].rating_after == placings[winner + 2].rating_after > 1500
    names = await table.names()
    assert f"{names[winner]} and {names[winner + 2]} win." in table.text
    profile = text_of((await four[winner].slash(sim.channel, "profile")).response)
    assert f"Best partner: {names[winner + 2]}, 1–0" in profile
    assert "partner" not in text_of((await four[1 - winner].slash(sim.channel, "profile")).response)
    history = text_of((await four[winner].slash(sim.channel, "history")).response)
    assert (
        f"against {names[1 - winner]} and {names[3 - winner]} · with {names[winner + 2]}" in history
    )
    await table.press(sim.alice, "Rematch")
    assert (await newest_table(sim).names())[1::2] == ["Alice", "Carol"]
    await newest_table(sim).press(sim.bob, "Leave")
    assert "Carol and Alice v Dev and ?" in newest_table(sim).text


async def test_a_whole_match_of_hearts_puts_the_fewest_points_first(sim, four):
    table = await sim.start("hearts", players=four, length="short")
    await play_to_the_end(sim, table, range(4))
    placings = sorted((await table.stored()).result.placings, key=lambda each: each.score)
    assert placings[0].place is Place.WON
    assert [each.rank for each in placings] == sorted(each.rank for each in placings)
    assert placings[0].rating_after > placings[-1].rating_after


async def test_one_players_pass_leaves_the_others_buttons_good(sim, four):
    table = await sim.start("hearts", players=four)
    sim.env.inject_error("PATCH", f"/channels/{sim.bob.user.dm_channel.id}/*", times=None)
    await play_to_the_end(sim, table, [0], most=1)
    hand = table.hand(sim.bob)
    assert version_on(hand) < version_on(table.message)
    card = next(each for each in controls_of(hand) if ":pick:" in each.custom_id)
    await sim.bob.user.click(hand, custom_id=card.custom_id)
    assert len((await table.stored()).match.seats[1].picks) == 1


async def test_all_who_are_late_with_a_pass_are_played_for_at_once(sim, four):
    table = await sim.start("hearts", players=four)
    await play_to_the_end(sim, table, [0], most=1)
    await sim.wait(100)
    assert not (await table.position()).view(None).is_passing
    assert [seat.has_missed_turn for seat in (await table.stored()).match.seats] == [0, 1, 1, 1]


async def test_the_last_trick_plays_itself(sim, four):
    table = await sim.start("spades", players=four, length="short")
    await play_to_the_end(sim, table, range(4), prefer=("bid 3", "play"), most=4 + 48)
    assert table.is_in_play
    await sim.wait(10)
    assert (await table.position()).outcome


async def test_an_event_says_why_it_cannot_be_in_a_game_for_four(sim):
    sam = sim.member("Sam", manage_guild=True)
    refused = await sam.slash(sim.channel, "event create", game="hearts", format="swiss")
    assert "Hearts needs more" in whisper_to(refused)
