"""Thinking games for three or more: computers among people, missed turns, and leaving."""

import re

import pytest

from bot.gateway.click import TOKEN_LIFE
from bot.gateway.sender import POST_SETTLES
from bot.messages.messages import LONGEST_LAG
from bot.messages.public import BURIED_UNDER
from db.matches.export import record_of
from db.values.ratings import Place, Unrated
from games.computer.player import Level
from games.log import LEAVING, Move
from tests.support.groups import eights_deal, newest_table, play_to_the_end
from tests.support.sim import (
    choose,
    controls_of,
    labels_of,
    press,
    reply_to,
    text_of,
    version_on,
    whisper_to,
)

DEAL = eights_deal("3H 4H 5H 6H 7H", "9H TH JH KH KS", "3C 4C 5C 6C 7C", starter="9C")
RUN_OUT = eights_deal("9S 9D 3D 4D 5D", "9H TH JH KH KS", "3C 4C 5C 6C 7C", starter="9C")


@pytest.fixture
def three(sim):
    return [sim.alice, sim.bob, sim.carol]


async def seats(table):
    return (await table.stored()).match.seats


async def movers(table):
    return [entry.seat for entry in (await table.stored()).log if isinstance(entry, Move)]


async def test_the_opener_adds_and_removes_computers_and_starts_with_those_who_came(sim):
    table = await sim.challenge("eights")
    assert "add a computer" in whisper_to(await table.press(sim.alice, "Start"))
    await table.press(sim.bob, "Join")
    assert "Only Alice" in whisper_to(await choose(sim.bob, table.message, "hard"))
    for choice in ("hard", "medium", "remove", "easy"):
        await choose(sim.alice, table.message, choice)
    assert "Chip bot (hard) and Bolt bot (easy)" in table.text
    assert "Not rated: the computer has a seat." in table.text
    await table.press(sim.alice, "Start")
    assert [seat.level for seat in await seats(table)] == [None, None, Level.HARD, Level.EASY]
    assert table.is_in_play


async def test_a_person_takes_a_computers_seat_at_a_full_table(sim):
    table = await sim.challenge("eights", computers=5)
    assert "Every seat is taken" in whisper_to(await choose(sim.alice, table.message, "easy"))
    await table.press(sim.bob, "Join")
    assert [seat.name for seat in await seats(table) if not seat.level] == ["Alice", "Bob"]
    assert len(await seats(table)) == 6
    assert "Start" in labels_of(table.message)


@pytest.mark.parametrize(("options", "size"), [({}, 4), ({"computers": 1}, 2)])
async def test_against_the_bot_it_deals_at_once_and_so_does_its_rematch(sim, options, size):
    table = await sim.challenge("eights", opponent=sim.me, level="hard", **options)
    assert table.is_in_play
    assert [seat.level for seat in await seats(table)] == [None, *[Level.HARD] * (size - 1)]
    await table.resign(sim.alice)
    assert (await table.stored()).result.unrated is Unrated.COMPUTER
    await press(sim.alice.user, table.hand(sim.alice), "Rematch")
    assert newest_table(sim).is_in_play
    assert [seat.is_person for seat in await seats(newest_table(sim))].index(True) == 1
    profile = await sim.alice.slash(sim.channel, "profile")
    assert "Against Hard bot: 0–1" in text_of(profile.response)


async def test_one_missed_turn_is_played_and_the_player_stays(sim, three):
    table = await sim.start("eights", DEAL, players=three)
    await sim.wait(59)
    assert await movers(table) == []
    await sim.wait(6)
    assert set(await movers(table)) == {0}
    assert (await table.position()).awaited == [1]
    assert "the turn that you missed" in text_of(table.hand(sim.alice))
    await sim.wait(20)
    assert set(await movers(table)) == {0}
    for player in (*three[1:], sim.alice):
        assert (await seats(table))[0].has_missed_turn
        await table.make(player, "draw")
        await table.make(player, "pass")
    assert not (await seats(table))[0].has_missed_turn


