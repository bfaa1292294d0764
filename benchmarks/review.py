"""How a review judges each level of computer, and how long it takes beside `hard`'s thinking.

`hard` plays both seats. At each of its choices, the other players are asked for theirs.
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from random import Random
from statistics import NormalDist, mean, stdev

from benchmarks.strength import ONE_DEAL, choose
from games.catalogue import game_named
from games.log import Entry, Move
from games.position import Position
from games.record import steps_of
from games.review import choices, values_against

WEAKER = ("random", "easy", "medium")


@dataclass
class Reviewed:
    choices: int = 0
    losses: Counter[str] = field(default_factory=Counter)
    mistakes: Counter[str] = field(default_factory=Counter)
    thinking: float = 0
    reviewing: float = 0


def play(position: Position, seed: int) -> list[Entry]:
    dealer, rng = Random(seed), Random(seed)
    log: list[Entry] = []
    while not position.outcome:
        if position.deal_is_due:
            log.append(position.shuffle(dealer))
        else:
            seat = position.awaited[0]
            log.append(Move(seat, choose("hard", position, seat, rng)))
        position = position.after(log[-1])
    return log


def play_and_review(name: str, options: dict[str, object], seed: int) -> Reviewed:
    game, rng, began = game_named(name)(options), Random(seed), time.process_time()
    log = play(Position.start(game), seed)
    played = time.process_time()
    steps = list(steps_of(game, log))
    verdicts = [(choice, choice.judge()) for choice in choices(steps)]
    reviewed = Reviewed(len(verdicts), thinking=played - began)
    reviewed.reviewing = time.process_time() - played
    for choice, verdict in verdicts:
        position = steps[verdict.entry].before
        moves = {who: choose(who, position, verdict.seat, rng) for who in WEAKER}
        values = values_against(choice.question, verdict.best, moves.values())
        top = values.moves[verdict.best]
        for who, move in moves.items():
            reviewed.losses[who] += top.worth - values.moves[move].worth
            reviewed.mistakes[who] += values.moves[move].is_clearly_below(top)
        reviewed.losses["hard"] += verdict.loss
        reviewed.mistakes["hard"] += verdict.is_mistake
    return reviewed


def report(name: str, matches: list[Reviewed]) -> None:
    total, reviewing = sum(m.choices for m in matches), sum(m.reviewing for m in matches)
    print(
        f"{name}: {total} choices; a review takes {reviewing / len(matches):.1f} s, "
        f"{reviewing / sum(m.thinking for m in matches):.2f} times hard's thinking"
    )
    for who in (*WEAKER, "hard"):
        losses = [match.losses[who] / match.choices for match in matches]
        margin = NormalDist().inv_cdf(0.975) * stdev(losses) / len(losses) ** 0.5
        mistakes = sum(match.mistakes[who] for match in matches) / total
        print(
            f"  {who} loses {mean(losses):.2f} ± {margin:.2f}; mistakes {mistakes:.1%}", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=ONE_DEAL, help="default: all")
    parser.add_argument("--matches", type=int, default=20, help="for each game")
    parser.add_argument("--first", type=int, default=1000, help="the first match's seed")
    parser.add_argument("--option", action="append", default=[], help="as in rules=sharp")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    asked = parser.parse_args()
    options = dict(option.split("=") for option in asked.option)
    seeds = range(asked.first, asked.first + asked.matches)
    with ProcessPoolExecutor(asked.jobs) as pool:
        for name in asked.games:
            report(name, list(pool.map(partial(play_and_review, name, options), seeds)))


if __name__ == "__main__":
    main()
