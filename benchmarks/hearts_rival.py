"""The hard computer at Hearts, against three of OpenSpiel's `ISMCTSBot`.

It needs the `bench` extra. Each deal is played in both programs at once, and they
must agree on every legal card and on the scores.
"""

import argparse
import time
from dataclasses import dataclass
from random import Random
from statistics import fmean

import pyspiel
from tqdm import tqdm

from benchmarks.strength import interval
from games.cards import Hand, read_card, read_cards, spell
from games.computer.question import Question
from games.deals import deal_out
from games.log import Deal, Move
from games.position import Position
from games.rules.hearts.game import Hearts
from games.rules.hearts.passing import PASS_SIZE, Direction
from games.rules.hearts.scoring import MOON_POINTS
from games.whist import PACK, SEATS, strength

OUR_RULES = {
    "pass_cards": True,
    "no_pts_on_first_trick": True,
    "can_lead_any_club": False,
    "must_break_hearts": True,
    "qs_breaks_hearts": False,
    "can_lead_hearts_instead_of_qs": False,
    "jd_bonus": False,
    "avoid_all_tricks_bonus": False,
}
THEIR_GAME = pyspiel.load_game("hearts", OUR_RULES)
THEIR_CARDS = sorted(PACK, key=lambda card: (strength(card), card.suit))
"""A card's place is OpenSpiel's number for it."""


@dataclass(frozen=True)
class Played:
    mine: int
    theirs: float
    """The three rivals' mean."""
    my_moon: bool
    their_moon: bool
    thoughts: list[float]


def their_deal(hands: list[Hand], direction: Direction) -> pyspiel.State:
    state = THEIR_GAME.new_initial_state()
    state.apply_action(direction.receiver(0))
    for cards in zip(*hands, strict=True):
        for card in cards:
            state.apply_action(THEIR_CARDS.index(card))
    return state


def rival_pass(rival: pyspiel.Bot, hands: list[Hand], direction: Direction, seat: int) -> str:
    """The table is turned so that the rival passes first, which is fair since all pass at once.

    OpenSpiel 2.0.2 crashes if it searches for a pass after another seat has passed to it.
    """
    state, cards = their_deal(hands[seat:] + hands[:seat], direction), []
    for _ in range(PASS_SIZE):
        action = rival.step(state)
        state.apply_action(action)
        cards.append(THEIR_CARDS[action])
    return f"pass {spell(cards)}"


def play(deal: int, simulations: int, exploration: float) -> Played:
    """Every 16 deals give the computer each seat with each direction."""
    mine, direction = deal % SEATS, list(Direction)[deal // SEATS % len(Direction)]
    layout = {**deal_out(PACK, SEATS, Random(deal)), "pass": direction.value}
    hands = [read_cards(hand) for hand in layout["hands"]]
    position = Position.start(Hearts({"length": "short"})).after(Deal(layout))
    state, thoughts = their_deal(hands, direction), []
    rivals = {
        seat: pyspiel.ISMCTSBot(
            seed=SEATS * deal + seat,
            evaluator=pyspiel.RandomRolloutEvaluator(1, SEATS * deal + seat),
            uct_c=exploration,
            max_simulations=simulations,
            final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )
        for seat in range(SEATS)
        if seat != mine
    }
    while position.in_play:
        seat, began = position.awaited[0], time.process_time()
        legal = position.legal(seat)
        if legal != ["pass"]:
            allowed = {f"play {THEIR_CARDS[action].code}" for action in state.legal_actions()}
            assert (state.current_player(), allowed) == (seat, set(legal))
        if seat == mine:
            move = Question.about(position, seat).rank()[0]
            thoughts.append(time.process_time() - began)
        elif legal == ["pass"]:
            move = rival_pass(rivals[seat], hands, direction, seat)
        else:
            move = f"play {THEIR_CARDS[rivals[seat].step(state)].code}"
        position = position.after(Move(seat, move))
        for code in move.split()[1:]:
            state.apply_action(THEIR_CARDS.index(read_card(code)))
    account = position.state.accounts[-1]
    points = account.points
    assert list(points) == [MOON_POINTS - worth for worth in state.returns()]
    theirs = fmean(points[seat] for seat in rivals)
    return Played(
        points[mine], theirs, account.shooter == mine, account.shooter in rivals, thoughts
    )


def report(deals: list[Played]) -> str:
    mine, theirs = fmean(deal.mine for deal in deals), fmean(deal.theirs for deal in deals)
    ratio = mine / theirs
    _, margin = interval([(deal.mine - ratio * deal.theirs) / theirs for deal in deals])
    thoughts = [1000 * seconds for deal in deals for seconds in deal.thoughts]
    return (
        f"{len(deals)} deals: hard takes {mine:.2f} points a deal and each rival {theirs:.2f}, "
        f"a ratio of {ratio:.2f} ± {margin:.2f}; "
        f"moons: hard {sum(deal.my_moon for deal in deals)}, "
        f"the rivals {sum(deal.their_moon for deal in deals)}; "
        f"{fmean(thoughts):.1f} ms a move, {max(thoughts):.0f} at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--first", type=int, default=0, help="the first deal's seed")
    parser.add_argument("--simulations", type=int, default=1000, help="for each rival's move")
    parser.add_argument(
        "--exploration", type=float, default=13, help="UCT's constant (default: half of 26 points)"
    )
    asked = parser.parse_args()
    seeds = tqdm(range(asked.first, asked.first + asked.deals), leave=False, disable=None)
    print(report([play(seed, asked.simulations, asked.exploration) for seed in seeds]))


if __name__ == "__main__":
    main()
