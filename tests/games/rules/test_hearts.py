"""Hearts: what the reference deals leave out."""

from dataclasses import replace
from random import Random

import pytest

from games.cards import read_cards
from games.errors import BadDeal, IllegalMove
from games.log import Deal, Move
from games.position import Position
from games.rules.hearts.game import Hearts
from games.tricks import Scoresheet
from tests.support.four_hands import after_cards, to_the_end, with_scores
from tests.support.play import played, random_play
from tests.support.whist import MIXED, ONE_SUIT_EACH

NAMES = ["Ann", "Bob", "Cy", "Di"]
PASSES = ["0 pass AS KS 2C", "1 pass QS 9S 5S", "2 pass JS 8S 3S", "3 pass TS 7S 6S"]
NO_CLUBS = [
    "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC AC 2H",
    "QS AS 3H 4H 2D 3D 4D 5D 6D 7D 8D 9D TD",
    "KC 5H 6H 7H 8H 9H TH JH QH KH AH 2S 3S",
    "JD QD KD AD 4S 5S 6S 7S 8S 9S TS JS KS",
]


def dealt(hands, way="none", *moves, **options):
    return played("hearts", {"hands": hands, "pass": way}, *moves, **options)


def refusal(position, seat, move):
    with pytest.raises(IllegalMove) as refused:
        position.after(Move(seat, move))
    return str(refused.value)


def test_the_passes_go_left_right_across_and_none_and_round_again():
    entries = (entry for entry, _ in random_play(Hearts({}), Random(1), most=300))
    ways = [entry.layout["pass"] for entry in entries if isinstance(entry, Deal)]
    assert ways[:5] == ["left", "right", "across", "none", "left"]


def test_a_record_may_start_with_any_pass_but_must_follow_on():
    ended = to_the_end(dealt(MIXED, "across", *PASSES))
    assert ended.after(Deal({"hands": MIXED, "pass": "none"})).in_play
    with pytest.raises(BadDeal, match="must be none"):
        ended.after(Deal({"hands": MIXED, "pass": "left"}))


@pytest.mark.parametrize("way", [None, "up", 1, ["left"]])
def test_a_deal_needs_a_direction(way):
    with pytest.raises(BadDeal, match="left, right, across, none"):
        dealt(MIXED, way)


@pytest.mark.parametrize("hands", [[*MIXED[:3], "TS"], [*MIXED[:3], MIXED[0]]])
def test_a_deal_is_the_whole_pack(hands):
    with pytest.raises(BadDeal):
        dealt(hands)


@pytest.mark.parametrize(("way", "receiver"), [("left", 1), ("right", 3), ("across", 2)])
def test_cards_arrive_when_the_last_seat_has_passed_and_the_two_of_clubs_leads(way, receiver):
    waiting = dealt(MIXED, way, PASSES[3], PASSES[0], PASSES[1])
    view = waiting.view(receiver)
    assert (view.received, view.yet_to_pass, view.turn, waiting.awaited) == ((), (2,), None, [2])
    ready = waiting.after(Move(2, PASSES[2][2:]))
    assert ready.view(receiver).received == ready.view(0).passed == read_cards("AS KS 2C")
    assert ready.view(None).hand_sizes == (13, 13, 13, 13)
    assert ready.legal(receiver) == ["play 2C"]


@pytest.mark.parametrize(
    ("way", "moves", "move", "rule"),
    [
        ("left", [], "pass", "exactly three"),
        ("left", [], "pass AS KS", "exactly three"),
        ("left", [], "pass AS AS KS", "three different"),
        ("left", [], "pass AS AS KS 4S", "exactly three"),
        ("left", [], "pass AS KS QS", "do not hold Q♠"),
        ("left", [], "play 2C", "all four players have passed"),
        ("left", PASSES[:1], "pass 4S AH 9H", "already passed"),
        ("none", [], "pass AS KS 4S", "Nobody passes"),
        ("none", [], "play 5C", "must start with 2♣"),
    ],
)
def test_a_refusal_before_the_first_card_names_its_rule(way, moves, move, rule):
    assert rule in refusal(dealt(MIXED, way, *moves), 0, move)


def test_the_suit_led_must_be_followed():
    assert "suit that was led" in refusal(after_cards(dealt(MIXED), "2C"), 1, "play 4D")


