"""Each kind of reason in Crazy Eights, against the rules."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import chain
from random import Random
from statistics import fmean

import pytest

from games.cards import FULL_PACK, SUITS, Rank, of_suit, without
from games.catalogue import game_named
from games.log import Move
from games.position import Position
from games.rules.eights.options import points_of
from tests.support.reasons import all_said, check

NEARLY_OUT = 3


def deals(rules, seats):
    """Play is at random, but with eights last and no needless draw, so that hands get small."""
    for rng in map(Random, range(5)):
        position = Position.start(game_named("eights")({"rules": rules}, seats))
        position = position.after(position.shuffle(rng))
        while position.in_play:
            seat = position.awaited[0]
            yield position, seat
            *plays, other = position.legal(seat)
            plays = [move for move in plays if "8" not in move] or plays
            position = position.after(Move(seat, rng.choice(plays or [other])))


@cache
def reasons():
    return list(all_said(chain(deals("classic", 2), deals("action", 2), deals("action", 4))))


def now(said):
    return said.after.view(said.seat)


def plain(cards):
    return tuple(card for card in cards if card.rank is not Rank.EIGHT)


def neighbour(said):
    return (said.seat + said.view.direction) % len(said.view.hand_sizes)


def is_nearly_out(said):
    return said.view.hand_sizes[neighbour(said)] <= NEARLY_OUT


def keeps(rank):
    return lambda said: rank in {card.rank for card in said.kept}


def goes_out(position, seat):
    """Whether a seat can play all its cards, if the others only draw what they owe."""
    if not position.view(seat).hand:
        return True
    if position.deal_is_due:
        return position.game.is_reshuffle(position.state)
    if (turn := position.awaited[0]) != seat:
        owes = position.view(seat).debt
        return owes and goes_out(position.after(Move(turn, position.legal(turn)[-1])), seat)
    plays = (move for move in position.legal(seat) if move.startswith("play"))
    return any(goes_out(position.after(Move(seat, move)), seat) for move in plays)


def starts_a_run(said):
    if len(said.kept) == 1:
        (last,) = said.kept
        return last.suit is now(said).suit or last.rank in (said.card.rank, Rank.EIGHT)
    table = replace(said.after.state.table, turn=said.seat, debt=0)
    return goes_out(replace(said.after, state=replace(said.after.state, table=table)), said.seat)


def is_scarce(said):
    unseen = without(FULL_PACK, *said.hand, *said.view.pile)
    counts = {suit: len(of_suit(unseen, suit)) for suit in SUITS}
    return counts[now(said).suit] == min(counts.values())


CHECKS = {
    "out": lambda s: s.after.state.scores[s.seat] > s.view.scores[s.seat],
    "eight": keeps(Rank.EIGHT),
    "two": keeps(Rank.TWO),
    "queen": keeps(Rank.QUEEN),
    "play": lambda s: s["n"] == len(now(s).hand),
    "wild": lambda s: s.kept and not plain(s.kept),
    "run": starts_a_run,
    "answer": lambda s: s["n"] == s.view.debt < now(s).debt and now(s).turn != s.seat,
    "stop": lambda s: is_nearly_out(s) and now(s).debt,
    "skip": lambda s: is_nearly_out(s) and now(s).turn != neighbour(s),
    "reverse": lambda s: is_nearly_out(s) and now(s).turn != neighbour(s),
    "block": lambda s: now(s).turn != s.seat,
    "longest": lambda s: s["n"] == len(of_suit(plain(s.kept), now(s).suit)),
    "again": lambda s: any(move.startswith("play") for move in s.after.legal(s.seat)),
    "single": lambda s: s.suit == (s.card,),
    "pair": lambda s: max(Counter(card.rank for card in plain(s.kept)).values()) > 1,
    "attack": lambda s: now(s).debt,
    "dump": lambda s: (
        points_of(s.card) == 50
        and any(n <= NEARLY_OUT for seat, n in enumerate(s.view.hand_sizes) if seat != s.seat)
    ),
    "points": lambda s: s["n"] == points_of(s.card),
    "scarce": is_scarce,
}


@pytest.mark.slow
def test_every_reason_is_true():
    check(CHECKS, reasons())


@pytest.mark.slow
def test_a_player_who_is_said_to_have_no_card_that_fits_usually_has_none():
    ends = (said.after for kind, said in reasons() if kind == "block")
    assert fmean(len(end.legal(end.awaited[0])) == 1 for end in ends if end.in_play) > 0.5
