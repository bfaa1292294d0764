"""Fits the weights by which Gin Rummy's hard player judges a hand, and writes `weights.json`.

Each round plays deals with the weights so far, and fits new ones to what came of each hand by least
squares. The first round plays by habit. In half the deals one seat knocks as soon as it can, as
most people do, and a quarter are Oklahoma. It needs NumPy, from the `bench` extra.
"""

import argparse
import json
import re
from collections import deque
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.resources import files
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from games.computer.players.gin import habits
from games.computer.players.gin.features import Knocking, PlayingOn, knocking, playing_on
from games.computer.players.gin.forecast import STAGES, Forecast, Forecaster, stage_shares
from games.computer.players.gin.masks import BIT, CARD, each_of, mask_of, total, unmatched
from games.computer.players.gin.memory import Memory
from games.rules.gin.game import Gin, State
from games.rules.gin.scoring import showdown
from games.rules.gin.table import LAST_STOCK, Phase, Table, just_taken

WEIGHTS = Path(str(files("games.computer.players.gin") / "weights.json"))
SHORTLIST = 5
WHIMS = 0.15
"""The share of turns that end at random, so that the fit also sees hands that are not the best."""
HINDSIGHT = 0.6
"""How much of a hand's target is what came later. The rest is the forecast a turn later."""
ROUNDS_KEPT = 3
SMOOTHING = 3
"""How strongly the weights of neighbouring stages are pulled together, in hands."""


@dataclass
class Turn:
    """What a seat that plays by the weights saw and chose."""

    stage: int
    best: Forecast | None
    """Of its best move, or None in the first round."""
    kept: PlayingOn | None
    """None if its move ended the deal."""
    is_whim: bool


@dataclass
class Sums:
    """The sums that least squares needs, for one class of features."""

    rows: list[list[float]] = field(default_factory=list)
    targets: list[Forecast] = field(default_factory=list)

    def add(self, stage: int, features: PlayingOn | Knocking, target: Forecast) -> None:
        shares = stage_shares(stage)
        self.rows.append([figure * share for figure in features for share in shares])
        self.targets.append(target)

    def products(self) -> tuple[np.ndarray, np.ndarray, int]:
        rows = np.array(self.rows)
        return rows.T @ rows, rows.T @ np.array(self.targets), len(rows)


def result(points: tuple[int, ...], seat: int) -> Forecast:
    return Forecast(points[seat] - points[1 - seat], points[seat] > 0)


def pick_up(table: Table) -> str:
    wanted = habits.is_worth_taking(mask_of(table.hand), BIT[table.discards[0]], table.limit)
    if wanted and table.phase is not Phase.MUST_DRAW:
        return "take"
    return "pass" if table.phase is Phase.TAKE_OR_PASS else "draw"


def end_turn(game: Gin, state: State, forecaster, knocks: Sums, rng: Random) -> tuple[str, Turn]:
    """`forecaster` is None for a seat that plays by habit."""
    table, seat = state.table, state.table.turn
    memory, taken = Memory(game.view(state, seat), seat), just_taken(table.actions)
    hand, stage = memory.hand, memory.their_turns
    choices = hand ^ BIT[taken] if taken else hand
    features = {
        f"discard {CARD[card].code}": playing_on(memory, hand ^ card, card)
        for card in islice(habits.burdens(hand, choices), SHORTLIST)
    }
    card = habits.by_deadwood_left(hand, each_of(choices))[0]
    if (left := total(unmatched(hand ^ card))) <= table.limit:
        knock = knocking(memory, hand ^ card)
        features = {f"knock {CARD[card].code}": knock} | (features if left else {})
        # What a knock would have scored is known whether or not it is made.
        points = showdown(table.after_discard(CARD[card]).hands, seat).points
        knocks.add(stage, knock, result(points, seat))
    is_last = len(table.stock) == LAST_STOCK
    move, best = next(iter(features)), None
    if forecaster:
        forecasts = {
            move: Forecast(0, 0) if is_last and "discard" in move else forecaster(stage)(each)
            for move, each in features.items()
        }
        move = max(forecasts, key=forecasts.__getitem__)
        best = forecasts[move]
    if is_whim := bool(forecaster) and rng.random() < WHIMS:
        move = rng.choice(list(features))
    kept = None if is_last or "knock" in move else features[move]
    return move, Turn(stage, best, kept, is_whim)


def play_deal(forecaster, sums: dict[type, Sums], rng: Random) -> None:
    game = Gin({"rules": "oklahoma" if rng.random() < 0.25 else "standard"})
    state = game.deal(game.start(), game.shuffle(game.start(), rng))
    forecasters = [forecaster, rng.choice([forecaster, None])]
    turns: list[list[Turn]] = [[], []]
    while state.in_play:
        seat = state.table.turn
        if state.table.phase is Phase.DISCARD:
            move, turn = end_turn(game, state, forecasters[seat], sums[Knocking], rng)
            turns[seat].append(turn)
        else:
            move = pick_up(state.table)
        state = game.play(state, seat, move)
    for seat in (0, 1):
        if forecasters[seat] is forecaster:
            learn(turns[seat], result(state.sheet.totals, seat), sums[PlayingOn])


def learn(turns: list[Turn], target: Forecast, sums: Sums) -> None:
    """Work back from the result. What followed a whim says nothing of the turns before it."""
    for turn in reversed(turns):
        if turn.kept:
            sums.add(turn.stage, turn.kept, target)
        if turn.best:
            later = HINDSIGHT * (not turn.is_whim and turn.kept is not None)
            pairs = zip(target, turn.best, strict=True)
            target = Forecast(*(later * came + (1 - later) * hoped for came, hoped in pairs))


def fitted(kind: type, rounds: deque) -> dict[str, dict[str, list[float]]]:
    squares, crossed, count = (sum(parts) for parts in zip(*rounds, strict=True))
    sizes = np.diag(squares).reshape(-1, len(STAGES)).sum(axis=1) / count
    steps = np.diff(np.eye(len(STAGES)), axis=0)
    penalty = np.kron(np.diag(sizes), SMOOTHING * steps.T @ steps + 0.01 * np.eye(len(STAGES)))
    solved = np.linalg.solve(squares + penalty, crossed).T.reshape(2, -1, len(STAGES))
    return {
        aim: dict(zip(kind._fields, weights.round(4).tolist(), strict=True))
        for aim, weights in zip(Forecast._fields, solved, strict=True)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", type=int, nargs="*", default=[500, 500, 500, 500, 5000])
    parser.add_argument("--seed", default="fit")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    asked = parser.parse_args()
    rng, forecaster = Random(asked.seed), None
    rounds = {kind: deque(maxlen=ROUNDS_KEPT) for kind in (PlayingOn, Knocking)}
    for deals in asked.deals:
        sums = {kind: Sums() for kind in rounds}
        for _ in range(deals):
            play_deal(forecaster, sums, rng)
        for kind in rounds:
            rounds[kind].append(sums[kind].products())
        weights = {kind.__name__: fitted(kind, rounds[kind]) for kind in rounds}
        forecaster = cache(partial(Forecaster, weights))
        text = json.dumps(weights, indent=2)
        asked.out.write_text(re.sub(r"\[[^]]*]", lambda row: str(json.loads(row[0])), text) + "\n")
        print(f"{deals} deals: {len(sums[PlayingOn].rows)} hands", flush=True)


if __name__ == "__main__":
    main()