@pytest.mark.parametrize("card", ["QS", "3H"])
def test_no_points_go_to_the_first_trick(card):
    assert "first trick" in refusal(after_cards(dealt(NO_CLUBS), "2C"), 1, f"play {card}")


def test_a_hand_of_nothing_but_points_may_play_them_to_the_first_trick():
    assert len(after_cards(dealt(ONE_SUIT_EACH), "2C 2D").legal(2)) == 13


def test_the_queen_may_be_led_and_does_not_break_hearts():
    position = after_cards(dealt(MIXED), "2C AC 4C 8C QS 2S 6S AS")
    assert "until a heart has been played" in refusal(position, 0, "play 2H")


def test_hearts_may_be_led_once_one_has_been_played():
    position = after_cards(dealt(NO_CLUBS), "2C 2D KC JD 2S 4S 2H AS")
    assert "play 3H" in position.legal(1)


def test_a_hand_of_nothing_but_hearts_may_lead_one():
    hands = [NO_CLUBS[0], "QS 2S 3S 2D 3D 4D 5D 6D 7D 8D 9D TD AS", "", NO_CLUBS[3]]
    hands[2] = "KC 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH"
    assert len(after_cards(dealt(hands), "2C 2D KC JD").legal(2)) == 12


@pytest.mark.parametrize(("jack", "shooter"), [(False, 0), (True, -10)])
def test_the_moon_gives_the_others_26_and_the_jack_still_counts(jack, shooter):
    ended = to_the_end(dealt(ONE_SUIT_EACH, jack=jack))
    account = ended.view(None).accounts[-1]
    assert (account.shooter, account.points) == (0, (shooter, 26, 26, 26))
    assert ("Ann −10: the jack of diamonds" in account.told(NAMES)) == jack
    assert ended.game.facts(ended.state) == {"tricks": [13, 0, 0, 0]}


def test_the_jack_takes_ten_off_whoever_takes_it():
    plain, with_jack = (to_the_end(dealt(MIXED, jack=jack)).view(None) for jack in (False, True))
    taker = next(each.winner for each in plain.tricks if read_cards("JD")[0] in each.cards)
    gaps = [now - was for now, was in zip(with_jack.points, plain.points, strict=True)]
    assert sum(plain.sheet.totals) == 26
    assert gaps == [-10 * (seat == taker) for seat in range(4)]
    assert with_jack.sheet.totals == with_jack.points


@pytest.mark.parametrize(
    ("before", "winners"),
    [
        ((10, 73, 0, 0), None),
        ((10, 74, 0, 0), (0,)),
        ((30, 74, 0, 9), (2,)),
        ((26, 74, 0, 9), None),
        ((100, 74, 74, 74), None),
    ],
)
def test_a_full_match_ends_at_100_with_one_seat_alone_on_the_lowest_score(before, winners):
    ended = to_the_end(with_scores(dealt(ONE_SUIT_EACH), *before))
    assert (ended.outcome and ended.outcome.winners) == winners
    assert ended.deal_is_due == (winners is None)


@pytest.mark.parametrize(
    ("totals", "winners"), [((0, 13, 0, 13), (0, 2)), ((4, 4, 4, 4), ()), ((9, -3, 5, 5), (1,))]
)
def test_a_short_match_is_shared_by_the_lowest_and_drawn_if_all_are_level(totals, winners):
    game = Hearts({"length": "short"})
    state = replace(game.start(), sheet=Scoresheet(totals, deals=1))
    assert game.outcome(state).winners == winners
    assert game.outcome(Position.start(game).state) is None


def test_points_taken_in_the_deal_in_play_count_towards_the_standing():
    position = after_cards(with_scores(dealt(MIXED), 0, 5, 20, 20), "2C AC 4C 8C QS 2S 6S AS")
    assert position.game.standing(position.state) == [(-13,), (-5,), (-20,), (-20,)]


def test_only_a_last_card_is_forced():
    for _, position in random_play(Hearts({"length": "short"}), Random(0)):
        for seat in position.awaited:
            is_last = len(position.view(seat).hand) == 1
            forced = position.game.forced_move(position.state, seat)
            assert forced == (position.legal(seat)[0] if is_last else None)
