"""Gin Rummy's rules, beyond the single deals of its cases."""

from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

import pytest

from games.cards import pack_of, read_cards, spell, without
from games.errors import BadDeal, IllegalMove
from games.log import Deal, Move
from games.rules.gin.melds import best_defence, deadwood, value_of
from games.rules.gin.scoring import showdown
from games.tricks import Scoresheet
from tests.support.gin import RUBBISH, after_drawing, deal, run_down
from tests.support.play import played

THREE_MELDS = "AC 2C 3C 5D 5H 5S TS JS QS"


def is_meld(cards):
    numbers = sorted(card.number for card in cards)
    is_run = len({card.suit for card in cards}) == 1 and all(
        b - a == 1 for a, b in pairwise(numbers)
    )
    return len(cards) >= 3 and (is_run or len(set(numbers)) == 1)


def slow_deadwood(hand):
    """Either the first card is deadwood, or it is in some meld."""
    if not hand:
        return 0
    first, rest = hand[0], hand[1:]
    others = (more for size in range(2, 5) for more in combinations(rest, size))
    melded = (slow_deadwood(without(rest, *more)) for more in others if is_meld((first, *more)))
    return min([value_of(first) + slow_deadwood(rest), *melded])


@pytest.mark.parametrize(
    ("hand", "points"),
    [
        ("AS 2S 3S", 0),
        ("QS KS AS", 21),
        ("KS AS 2S", 13),
        ("AS 5H TD JC QS KH", 46),
        ("7C 7D 7H 8H 9H", 14),
        ("7C 7D 7H 7S 8H 9H", 0),
        ("4S 5S 6H", 15),
    ],
)
def test_deadwood(hand, points):
    assert deadwood(read_cards(hand)) == points


def test_deadwood_is_the_least_that_any_melds_leave():
    rng = Random(1)
    for _ in range(60):
        hand = tuple(rng.sample(pack_of("6789T"), 10))
        assert deadwood(hand) == slow_deadwood(hand), hand


@pytest.mark.parametrize(
    ("hand", "melds", "laid_off", "left"),
    [
        ("2H 3H 7H 9H", ["4H 5H 6H"], "2H 3H 7H", 9),
        ("9S 8H", ["9C 9D 9H"], "9S", 8),
        ("AH", ["JH QH KH"], "", 1),
        # Laying the seven off would break a set, unless the cards behind it are worth more.
        ("7H 7C 7D", ["4H 5H 6H"], "", 0),
        ("3H 3C 3D 2H AH KS", ["4H 5H 6H"], "", 13),
        ("7H 7C 7D 7S 8H", ["4H 5H 6H"], "7H 8H", 0),
        ("7H 8H", ["7C 7D 7S", "4H 5H 6H"], "7H 8H", 0),
    ],
)
def test_the_defender_lays_off_so_as_to_leave_the_least(hand, melds, laid_off, left):
    defence = best_defence(read_cards(hand), [read_cards(meld) for meld in melds])
    assert (spell(defence.laid_off), defence.deadwood) == (laid_off, left)


@pytest.mark.parametrize(("theirs", "meld"), [("4S KD", "2C 2D 2S"), ("2H KD", "AS 2S 3S")])
def test_of_equal_ways_to_lay_down_the_knocker_takes_the_one_that_scores_best(theirs, meld):
    # The 2 of spades makes a run or a set, and either leaves 5 deadwood.
    shown = showdown((read_cards("AS 2S 3S 2C 2D 9C 9D 9H 9S AH"), read_cards(theirs)), 0)
    assert read_cards(meld) in shown.hands[0].melds
    assert shown.hands[1].laid_off == ()


@pytest.mark.parametrize(
    ("mine", "theirs", "scores"),
    [
        # The 9 of spades is laid off, so 67 are left of 76.
        ("4D", RUBBISH, [63, 0]),
        ("8D", "6C 7C 8C 9D 9H 9C JH QH KH 8H", [0, 25]),
        ("7D", "6C 7C 8C 9D 9H 9C JH QH KH 8H", [1, 0]),
        ("8D", "6C 7C 8C 2D 2H 2S JH QH KH 9S", [0, 33]),
        # On gin, the 9 of spades cannot be laid off.
        ("4C", "6H 7H 8H 2D 3D 4D JH QH KH 9S", [34, 0]),
        ("4C", "6H 7H 8H 9H 2D 3D 4D JH QH KH", [25, 0]),
    ],
)
def test_a_knock_is_scored_and_its_loser_leads(mine, theirs, scores):
    position = after_drawing(deal(f"{THREE_MELDS} {mine}", theirs, draws="KD"), "0 knock KD")
    assert list(position.game.scores(position.state)) == scores
    loser = scores.index(0)
    assert position.shuffle(Random(0)).layout["leader"] == loser
    with pytest.raises(BadDeal, match="leader"):
        position.after(Deal(deal(f"{THREE_MELDS} 4D", leader=1 - loser)))


