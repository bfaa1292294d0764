"""What the computers of Hearts and Spades share: guesses, pace, values and reasons."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from games.catalogue import game_named
from games.computer.player import Level
from games.computer.players.whist.cardsets import CLUBS, DIAMONDS, HEARTS, set_of
from games.computer.players.whist.guessing import Guesser
from games.computer.question import Question, all_players
from games.log import Move
from games.position import Position
from games.review import Choice, hint_reason
from tests.games.rules import test_hearts, test_spades
from tests.support.four_hands import after_cards, computer, turns
from tests.support.play import random_play
from tests.support.whist import MIXED

under_all_rules = pytest.mark.parametrize(
    ("name", "options"),
    [("hearts", {}), ("hearts", {"jack": True}), ("spades", {}), ("spades", {"nil_helps": True})],
    ids=str,
)
both_games = pytest.mark.parametrize("name", ["hearts", "spades"])


def random_positions(name, options, seeds):
    for seed in seeds:
        for _, position in random_play(game_named(name)(options), Random(seed), most=120):
            if position.in_play:
                yield position, position.awaited[0]


def decision(position, seat):
    player = all_players()[type(position.game)](position.game, seat, Level.HARD, Random(0))
    return player.decision(position.view(seat), player.rng)


def fresh_deal(name, seed, options=()):
    start = Position.start(game_named(name)(dict(options)))
    return start.after(start.shuffle(Random(seed)))


@both_games
def test_a_guess_agrees_with_all_that_the_seat_has_seen(name):
    for position, seat in random_positions(name, {}, range(2)):
        view = position.view(seat)
        if getattr(view, "is_passing", False):
            continue
        hands = decision(position, seat).imagine()
        assert tuple(hand.bit_count() for hand in hands) == view.hand_sizes
        assert sum(hands) == sum(map(set_of, position.state.play.hands))
        assert hands[seat] == set_of(view.hand)
        for trick in view.tricks:
            suit = set_of(c for c in position.state.play.cards if c.suit is trick.lead.suit)
            for other, hand in enumerate(hands):
                assert trick.card_of(other).suit is trick.lead.suit or not hand & suit
        if name == "hearts":
            unplayed = set_of(view.passed) & sum(hands)
            assert hands[view.direction.receiver(seat)] & unplayed == unplayed


def test_a_guess_is_found_when_only_one_way_of_dealing_fits():
    clubs, diamonds = CLUBS & 0b11111, DIAMONDS & DIAMONDS >> 3
    lacks = [0, DIAMONDS, HEARTS, CLUBS]
    guesser = Guesser([0] * 4, [0, 5, 5, 5], clubs | diamonds, lacks, Random(0))
    assert {guesser.deal()[1] for _ in range(20)} == {clubs}


@under_all_rules
def test_a_playout_scores_as_the_rules_do(name, options):
    for seed in range(6):
        played = list(turns(fresh_deal(name, seed, options), computer("medium")))
        end = played[-1][0].after(played[-1][1])
        position, move = played[12]
        hands = list(map(set_of, position.state.play.hands))
        ending = decision(position, move.seat).ending(hands, move.move)
        assert ending.points == end.view(None).sheet.totals


def test_a_lead_waits_longer_than_a_reply():
    leading = test_spades.dealt(MIXED, 3, 3, 3, 3)
    following = after_cards(leading, "2C")
    seconds = [
        Question.about(p, p.awaited[0], Level.EASY).plan().seconds for p in (leading, following)
    ]
    assert seconds == [2, 1]


def test_a_review_finds_the_queen_taken_for_nothing():
    position = after_cards(test_hearts.dealt(MIXED), "2C 3C JC 8C 8S 6S 4S")
    verdict = Choice.at(position, Move(1, "play QS")).judge()
    assert verdict.is_mistake
    assert verdict.loss > 5


def test_a_review_finds_a_wild_bid():
    verdict = Choice.at(test_spades.dealt(MIXED), Move(0, "bid 11")).judge()
    assert verdict.is_mistake
    assert verdict.best in ("bid 3", "bid 4", "bid 5")


def test_a_pass_is_judged_whatever_the_order_of_its_cards():
    position = test_hearts.dealt(MIXED, "left")
    hinted = Question.about(position, 1).rank()[0].split()[1:]
    verdict = Choice.at(position, Move(1, " ".join(["pass", *reversed(hinted)]))).judge()
    assert (verdict.loss, verdict.is_mistake) == (0, False)


@pytest.mark.slow
@both_games
def test_nearly_every_hint_has_a_reason_and_is_not_clearly_below_another_move(name):
    unexplained = doubted = 0
    for position, move in islice(turns(fresh_deal(name, 0), computer("medium")), 0, None, 2):
        question = replace(Question.about(position, move.seat), effort=0.3)
        ranked = question.hint()
        values = question.values(ranked[:1])
        unexplained += not hint_reason(question, ranked, values.headed_by(ranked[0]))
        doubted += values.moves[ranked[0]].is_clearly_below(values.moves[values.best])
    assert unexplained <= 1
    assert doubted <= 1


@both_games
def test_a_card_that_is_said_to_win_or_lose_the_trick_does(name):
    claims = {"win": True, "free": True, "jack": True, "duck": False, "highest loser": False}
    said, rng = set(), Random(0)
    for position, seat in random_positions(
        name, {"jack": True} if name == "hearts" else {}, [0, 1]
    ):
        question = Question.about(position, seat)
        for move in (move for move in question.legal if move.startswith("play")):
            for kind in claims.keys() & question.merits(move, {}).keys():
                end = position.after(Move(seat, move))
                while end.view(None).laid:
                    turn = end.awaited[0]
                    end = end.after(Move(turn, rng.choice(end.legal(turn))))
                assert (end.view(None).last_trick.winner == seat) == claims[kind], kind
                said.add(claims[kind])
    assert said == {True, False}
