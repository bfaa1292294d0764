"""The rules of Tarok that its cases leave out."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.cards import read_cards, spell
from games.errors import BadDeal, BadOptions, IllegalMove
from games.log import Deal, Move
from games.position import Position
from games.rules.tarok.game import Tarok
from games.rules.tarok.pack import PACK, thirds
from games.rules.tarok.scoring import score_strohmandeln
from games.tricks import Trick, TrickPlay
from tests.support.play import played, random_play

PILES = {
    "hands": ["t12 t22 t8 TC JC KD ND", "3H 4H 7C t15 t5 t10 2H"],
    "piles": [
        ["9S QD 4D t21 8S", "t1 KC JH t17 KS", "t6 t4 t16 7S AD", "8C JD AH t18 t14"],
        ["QH t7 t13 NC t3", "t2 t19 QC NH JS", "3D KH NS 9C t20", "t11 QS 2D t9 TS"],
    ],
    "leader": 0,
}
STRAW = {
    "hands": [
        "t1 t2 t3 t4 t5 t6 7C 8C 9C TC 7S 8S 9S 4D 3D",
        "t7 t8 t9 t10 t11 t12 JC NC QC TS JS NS 2D AD JD",
    ],
    "piles": [
        ["t13 KC t14 QS", "t15 t16 4H ND", "3H 2H AH t17"],
        ["JH t18 KS t19", "NH QH KH t20", "QD KD t21 t22"],
    ],
    "leader": 0,
}


def straw(*moves):
    return played("tarok", STRAW, *moves, rules="strohmandeln")


def test_the_pack_counts_seventy():
    assert (len(set(PACK)), sum(map(thirds, PACK))) == (54, 3 * 70)


@pytest.mark.parametrize("deals", [True, 2.0, "2", 3, 0, None])
def test_deals_is_one_of_four_whole_numbers(deals):
    with pytest.raises(BadOptions, match="deals should be 1, 2, 4 or 6"):
        Tarok({"deals": deals})


def test_trumps_and_kings_are_shown_and_taken_up():
    side = played("tarok", PILES).view(None).sides[0]
    assert (spell(side.shown), spell(side.face_up)) == ("t1 KC t6 t4 t16", "9S JH 7S 8C")
    assert (side.held, [pile.down for pile in side.piles]) == (12, [4, 2, 1, 4])


def test_a_card_taken_up_is_listed_until_it_is_played():
    assert spell(played("tarok", PILES, "0 play t6").view(1).sides[0].shown) == "t1 KC t4 t16"


def test_piles_are_turned_when_the_trick_is_complete_and_the_leaders_first():
    position = played("tarok", PILES, "0 play JH")
    assert spell(position.view(None).sides[0].face_up) == "9S 7S 8C"
    view = position.after(Move(1, "play QH")).view(None)
    assert view.leader == 1
    assert spell(taken.shown for taken in view.pickups[-4:]) == "t17 KS t7 t13"


def test_no_pile_is_turned_until_the_bidding_ends():
    position = straw("0 pass")
    assert position.legal(1) == ("take", "pass")
    assert not any(side.face_up or side.shown for side in position.view(None).sides)


def test_a_bottom_card_goes_to_the_hand_unseen_whatever_it_is():
    position = straw("0 take", "0 play 4H", "1 play JH")
    assert set(read_cards("QS ND")) <= set(position.view(0).hand)
    assert spell(position.view(1).sides[0].shown) == "t13 KC t14 t15 t16"
    assert spell(position.view(0).sides[1].shown) == "t18 KS"
    assert set(read_cards("QS ND")) <= set(position.game.hidden(position.state, 1))


@pytest.mark.parametrize(
    ("lead", "reply", "winner"),
    [("3D", "2D", 1), ("TC", "JC", 1), ("KC", "QC", 0), ("t13", "t12", 0)],
)
def test_the_higher_card_wins(lead, reply, winner):
    assert straw("0 take", f"0 play {lead}", f"1 play {reply}").view(None).leader == winner


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        (["0 play JH", "1 play t5"], "You must follow hearts."),
        (["0 play t8", "1 play 7C"], "You must follow trumps."),
        (["0 play KD", "1 play 3D", "0 play ND", "1 play 7C"], "no diamonds: play a"),
        (["1 play 7C"], "It is not your turn."),
        (["0 play QD"], "You do not hold Q♦."),
        (["0 play t01"], "is not a card"),
        (["0 play"], "is not a move"),
        (["0 take"], "There is no bidding"),
    ],
)
def test_a_refusal_names_the_rule(moves, rule):
    with pytest.raises(IllegalMove, match=rule):
        played("tarok", PILES, *moves)


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        (["0 play t1"], "The bidding comes first"),
        (["0 take", "0 pass"], "The bidding is over."),
        (["0 pass", "0 take"], "It is not your turn."),
        (["0 take it"], "is not a move"),
    ],
)
def test_the_bidding_keeps_its_order(moves, rule):
    with pytest.raises(IllegalMove, match=rule):
        straw(*moves)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"hands": STRAW["hands"]}, "A hand must hold 7"),
        ({"piles": STRAW["piles"]}, "a list of 4 strings"),
        ({"piles": [["9S"] * 4] * 2}, "A pile must hold 5"),
        ({"piles": [PILES["piles"][0]] * 2}, "dealt twice"),
        ({"hands": ["t12 t22 t8 TC JC KD AS", PILES["hands"][1]]}, "AS is not in this game's pack"),
        ({"leader": True}, "must be 0 or 1"),
    ],
)
def test_a_wrong_deal_is_refused(change, fault):
    with pytest.raises(BadDeal, match=fault):
        played("tarok", PILES | change)


@given(
    key=st.sampled_from(list(PILES)),
    junk=st.recursive(
        st.none() | st.sampled_from(["", "t1", "?"]) | st.floats(),
        lambda inner: st.lists(inner, max_size=4) | st.fixed_dictionaries({"t1": inner}),
    ),
)
def test_any_json_in_a_deal_is_refused_in_words(key, junk):
    with pytest.raises(BadDeal):
        Position.start(Tarok({})).after(Deal(PILES | {key: junk}))


def test_a_hand_with_no_trump_voids_only_a_strohmandeln_deal():
    void = [
        "JC NC QC TS JS NS 7C 8C 9C TC 7S 8S 9S 4D 3D",
        "t7 t8 t9 t10 t11 t12 t1 t2 t3 t4 t5 t6 2D AD JD",
    ]
    with pytest.raises(BadDeal, match="voids the deal"):
        played("tarok", STRAW | {"hands": void}, rules="strohmandeln")
    hands = ["3H 4H 7C TC JC KD ND", "t12 t22 t8 t15 t5 t10 2H"]
    assert played("tarok", PILES | {"hands": hands}).in_play


def test_a_void_deal_is_shuffled_again():
    class SortedAtFirst(Random):
        shuffles = 0

        def sample(self, cards, count):
            self.shuffles += 1
            return list(cards) if self.shuffles == 1 else super().sample(cards, count)

    position, rng = Position.start(Tarok({"rules": "strohmandeln"})), SortedAtFirst(0)
    assert position.after(position.shuffle(rng)).in_play
    assert rng.shuffles == 2


def test_the_lead_alternates_through_every_deal():
    log = [entry for entry, _ in random_play(Tarok({"deals": 4}), Random(1))]
    leaders = [entry.layout["leader"] for entry in log if isinstance(entry, Deal)]
    assert leaders in ([0, 1, 0, 1], [1, 0, 1, 0])


def scored(winners, declarer):
    """The lines for the pack played in pairs, with the Pagat and the 2 of trumps last."""
    cards = [*PACK[:32], *PACK[34:], *PACK[32:34]]
    pairs = zip(cards[::2], cards[1::2], winners, strict=True)
    tricks = tuple(Trick(1 - winner, (lead, reply), winner) for lead, reply, winner in pairs)
    lines = score_strohmandeln(TrickPlay(((), ()), 0, (), tricks), declarer)
    return [(line.seat, line.points) for line in lines]


def test_a_valat_against_the_declarer_scores_twelve_and_every_bonus():
    assert scored([1] * 27, declarer=0) == [(1, 12), (1, 1), (1, 1), (1, 1)]


def test_bonuses_are_scored_after_a_drawn_game():
    # Seat 0 has the four tricks with a king, 7 2/3 each, and two that add 4 1/3.
    winners = [0, 1, 0, 0] + [1, 1, 1, 0] * 3 + [1] * 11
    assert scored(winners, declarer=None) == [(None, 0), (0, 1), (1, 1), (1, 1)]


def test_a_replay_tells_what_was_turned():
    before = played("tarok", PILES, "0 play JH")
    move = Move(1, "play QH")
    assert before.game.tell(before.state, move, before.after(move).state, "AB").splitlines() == [
        "B plays Q♥ from a pile. B wins trick 1. Points: A 0, B 5.",
        "A draws T17 K♠ from a pile.",
        "B draws T7 T13 and turns up N♣.",
    ]


def test_the_first_lead_is_told_before_the_piles_that_were_turned_up_for_it():
    before, move = played("tarok", PILES), Move(0, "play JH")
    lead, *rest = before.game.tell(before.state, move, before.after(move).state, "AB").splitlines()
    assert lead.startswith("A leads J♥")
    assert [line[:14] for line in rest] == ["Before that: A", "Before that: B"]