async def test_only_a_move_takes_a_missed_turn_back_from_the_computer(sim, three):
    table = await sim.start("eights", DEAL, players=three)
    await sim.wait(60.2)
    assert (await seats(table))[0].is_covered
    await table.my_hand(sim.alice)
    await table.more(sim.alice, "Pause")
    await sim.wait(5)
    assert (await table.position()).awaited == [1]
    assert (await seats(table))[0].has_missed_turn


async def test_two_missed_turns_in_a_row_give_the_seat_to_the_computer(sim, three):
    table = await sim.start("eights", DEAL, players=three)
    for _ in range(2):
        assert not (await seats(table))[0].has_left
        await sim.wait(65)
        for player in three[1:]:
            await table.make(player, "draw")
            await table.make(player, "pass")
    assert (await seats(table))[0].left_reason == "timeout"
    assert "has taken your seat" in text_of(sim.dms(sim.alice)[-1])
    assert "has taken your seat" in whisper_to(await table.press(sim.alice, "My hand"))


async def test_only_the_player_to_move_is_pinged_and_only_once_they_are_slow(sim, three):
    table = await sim.start("eights", DEAL, players=three)
    await table.make(sim.alice, "draw")
    await table.make(sim.alice, "pass")
    assert f"<@{sim.bob.id}> must move" in table.text
    assert len(sim.channel.history()) == 1
    await sim.wait(31)
    assert [user.id for user in sim.channel.history()[-1].mentions] == [sim.bob.id]


async def test_a_leaver_finishes_last_even_if_the_computer_wins_with_their_cards(sim, three):
    table = await sim.start("eights", RUN_OUT, players=three)
    await table.resign(sim.alice)
    assert "The computer takes over from Alice" in table.text
    assert "no match in play" in whisper_to(await sim.alice.slash(sim.channel, "games"))
    await sim.restart()
    await play_to_the_end(sim, table, [1, 2], prefer=("pass", "draw"))
    stored = await table.stored()
    assert (await table.position()).outcome.winners == (0,)
    assert not any(isinstance(entry, Move) and entry.move in LEAVING for entry in stored.log)
    leaver, *stayed = stored.result.placings
    assert (leaver.place, leaver.rank) == (Place.LOST, 3)
    assert leaver.rating_after < leaver.rating_before
    assert [each.rank for each in stayed if each.place is Place.WON] == [1]
    assert "leavers finish last" in table.text
    takeovers = record_of(stored.match, stored.log)["takeovers"]
    assert takeovers == [{"seat": 0, "from": 1, "after": "resign"}]


async def test_a_stand_in_goes_on_after_a_restart_at_daily_pace(sim, three):
    table = await sim.start("eights", DEAL, players=three, pace="daily")
    await table.resign(sim.alice)
    async with sim.held(table.id) as held:
        await held.mark_shown()
    await sim.restart()
    await sim.wait(10)
    assert 0 in await movers(table)


async def test_the_match_ends_when_the_last_person_leaves(sim, three):
    table = await sim.start("eights", DEAL, players=three)
    await table.resign(sim.alice)
    await sim.wait(10)
    await sim.forget(sim.bob)
    await sim.wait(10)
    assert table.is_in_play
    await table.resign(sim.carol)
    placings = (await table.stored()).result.placings
    assert [(each.place, each.rank) for each in placings] == [(Place.LOST, n) for n in (3, 2, 1)]
    assert all(each.rating_after <= each.rating_before for each in placings)
    assert "Everyone has left." in table.text


async def test_a_match_with_a_computer_counts_in_its_peoples_records_but_is_not_rated(sim):
    table = await sim.challenge("eights", computers=2)
    await table.press(sim.bob, "Join")
    await table.press(sim.alice, "Start")
    await play_to_the_end(sim, table, [0, 3])
    result = (await table.stored()).result
    assert {each.rating_after for each in result.placings} == {None}
    board = text_of((await sim.bob.slash(sim.channel, "leaderboard")).response)
    assert "Alice" in board
    assert "Bob" in board
    assert "bot" not in board
    for name, placing in zip(
        ["Alice", "Chip bot", "Bolt bot", "Bob"], result.placings, strict=True
    ):
        assert re.search(rf"`{placing.rank}\.` .*{name}", table.text)


