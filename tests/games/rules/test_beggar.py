"""Beggar-my-neighbour's rules, where the cases leave off."""

from random import Random

import pytest

from benchmarks.beggar import by_a_bare_loop, by_the_rules, longest_record
from games.cards import read_cards, spell
from games.errors import BadDeal, BadOptions, IllegalMove
from games.log import Move
from games.paycards import Debt
from games.position import Position
from games.record import play_out, write_record
from games.rules.beggar import Beggar, Trick
from games.telling import tell_step
from tests.support.play import played


def beggar(hands, *moves, **options):
    return played("beggar", {"hands": hands}, *moves, **options)


@pytest.mark.parametrize(("card", "price"), [("AC", 4), ("KC", 3), ("QC", 2), ("JC", 1)])
def test_a_pay_card_takes_the_pile_once_its_price_is_paid(card, price):
    position = beggar([f"{card} 2C", "2D 3D 4D 5D 6D"], "0 flip", *["1 flip"] * price)
    view = position.view(None)
    assert (view.tricks, view.turn, view.counts) == (1, 0, (2 + price, 5 - price))
    assert spell(position.state.table.hands[0]).startswith(f"2C {card} 2D")


def test_a_pay_card_passes_the_debt_to_the_next_seat_not_back():
    view = beggar(["KC 2C", "3D JD 4D", "5H 6H"], "0 flip", "1 flip", "1 flip").view(None)
    assert (view.turn, view.debt) == (2, Debt(creditor=1, cards=1))


def test_a_last_card_that_is_a_pay_card_can_still_win_the_pile():
    view = beggar(["JC", "2D 3D"], "0 flip", "1 flip").view(None)
    assert (view.counts, view.out) == ((2, 1), frozenset())


def test_a_seat_with_no_cards_after_a_trick_is_out():
    position = beggar(["JC 2C", "3D", "4H 5H"], "0 flip", "1 flip")
    assert position.playing == [0, 2]
    with pytest.raises(IllegalMove, match="out of this match"):
        position.after(Move(1, "resign"))


def test_the_last_trick_shows_only_the_cards_that_decided_it():
    moves = ["0 flip", "1 flip", "0 flip", "0 flip", "1 flip"]
    position = beggar(["2C 3C JC 9C", "KD 4D 8D"], *moves)
    assert position.view(None).last_trick == Trick(0, 5, read_cards("JC 4D"))


@pytest.mark.parametrize(("leaver", "turn"), [(0, 1), (1, 2)])
def test_leaving_cancels_a_debt_owed_by_or_to_the_seat(leaver, turn):
    view = beggar(["KC 2C", "3D 4D", "5H 6H"], "0 flip", f"{leaver} resign").view(None)
    assert (view.debt, view.turn) == (None, turn)


def test_a_leavers_cards_go_under_the_next_pile():
    position = beggar(["JC 2C", "3D 4D", "5H 6H"], "0 flip", "2 timeout", "1 flip")
    assert spell(position.state.table.hands[0]) == "2C JC 3D 5H 6H"
    assert position.view(None).last_trick.size == 4


def test_leaving_ends_the_match_if_nobody_else_has_a_card():
    position = beggar(["2C", "3D", "4H 5H"], "0 flip", "1 flip", "2 resign")
    assert position.outcome.winners == (1,)
    assert position.view(None).counts == (0, 4, 0)


def test_a_seat_may_leave_before_the_deal():
    position = Position.start(Beggar({}, 3)).after(Move(0, "resign"))
    view = position.after(position.shuffle(Random(0))).view(None)
    assert (view.turn, view.counts) == (1, (0, 17, 17))


def test_the_limit_waits_for_the_end_of_the_trick():
    position = beggar(["QC 2C 3C", "4D 5D 6D"], "0 flip", "1 flip", limit=1)
    assert position.outcome is None
    assert position.after(Move(1, "flip")).outcome.reason == "Most cards after 3 flips."


def test_a_repeat_ignores_which_ordinary_card_is_which():
    end = list(play_out(beggar(["3C 5C JC 2C", "JD 4C"], length="full")))[-1].after
    assert end.outcome.winners == ()
    assert list(map(spell, end.state.table.hands)) == ["2C 4C JC 3C", "JD 5C"]


@pytest.mark.parametrize("seed", range(20))
def test_random_deals_count_the_same_as_the_benchmarks_bare_loop(seed):
    game = Beggar({"length": "full"})
    record = write_record(game, [game.first_deal(Random(seed), ())])
    assert by_the_rules(record) == by_a_bare_loop(record)


def test_the_benchmark_plays_the_longest_published_deal():
    assert by_a_bare_loop(longest_record()) == {"cards": 8344, "tricks": 1164}


@pytest.mark.parametrize("hands", [["X1", "2D"], ["2D", "2D"], ["", "2D"]])
def test_bad_deals_are_refused(hands):
    with pytest.raises(BadDeal):
        beggar(hands)


@pytest.mark.parametrize(("options", "seats"), [({"limit": 0}, 2), ({"limit": 2.0}, 2), ({}, 7)])
def test_options_are_strict(options, seats):
    with pytest.raises(BadOptions):
        Beggar(options, seats)


def test_a_replay_tells_debts_and_tricks():
    steps = play_out(beggar(["2C QC", "3D 4D 5D"]))
    assert [tell_step(step, ["Ann", "Bob"]) for step in steps] == [
        "Ann flips 2♣.",
        "Bob flips 3♦.",
        "Ann flips Q♣. Bob owes 2 cards.",
        "Bob pays 4♦.",
        "Bob pays 5♦. Ann takes 5 cards, and now has 5.",
    ]
