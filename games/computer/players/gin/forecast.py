"""Turns a hand's features into the points, and the chance, that it can expect from the deal.

Each forecast is a weighted sum. `weights.json` has a weight for each feature at each of `STAGES`,
fitted to the computer's own play by `benchmarks/gin_fit.py`.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from operator import mul
from typing import NamedTuple, TypeAlias

from games.computer.players.gin.features import Knocking, PlayingOn

STAGES = (0, 3, 6, 9, 14)
"""Numbers of turns that the opponent has had. Between two, their weights are blended."""
LIKELIEST = 0.99
"""No forecast is certain."""

Weights: TypeAlias = Mapping[str, Mapping[str, Mapping[str, Sequence[float]]]]
"""By the features' class, by the field of `Forecast`, by feature, and by stage."""


class Forecast(NamedTuple):
    points: float
    """The seat's score for the deal, less its opponent's."""
    chance: float
    """Of winning the deal."""


def stage_shares(turns: int) -> list[float]:
    """How much each stage counts after so many turns."""
    turns = min(turns, STAGES[-1])
    later = next(index for index in range(1, len(STAGES)) if turns <= STAGES[index])
    share = (turns - STAGES[later - 1]) / (STAGES[later] - STAGES[later - 1])
    return [{later - 1: 1 - share, later: share}.get(index, 0) for index in range(len(STAGES))]


class Forecaster:
    """The weights for one moment of a deal."""

    def __init__(self, weights: Weights, turns: int) -> None:
        shares = stage_shares(turns)
        self._weights = {
            kind: [
                [sum(map(mul, shares, weights[kind.__name__][aim][name])) for name in kind._fields]
                for aim in Forecast._fields
            ]
            for kind in (PlayingOn, Knocking)
        }

    def __call__(self, features: PlayingOn | Knocking) -> Forecast:
        points, chance = (sum(map(mul, each, features)) for each in self._weights[type(features)])
        return Forecast(points, min(LIKELIEST, max(0, chance)))


@cache
def forecaster(turns: int) -> Forecaster:
    """With the weights that Parlour ships."""
    weights = files(__package__).joinpath("weights.json").read_text(encoding="utf-8")
    return Forecaster(json.loads(weights), turns)
