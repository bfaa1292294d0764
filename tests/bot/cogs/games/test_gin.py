"""Gin Rummy through its command, its DMs and My hand."""

import pytest
from discord import ButtonStyle

from bot.lobby.controls.moves import DOUBLE_TAP
from games.cards import spell
from games.computer.player import Level
from games.computer.question import Question
from games.log import Deal, Move
from games.rules.gin.game import Gin
from tests.support.drawn import EMOJI, NAMES, Drawn
from tests.support.gin import deal
from tests.support.phone import button_lines
from tests.support.sim import controls_of, labels_of, text_of, whisper_to

NEARLY = deal("QS 5D AC JS 4D 5H 2C TS 3C 5S", upcard="QH", draws="KD AD")
"""Seat 0 has three melds and the 4 of diamonds."""
PASSES = ("0 pass", "1 pass")


async def make(sim, table, *moves):
    for move in moves:
        await table.make((sim.alice, sim.bob)[int(move[0])], move[2:])


def drawn(layout, *moves, **options):
    table = Drawn(Gin(options), EMOJI, NAMES)
    for entry in (Deal(layout), *(Move(int(move[0]), move[2:]) for move in moves)):
        table.advance(entry)
    return table


def grid(screen):
    """What each of the game's buttons does, row by row."""
    return [[button.id.rpartition(":")[2] for button in row] for row in screen.rows[:-1]]


def in_groups(place):
    return "".join(f"{' |' * each.starts_group} {each.card}" for each in place.hand).strip()


async def play_out(sim, table, hand_of):
    players = sim.alice, sim.bob
    while not (position := await table.position()).outcome:
        seat = position.awaited[0]
        if "Next deal" in labels_of(hand := hand_of(players[seat])):
            await table.next_deal(players[seat], on=hand)
        move = Question.about(position, seat, Level.MEDIUM).rank()[0]
        await table.make(players[seat], move, on=hand_of(players[seat]))
        assert (await table.position()).version > position.version
    assert f"{players[position.outcome.winners[0]].name} wins." in table.text
    assert labels_of(table.message) == ["Details", "Replay", "Review", "Rematch"]
    return position


@pytest.mark.slow
async def test_a_whole_match_from_the_dms(sim):
    table = await sim.start("gin", NEARLY)
    end = await play_out(sim, table, table.hand)
    assert max(end.view(None).sheet.totals) >= 100
    assert len(sim.dms(sim.alice)) == 1


@pytest.mark.slow
async def test_a_short_match_with_dms_closed(sim):
    sim.close_dms(sim.alice)
    sim.close_dms(sim.bob)
    table = await sim.start("gin", rules="oklahoma", length="short")
    hands = {player.name: await table.my_hand(player) for player in (sim.alice, sim.bob)}
    await play_out(sim, table, lambda player: hands[player.name])
    assert not sim.dms(sim.alice)


async def test_a_knock_takes_two_taps_and_its_showdown_stays_until_next_deal(sim):
    table = await sim.start("gin", NEARLY)
    await make(sim, table, *PASSES, "0 draw")
    assert "**Knock** with 4 deadwood" in text_of(table.hand(sim.alice))
    await make(sim, table, "0 knock KD")
    await table.next_deal(sim.alice)
    assert "Deadwood **" in text_of(table.hand(sim.alice))
    held = text_of(table.hand(sim.bob))
    assert "Alice: [AC] [2C] [3C] · [TS] [JS] [QS] · [5D] [5H] [5S]" in held
    assert "Deadwood **4**: [4D]\nYou: no melds\nDeadwood **67**: [2D] [4S]" in held
    assert "You laid off [9S] on their melds.\nAlice +63: deadwood 67 − 4" in held
    assert "Alice +63" in whisper_to(await table.press(sim.carol, "Details"))