@pytest.mark.parametrize(
    ("rules", "upcard", "kept", "may_knock"),
    [
        ("standard", "AD", "TD", True),
        ("oklahoma", "KS", "TD", True),
        ("oklahoma", "7S", "7H", True),
        ("oklahoma", "7S", "8H", False),
        ("oklahoma", "AD", "AH", False),
        ("oklahoma", "AD", "4C", True),
    ],
)
def test_the_limit_for_a_knock(rules, upcard, kept, may_knock):
    position = after_drawing(deal(f"{THREE_MELDS} {kept}", upcard=upcard, draws="KD"), rules=rules)
    assert ("knock KD" in position.legal(0)) == may_knock


@pytest.mark.parametrize(
    ("moves", "refused", "rule"),
    [
        ([], "0 draw", "Nobody draws until"),
        ([], "1 take", "not your turn"),
        ([], "0 discard AC", "Pick up a card first"),
        (["0 pass"], "1 draw", "Nobody draws until"),
        (["0 pass", "1 pass"], "0 take", "you must draw"),
        (["0 pass", "1 pass"], "0 pass", "pass only"),
        (["0 take"], "0 discard KD", "just taken"),
        (["0 take"], "0 knock KD", "just taken"),
        (["0 take"], "0 draw", "Now discard"),
        (["0 take"], "0 discard KC", "do not hold"),
        (["0 take"], "0 knock AC", "leaves 19 deadwood"),
        (["0 take", "0 discard 4D"], "1 pass", "pass only"),
    ],
)
def test_a_refusal_names_its_rule(moves, refused, rule):
    with pytest.raises(IllegalMove, match=rule):
        played("gin", deal(f"{THREE_MELDS} 4D", upcard="KD"), *moves, refused)


def test_eleven_deadwood_may_not_knock():
    position = after_drawing(deal("AC 2C 3C 4C 5D 5H 5S 5C TS AD", draws="KD"))
    assert not [move for move in position.legal(0) if move in ("knock KD", "knock TS")]


def test_a_void_deal_scores_nothing_and_does_not_end_a_short_match():
    last_turn = run_down(after_drawing(deal(f"{THREE_MELDS} 4D"), length="short"))
    card = last_turn.view(0).hand[-1].code
    assert last_turn.after(Move(0, f"knock {card}")).outcome.winners == (0,)
    void = last_turn.after(Move(0, f"discard {card}"))
    assert void.deal_is_due
    assert void.view(None).sheet.totals == (0, 0)
    assert void.view(None).showdown is None
    assert void.shuffle(Random(0)).layout["leader"] == 0


@pytest.mark.parametrize(("before", "is_over"), [(36, False), (37, True)])
def test_the_first_to_100_wins(before, is_over):
    position = after_drawing(deal(f"{THREE_MELDS} 4D", draws="KD"))
    position = replace(position, state=replace(position.state, sheet=Scoresheet((before, 99), 5)))
    position = position.after(Move(0, "knock KD"))
    assert position.view(None).sheet.totals == (before + 63, 99)
    assert (position.outcome and position.outcome.winners) == ((0,) if is_over else None)


def test_everyone_sees_what_was_taken_for_as_long_as_it_is_held():
    moves = "0 take", "0 discard 4D", "1 draw", "1 discard KC", "0 draw", "0 discard KD"
    layout = deal(f"{THREE_MELDS} 4D", upcard="KD")
    assert played("gin", layout, *moves[:-1]).view(None).taken == (read_cards("KD"), ())
    assert played("gin", layout, *moves).view(None).taken == ((), ())


def test_at_a_deadline_less_deadwood_breaks_a_tie_whoever_has_just_drawn():
    position = after_drawing(deal(f"{THREE_MELDS} 4D", draws="KD"))
    assert position.game.standing(position.state) == [(0, -4), (0, -76)]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"upcard": "AC"}, "dealt twice"),
        ({"upcard": "X1"}, "not in this game's pack"),
        ({"upcard": ""}, "must hold 1"),
        ({"stock": "KD"}, "must hold 31"),
        ({"hands": [THREE_MELDS, RUBBISH]}, "must hold 10"),
    ],
)
def test_a_bad_deal_is_refused(change, fault):
    with pytest.raises(BadDeal, match=fault):
        played("gin", deal(f"{THREE_MELDS} 4D") | change)
