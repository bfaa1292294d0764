"""What each move is worth, in the game's own score: exactly, or by guessing the hidden cards."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean
from typing import Generic, TypeAlias

from games.computer.search import World, best_first

Stake: TypeAlias = Callable[[float], float]
"""What the match makes of a deal's margin. It is level where more points change nothing."""

STANDARD_ERRORS = 3
"""By how many a move must trail the best, before that is taken for more than the luck of a draw."""


@dataclass(frozen=True, slots=True)
class Value:
    worth: float
    """The lead that the seat expects from this deal alone, as in `Game.lead`."""
    chance: float
    """That it ends above 0."""
    doubt: float = 0
    """How much of its gap to the best move may be the estimate's own error."""
    matters: bool = True
    """False if that gap is no fault, as when it is only in points that the match does not need."""

    def is_clearly_below(self, best: Value) -> bool:
        return self.matters and best.worth - self.worth > self.doubt


@dataclass(frozen=True, slots=True)
class Values:
    moves: Mapping[str, Value]
    """Best first."""
    lead: float
    """The seat's `Game.lead` in the match, before this deal."""
    is_exact: bool = False

    @classmethod
    def exactly(cls, worths: Mapping[str, int], lead: float, stake: Stake = float) -> Values:
        top = stake(max(worths.values()))
        moves = {
            move: Value(worths[move], worths[move] > 0, matters=stake(worths[move]) < top)
            for move in best_first(worths)
        }
        return cls(moves, lead, is_exact=True)

    @property
    def best(self) -> str:
        return next(iter(self.moves))

    def headed_by(self, best: str) -> Values:
        """These values with `best` first. Any move estimated above it counts as its equal."""
        top = self.moves[best]
        capped = {
            move: replace(each, worth=min(each.worth, top.worth), doubt=max(each.doubt, top.doubt))
            for move, each in self.moves.items()
        }
        return replace(self, moves={best: top} | capped)

    def worse_than(self, move: str) -> list[str]:
        """The moves that are worth less, best first."""
        worth = self.moves[move].worth
        return [other for other, value in self.moves.items() if value.worth < worth]


@dataclass(frozen=True, slots=True)
class Sampling:
    """How much work an estimate gets."""

    rounds: Sequence[tuple[int, int]]
    """How many worlds have been tried by the end of each, and how many lines then stay."""
    checks: int
    """How many fresh worlds a move is compared with the best in."""
    slack: float
    """What no number of worlds removes: the error of playing on by rule of thumb."""

    def scaled(self, budget: Callable[[int], int]) -> Sampling:
        rounds = [(1 + budget(worlds - 1), stay) for worlds, stay in self.rounds]
        return Sampling(rounds, 1 + budget(self.checks - 1), self.slack)


def estimate(
    lines: Mapping[str, Sequence[str]],
    imagine: Callable[[], World],
    outcome: Callable[[World, str], float],
    sampling: Sampling,
    tried: Collection[str],
    lead: float,
    stake: Stake = float,
) -> Values:
    """Each move's value, by the best of its `lines`: the ways in which the seat may follow it up.

    The best of many estimates is a lucky one, so a move in `tried` is measured against it again, in
    worlds that had no part in choosing it. One that `lines` lacks is its own only line.
    """
    trial = _Trial(imagine, outcome, sampling, stake)
    top = trial.winner([line for each in lines.values() for line in each])
    best = next(move for move in lines if top in lines[move])
    values = {best: trial.value(top, top)}
    for move in (move for move in lines if move != best):
        values[move] = max((trial.value(line, top) for line in lines[move]), key=lambda v: v.worth)
    for move in (move for move in tried if move != best):
        values[move] = trial.checked(trial.winner(lines.get(move, [move])), top)
    ranked = best_first({move: value.worth for move, value in values.items()})
    return Values({move: values[move] for move in ranked}, lead)


