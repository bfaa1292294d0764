"""How often each computer player beats another. Every deal is played from both seats."""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import NormalDist, mean, stdev

from tqdm import tqdm

from games.catalogue import game_named
from games.computer.player import Level
from games.computer.question import Question
from games.log import Move
from games.position import Position

ONE_DEAL: dict[str, dict[str, object]] = {
    "schnapsen": {"length": "short"},
    "piquet": {"length": "short"},
    "tarok": {"deals": 1},
    "biddingwar": {"length": "short"},
}


@dataclass(frozen=True)
class Pairing:
    game: str
    player: str
    rival: str


PAIRINGS = [
    *(Pairing(game, "hard", "random") for game in ONE_DEAL),
    Pairing("schnapsen", "hard", "baseline"),
    *(Pairing(game, "hard", "medium") for game in ONE_DEAL),
    *(Pairing(game, "medium", "easy") for game in ONE_DEAL),
]


@dataclass
class Played:
    wins: int = 0
    draws: int = 0
    moves: int = 0
    seconds: float = 0
    longest: float = 0


def choose(who: str, position: Position, seat: int, rng: Random) -> str:
    if who == "random":
        move = rng.choice(position.legal(seat))
        return position.game.spelt_out(position.state, seat, move, rng)
    if who == "baseline":
        from benchmarks.schnapsen_baseline import baseline_move

        return baseline_move(Question.about(position, seat), rng)
    return Question.about(position, seat, Level(who), str(rng.random())).rank()[0]


def play_both_seats(pairing: Pairing, options: dict[str, object], deal: int) -> Played:
    played = Played()
    for mine in (0, 1):
        dealer, rng = Random(deal), Random(f"{deal} {mine}")
        position = Position.start(game_named(pairing.game)(ONE_DEAL[pairing.game] | options))
        while not position.outcome:
            if position.deal_is_due:
                position = position.after(position.shuffle(dealer))
                continue
            seat, began = position.awaited[0], time.process_time()
            move = choose(pairing.player if seat == mine else pairing.rival, position, seat, rng)
            if seat == mine:
                seconds = time.process_time() - began
                played.moves += 1
                played.seconds += seconds
                played.longest = max(played.longest, seconds)
            position = position.after(Move(seat, move))
        played.wins += position.outcome.winners == (mine,)
        played.draws += not position.outcome.winners
    return played


def report(pairing: Pairing, deals: list[Played]) -> str:
    # The two plays of a deal share their cards, so the deal is the unit of the interval.
    shares = [50 * deal.wins for deal in deals]
    margin = NormalDist().inv_cdf(0.975) * stdev(shares) / len(shares) ** 0.5
    thought = 1000 * sum(deal.seconds for deal in deals) / sum(deal.moves for deal in deals)
    return (
        f"{pairing.game}: {pairing.player} against {pairing.rival} wins "
        f"{mean(shares):.1f}% ± {margin:.1f}, "
        f"draws {mean(50 * deal.draws for deal in deals):.1f}%; {thought:.0f} ms a move, "
        f"{1000 * max(deal.longest for deal in deals):.0f} at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only pairings with all these, as in: tarok easy")
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--first", type=int, default=0, help="the first deal's seed")
    parser.add_argument("--rules", help="a preset other than the game's default")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    asked = parser.parse_args()
    options = {"rules": asked.rules} if asked.rules else {}
    seeds = range(asked.first, asked.first + asked.deals)
    with ProcessPoolExecutor(asked.jobs) as pool:
        for pairing in PAIRINGS:
            if set(asked.words) <= {pairing.game, pairing.player, pairing.rival}:
                deals = pool.map(partial(play_both_seats, pairing, options), seeds)
                label = f"{pairing.game} {pairing.player}–{pairing.rival}"
                shown = tqdm(deals, label, len(seeds), leave=False, unit="deal", disable=None)
                print(report(pairing, list(shown)), flush=True)


if __name__ == "__main__":
    main()
