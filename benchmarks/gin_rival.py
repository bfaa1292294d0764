"""Gin Rummy's computer against OpenSpiel's simple bot. Every deal is played from both seats.

The rival plays in an OpenSpiel game that is kept in step with Parlour's. Parlour's rules score each
deal, so both hands are laid down as well as they can be. It needs the `bench` extra.
"""

import argparse
import time
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, quantiles

import pyspiel
from pyspiel import gin_rummy as spiel
from tqdm import tqdm

from games.cards import FULL_PACK, Card, Suit
from games.computer.player import Level
from games.computer.question import Question
from games.log import Move
from games.position import Position
from games.rules.gin.game import Gin
from games.rules.gin.melds import best_discard
from games.rules.gin.scoring import showdown
from games.rules.gin.table import Table, Verb, just_taken

SUITS = (Suit.SPADES, Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS)
NUMBERS = {card: 13 * SUITS.index(card.suit) + card.number - 1 for card in FULL_PACK}
CARDS: dict[int, Card] = {number: card for card, number in NUMBERS.items()}
ACTIONS = {
    Verb.TAKE: spiel.DRAW_UPCARD_ACTION,
    Verb.DRAW: spiel.DRAW_STOCK_ACTION,
    Verb.PASS: spiel.PASS_ACTION,
}
VERBS = {action: verb for verb, action in ACTIONS.items()}
RESAMPLES = 2000


class Rival:
    """OpenSpiel's bot, with its own copy of the deal. There, the leader is always player 0."""

    def __init__(self, table: Table, seat: int, rules: str) -> None:
        game = pyspiel.load_game("gin_rummy", {"oklahoma": rules == "oklahoma"})
        self._bot = pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), seat != table.turn)
        self._state = game.new_initial_state()
        for card in (*table.hand, *table.hands[1 - table.turn], *table.discards):
            self._state.apply_action(NUMBERS[card])

    def choose(self) -> str:
        action = self._bot.step(self._state)
        if action == spiel.KNOCK_ACTION:
            return f"knock {CARDS[self._bot.step(self._state.child(action))].code}"
        return str(VERBS[action]) if action in VERBS else f"discard {CARDS[action].code}"

    def follow(self, table: Table) -> None:
        """Make the last move of a deal that goes on."""
        last = table.actions[-1]
        self._state.apply_action_with_legality_check(ACTIONS.get(last.verb, NUMBERS[last.card]))
        if last.verb is Verb.DRAW:
            self._state.apply_action(NUMBERS[table.hand[-1]])


@dataclass
class Played:
    mine: int = 0
    theirs: int = 0
    wins: int = 0
    seconds: list[float] = field(default_factory=list)


def play(level: Level, rules: str, deal: int, mine: int, seconds: list[float]) -> tuple[int, ...]:
    """Each seat's points. The CPU time of each of the computer's moves is added to `seconds`."""
    position, rng = Position.start(Gin({"rules": rules})), Random(f"{deal} {mine}")
    position = position.after(position.shuffle(Random(deal)))
    rival = Rival(position.state.table, 1 - mine, rules)
    while position.in_play:
        table, began = position.state.table, time.process_time()
        if table.turn == mine:
            move = Question.about(position, mine, level, str(rng.random())).rank()[0]
            seconds.append(time.process_time() - began)
        else:
            move = rival.choose()
        if (taken := just_taken(table.actions)) and move.endswith(taken.code):
            # OpenSpiel lets a card go straight back. Such a knock stands, to the rival's gain.
            if move.startswith("knock"):
                return showdown(table.after_discard(taken).hands, table.turn).points
            move = f"discard {best_discard(table.hand, table.hand[:-1]).code}"
        position = position.after(Move(table.turn, move))
        if position.in_play:
            rival.follow(position.state.table)
    return position.state.sheet.totals


def play_both_seats(level: Level, rules: str, deal: int) -> Played:
    played = Played()
    for mine in (0, 1):
        points = play(level, rules, deal, mine, played.seconds)
        played.mine += points[mine]
        played.theirs += points[1 - mine]
        played.wins += points[mine] > 0
    return played


def ratio(deals: list[Played]) -> float:
    return sum(deal.mine for deal in deals) / max(1, sum(deal.theirs for deal in deals))


def report(level: Level, deals: list[Played]) -> str:
    # The two plays of a deal share their cards, so the deal is the unit of the interval.
    rng = Random(0)
    low, *_, high = quantiles(
        (ratio(rng.choices(deals, k=len(deals))) for _ in range(RESAMPLES)), n=40
    )
    thought = [1000 * seconds for deal in deals for seconds in deal.seconds]
    return (
        f"{level} scores {sum(deal.mine for deal in deals)} points to "
        f"{sum(deal.theirs for deal in deals)} in {len(deals)} deals from both seats: "
        f"{ratio(deals):.2f} times ({low:.2f} to {high:.2f} at 95%), "
        f"and wins {fmean(50 * deal.wins for deal in deals):.1f}%; "
        f"{fmean(thought):.0f} ms a move, {max(thought):.0f} at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", type=Level, default=Level.HARD)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first deal's seed")
    parser.add_argument("--rules", default="standard")
    asked = parser.parse_args()
    seeds = tqdm(range(asked.first, asked.first + asked.deals), leave=False, disable=None)
    print(report(asked.level, [play_both_seats(asked.level, asked.rules, seed) for seed in seeds]))


if __name__ == "__main__":
    main()
