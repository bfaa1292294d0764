"""How a review judges each level of computer, and how long it takes beside `hard`'s thinking."""

import argparse
import time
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
from games.review import Verdict, choices

PLAYERS = ("random", "easy", "medium", "hard")


@dataclass
class Reviewed:
    verdicts: list[Verdict] = field(default_factory=list)
    thinking: float = 0
    reviewing: float = 0


def play_and_review(name: str, options: dict[str, object], who: str, seed: int) -> Reviewed:
    """A match with the same player in both seats."""
    position, rng = Position.start(game_named(name)(options)), Random(seed)
    dealer, reviewed = Random(seed), Reviewed()
    log: list[Entry] = []
    while not position.outcome:
        if position.deal_is_due:
            log.append(position.shuffle(dealer))
        else:
            seat, began = position.awaited[0], time.process_time()
            log.append(Move(seat, choose(who, position, seat, rng)))
            reviewed.thinking += time.process_time() - began
        position = position.after(log[-1])
    began = time.process_time()
    reviewed.verdicts = [choice.judge() for choice in choices(steps_of(position.game, log))]
    reviewed.reviewing = time.process_time() - began
    return reviewed


def report(matches: list[Reviewed], who: str) -> str:
    verdicts = [verdict for match in matches for verdict in match.verdicts]
    losses = [mean(verdict.loss for verdict in match.verdicts) for match in matches]
    margin = NormalDist().inv_cdf(0.975) * stdev(losses) / len(losses) ** 0.5
    reviewing = sum(match.reviewing for match in matches)
    ratio = reviewing / sum(match.thinking for match in matches)
    return (
        f"{who}: loses {mean(losses):.3f} ± {margin:.3f} a move; "
        f"{mean(verdict.is_mistake for verdict in verdicts):.1%} of {len(verdicts)} are mistakes, "
        f"{mean(verdict.is_exact for verdict in verdicts):.0%} exact; "
        f"{reviewing / len(matches):.1f} s a review"
    ) + (f", {ratio:.2f} times its own thinking" if who == "hard" else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=ONE_DEAL, help="default: all four")
    parser.add_argument("--matches", type=int, default=20, help="for each game and player")
    parser.add_argument("--first", type=int, default=0, help="the first match's seed")
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=PLAYERS)
    parser.add_argument("--option", action="append", default=[], help="as in rules=sharp")
    asked = parser.parse_args()
    options = dict(option.split("=") for option in asked.option)
    seeds = range(asked.first, asked.first + asked.matches)
    with ProcessPoolExecutor() as pool:
        for name in asked.games:
            for who in asked.players:
                matches = list(pool.map(partial(play_and_review, name, options, who), seeds))
                print(f"{name}, {report(matches, who)}", flush=True)


if __name__ == "__main__":
    main()
