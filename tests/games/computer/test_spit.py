"""Spit's computer player: what it picks, and how soon."""

from random import Random
from statistics import median

import pytest

from games.computer.player import Level, Plan
from games.computer.question import Question, hint
from games.log import Move
from games.position import Position
from games.rules.spit.game import Spit
from tests.support.play import played, random_play

FIFTEEN = "2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H 4S KC KD KH"


def after_a_spit(first, second, *moves, **options):
    return played("spit", {"hands": [first, second]}, "0 spit", *moves, **options)


def plans(position, seat, level, count=100):
    return [Question.about(position, seat, level, str(seed)).plan() for seed in range(count)]


def person(seconds):
    """Someone who plays any card, and takes the smaller pile, in about this long with lag."""

    def plan(position, seat, rng):
        is_choosing = position.view(seat).chooser == seat
        move = hint(position, seat)[0] if is_choosing else rng.choice(position.legal(seat))
        return Plan(move, seconds * rng.lognormvariate(0, 0.3))

    return plan


def computer(level):
    return lambda position, seat, rng: Question.about(position, seat, level, rng.random()).plan()


def race(players, seed, rules="house"):
    """A match on a pretend clock. A plan stands for as long as its move is legal."""
    rng, position = Random(seed), Position.start(Spit({"rules": rules}))
    clock, waiting = 0, {}
    while not position.outcome:
        if position.deal_is_due:
            position = position.after(position.shuffle(rng))
        elif position.legal(0) == ["spit"]:
            position, waiting = position.after(Move(0, "spit")), {}
        else:
            waiting = {s: plan for s, plan in waiting.items() if plan[1] in position.legal(s)}
            for seat in sorted(set(position.awaited) - set(waiting)):
                plan = players[seat](position, seat, rng)
                waiting[seat] = clock + plan.seconds, plan.move
            seat = min(waiting, key=waiting.get)
            clock, move = waiting.pop(seat)
            position = position.after(Move(seat, move))
    return position.outcome.winners


def test_it_starts_its_longest_run():
    assert hint(after_a_spit("4C 6C 7C 8C 5C", "KD KH KS KC TD"), 0) == ["play 1 0", "play 0 0"]


def test_it_avoids_letting_the_rival_in():
    assert hint(after_a_spit("4C 6C QC QD 5C", "3D 3H KS KC 9D"), 0) == ["play 1 0", "play 0 0"]


def test_it_plays_before_it_fills_a_gap_and_then_digs_into_the_deepest_stack():
    position = after_a_spit(f"{FIFTEEN} AS 5S", "9D TD", "0 play 2 0", rules="stacks")
    assert hint(position.after(Move(0, "spit")), 0)[0].startswith("play")
    position = after_a_spit("6C 6D 6H 6S 9C 2C 2D 2H 2S 3C 3D 3H 4C 4D 4H 8S", "KD", rules="stacks")
    assert hint(position.after(Move(0, "play 4 0")), 0) == [f"move {n} 4" for n in range(4)]


@pytest.mark.parametrize("level", Level)
def test_it_takes_the_smaller_pile(level):
    position = after_a_spit(f"{FIFTEEN} 8C JS", "9D", "1 play 0 0", rules="stacks")
    assert {plan.move for plan in plans(position, 1, level)} == {"take 1"}


@pytest.mark.parametrize("level", Level)
def test_like_a_person_it_uses_its_own_pile_when_both_fit(level):
    position = after_a_spit("KC KD KH KS 5C", "6D JH JS JC 7D")
    assert {plan.move for plan in plans(position, 1, level)} == {"play 0 1"}


@pytest.mark.parametrize("rules", ["house", "stacks"])
@pytest.mark.parametrize("level", Level)
def test_it_sits_still_only_when_the_table_is_stuck(rules, level):
    for _, position in random_play(Spit({"rules": rules}), Random(1)):
        for seat in position.awaited:
            for plan in plans(position, seat, level, count=3):
                assert (plan is None) == (position.legal(seat) == ["spit"])
                assert plan is None or plan.move in position.legal(seat)


def test_each_level_is_quicker_than_the_last_and_none_is_inhuman():
    position = after_a_spit("6C KD KH KS 5C", "JD JH JS JC 2D")
    easy, medium, hard = ([plan.seconds for plan in plans(position, 0, level)] for level in Level)
    assert median(easy) > median(medium) > median(hard) > min(hard) > 0.7
    assert max(easy) > 2 * median(easy), "it never overlooks a play"


@pytest.mark.parametrize("rules", ["house", "stacks"])
def test_someone_on_a_slow_phone_mostly_beats_easy_and_loses_to_hard(rules):
    def wins(level):
        return sum(race([person(2.5), computer(level)], seed, rules) == (0,) for seed in range(20))

    assert wins(Level.EASY) > 10 > wins(Level.HARD)
