"""The general search: guess the hidden cards many times, and try every move on each guess."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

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
