"""Endgames to solve. Each is made from a seed, and proved by a full search."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from games.catalogue import game_named
from games.computer.player import Level
from games.computer.question import Question
from games.computer.search import best_first
from games.log import Entry, Move
from games.position import Position
from games.review import perfect_line, perfect_move

CARDS = range(5, 7)
"""In the solver's hand."""
LEAST_MOVES, LEAST_CHOICES = 3, 4
LEAST_GAP = 2
"""How much more the solution must score than any other first move."""
EASY_TRIES = 8
"""The easy player has whims, so it is asked this often."""
GAMES = {"schnapsen": {"length": "short"}, "piquet": {"length": "short", "rules": "classic"}}


@dataclass(frozen=True, slots=True)
class Puzzle:
    game: str
    log: tuple[Entry, ...]
    """The deal, as far as the solver's turn."""
    goal: int
    """By how much the solver must win it."""
    solution: tuple[Move, ...]
    """Both seats' moves, to the end."""

    @property
    def seat(self) -> int:
        return self.solution[0].seat

    def after(self, moves: Sequence[Move] = ()) -> Position:
        return Position.replay(_start(self.game).game, (*self.log, *moves))


@dataclass(frozen=True, slots=True)
class Attempt:
    moves: tuple[Move, ...]
    """The solver's, with the computer's between them."""
    slip: int | None
    """Which of the solver's moves, from 0, put the goal out of reach."""


def make_puzzle(game: str, seed: str) -> Puzzle:
    rng = Random(f"{game} {seed}")
    while True:
        for log, position in _turns_in_a_deal(game, rng):
            if puzzle := _proved(log, position):
                return puzzle


def attempt(puzzle: Puzzle, moves: Sequence[str]) -> Attempt:
    """Make the solver's moves against a perfect defence. Raises `RuleError`."""
    position, seat = puzzle.after(), puzzle.seat
    made: list[Move] = []
    slip = None
    for number, move in enumerate(moves):
        worths = Question.about(position, seat).solve() if position.in_play else None
        made.append(Move(seat, move))
        position = position.after(made[-1])
        if slip is None and worths and worths[move] < puzzle.goal:
            slip = number
        while seat not in position.awaited and (defence := perfect_move(position, seat)):
            made.append(defence)
            position = position.after(defence)
    return Attempt(tuple(made), slip)


def _start(game: str) -> Position:
    return Position.start(game_named(game)(GAMES[game]))


def _turns_in_a_deal(game: str, rng: Random) -> Iterator[tuple[tuple[Entry, ...], Position]]:
    """Those at which the seat on turn holds the right number of cards."""
    position = _start(game)
    log: tuple[Entry, ...] = (position.shuffle(rng),)
    position = position.after(log[0])
    while position.in_play:
        seat = position.awaited[0]
        hand, *_ = position.game.held(position.state, seat)
        if len(hand) < CARDS[0]:
            return
        if len(hand) in CARDS:
            yield log, position
        move = Move(seat, _leading_up(position, seat, rng))
        log, position = (*log, move), position.after(move)


def _leading_up(position: Position, seat: int, rng: Random) -> str:
    """Most deals yield no puzzle, so the player who needs no thought plays them."""
    legal = position.legal(seat)
    if position.game.name == "piquet" and "exchange" in legal:
        # If elder takes one card and younger the rest, younger has only that discard to work out.
        view = position.view(seat)
        count = 1 if seat == view.elder else view.most_to_take[seat]
        return " ".join(["exchange", *(card.code for card in rng.sample(view.hand, count))])
    if len(legal) == 1:
        return legal[0]
    return Question.about(position, seat, Level.EASY, str(rng.random())).rank()[0]


def _proved(log: tuple[Entry, ...], position: Position) -> Puzzle | None:
    game, seat = position.game, position.awaited[0]
    if len(position.legal(seat)) < LEAST_CHOICES:
        return None
    if not (worths := Question.about(position, seat).solve()):
        return None
    best, second, *_ = best_first(worths)
    if worths[best] <= 0 or worths[best] - worths[second] < LEAST_GAP:
        return None
    for seed in ("hint", *map(str, range(EASY_TRIES - 1))):
        if Question.about(position, seat, Level.EASY, seed).rank()[0] == best:
            return None
    solution = perfect_line(position, Move(seat, best))
    if sum(move.seat == seat for move in solution) < LEAST_MOVES:
        return None
    return Puzzle(game.name, log, 1 if worths[second] <= 0 else worths[best], tuple(solution))