def estimate_around(
    moves: Sequence[str],
    imagine: Callable[[], World],
    outcome: Callable[[World, str], float],
    sampling: Sampling,
    tried: Collection[str],
    lead: float,
    stake: Stake = float,
) -> Values:
    """As `estimate`, but the first of `moves` stays the best unless another is clearly better.

    It suits a game of so much luck that a good habit picks better than a few hundred worlds do.
    """
    trial = _Trial(imagine, outcome, sampling, stake)
    top, challenger = trial.winner(moves[:1]), trial.winner(moves)
    checked = {*tried}
    if top != challenger:
        checked.add(top)
        if trial.checked(top, challenger).is_clearly_below(trial.value(challenger, challenger)):
            top = challenger
    values = {top: trial.value(top, top)}
    for move in (move for move in moves if move != top):
        value = trial.checked(move, top) if move in checked else trial.value(move, top)
        values[move] = replace(value, worth=min(value.worth, values[top].worth))
    ranked = best_first({move: value.worth for move, value in values.items()})
    return Values({move: values[move] for move in ranked}, lead)


class _Trial(Generic[World]):
    """Tries every line in the same run of worlds, so that the luck of a world cancels out."""

    def __init__(
        self,
        imagine: Callable[[], World],
        outcome: Callable[[World, str], float],
        sampling: Sampling,
        stake: Stake,
    ) -> None:
        self._stake = stake
        self._imagine, self._outcome, self._sampling = imagine, outcome, sampling
        self._worlds: list[World] = []
        self._outcomes: defaultdict[str, list[float]] = defaultdict(list)

    def winner(self, lines: Sequence[str]) -> str:
        for worlds, stay in self._sampling.rounds:
            for line in lines:
                so_far = self._outcomes[line]
                so_far += self._play(line, len(so_far), worlds)
            lines = best_first({line: sum(self._outcomes[line][:worlds]) for line in lines})[:stay]
        return lines[0]

    def value(self, line: str, top: str) -> Value:
        """By the worlds that it has been tried in so far. It never outranks `top`."""
        mine, tops = self._outcomes[line], self._outcomes[top]
        value = self._against(mine, tops[: len(mine)], top)
        return replace(value, worth=min(value.worth, fmean(tops)))

    def checked(self, line: str, top: str) -> Value:
        first = self._sampling.rounds[-1][0]
        fresh = first, first + self._sampling.checks
        return self._against(self._play(line, *fresh), self._play(top, *fresh), top)

    def _against(self, mine: Sequence[float], tops: Sequence[float], top: str) -> Value:
        """A line's value as `top`'s, less the gap between the two in the same worlds."""
        gap, noise = _gap(mine, tops)
        at_stake, its_noise = _gap(map(self._stake, mine), map(self._stake, tops))
        known = self._outcomes[top]
        chance = _share_won(known) + _share_won(mine) - _share_won(tops)
        doubt = noise + self._sampling.slack
        return Value(fmean(known) - gap, min(1, max(0, chance)), doubt, at_stake > its_noise)

    def _play(self, line: str, start: int, stop: int) -> list[float]:
        self._worlds += [self._imagine() for _ in range(len(self._worlds), stop)]
        return [self._outcome(world, line) for world in self._worlds[start:stop]]


def _gap(lower: Iterable[float], upper: Iterable[float]) -> tuple[float, float]:
    """The mean gap of outcomes in the same worlds, and how large chance alone could make it."""
    gaps = [high - low for low, high in zip(lower, upper, strict=True)]
    mean = fmean(gaps)
    variance = sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1)
    return mean, STANDARD_ERRORS * sqrt(variance / len(gaps))


def _share_won(outcomes: Sequence[float]) -> float:
    return sum(outcome > 0 for outcome in outcomes) / len(outcomes)


def in_ten(chance: float) -> int:
    """A chance as so many times out of 10. An estimate is never given as none or all."""
    return min(9, max(1, round(10 * chance)))
