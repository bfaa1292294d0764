"""How the computer bids at Spades, with one level in every seat: contracts, bags and nils."""

import argparse
import time
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import fmean

from tqdm import tqdm

from benchmarks.strength import choose, interval
from games.computer.player import Level
from games.log import Move
from games.position import Position
from games.rules.spades.game import Spades
from games.rules.spades.scoring import Account


def deals(game: Spades, level: str, first: int, thoughts: list[float]) -> Iterator[Account]:
    """Those of one match after another. Each move's CPU seconds are added to `thoughts`."""
    for seed in count(first):
        dealer, rng, position = Random(seed), Random(f"{seed} moves"), Position.start(game)
        while not position.outcome:
            position = position.after(position.shuffle(dealer))
            while position.in_play:
                seat, began = position.awaited[0], time.process_time()
                move = choose(level, position, seat, rng)
                thoughts.append(time.process_time() - began)
                position = position.after(Move(seat, move))
            yield position.state.accounts[-1]


def report(accounts: list[Account], thoughts: list[float]) -> str:
    # The two sides of a deal share its tricks, so the deal is the unit of each interval.
    made = interval([100 * fmean(side.is_made for side in each.results) for each in accounts])
    bags = interval([fmean(side.new_bags for side in each.results) for each in accounts])
    sides = [side for each in accounts for side in each.results]
    nils = [won for side in sides for won in side.nil_tricks]
    return (
        f"{len(accounts)} deals: a side bids {fmean(side.contract for side in sides):.1f} tricks, "
        f"makes {made[0]:.1f}% ± {made[1]:.1f} of its contracts, "
        f"and takes {bags[0]:.2f} ± {bags[1]:.2f} bags a deal; "
        f"{nils.count(0)} of {len(nils)} nils made; "
        f"{1000 * fmean(thoughts):.1f} ms a move, {1000 * max(thoughts):.0f} at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="the first match's seed")
    parser.add_argument("--level", choices=[level.value for level in Level], default="hard")
    parser.add_argument("--length", choices=["full", "short"], default="full")
    asked = parser.parse_args()
    thoughts: list[float] = []
    played = deals(Spades({"length": asked.length}), asked.level, asked.first, thoughts)
    shown = tqdm(islice(played, asked.deals), total=asked.deals, leave=False, disable=None)
    print(report(list(shown), thoughts))


if __name__ == "__main__":
    main()
