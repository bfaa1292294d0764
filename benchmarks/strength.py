"""How often each computer player beats another, and by how much.

In every deal the player takes each side in turn, with its rival in all the other seats.
"""

import argparse
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import NormalDist, fmean, stdev

from tqdm import tqdm

from games.catalogue import game_named
from games.computer.player import Level
from games.computer.question import Question
from games.game import AnyGame
from games.log import Move
from games.position import Position

ONE_DEAL: dict[str, dict[str, object]] = {
    "schnapsen": {"length": "short"},
    "piquet": {"length": "short"},
    "tarok": {"deals": 1},
    "biddingwar": {"length": "short"},
    "eights": {"length": "short"},
    "gin": {"length": "short"},
    "hearts": {"length": "short"},
    "spades": {"length": "short"},
}
SEATS = {"eights": (2, 4)}
"""The tables to measure a game at, if not just at its smallest."""


@dataclass(frozen=True)
class Pairing:
    game: str
    seats: int
    player: str
    rival: str

    @property
    def words(self) -> set[str]:
        return {self.game, str(self.seats), self.player, self.rival}


TABLES = [(game, n) for game in ONE_DEAL for n in SEATS.get(game, game_named(game).players[:1])]
PAIRINGS = [
    *(Pairing(*table, "hard", "random") for table in TABLES),
    Pairing("schnapsen", 2, "hard", "baseline"),
    *(Pairing(*table, "hard", "medium") for table in TABLES),
    *(Pairing(*table, "medium", "easy") for table in TABLES),
]


@dataclass(frozen=True)
class Played:
    """One match, for the side that is being measured."""

    win: float
    """1 for a win, or a share of that if other sides won too."""
    is_draw: bool
    lead: float
    thoughts: list[float]
    """The CPU seconds of each of its moves."""


def choose(who: str, position: Position, seat: int, rng: Random) -> str:
    if who == "random":
        move = rng.choice(position.legal(seat))
        return position.game.spelt_out(position.state, seat, move, rng)
    if who == "baseline":
        from benchmarks.schnapsen_baseline import baseline_move

        return baseline_move(Question.about(position, seat), rng)
    return Question.about(position, seat, Level(who), str(rng.random())).rank()[0]


def play(game: AnyGame, pairing: Pairing, deal: int, side: int) -> Played:
    # How often the pile is reshuffled depends on the play, so it must not use up the dealer's luck.
    dealer, reshuffler, rng = Random(deal), Random(f"{deal} pile"), Random(f"{deal} {side}")
    position, thoughts = Position.start(game), []
    while not position.outcome:
        if position.deal_is_due:
            shuffler = dealer if position.is_between_deals else reshuffler
            position = position.after(position.shuffle(shuffler))
            continue
        seat, began = position.awaited[0], time.process_time()
        is_mine = game.side_of(seat) == side
        move = choose(pairing.player if is_mine else pairing.rival, position, seat, rng)
        if is_mine:
            thoughts.append(time.process_time() - began)
        position = position.after(Move(seat, move))
    winners = set(map(game.side_of, position.outcome.winners))
    win = 1 / len(winners) if side in winners else 0
    return Played(win, not winners, game.lead(game.scores(position.state), side), thoughts)


def play_every_side(pairing: Pairing, options: dict[str, object], deal: int) -> list[Played]:
    game = game_named(pairing.game)(ONE_DEAL[pairing.game] | options, pairing.seats)
    sides = sorted(set(map(game.side_of, range(game.seats))))
    return [play(game, pairing, deal, side) for side in sides]


def interval(figures: Sequence[float]) -> tuple[float, float]:
    """The mean, and how far its 95% interval reaches to either side."""
    return fmean(figures), NormalDist().inv_cdf(0.975) * stdev(figures) / len(figures) ** 0.5


def report(pairing: Pairing, deals: list[list[Played]]) -> str:
    # The plays of a deal share their cards, so the deal is the unit of each interval.
    wins, wins_margin = interval([100 * fmean(each.win for each in deal) for deal in deals])
    lead, lead_margin = interval([fmean(each.lead for each in deal) for deal in deals])
    matches = [each for deal in deals for each in deal]
    thoughts = [1000 * seconds for each in matches for seconds in each.thoughts]
    return (
        f"{pairing.game} for {pairing.seats}: {pairing.player} against {pairing.rival} wins "
        f"{wins:.1f}% ± {wins_margin:.1f} (even: {100 / len(deals[0]):.1f}%), "
        f"draws {fmean(each.is_draw for each in matches):.1%}, "
        f"leads by {lead:.2f} ± {lead_margin:.2f}; "
        f"{fmean(thoughts):.1f} ms a move, {max(thoughts):.0f} at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "words", nargs="*", help="only pairings with all these, as in: eights 4 easy"
    )
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--first", type=int, default=0, help="the first deal's seed")
    parser.add_argument("--rules", help="a preset other than the game's default")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    asked = parser.parse_args()
    options = {"rules": asked.rules} if asked.rules else {}
    seeds = range(asked.first, asked.first + asked.deals)
    with ProcessPoolExecutor(asked.jobs) as pool:
        for pairing in PAIRINGS:
            if set(asked.words) <= pairing.words:
                deals = pool.map(partial(play_every_side, pairing, options), seeds)
                label = f"{pairing.game} {pairing.player}–{pairing.rival}"
                shown = tqdm(deals, label, len(seeds), leave=False, unit="deal", disable=None)
                print(report(pairing, list(shown)), flush=True)


if __name__ == "__main__":
    main()
