"""The sentences of Crazy Eights' page that its single-deal cases leave out."""

from dataclasses import replace
from random import Random

import pytest

from games.cards import read_cards, spell
from games.catalogue import search_games
from games.errors import BadDeal, IllegalMove
from games.log import Deal, Move
from games.position import Position
from games.rules.eights.game import Eights
from tests.support.eights import after, all_but, layout, table_of
from tests.support.play import played

HANDS = ("2H 3H 4H 5H 6H", "2S 3S 4S 5S 6S", "2D 3D 4D 5D 6D")


def sizes(position):
    return position.view(None).hand_sizes


def order_of_finishing(position):
    standing = position.game.standing(position.state)
    return sorted(position.seats, key=standing.__getitem__, reverse=True)


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_shuffle_deals_five_or_seven_and_never_turns_up_an_eight(seats):
    start, rng = Position.start(Eights({}, seats)), Random(seats)
    views = [start.after(start.shuffle(rng)).view(None) for _ in range(80)]
    assert {view.hand_sizes for view in views} == {(7 if seats == 2 else 5,) * seats}
    assert "8" not in {view.top.rank for view in views}
    assert {view.turn for view in views} == set(range(seats))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (layout(*HANDS, starter="8C"), "never an eight"),
        ({"stock": "AC"}, "stock must hold 36"),
        ({"starter": "2H"}, "dealt twice"),
        ({"leader": 3}, "from 0 to 2"),
    ],
)
def test_a_bad_deal_is_refused(change, fault):
    with pytest.raises(BadDeal, match=fault):
        played("eights", layout(*HANDS) | change)


@pytest.mark.parametrize("starter", ["2C", "QC", "AC"])
def test_the_starter_has_no_effect(starter):
    view = played("eights", layout(*HANDS, starter=starter, leader=1)).view(None)
    assert (view.turn, view.direction, view.debt) == (1, 1, 0)


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        (["play KC"], "Match the suit or the rank of 9♥"),
        (["play 8S"], "must name the suit"),
        (["play 8S t"], "must name the suit"),
        (["play 2H S"], "Only an eight"),
        (["pass"], "must draw a card before"),
        (["draw", "draw"], "only once"),
        (["play 8S D", "play 3S"], "named diamonds"),
        (["play 2H", "play 8D C"], "Answer a two with a two, or draw 2"),
        (["play 2H", "play 4H"], "Answer a two"),
        (["play 2H", "pass"], "Answer a two"),
    ],
)
def test_a_refusal_names_its_rule(moves, rule):
    position = after(table_of("KC 8S 2H", "3S 8D 4H"), *moves[:-1])
    with pytest.raises(IllegalMove, match=rule):
        after(position, moves[-1])


def test_after_a_draw_any_card_that_fits_may_be_played():
    position = after(table_of("4H KC", "3S", stock="9D"), "draw")
    assert position.legal(0) == ["play 4H", "play 9D", "pass"]
    assert position.game.forced_move(position.state, 0) is None


def test_only_the_pass_after_a_useless_draw_is_forced():
    position = table_of("KC", "3S", stock="4D")
    assert position.game.forced_move(position.state, 0) is None
    state = after(position, "draw").state
    assert [position.game.forced_move(state, seat) for seat in (0, 1)] == ["pass", None]


@pytest.mark.parametrize(
    ("rules", "seats", "card", "turn", "direction"),
    [
        ("action", 4, "QH", 2, 1),
        ("action", 2, "QH", 0, 1),
        ("action", 4, "AH", 3, -1),
        ("action", 2, "AH", 1, 1),
        ("classic", 4, "QH", 1, 1),
        ("classic", 4, "AH", 1, 1),
        ("classic", 4, "2H", 1, 1),
    ],
)
def test_who_plays_next(rules, seats, card, turn, direction):
    hands = ["QH AH 2H", "3S", "4S", "5S"][:seats]
    view = after(table_of(*hands, rules=rules), f"play {card}").view(None)
    assert (view.turn, view.direction, view.debt) == (turn, direction, 0)