async def test_another_card_can_be_chosen_to_knock_with(sim):
    table = await sim.start("gin", deal("AC 2C 3C 5D 5H 5S AD AH 3S 4H", draws="AS"))
    await make(sim, table, *PASSES, "0 draw", "0 knock")
    offered = [each.custom_id for each in controls_of(table.hand(sim.alice)) if not each.disabled]
    assert not any("discard" in (each or "") for each in offered)
    await make(sim, table, "0 knock 3S")
    assert "Alice knocked with 4 deadwood" in table.text


@pytest.mark.parametrize("double_tap", [DOUBLE_TAP])
async def test_a_second_tap_that_lands_on_a_card_discards_nothing(sim):
    table = await sim.start("gin", NEARLY)
    await make(sim, table, "0 take", "0 discard QS")
    assert (await table.position()).view(0).hand_sizes == (11, 10)
    await sim.wait(1)
    await make(sim, table, "0 discard 4D")
    assert (await table.position()).view(0).hand_sizes == (10, 10)


async def test_details_name_what_was_taken_but_not_the_buried_discards(sim):
    table = await sim.start("gin", NEARLY)
    await make(sim, table, "0 take", "0 discard 4D", "1 draw", "1 discard KC")
    details = whisper_to(await table.press(sim.bob, "Details"))
    assert "Alice took these, and still holds them: [QH]" in details
    assert "[4D]" not in details


def test_a_draw_moves_no_button_and_leaves_a_dead_one_under_the_thumb():
    before, after = drawn(NEARLY, *PASSES).hand(0), drawn(NEARLY, *PASSES, "0 draw").hand(0)
    assert button_lines(before) == button_lines(after)
    for old, new in zip(grid(before), grid(after), strict=True):
        assert new[: len(old)] == old
    assert grid(after)[0] == ["draw", "take", "knock KD"]
    assert [button.enabled for button in after.rows[0]] == [False, False, True]


def test_the_hand_is_in_melds_in_the_order_of_its_buttons_with_the_new_card_marked():
    hand = drawn(
        NEARLY, *PASSES, "0 draw", "0 discard KD", "1 take", "1 discard KC", "0 draw"
    ).hand(0)
    mine, theirs = hand.illustration.job.picture.places
    assert in_groups(mine) == "AC 2C 3C | TS JS QS | 5D 5H 5S | 4D AD"
    assert mine.plate.note == "Deadwood: 5"
    assert [each.worth for each in mine.hand if each.worth] == ["4", "1"]
    cards = [button for row in hand.rows[1:-1] for button in row if "discard" in button.id]
    assert " ".join(button.id[-2:] for button in cards) == spell(each.card for each in mine.hand)
    assert [button.id[-2:] for button in cards if button.style is ButtonStyle.primary] == ["AD"]
    assert spell(each.card for each in mine.hand if each.is_raised) == "AD"
    assert spell(each.card for each in theirs.hand if each.card) == "KD"
    assert theirs.plate.note == ""


def test_the_card_just_taken_cannot_be_pressed_and_knock_is_offered_only_when_allowed():
    hand = drawn(deal("AC 2C 3C 5D 5H 5S TS JS 4D 9H", upcard="QH"), "0 take").hand(0)
    assert grid(hand)[0] == ["draw", "take"]
    assert [b.id[-2:] for row in hand.rows[1:-1] for b in row if not b.enabled] == ["QH"]


def test_the_showdown_draws_both_hands_what_was_laid_off_and_the_sum():
    theirs = "6C 7C 8C 2D 2H 2S AH AS 9S 8S"
    layout = deal("AC 2C 3C 5D 5H 5S TS JS QS 8D", theirs, draws="KD")
    table = drawn(layout, *PASSES, "0 draw", "0 knock KD", length="short")
    picture = table.public().illustration.job.picture
    knocker, defender = picture.places
    assert in_groups(knocker) == "AC 2C 3C | TS JS QS | 5D 5H 5S | 8D"
    assert in_groups(defender) == "6C 7C 8C | 2D 2H 2S | AH AS"
    assert spell(each.card for each in defender.played) == "8S 9S"
    assert picture.count.heading == "Bob wins the deal"
    assert picture.count.rows == (("Undercut", "+25"), ("Deadwood 8 − 2", "+6"), ("In all", "+31"))
