"""The share of hints, and of reviewed mistakes, that come with a reason.

`medium` plays every seat of a deal, with a move at random now and then. A hint is asked for at each
choice, and the move made is reviewed. A forced move is no choice, and a chance is no reason.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from benchmarks.strength import choose
from games.catalogue import all_games, game_named
from games.computer.question import has_values
from games.game import AnyGame
from games.log import Move
from games.position import Position
from games.review import Choice, advise, hint_reason, reason

SLIPS = 0.2
"""The share of moves that are made at random."""
SAMPLED = 0.3
"""The share of choices that are asked about, so that a sample spans many deals."""
CHANCE = " in 10"


def sample(game: AnyGame, first: int) -> Iterator[Choice]:
    """Choices from the first deals of endless matches."""
    for seed in count(first):
        rng, position = Random(seed), Position.start(game)
        position = position.after(position.shuffle(rng))
        while not position.outcome and not position.is_between_deals:
            if position.deal_is_due:
                position = position.after(position.shuffle(rng))
                continue
            seat = position.awaited[0]
            who = "random" if rng.random() < SLIPS else "medium"
            move = Move(seat, choose(who, position, seat, rng))
            if list(position.legal(seat)) != [move.move] and rng.random() < SAMPLED:
                yield Choice.at(position, move)
            position = position.after(move)


def measure(choices: Iterator[Choice], *, shows: bool) -> Counter[str]:
    counts: Counter[str] = Counter()

    def note(what: str, moves: str, why: str) -> None:
        counts[what] += 1
        counts[f"{what} explained"] += bool(why) and CHANCE not in why
        if shows:
            print(f"  {what}: {moves}: {why or '-'}")

    for choice in choices:
        question = choice.question
        ranked, values = advise(question)
        assert values
        note(
            "hint",
            ", ".join(ranked[:6]),
            hint_reason(question, ranked, values),
        )
        if choice.move in values.moves and choice.move not in values.worse_than(ranked[0]):
            continue
        if (verdict := choice.judge()).is_mistake:
            why = reason(question, verdict.best, [verdict.move], verdict.values)
            note("mistake", f"{verdict.best}, not {verdict.move}", why)
    return counts


def main() -> None:
    reviewed = [name for name, game in all_games().items() if has_values(game)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=reviewed, help="default: all that are reviewed")
    parser.add_argument("--hints", type=int, default=200, help="for each game")
    parser.add_argument("--first", type=int, default=1000, help="the first deal's seed")
    parser.add_argument("--option", action="append", default=[], help="as in rules=sharp")
    parser.add_argument("--show", action="store_true", help="print every reason")
    asked = parser.parse_args()
    options = dict(option.split("=") for option in asked.option)
    for name in asked.games:
        choices = islice(sample(game_named(name)(options), asked.first), asked.hints)
        counts = measure(choices, shows=asked.show)
        shares = (
            f"{counts[f'{what} explained']} of {counts[what]} {what}s"
            for what in ("hint", "mistake")
        )
        print(f"{name}: a reason for {' and '.join(shares)}", flush=True)


if __name__ == "__main__":
    main()
