"""The computer at Spades: its bids, and how it treats its partner."""

from random import Random
from statistics import fmean

import pytest

from games.computer.player import Level
from games.computer.players.spades.bidding import expected_tricks, nil_chance
from games.computer.players.spades.player import SpadesPlayer
from games.position import Position
from games.rules.spades.game import Spades
from tests.games.computer.test_hearts import choice, every_level
from tests.games.rules.test_spades import dealt
from tests.support.four_hands import after_cards, computer, to_the_end
from tests.support.whist import MIXED

UNEVEN = [
    "AS KS QS JS 9S AH KH 5H AC KC 6C AD 7D",
    "2S 3S 2H 3H 6H 2C 3C 5C 7C 2D 3D 4D 6D",
    "4S 6S 8S QH TH 8H 4H QC 9C 4C KD 9D 5D",
    "5S 7S TS JH 9H 7H JC TC 8C QD JD TD 8D",
]
VOID_IN_CLUBS = [
    "AC KC 2C 3C 4C AH 2H 3H 2D 3D 4D 2S 3S",
    "QC 5C 6C 7C KH 4H 5H AD 5D 6D AS 4S 5S",
    "QH 6H 7H 8H 9H KD 7D 8D 9D KS 6S 7S 8S",
    "JC TC 9C 8C JH TH QD JD TD QS JS TS 9S",
]


def bid(position, level):
    return int(choice(position, level).removeprefix("bid "))


@every_level
def test_its_bid_follows_the_strength_of_its_hand(level):
    strong, weak, middling = (bid(dealt(UNEVEN, leader=seat), level) for seat in range(3))
    assert 7 <= strong <= 10
    assert weak == (1 if level is Level.EASY else 0)
    assert 1 <= middling <= 2


@every_level
def test_it_does_not_join_its_partner_in_nil(level):
    assert bid(dealt(UNEVEN, 0, 8, leader=3), level) == 1


@every_level
def test_it_bids_what_is_left_when_its_partner_has_bid_high(level):
    assert 1 <= bid(dealt(UNEVEN, 11, 1, leader=2), level) <= 2


@every_level
@pytest.mark.parametrize("cards", ["AC 5C", "KC 5C", "AC 5C 6H 8C KC 6C"])
def test_it_does_not_trump_its_partners_ace_or_king(level, cards):
    assert not choice(after_cards(dealt(VOID_IN_CLUBS, 3, 3, 3, 3), cards), level).endswith("S")


def test_habit_trumps_a_partner_whose_nil_has_failed_since_that_trick_would_not_count():
    position = after_cards(dealt(VOID_IN_CLUBS, 0, 3, 6, 3), "AC 5C 6H 8C KC 6C")
    assert choice(position, "medium").endswith("S")


@every_level
def test_in_last_place_it_does_not_trump_any_card_that_wins_for_its_partner(level):
    position = after_cards(dealt(VOID_IN_CLUBS, 3, 3, 3, 3, leader=3), "8C KC 5C")
    assert not choice(position, level).endswith("S")


@every_level
def test_it_trumps_an_opponents_winner(level):
    position = after_cards(dealt(VOID_IN_CLUBS, 3, 3, 3, 3, leader=3), "8C 2C QC")
    assert choice(position, level) in ("play 6S", "play 7S", "play 8S")


@every_level
def test_it_trumps_to_cover_its_partners_nil(level):
    position = after_cards(dealt(VOID_IN_CLUBS, 4, 0, 4, 3, leader=3), "8C KC 5C")
    assert choice(position, level).endswith("S")


@every_level
def test_it_overtakes_to_cover_its_partners_nil(level):
    position = after_cards(dealt(MIXED, 0, 4, 3, 3), "9C 3C")
    assert choice(position, level) == "play JC"


@every_level
def test_it_plays_high_ahead_of_its_partners_nil(level):
    position = after_cards(dealt(MIXED, 3, 4, 3, 0), "2C")
    assert choice(position, level) in ("play AC", "play TC")


@every_level
def test_with_a_nil_of_its_own_it_stays_under(level):
    assert choice(after_cards(dealt(MIXED, 4, 0, 3, 3), "9C"), level) in ("play 6C", "play 3C")


def test_its_guesses_agree_with_the_bids():
    def guesses(*bids):
        position = dealt(UNEVEN, *bids, leader=2)
        player = SpadesPlayer(position.game, 2, Level.HARD, Random(0))
        decision = player.decision(position.view(2), player.rng)
        return [decision.imagine() for _ in range(40)]

    worlds = guesses(2, 3, 7, 0)
    assert fmean(expected_tricks(hands[0]) for hands in worlds) > 5
    assert fmean(nil_chance(hands[1]) for hands in worlds) > 0.35
    assert fmean(nil_chance(hands[1]) for hands in guesses(2, 3, 3, 4)) < 0.15


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_side_makes_most_of_its_contracts(level):
    start, sides = Position.start(Spades({})), []
    for seed in range(40):
        ended = to_the_end(start.after(start.shuffle(Random(seed))), computer(level))
        sides += ended.view(None).results
    assert fmean(side.is_made for side in sides) > 0.8
    assert fmean(side.new_bags for side in sides) < 2
