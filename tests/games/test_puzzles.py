"""Each day's puzzle is what it claims to be."""

import os
import time

import pytest

from games.computer.player import Level
from games.computer.question import Question
from games.errors import IllegalMove
from games.log import Move
from games.puzzles import GAMES, attempt, make_puzzle
from tests.support.plain_search import can_reach, margin

DAYS = int(os.environ.get("PUZZLE_DAYS", "0"))
"""`make soak` asks for the next 365. Otherwise a few fixed days stand in for them."""
FIRST = int(time.time() // 86400) if DAYS else 20_812
every_game = pytest.mark.parametrize("game", GAMES)


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("day", range(FIRST, FIRST + (DAYS or 3)))
def test_only_the_solution_reaches_the_goal_and_easy_would_miss_it(game, day):
    puzzle = make_puzzle(game, str(day))
    position, seat, first = puzzle.after(), puzzle.seat, puzzle.solution[0].move
    reaching = [
        move
        for move in position.legal(seat)
        if can_reach(position.after(Move(seat, move)), seat, puzzle.goal)
    ]
    assert reaching == [first]
    assert Question.about(position, seat).values().is_exact
    assert Question.about(position, seat, Level.EASY).rank()[0] != first
    assert margin(puzzle.after(puzzle.solution), seat) >= puzzle.goal > 0


@pytest.mark.slow
@every_game
def test_a_seed_always_makes_the_same_puzzle_and_another_seed_another(game):
    assert make_puzzle(game, "1") == make_puzzle(game, "1") != make_puzzle(game, "2")


@every_game
def test_the_defence_punishes_every_wrong_first_move_however_well_it_is_followed_up(game):
    puzzle = make_puzzle(game, "3")
    seat, right = puzzle.seat, puzzle.solution[0].move
    for first in puzzle.after().legal(seat):
        moves = [first]
        while (position := puzzle.after((tried := attempt(puzzle, moves)).moves)).in_play:
            moves.append(Question.about(position, seat).values().best)
        assert (margin(position, seat) >= puzzle.goal) == (first == right)
        assert tried.slip == (None if first == right else 0)


def test_a_move_that_the_rules_forbid_is_refused():
    with pytest.raises(IllegalMove):
        attempt(make_puzzle("schnapsen", "3"), ["close"])
