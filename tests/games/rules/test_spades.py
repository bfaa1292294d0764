"""Spades: what the reference deals leave out."""

from dataclasses import replace
from random import Random

import pytest

from games.errors import BadDeal, BadOptions
from games.log import Deal, Move
from games.rules.spades.game import Spades
from games.rules.spades.scoring import SideResult
from games.tricks import Scoresheet
from tests.games.rules.test_hearts import refusal
from tests.support.four_hands import after_cards, to_the_end, turns, with_scores
from tests.support.play import played, random_play
from tests.support.whist import MIXED, ONE_SUIT_EACH


def after_bids(position, *bids):
    for bid in bids:
        position = position.after(Move(position.awaited[0], f"bid {bid}"))
    return position


def dealt(hands, *bids, leader=0, **options):
    return after_bids(played("spades", {"hands": hands, "leader": leader}, **options), *bids)


def test_each_seat_bids_once_from_the_leader_who_then_leads():
    position = dealt(MIXED, 1, 2, 3, 4, leader=2)
    assert (position.view(None).bids, position.awaited) == ((3, 4, 1, 2), [2])
    assert "bidding is over" in refusal(position, 2, "bid 1")


def test_partners_may_not_bid_more_than_13_between_them():
    position = dealt(MIXED, 9, 13)
    assert position.legal(2) == ["bid 0", "bid 1", "bid 2", "bid 3", "bid 4"]
    assert "partner bid 9, so you may bid at most 4" in refusal(position, 2, "bid 5")


@pytest.mark.parametrize(
    ("seat", "move", "rule"),
    [
        (0, "bid 14", "from 0 to 13"),
        (0, "bid -1", "from 0 to 13"),
        (0, "bid 03", "from 0 to 13"),
        (0, "play 2C", "First bid"),
        (1, "bid 3", "not your turn"),
    ],
)
def test_a_refusal_in_the_bidding_names_its_rule(seat, move, rule):
    assert rule in refusal(dealt(MIXED), seat, move)


def test_spades_may_be_led_only_once_one_has_been_played():
    assert "until a spade has been played" in refusal(dealt(MIXED, 3, 3, 3, 3), 0, "play AS")
    hands = [*ONE_SUIT_EACH[:2], "3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH AS", "2H"]
    hands[3] += " 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"
    position = after_cards(dealt(hands, 1, 1, 1, 1), "AC 2D 3H 2S")
    assert {"play 3S", "play 2H"} <= set(position.legal(3))


def test_a_hand_of_nothing_but_spades_may_lead_one():
    assert len(dealt(ONE_SUIT_EACH, 1, 1, 1, 1, leader=3).legal(3)) == 13


def test_the_next_seat_up_leads_the_next_deal():
    ended = to_the_end(dealt(MIXED, 3, 3, 3, 3, leader=3))
    assert ended.shuffle(Random(0)).layout["leader"] == 0
    with pytest.raises(BadDeal, match="must be 0"):
        ended.after(Deal({"hands": MIXED, "leader": 3}))


@pytest.mark.parametrize(
    ("bids", "tricks", "old_bags", "nil_helps", "points", "bags"),
    [
        ((3, 2), (1, 4), 0, False, 50, 0),
        ((3, 2), (4, 3), 7, False, 52, 9),
        ((3, 2), (4, 3), 8, False, -48, 0),
        ((3, 2), (2, 2), 9, False, -50, 9),
        ((1, 1), (13, 0), 9, False, -169, 0),
        ((0, 4), (0, 5), 0, False, 141, 1),
        ((0, 4), (0, 3), 0, False, 60, 0),
        ((0, 4), (2, 5), 0, False, -57, 3),
        ((0, 4), (2, 3), 0, False, -138, 2),
        ((0, 4), (2, 3), 0, True, -59, 1),
        ((0, 4), (1, 2), 0, True, -140, 0),
        ((0, 0), (0, 0), 0, False, 200, 0),
        ((0, 0), (0, 3), 8, False, -97, 1),
    ],
)
def test_a_side_scores_its_contract_nils_and_bags(bids, tricks, old_bags, nil_helps, points, bags):
    result = SideResult(bids, tricks, old_bags, nil_helps)
    assert (result.points, result.bags_left) == (points, bags)


