"""The general search: guess the hidden cards many times, and try every move on each guess."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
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


def by_halving(
    head_starts: Mapping[str, float],
    imagine: Callable[[], World],
    worth: Callable[[World, str], float],
    rounds: Iterable[int],
    *,
    fewest: int = 1,
) -> list[str]:
    """The moves of `head_starts`, best first, with most of the work spent on the best.

    Each round tries the remaining moves in that many worlds, adds their worth to their totals, and
    then drops the worse half, though never below `fewest`.
    """
    totals, moves = dict(head_starts), list(head_starts)
    dropped: list[str] = []
    for samples in rounds:
        for move, mean in average_worth(moves, imagine, worth, samples).items():
            totals[move] += mean * samples
        ranked = best_first({move: total for move, total in totals.items() if move in moves})
        kept = max(fewest, (len(ranked) + 1) // 2)
        moves, dropped = ranked[:kept], ranked[kept:] + dropped
    return moves + dropped


def even_rounds(moves: int, trials: int) -> Iterator[int]:
    """The guesses in each round of halving, so that every round gets an equal share of trials."""
    rounds = (moves - 1).bit_length()
    while moves > 1:
        yield max(1, trials // (rounds * moves))
        moves = (moves + 1) // 2
