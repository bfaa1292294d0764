"""Spit's rules, where the cases leave off."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.cards import FULL_PACK, read_cards
from games.errors import BadDeal, BadOptions, IllegalMove
from games.log import Deal, Move
from games.position import Position
from games.record import replay, summary
from games.rules.spit.game import Spit
from games.telling import tell_step
from tests.support.play import played

# Its stacks show 4C 4S KD KH 3C, and none of them fits a card from six to jack.
FIFTEEN = "2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H 4S KC KD KH"
CLEARING = ("0 spit", "1 play 0 0", "1 play 1 0")


def house(first, second, *moves, **options):
    return played("spit", {"hands": [first, second]}, *moves, **options)


def stacks(first, second, *moves, **options):
    return house(first, second, *moves, rules="stacks", **options)


def test_before_the_deal_every_place_is_empty():
    assert summary(Position.start(Spit({"rules": "stacks"})))["facts"] == {
        "rounds": 0,
        "piles": [None, None],
        "slots": [[None] * 5] * 2,
        "stock": [0, 0],
    }


def test_house_deals_a_pack_each_and_stacks_half_a_pack():
    for rules, size in (("house", 52), ("stacks", 26)):
        hands = Spit({"rules": rules}).first_deal(Random(0), ()).layout["hands"]
        assert [len(set(read_cards(hand))) for hand in hands] == [size, size]
        assert set(read_cards(" ".join(hands))) == set(FULL_PACK)


def test_a_later_play_stands_if_it_still_fits():
    moves = "0 spit", "0 play 0 0", "1 play 0 0"
    position = house("6C 9C 9D 9H 5C KC", "7D JH JS JC 2D KD", *moves)
    assert summary(position)["facts"]["piles"] == ["7D", "2D"]


def test_only_the_seats_with_a_move_are_awaited():
    assert house("9C 9D 9H 9S 5C", "6D JH JS JC 2D", "0 spit").awaited == [1]


def test_a_house_deal_with_no_stock_is_blocked_at_once():
    position = house("2C 3C", "4D 5D 6D")
    assert position.outcome.winners == (0,)
    assert summary(position)["facts"]["rounds"] == 1


def test_a_house_slot_stays_empty_once_the_stock_is_gone():
    position = house("6C 7C 9D 9H 5C", "JD JH JS JC 2D", "0 spit", "0 play 0 0")
    assert position.legal(0) == ["play 1 0"]
    with pytest.raises(IllegalMove, match="stack of two or more"):
        position.after(Move(0, "move 1 0"))


def test_a_gap_must_be_filled_before_a_spit():
    position = stacks(f"{FIFTEEN} 8C JS", "6C 9D 5H 5S 6S 6H", "0 spit", "1 play 1 0")
    assert summary(position)["legal"] == [[], ["move 0 1"]]
    with pytest.raises(IllegalMove, match="Nobody may spit"):
        position.after(Move(0, "spit"))


def test_only_the_chooser_moves_once_play_has_stopped():
    position = stacks(f"{FIFTEEN} 8C JS", "9D TD", *CLEARING)
    assert summary(position)["legal"] == [[], ["take 0", "take 1"]]
    for move in (Move(0, "take 0"), Move(0, "spit"), Move(1, "play 0 0")):
        with pytest.raises(IllegalMove, match=r"stopped|choose"):
            position.after(move)


def test_between_rounds_every_card_counts_as_stock():
    position = stacks(f"{FIFTEEN} 8C JS", "9D TD", *CLEARING, "1 take 0")
    assert summary(position)["facts"] == {
        "rounds": 1,
        "piles": [None, None],
        "slots": [[None] * 5] * 2,
        "stock": [16, 3],
    }
    dealt = position.after(position.shuffle(Random(0)))
    assert set(dealt.state.sides[1].cards) == set(read_cards("8C 9D TD"))


def test_the_empty_pile_does_not_win_for_a_seat_that_still_has_stock():
    # The stacks hold a run from the 2 up and round again, and KH is left in the stock.
    ladder = "6C TC KC 2D 3D 5C 4C 3C 2C 9C 8C 7C QC JC AD"
    position = stacks(f"{ladder} AC KH", "5H", "0 spit")
    for slot in (0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4):
        position = position.after(Move(0, f"play {slot} 0"))
    position = position.after(Move(0, "take 1"))
    assert position.deal_is_due
    assert summary(position)["scores"] == [1, 17]


def test_a_level_block_gives_each_seat_its_own_pile_with_no_move():
    other = "5C 5D 5H 5S 6C 6D 6H 6S QC QD QH QS AC AD AH"
    position = stacks(f"{FIFTEEN} 9C", f"{other} 9D 9H", "0 spit", "0 spit")
    assert position.deal_is_due
    assert set(position.state.sides[1].cards) == set(read_cards(f"{other} 9D 9H"))


@pytest.mark.parametrize(
    ("options", "winners"), [({"limit": 1}, (1,)), ({"limit": 2}, None), ({"length": "full"}, None)]
)
def test_only_a_short_match_ends_at_its_limit(options, winners):
    options = {"limit": 1} | options
    position = stacks(f"{FIFTEEN} 8C JS", "9D TD", *CLEARING, "1 take 0", **options)
    assert (position.outcome and position.outcome.winners) == winners


def test_level_at_the_limit_is_a_draw():
    assert stacks("2C 3C", "4D 5D", limit=1).outcome.winners == ()


@pytest.mark.parametrize(
    ("move", "fault"),
    [
        ("play 4 0", "no slot '4'"),
        ("play 00 0", "no slot '00'"),
        ("play -0 0", "no slot"),
        ("play \N{ARABIC-INDIC DIGIT ZERO} 0", "no slot"),
        ("play 0 2", "no pile '2'"),
        ("play 0 1", "empty pile"),
        ("play 1 0", "not one rank above or below"),
        ("play 0", "not a move"),
        ("take 0", "end of a round"),
    ],
)
def test_a_refusal_names_its_rule(move, fault):
    with pytest.raises(IllegalMove, match=fault):
        house("6C 9C 9D 9H 5C", "JD JH", "0 spit", f"0 {move}")


@settings(max_examples=100)
@given(
    st.lists(st.sampled_from(["play", "move", "take", "spit", *"01459"]) | st.text(), max_size=4)
)
def test_any_words_are_a_listed_move_or_are_refused(words):
    position = stacks(f"{FIFTEEN} 8C JS", "7C 9D 5H 5S 6S 7H", "0 spit", "1 play 1 0")
    move = " ".join(words)
    try:
        position.after(Move(1, move))
    except IllegalMove:
        assert move not in position.legal(1)
    else:
        assert move in (*position.legal(1), "resign", "timeout")


@pytest.mark.parametrize(
    ("rules", "hands"),
    [
        ("house", ["2C 2C", "3D"]),
        ("house", ["", "3D"]),
        ("house", ["X1", "3D"]),
        ("house", [2, None]),
        ("stacks", ["2C", "2C"]),
    ],
)
def test_bad_deals_are_refused(rules, hands):
    with pytest.raises(BadDeal):
        Position.start(Spit({"rules": rules})).after(Deal({"hands": hands}))


@pytest.mark.parametrize("options", [{"limit": 0}, {"limit": True}, {"rules": "speed"}])
def test_options_are_strict(options):
    with pytest.raises(BadOptions):
        Spit(options)


def test_a_replay_tells_each_card():
    moves = ["spit", "play 1 0", "move 0 1", "play 1 0", "spit", "take 1"]
    log = [{"deal": {"hands": [f"{FIFTEEN} 8C 8S", "6C 9D 5H 5S 6S TH"]}}]
    log += [{"seat": 1, "move": move} for move in moves]
    _, *steps = replay(Spit({"rules": "stacks"}), log)
    assert [tell_step(step, ["Ann", "Bob"]) for step in steps] == [
        "Spit: 8♣ on the left.",
        "Bob plays 9♦ on 8♣ (left).",
        "Bob moves 10♥ to a gap, and turns 6♣.",
        "Bob plays 10♥ on 9♦ (left).",
        "Spit: 8♠ on the left.\nNobody can move, so Bob chooses a pile.",
        "Bob takes the right pile: 0 cards.\nRound 1 ends. Cards left: Ann 19, Bob 4.",
    ]