def test_twos_add_up_and_drawing_them_ends_the_turn():
    position = after(table_of("2H 3C", "2S 4C", "5S 8D"), "play 2H", "play 2S")
    assert position.legal(2) == ["draw"]
    position = after(position, "draw")
    assert (sizes(position), position.awaited, position.view(0).debt) == ((1, 1, 6), [0], 0)


def test_the_pile_is_shuffled_under_the_stock_when_a_draw_needs_it():
    position = table_of("2H 3C", "4C", stock="KD")
    position = after(position, "play 2H", "draw")
    assert position.deal_is_due
    assert not position.is_between_deals
    with pytest.raises(BadDeal, match="cards of the pile"):
        position.after(Deal({"stock": all_but("3C 4C KD")}))
    shuffle = position.shuffle(Random(1))
    view = position.after(shuffle).view(1)
    assert spell(view.hand) == f"4C KD {shuffle.layout['stock'][:2]}"
    assert (view.pile, view.stock, view.turn) == (read_cards("2H"), 47, 0)


def test_drawing_the_last_card_of_the_stock_shuffles_nothing():
    assert after(table_of("3C", "4C", stock="KD"), "draw").in_play


def test_a_seat_draws_what_there_is():
    position = after(table_of("2H 3C", all_but("2H 3C 9H")), "play 2H", "draw")
    position = position.after(Deal({"stock": "9H"}))
    assert (sizes(position), position.awaited) == ((1, 50), [0])


def test_a_deal_is_void_once_everyone_passes_with_nothing_to_draw():
    position = table_of("3C", "4C", all_but("3C 4C 9H"))
    assert position.legal(0) == ["pass"]
    assert after(position, "pass", "pass").in_play
    void = after(position, "pass", "pass", "pass")
    assert void.is_between_deals
    assert void.game.scores(void.state) == (0, 0, 0)
    assert void.shuffle(Random(1)).layout["leader"] == 0


def test_a_card_played_breaks_a_row_of_passes():
    position = after(table_of("3C", all_but("3C 9H")), "pass", "play 4H", "draw")
    position = after(position.after(Deal({"stock": "9H"})), "pass", "pass")
    assert position.in_play
    assert after(position, "pass").is_between_deals


@pytest.mark.parametrize("last", ["2H", "QH", "8S C"])
def test_the_last_card_wins_at_once_and_the_cheapest_hand_comes_second(last):
    position = after(table_of(last[:2], "8D", "KS QS JS AS", "TC 7C"), f"play {last}")
    assert position.outcome.winners == (0,)
    assert position.game.scores(position.state) == (50 + 31 + 17, 0, 0, 0)
    assert order_of_finishing(position) == [0, 3, 2, 1]
    assert (sizes(position), position.view(None).debt) == ((0, 1, 4, 2), 0)


@pytest.mark.parametrize(("before", "is_over"), [(89, False), (90, True)])
def test_a_full_match_goes_to_fifty_for_each_seat(before, is_over):
    position = table_of("4H", "8D", "KS", length="full")
    position = replace(position, state=replace(position.state, scores=(before, 30, 20)))
    position = after(position, "play 4H")
    assert bool(position.outcome) == is_over
    assert order_of_finishing(position) == [0, 1, 2]


def test_the_next_seat_up_leads_the_next_deal():
    position = after(table_of("AH 3C", "4C", "5H", length="full"), "play AH", "play 5H")
    assert position.after(Deal(layout(*HANDS, leader=1))).view(None).direction == 1
    with pytest.raises(BadDeal, match="must be 1"):
        position.after(Deal(layout(*HANDS, leader=0)))


def test_a_match_cut_short_goes_by_fewest_cards_and_then_by_cheapest_hand():
    assert order_of_finishing(table_of("AC AD AS", "KC 8D", "KS 3D")) == [2, 1, 0]


def test_hands_are_shown_when_the_deal_ends_but_not_on_a_resignation():
    position = table_of("4H", "8D")
    assert after(position, "play 4H").view(None).left_with == ((), read_cards("8D"))
    assert position.after(Move(0, "resign")).view(None).left_with == ()


@pytest.mark.parametrize("name", ["Mau-Mau", "mau mau", "Switch", "huit américain", "UNO"])
def test_it_is_found_by_its_other_names(name):
    assert search_games(name) == [Eights]
