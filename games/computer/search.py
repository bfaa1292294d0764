"""The general search: guess the hidden cards many times, and try every move on each guess."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from games.game import Game, StateT

World = TypeVar("World")


def average_worth(
    moves: Sequence[str],
    imagine: Callable[[], World],
    worth: Callable[[World, str], float],
    samples: int,
) -> dict[str, float]:
    """Each move's mean `worth` over `samples` imagined worlds.

    Every move is tried in the same worlds, so the luck of a sample cancels out between moves.
    """
    totals = dict.fromkeys(moves, 0.0)
    for _ in range(samples):
        world = imagine()
        for move in moves:
            totals[move] += worth(world, move)
    return {move: total / samples for move, total in totals.items()}


def best_first(worths: Mapping[str, float]) -> list[str]:
    """Moves of equal worth keep their order."""
    return sorted(worths, key=lambda move: -worths[move])


def play_on(
    game: Game[Any, StateT, Any],
    state: StateT,
    choose: Callable[[StateT, int, Sequence[str]], str],
    most_moves: int = 1000,
) -> StateT:
    """Let `choose` move for every seat until the deal ends, or for `most_moves`."""
    for _ in range(most_moves):
        if game.outcome(state) or game.deal_is_due(state):
            break
        for seat in range(game.seats):
            if legal := game.legal(state, seat):
                state = game.play(state, seat, choose(state, seat, legal))
                break
    return state