async def test_a_rematch_keeps_the_group_and_shows_no_cards_to_whoever_is_not_there(sim):
    table = await sim.challenge("eights", computers=1)
    await table.press(sim.bob, "Join")
    await table.press(sim.alice, "Start")
    await play_to_the_end(sim, table, [0, 2])
    await table.press(sim.alice, "Rematch")
    again, dms = newest_table(sim), len(sim.dms(sim.bob))
    await again.press(sim.alice, "Start")
    assert await again.names() == ["Bob", "Alice", "Chip"]
    assert len(sim.dms(sim.bob)) == dms
    await again.my_hand(sim.bob)
    assert (await seats(again))[0].ready


async def test_a_hand_is_kept_in_the_channel_or_in_the_dms_but_not_in_both(sim, three):
    table = await sim.start("eights", DEAL, players=three)
    await table.make(sim.alice, "draw", on=await table.my_hand(sim.alice))
    assert "in the channel now" in text_of(table.hand(sim.alice))
    await press(sim.alice.user, table.hand(sim.alice), "My hand")
    await table.make(sim.alice, "pass")
    assert version_on(table.hand(sim.alice)) == 3


async def test_a_group_in_the_channel_costs_the_bots_own_token_no_edit(sim, three):
    table = await sim.start("eights", DEAL, players=three, pace="live")
    for player in three:
        await table.my_hand(player)
    await sim.wait(POST_SETTLES + 1)
    since, first_id = len(sim.env.http_requests), table.message.id
    for turn in range(30):
        player = three[turn % 3]
        await table.make(player, "draw", on=sim.whispers(player)[-1])
        await sim.wait(TOKEN_LIFE / 40)
        await table.make(player, "pass", on=sim.whispers(player)[-1])
        await sim.wait(TOKEN_LIFE / 40)
        for _ in range(BURIED_UNDER * (turn == 3)):
            await sim.bob.send(sim.channel, "chat")
    assert version_on(table.message) == 61
    assert table.message.id != first_id
    assert len([m for m in sim.channel.history() if m.embeds and not m.flags.ephemeral]) == 1
    own = [each for each in sim.env.http_requests[since:] if each.path.startswith("/channels")]
    assert {each.method for each in own} == {"DELETE"}


async def test_a_rated_group_goes_on_by_dm_if_its_thread_is_deleted(sim, three):
    thread = await sim.new_thread()
    table = await sim.start("eights", DEAL, players=three, channel=thread)
    await table.my_hand(sim.alice)
    await sim.behind_its_back(lambda backend: backend.delete_channel(thread.id))
    await table.make(sim.alice, "draw")
    assert await movers(table) == [0]


async def test_a_leaver_sees_no_more_of_their_cards(sim, three):
    table = await sim.start("eights", DEAL, players=three)
    hand = await table.my_hand(sim.bob)
    assert "play KS" in repr(controls_of(hand))
    await table.resign(sim.bob)
    details = reply_to(await table.press(sim.bob, "Details"))
    for message in (hand, details, sim.dms(sim.bob)[-1]):
        assert "KS" not in text_of(message) + repr(controls_of(message))


async def test_under_load_the_player_to_move_comes_first_and_the_rest_catch_up(sim, three):
    table = await sim.start("eights", DEAL, players=three)
    object.__setattr__(sim.core.message_services, "is_overloaded", lambda: True)
    await table.make(sim.alice, "draw")
    await table.make(sim.alice, "pass")
    shown = [table.message, *map(table.hand, three)]
    assert list(map(version_on, shown)) == [3, 3, 3, 1]
    await sim.wait(LONGEST_LAG)
    assert version_on(table.hand(sim.carol)) == 3
