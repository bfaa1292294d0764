"""Tables of three or more."""

import pytest

from bot.table.presence import FIRST_MOVE_SECONDS, IDLE_SECONDS, IDLE_TURNS
from tests.support.sim import SimTable, labels_of, press, reply_to, text_of, whisper_to

PLAIN = {"hands": ["2C 3C 4C 5C 6C 7C 8C", "9D 8D 7D 2D 3D 4D 5D", "6H 7H 2H 9H 8H 3H 4H"]}
NO_SLAPS = {"ratscrew": {"slaps": "joker"}, "beggar": {}}


@pytest.fixture
def three(sim):
    return [sim.alice, sim.bob, sim.carol]


async def flips(table):
    return (await table.position()).view(None).flips


async def go_round_without_carol(sim, table):
    await table.press(sim.alice, "Flip")
    await table.press(sim.bob, "Flip")
    await sim.wait(IDLE_SECONDS + 0.1)


def newest(sim):
    return SimTable(sim, sim.tables[-1].match.id, sim.channel.id)


@pytest.mark.parametrize("game", NO_SLAPS)
async def test_an_idle_player_is_flipped_for_and_then_dropped(sim, three, game):
    table = await sim.start(game, PLAIN, players=three, **NO_SLAPS[game])
    for turn in range(1, IDLE_TURNS + 1):
        await table.press(sim.alice, "Flip")
        await table.press(sim.bob, "Flip")
        await sim.wait(IDLE_SECONDS + 0.1 if turn == 1 else 3.1)
        assert await flips(table) == 3 * turn
        assert "I'm flipping for Carol" in table.text
    await go_round_without_carol(sim, table)
    assert "Carol: flip, or drop out" in table.text
    await sim.wait(13)
    assert (await table.position()).playing == [0, 1]


async def test_any_tap_brings_a_player_back_and_a_pair_is_never_flipped_for(sim, three):
    table = await sim.start("beggar", PLAIN, players=three)
    await sim.wait(FIRST_MOVE_SECONDS - 1)
    assert await flips(table) == 0
    await go_round_without_carol(sim, table)
    await table.press(sim.carol, "Flip")
    assert "flipping for" not in table.text
    pair = await sim.start("beggar")
    await sim.wait(50)
    assert await flips(pair) == 0


async def test_a_pause_needs_only_those_who_are_present(sim, three):
    table = await sim.start("beggar", PLAIN, players=three)
    await go_round_without_carol(sim, table)
    await table.more(sim.alice, "Pause")
    assert "Waiting for Bob to" in whisper_to(await table.press(sim.alice, "More"))
    await table.press(sim.bob, "Pause too")
    await sim.wait(60)
    assert "Paused" in table.text
    assert await flips(table) == 3


async def finished(sim, players, seconds_apart=0.04):
    """Seat 2 ends with most cards, seat 0 with some, and seat 1 with none."""
    layout = {"hands": ["2C 3C 4C", "7D", "7H 5H 6H"]}
    await sim.set_house_rules("ratscrew", limit=1)
    table = await sim.start("ratscrew", layout, players=players)
    for player in players:
        await table.press(player, "Flip")
    for player in players[::-1]:
        await table.press(player, "Slap")
        await sim.wait(seconds_apart)
    await sim.wait(1)
    return table


async def test_everyone_is_ranked_by_how_they_finished(sim, three):
    table = await finished(sim, three)
    result = (await table.stored()).result
    assert [placing.rank for placing in result.placings] == [2, 3, 1]
    second, third, first = (placing.rating_after for placing in result.placings)
    assert first > second > third
    assert "`1.` Carol · rating" in table.text
    assert "Closest race: Carol beat Bob by 40 ms." in table.text
    assert "place 2 of 3" in whisper_to(await sim.alice.slash(sim.channel, "history"))


async def test_the_closest_race_may_be_a_dead_heat(sim, three):
    table = await finished(sim, three, seconds_apart=0)
    assert "Closest race: a dead heat. Carol's tap arrived before Bob's." in table.text


@pytest.mark.parametrize(
    ("seconds", "note"),
    [(0.05, "100 ms behind Carol."), (0, "Dead heat: Carol's tap arrived first.")],
)
async def test_only_a_loser_whom_the_table_does_not_name_gets_a_line(sim, three, seconds, note):
    table = await sim.start("ratscrew", {"hands": ["7C 3C", "7D 4D", "5H 6H"]}, players=three)
    for player in three[:2]:
        await table.press(player, "Flip")
    await table.press(sim.carol, "Slap")
    for player in (sim.bob, sim.alice):
        await sim.wait(seconds)
        await table.press(player, "Slap")
    await sim.wait(0.25)
    assert f"⚠️ Alice: {note}" in table.text


