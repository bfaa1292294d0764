"""What the Ratscrew cases leave out: each pattern's edges, the endings, and leaving."""

import pytest

from games.cards import read_cards
from games.errors import BadDeal, BadOptions, IllegalMove
from games.log import Move
from games.record import summary
from games.rules.ratscrew import PATTERNS, Ratscrew, pattern_cards
from tests.support.play import played

THREE = {"hands": ["KC 2C 3C", "4D 6D 8D", "9H 5H 7H"]}


@pytest.mark.parametrize(
    ("pile", "patterns"),
    [
        ("7C", ""),
        ("2C 7C 7D", "double"),
        ("2C 5C 5D", "double tens"),
        ("2C 7C 9D 7D", "sandwich"),
        ("2C 7C 7H 7D", "double"),
        ("7C 2C 4C 7D", "top_bottom"),
        ("2C 9C AD", "tens"),
        ("2C TC KD", ""),
        ("3C 9C X1", "joker"),
        ("X1 X2", "joker"),
        ("2C 7C X1 7D", "sandwich"),
        ("3C X2 8D", ""),
        ("AC 2C 3C 4C", "run"),
        ("AC KC QC JC", "run"),
        ("X1 2C 3C 4C", ""),
        ("2C 3C 4C 3D", "sandwich"),
        ("3C KC QD", "marriage"),
    ],
)
def test_patterns(pile, patterns):
    cards = read_cards(pile)
    assert [p for p in PATTERNS if pattern_cards(p, cards, wrap=False)] == patterns.split()


@pytest.mark.parametrize("pile", ["QC KC AC 2C", "3C 2C AC KC"])
def test_a_run_turns_the_corner_only_with_wrap(pile):
    cards = read_cards(pile)
    assert [bool(pattern_cards("run", cards, wrap)) for wrap in (True, False)] == [True, False]


def test_a_short_match_ends_at_the_first_won_pile_with_a_leader():
    deal = {"hands": ["JC 2C 3C", "4D 6D 8D"]}
    assert played("ratscrew", deal, "0 flip", "1 flip", limit=2).outcome is None
    assert played("ratscrew", deal, "0 flip", "1 flip", "0 take", limit=2).outcome.winners == (0,)


def test_the_same_hands_with_no_slap_between_are_a_draw():
    position = played("ratscrew", {"hands": ["JC 2C 2D", "2H JD 2S"]}, length="full")
    while not position.outcome:
        seat = position.awaited[0]
        move = next(move for move in position.legal(seat) if move != "slap")
        position = position.after(Move(seat, move))
    assert position.outcome.winners == ()


def test_with_slap_in_off_an_empty_seat_is_out_once_a_pile_is_won():
    deal = {"hands": ["KC 2C", "4D", "9H 5H"]}
    position = played("ratscrew", deal, "0 flip", "1 flip", "0 take", "0 flip", slap_in=False)
    assert position.playing == [0, 2]
    with pytest.raises(IllegalMove, match="out of this match"):
        position.after(Move(1, "slap"))


@pytest.mark.parametrize(
    ("moves", "legal"),
    [
        (["0 flip", "1 resign"], [["slap"], [], ["flip", "slap"]]),
        (["0 flip", "0 timeout", "1 flip"], [[], ["slap"], ["flip", "slap"]]),
        (["0 flip", "1 flip", "0 resign"], [[], ["flip", "slap"], ["slap"]]),
        (["0 flip", "1 flip", "2 resign"], [["slap", "take"], ["slap"], []]),
    ],
    ids=["payer", "creditor", "claimant", "bystander"],
)
def test_leaving_cancels_only_the_leavers_debt_or_claim(moves, legal):
    assert summary(played("ratscrew", THREE, *moves))["legal"] == legal


def test_a_leavers_hand_goes_under_the_rest_of_the_pile():
    position = played("ratscrew", THREE, "0 flip", "0 slap", "1 flip", "2 resign", "0 take")
    assert summary(position)["facts"]["hands"][0] == "3C 2C KC 4D 9H 5H 7H"


def test_burning_the_last_card_on_turn_passes_the_turn_afresh():
    position = played("ratscrew", {"hands": ["2C 3C", "4D", "9H"]}, "0 flip", "1 slap")
    assert position.awaited == [2]


@pytest.mark.parametrize("hands", [["AC", ""], ["AC", "AC"], ["AC", "X1"], ["AC", 7], ["AC", "NC"]])
def test_bad_deals(hands):
    with pytest.raises(BadDeal):
        played("ratscrew", {"hands": hands})


@pytest.mark.parametrize(
    "options",
    [{"burn": 4}, {"burn": True}, {"limit": 1.0}, {"slaps": "run"}, {"wrap": 1}, {"x": 1}],
)
def test_bad_options(options):
    with pytest.raises(BadOptions, match=next(iter(options))):
        Ratscrew(options)


def test_a_preset_sets_defaults_that_may_be_overridden():
    spelt = Ratscrew({"rules": "classic", "chances": "one"}).spelt_options
    assert (spelt["chances"], spelt["slaps"]) == ("one", ["double", "sandwich"])
