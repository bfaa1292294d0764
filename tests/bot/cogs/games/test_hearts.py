"""Hearts' screens, and a deal through its command."""

from dataclasses import replace

import pytest

from tests.support.sim import labels_of, press, text_of
from tests.support.whist import (
    MIXED,
    ONE_SUIT_EACH,
    after,
    caption,
    card_places,
    dealt,
    picture,
    plain,
    play_out,
    played_out,
)

LEFT, KEPT = ({"hands": MIXED, "pass": way} for way in ("left", "none"))
PASSES = ("0 pass AS KS AH", "1 pass QS KH AC", "2 pass JS QH KD", "3 pass JH TH AD")
FIRST_TRICK = ("0 play 2C", "1 play AC", "2 play 4C", "3 play 8C")
QUEEN_FALLS = (*FIRST_TRICK, "1 play QS", "2 play 2S", "3 play 6S", "0 play AS")


def picking(table, *codes):
    table.snapshot = replace(table.snapshot, match=table.snapshot.match.with_seat(0, picks=codes))
    return table.hand(0)


@pytest.mark.parametrize(("way", "name"), [("left", "Bob"), ("across", "Carol"), ("right", "Dev")])
def test_a_player_is_told_who_gets_their_cards(way, name):
    hand = dealt("hearts", {"hands": MIXED, "pass": way}).hand(0)
    assert f"Pick three cards to pass to {name}" in caption(hand)
    assert [place.plate.name for place in picture(hand).places if place.call] == [name]


@pytest.mark.parametrize(
    ("picks", "label"),
    [
        ("", "Pick 3 cards"),
        ("AS KS", "Pick 1 card"),
        ("AS KS AH", "Pass these three"),
        ("AS KS AH 2C", "Put 1 card back"),
    ],
)
def test_only_three_cards_can_be_passed(picks, label):
    hand = picking(dealt("hearts", LEFT), *picks.split())
    (button,) = hand.rows[0]
    assert (button.label, button.enabled) == (label, len(picks.split()) == 3)
    raised = {shown.card.code for shown in picture(hand).places[0].hand if shown.is_raised}
    assert raised == set(picks.split())
    assert ("Picked: A♠ K♠" in plain(hand.lines)) == bool(picks)


def test_everyone_sees_who_has_yet_to_pass():
    table = dealt("hearts", LEFT, *PASSES[:2])
    assert "You passed A♠ K♠ A♥ to Bob\nYet to pass: Carol and Dev" in caption(table.hand(0))
    assert "to the left.\nYet to pass: Carol and Dev" in plain(table.public().lines)
    lit = [place.plate.is_lit for place in picture(table.public()).places]
    assert lit == [False, False, True, True]


def test_the_cards_received_stand_out_until_their_holder_plays():
    table = dealt("hearts", LEFT, *PASSES)

    def raised(seat):
        hand = picture(table.hand(seat)).places[0].hand
        return [shown.card.code for shown in hand if shown.is_raised]

    assert "Dev passed you J♥ 10♥ A♦" in caption(table.hand(0))
    assert raised(0) == ["JH", "TH", "AD"]
    after(table, "0 play 2C")
    assert (raised(0), raised(1)) == ([], ["AS", "KS", "AH"])


def test_a_card_keeps_its_button_while_others_are_played():
    table = dealt("hearts", KEPT)
    before = card_places(table.hand(0))
    now = card_places(after(table, *QUEEN_FALLS).hand(0))
    assert now == {code: place for code, place in before.items() if code not in ("2C", "AS")}


def test_a_trick_stays_with_its_winner_until_the_next_lead_and_then_is_the_last_trick():
    table = dealt("hearts", KEPT, *QUEEN_FALLS)
    shown = picture(table.hand(0))
    assert [place.played[0].is_dimmed for place in shown.places] == [False, True, True, True]
    assert (shown.places[0].call, shown.places[0].plate.score) == ("+13", "+13")
    assert "You won Q♠ 2♠ 6♠ A♠ · costs 13" in caption(table.hand(0))
    shown = picture(after(table, "0 play 3D").hand(1))
    assert [len(place.played) for place in shown.places] == [0, 0, 0, 1]
    assert shown.last_trick.caption == "Alice won"
    assert "Alice 3♦\n▶ Your turn to play a card" in plain(table.hand(1).lines)


@pytest.mark.parametrize(
    ("moves", "seat", "rule"),
    [
        ((), 0, "2♣ always starts."),
        (FIRST_TRICK[:1], 1, "You must follow clubs."),
        (FIRST_TRICK, 1, "No leading hearts until one is played."),
    ],
)
def test_the_rule_that_dims_cards_is_named(moves, seat, rule):
    assert rule in caption(dealt("hearts", KEPT, *moves).hand(seat))


def test_the_first_trick_is_kept_clean():
    layout = {"hands": [ONE_SUIT_EACH[n] for n in (0, 3, 1, 2)], "pass": "none"}
    table = dealt("hearts", layout, "0 play 2C")
    assert "No heart or Q♠ on the first trick." in caption(table.hand(1))
    assert "You may play any card." in caption(after(table, "1 play 2S").hand(2))


def test_details_hold_only_the_last_trick_until_the_deal_ends():
    table = dealt("hearts", KEPT, *QUEEN_FALLS)
    assert "Alice won Q♠" in plain(table.details(1).lines)
    assert "A♣" not in plain(table.details(1).lines)
    details = plain(played_out(table).details(0).lines)
    assert "1. Bob won 2♣ A♣ 4♣ 8♣" in details
    assert f"Deal by deal\n1. You +{table.position.view(0).points[0]} · Bob" in details


def test_a_moon_is_named_and_explained():
    layout = {"hands": ONE_SUIT_EACH, "pass": "none"}
    table = played_out(dealt("hearts", layout, jack=True))
    count = picture(table.hand(1)).count
    assert count.heading == "Alice shot the moon!"
    assert count.rows == (("You", "+26"), ("Carol", "+26"), ("Dev", "+26"), ("Alice", "−10"))
    assert "You took all 26 points, so everyone else gets 26" in caption(table.hand(0))


@pytest.mark.slow
async def test_four_people_pass_at_once_and_play_a_deal(sim):
    players = [sim.alice, sim.bob, sim.carol, sim.member("Dev")]
    table = await sim.start("hearts", LEFT, players=players, length="short")
    for pick in range(3):
        for player, move in zip(players, PASSES, strict=True):
            await table.make(player, move.split()[2 + pick])
    for player in reversed(players):
        await press(player.user, table.hand(player), "Pass these three")
    assert "Alice passed you [AS] [KS] [AH]" in text_of(table.hand(sim.bob))
    await play_out(table, players)
    assert "Penalty points in this deal" in table.text
    assert "Rematch" in labels_of(table.message)