def test_bags_carry_over_until_ten_cost_100():
    first = to_the_end(dealt(ONE_SUIT_EACH, 0, 1, 1, 6))
    assert first.game.scores(first.state) == [90, 76, 90, 76]
    assert first.game.facts(first.state) == {"tricks": [0, 0, 0, 13], "bags": [0, 6, 0, 6]}
    again = first.after(Deal({"hands": ONE_SUIT_EACH, "leader": 1}))
    view = to_the_end(after_bids(again, 0, 1, 8, 1)).view(None)
    assert (view.sheet.totals, view.bags) == ((70, 161), (0, 1))
    assert view.results == view.accounts[-1].results
    assert view.sheet.last.told(["We", "They"]) == [
        "We −20: bid 2 tricks, took 0",
        "They +80: bid 8 tricks, took 13",
        "They +100: bid nil, and took no trick",
        "They +5: 5 bags (extra tricks)",
        "They −100: 100 off for every ten bags",
    ]


def test_the_lines_of_a_reckoning_add_up_to_each_sides_result():
    for seed in range(10):
        *_, (_, position) = random_play(Spades({"nil_helps": seed % 2 == 0}), Random(seed))
        for account in position.state.accounts:
            assert account.points == tuple(result.points for result in account.results)


@pytest.mark.parametrize(
    ("target", "before", "winners"),
    [
        (500, (0, 369), None),
        (500, (0, 370), (1, 3)),
        (300, (0, 170), (1, 3)),
        (200, (199, 70), (1, 3)),
        (500, (-179, 0), None),
        (500, (-180, 0), (1, 3)),
    ],
)
def test_a_full_match_ends_at_the_target_or_at_minus_200(target, before, winners):
    # The deal scores −20 and 130.
    ended = to_the_end(with_scores(dealt(ONE_SUIT_EACH, 1, 1, 1, 12, target=target), *before))
    assert (ended.outcome and ended.outcome.winners) == winners


@pytest.mark.parametrize(
    ("bids", "before", "level"),
    [((0, 1, 0, 12), (300, 370), 500), ((5, 1, 5, 0), (-100, -3), -200)],
)
def test_a_full_match_goes_on_while_the_sides_are_level(bids, before, level):
    ended = to_the_end(with_scores(dealt(ONE_SUIT_EACH, *bids), *before))
    assert (ended.state.sheet.totals, ended.deal_is_due) == ((level, level), True)


@pytest.mark.parametrize(("totals", "winners"), [((-50, -60), (0, 2)), ((41, 41), ())])
def test_a_short_match_goes_to_the_higher_score_or_is_drawn(totals, winners):
    game = Spades({"length": "short"})
    assert game.outcome(replace(game.start(), sheet=Scoresheet(totals, 1))).winners == winners


def test_only_the_three_targets_are_allowed():
    with pytest.raises(BadOptions):
        Spades({"target": 250})


def test_a_partners_hand_is_hidden():
    position = dealt(MIXED, 3, 3, 3, 3)
    assert set(position.view(2).hand) < set(position.game.hidden(position.state, 0))


def test_only_a_last_card_is_forced_and_only_on_its_turn():
    forced = [
        (position.game.forced_move(position.state, seat), seat, move)
        for position, move in turns(dealt(MIXED, 3, 3, 3, 3), lambda p, seat: p.legal(seat)[0])
        for seat in position.seats
        if position.game.forced_move(position.state, seat)
    ]
    assert [Move(seat, made) == move for made, seat, move in forced] == [True] * 4
