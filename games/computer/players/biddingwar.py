"""The Bidding War: imagine the other seat's cards, weighted by what it has said."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from games.cards import FULL_PACK, Card
from games.computer.player import Level, Player
from games.computer.search import average_worth, best_first
from games.rules.biddingwar import GUESSES, LEAST_GAP, Battle, BiddingWar, View, worth

World: TypeAlias = tuple[int, int]
"""What this seat's cards are worth, and what the other's are."""

SAMPLES = {Level.EASY: 2, Level.MEDIUM: 120, Level.HARD: 240}
USUAL_CARD = 7
BLUFFS = 0.25
# How likely an opener is to guess its own card plus this much. Any other guess is a rare bluff.
HONEST_GUESS = {5: 0.5, 6: 1.5, 7: 3.0, 8: 2.5, 9: 1.2, 10: 0.8}
BLUFFED_GUESS = 0.15
BLUFFED_BID = 0.25


class BiddingWarPlayer(Player[BiddingWar, View]):
    plays = BiddingWar
    thinks = True

    def rank(self, view: View, legal: Sequence[str]) -> list[str]:
        battle, samples = view.battle, self.budget(SAMPLES[self.level])
        if battle.war_cards:
            gain = partial(_war_gain, battle)
        elif battle.guesses:
            gain = partial(_reply_gain, battle.guesses[0])
        else:
            # Against someone who reads the guess, the best one misleads. That is the bluff.
            is_read = self.level is Level.HARD and self.rng.random() < BLUFFS
            gain = partial(_opening_gain, is_read=is_read)
        pool = self._pool(view)
        worlds = [self._imagine(view, pool) for _ in range(4 * samples)]
        weights = [self._plausibility(battle, theirs) for _, theirs in worlds]
        likely = iter(self.rng.choices(worlds, weights, k=samples))
        return best_first(average_worth(legal, lambda: next(likely), gain, samples))

    def _known(self, view: View) -> Sequence[Sequence[Card | None]]:
        return view.remembered if self.level is Level.HARD else view.on_table

    def _pool(self, view: View) -> list[Card]:
        gone = {card for cards in self._known(view) for card in cards}
        if self.level is Level.HARD:
            gone |= view.shown
        return [card for card in FULL_PACK if card not in gone]

    def _imagine(self, view: View, pool: list[Card]) -> World:
        at_stake = [cards[1:] or cards for cards in self._known(view)]
        unknown = sum(card is None for cards in at_stake for card in cards)
        drawn = self.rng.sample(pool, unknown)
        worths = [worth([card or drawn.pop() for card in cards]) for cards in at_stake]
        return worths[self.seat], worths[1 - self.seat]

    def _plausibility(self, battle: Battle, theirs: int) -> float:
        """How well the other seat's words fit its holding this much."""
        if self.level is not Level.HARD:
            return 1
        if battle.bids:
            return 1 if _would_bid(battle.bids[-1], theirs, battle) else BLUFFED_BID
        if battle.guesses and not battle.war_cards and self.game.options.peek:
            return HONEST_GUESS.get(battle.guesses[0] - theirs, BLUFFED_GUESS)
        return 1


def _cards_gained(mine: int, theirs: int, total: int) -> float:
    if abs(mine - total) == abs(theirs - total):
        return 0
    stake = 4 if total in (mine, theirs) else 2
    return stake if abs(mine - total) < abs(theirs - total) else -stake


def _reply_gain(opening: int, world: World, move: str) -> float:
    return _cards_gained(int(move.split()[1]), opening, sum(world))


def _opening_gain(world: World, move: str, *, is_read: bool) -> float:
    guess = int(move.split()[1])
    supposed = min(10, max(1, guess - USUAL_CARD)) if is_read else USUAL_CARD
    aim = world[1] + supposed
    replies = (n for n in (aim, guess - LEAST_GAP, guess + LEAST_GAP) if n in GUESSES)
    reply = min((n for n in replies if abs(n - guess) >= LEAST_GAP), key=lambda n: abs(n - aim))
    return _cards_gained(guess, reply, sum(world))


def _would_bid(bid: int, held: int, battle: Battle) -> bool:
    return bid <= held + USUAL_CARD * battle.war_cards


def _war_gain(battle: Battle, world: World, move: str) -> float:
    """After this move, each seat raises by one for as long as it believes the bid."""
    if move == "call":
        return 1 if sum(world) < battle.bids[-1] else -1
    bid, bidder = int(move.split()[1]), 0
    while _would_bid(bid + 1, world[1 - bidder], battle):
        bid, bidder = bid + 1, 1 - bidder
    return 1 if (sum(world) >= bid) == (bidder == 0) else -1