async def test_a_latecomer_is_told_of_the_rematch_and_can_join_it(sim, three):
    dev, advice = sim.member("Dev"), "Once its players ask for a rematch, press **Join**"
    table = await sim.challenge("beggar")
    for player in three[1:]:
        await table.press(player, "Join")
    await table.press(sim.alice, "Start")
    for label in ("Flip", "Auto", "More"):
        assert advice in whisper_to(await table.press(dev, label))
        await sim.wait(11)
    for player in three[1:]:
        await table.resign(player)
    assert advice in whisper_to(await table.press(dev, "Rematch"))
    await table.press(sim.alice, "Rematch")
    await newest(sim).press(dev, "Join")
    assert "Dev" in await newest(sim).names()
    pair = await sim.start("beggar")
    assert "rematch" not in whisper_to(await pair.press(dev, "Flip"))


async def test_names_that_begin_alike_differ_from_the_challenge_to_the_leaderboard(sim):
    names = ["Alexandria the Great", "Alexandria the Small", "Bob"]
    players = [*map(sim.member, names), sim.bob]
    shown = ["Alexan…e Great", "Alexan…e Small", "Bob (1)", "Bob (2)"]
    table = await sim.challenge("beggar", players[0])
    for player in players[1:]:
        await table.press(player, "Join")
    texts = [table.text]
    await table.press(players[0], "Start")
    await table.press(players[1], "Flip")
    assert "⚠️ Alexan…e Small: Not your turn." in table.text
    texts.append(table.text)
    for player in players[1:]:
        await table.resign(player)
    texts += [table.text, text_of(reply_to(await sim.bob.slash(sim.channel, "leaderboard")))]
    assert all(name in text for text in texts for name in shown), texts


async def test_those_with_no_cards_are_ranked_by_who_had_some_last(sim, three):
    table = await sim.start("beggar", {"hands": ["JC 2C 2H JS", "3D", "4H 5H"]}, players=three)
    while (position := await table.position()).in_play:
        await table.press(three[position.awaited[0]], "Flip")
    assert [each.rank for each in (await table.stored()).result.placings] == [1, 3, 2]


async def test_a_rematch_is_an_open_table_that_keeps_its_players_and_their_tally(sim, three):
    table, dev = await finished(sim, three), sim.member("Dev")
    await table.press(sim.alice, "Rematch")
    again = newest(sim)
    assert labels_of(again.message) == ["Join", "Start", "Leave", "Rules"]
    assert await again.names() == ["Carol", "Alice", "Bob"]
    assert "Wins so far: Carol 1" in again.text
    await again.press(sim.carol, "Leave")
    await table.press(dev, "Rematch")
    await again.press(sim.carol, "Join")
    assert await again.names() == ["Alice", "Bob", "Dev", "Carol"]
    assert "Wins so far: Carol 1" in again.text
    await again.press(dev, "Start")
    for player in (sim.alice, dev):
        await again.press(player, "Flip")
    for player in (sim.bob, sim.alice, dev):
        await again.resign(player)
    assert "Bob · did not play" in again.text
    assert "Bob · 0–1" in text_of(reply_to(await dev.slash(sim.channel, "leaderboard")))
    await again.press(dev, "Rematch")
    assert await newest(sim).names() == ["Carol", "Alice", "Dev"]
    assert "Wins so far: Carol 2" in newest(sim).text


async def test_a_rematch_goes_on_without_one_who_has_gone_or_wants_no_challenges(sim, three):
    table = await finished(sim, three)
    await sim.bob.slash(sim.channel, "preferences", challenges=False)
    await press(sim.carol, reply_to(await sim.carol.slash(sim.channel, "forget-me")), "Delete")
    await table.press(sim.alice, "Rematch")
    again = newest(sim)
    assert await again.names() == ["Alice"]
    await again.press(sim.alice, "Leave")
    assert await again.stored() is None


async def test_a_rematch_closes_when_only_the_absent_are_left(sim, three):
    await (await finished(sim, three)).press(sim.alice, "Rematch")
    again = newest(sim)
    await again.press(sim.alice, "Leave")
    assert await again.stored() is None


async def test_one_who_comes_back_at_their_last_chance_has_their_time_again(sim, three):
    table = await sim.start("beggar", PLAIN, players=three)
    async with sim.held(table.id) as held:
        await held.save(held.match.with_seat(0, idle_turns=IDLE_TURNS))
    await sim.wait(13)
    await table.more(sim.alice, "Pause")
    await sim.wait(5)
    assert (await table.position()).playing == [0, 1, 2]
