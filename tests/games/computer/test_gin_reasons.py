"""Every reason for a move in Gin Rummy is checked against the rules and the true cards."""

from itertools import combinations
from random import Random

import pytest

from games.cards import FULL_PACK, without
from games.computer.player import Level
from games.computer.question import Question
from games.log import Move
from games.position import Position
from games.rules.gin.game import Gin
from games.rules.gin.melds import best_arrangement, best_arrangements, deadwood, value_of
from tests.support.gin import after_drawing, deal, run_down
from tests.support.play import played
from tests.support.reasons import all_said, check


def unseen(said):
    return without(FULL_PACK, *said.hand, *said.view.discards, *said.view.taken[1 - said.seat])


def least_with(hand, card):
    """The deadwood once `card` has replaced the best one to go."""
    return min(deadwood(without((*hand, card), each)) for each in (*hand, card))


def may_be_melded(card, hand):
    return any(card not in way.unmatched for way in best_arrangements((*hand, card)))


def may_be_unmatched(card, hand):
    return any(card in way.unmatched for way in best_arrangements((*hand, card)))


def lack_one(pair, said):
    return any(not deadwood((*pair, third)) for third in (*unseen(said), *said.hand))


def is_stray(said):
    loose = without(best_arrangement(said.hand).unmatched, said.card)
    return not any(
        not deadwood((said.card, other, third)) for other in loose for third in unseen(said)
    )


def has_fair_count_of_outs(said):
    cards = unseen(said)
    surely = sum(not may_be_unmatched(card, said.hand) for card in cards)
    return surely <= said["n"] <= sum(may_be_melded(card, said.hand) for card in cards)


def is_unfed(said):
    taken = said.view.taken[1 - said.seat]
    return all(deadwood((said.card, *pair)) for pair in combinations(taken, 2))


def top(said):
    return said.view.discards[0]


CHECKS = {
    "meld": lambda s: top(s) in s["cards"] and not deadwood(s["cards"]),
    "allows": lambda s: (
        s["n"] == least_with(s.hand, top(s)) and any("knock" in m for m in s.after.legal(s.seat))
    ),
    "lower": lambda s: deadwood(s.hand) == s["old"] > s["new"] == least_with(s.hand, top(s)),
    "joins": lambda s: all(lack_one((top(s), card), s) for card in s["cards"]),
    "useless": lambda s: may_be_unmatched(top(s), s.hand),
    "outs": has_fair_count_of_outs,
    "little": lambda s: s["n"] == least_with(s.hand, top(s)),
    "gin": lambda s: s.after.view(None).showdown.is_gin,
    "last": lambda s: not s.position.after(Move(s.seat, f"discard {s.card}")).in_play,
    "knock": lambda s: s["left"] == s.after.view(None).showdown.hands[s.seat].deadwood,
    "chase": lambda s: all(c in unseen(s) and not least_with(s.kept, c) for c in s["cards"]),
    "undercut": lambda s: f"knock {s.card}" in s.position.legal(s.seat),
    "wait": lambda s: s["n"] == sum(least_with(s.kept, c) < deadwood(s.kept) for c in unseen(s)),
    "melds": lambda s: deadwood(s.kept) == deadwood(s.hand) - value_of(s.card),
    "hold": lambda s: s["card"] in s.kept and set(s["cards"]) <= set(s.theirs),
    "least": lambda s: s["n"] == deadwood(s.kept) == least_with(s.kept, s.card),
    "pair": lambda s: set(s["cards"]) <= set(s.kept) and lack_one(s["cards"], s),
    "stray": is_stray,
    "safe": is_unfed,
    "shed": lambda s: deadwood(s.hand) - deadwood(s.kept) == s["n"] == value_of(s.card),
}


def positions():
    """Random play seldom makes a meld, so `medium` plays."""
    for seed in range(6):
        position = Position.start(Gin({}))
        position = position.after(position.shuffle(Random(seed)))
        while position.in_play:
            yield position, (seat := position.awaited[0])
            move = Question.about(position, seat, Level.MEDIUM).rank()[0]
            position = position.after(Move(seat, move))
    nearly = after_drawing(deal("AC 2C 3C 5D 5H 5S TS JS QS 4D", draws="4C"))
    yield from ((nearly, 0), (run_down(nearly), 0))
    nines = deal("9D 9C AC 2C 3C 5D 5H 5S JS QH", upcard="9H", leader=1)
    moves = "1 take", "1 discard KC", "0 draw", "0 discard 9D", "1 take", "1 discard QD", "0 draw"
    yield played("gin", nines, *moves), 0


@pytest.mark.slow
def test_every_reason_is_true():
    check(CHECKS, all_said(positions()))
