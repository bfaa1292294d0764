"""What a seat can tell of the cards that it has not seen, from what its opponent has done."""

from collections import defaultdict
from collections.abc import Iterator
from math import prod
from statistics import fmean
from typing import NamedTuple

from games.cards import Card
from games.computer.players.gin.masks import (
    BIT,
    CARD,
    PACK,
    PAIRS_FOR,
    RANK,
    VALUE,
    Mask,
    each_of,
    mask_of,
)
from games.rules.gin.game import View
from games.rules.gin.melds import value_of
from games.rules.gin.table import Verb


class Clue(NamedTuple):
    """By how much a move with one card multiplies the odds of holding those that go with it."""

    same_rank: float
    next_in_suit: float
    next_but_one: float


REFUSED = Clue(0.7, 0.8, 0.9)
CLUES = {
    Verb.TAKE: Clue(4, 3, 1.8),
    Verb.DISCARD: Clue(0.4, 0.6, 0.8),
    Verb.DRAW: REFUSED,
    Verb.PASS: REFUSED,
}
FADE = 0.012
"""Players shed dear cards first. Each turn lowers a card's odds by this much for each point."""
USUAL_DISCARD = 10


class Memory:
    def __init__(self, view: View, seat: int) -> None:
        theirs = [action for action in view.actions if action.seat != seat]
        thrown = [value_of(action.card) for action in theirs if action.verb is Verb.DISCARD]
        self.hand, self.limit, self.stock = mask_of(view.hand), view.limit, view.stock
        self.known = mask_of(view.taken[1 - seat])
        """The cards that the opponent is known to hold."""
        self.unseen = PACK ^ self.hand ^ self.known ^ mask_of(view.discards)
        self.their_turns = len(thrown)
        self.their_discards = fmean(thrown[-2:] or [USUAL_DISCARD])
        """The mean value of the opponent's last two. Cheap discards mean little deadwood."""

        odds = {card: (1 - FADE * VALUE[card]) ** min(len(thrown), 8) for card in CARD}
        for action in theirs:
            for card, factor in _neighbours(action.card, CLUES[action.verb]):
                odds[card] *= factor
        unseen = {card: odds[card] for card in each_of(self.unseen)}
        held = _chances(unseen, len(unseen) - view.stock)
        self.held = defaultdict(float, held | dict.fromkeys(each_of(self.known), 1.0))
        """Each card's chance of being in the opponent's hand."""
        in_stock = sum(1 - chance for chance in held.values())
        self.next_card = {card: (1 - chance) / in_stock for card, chance in held.items()}
        """Each unseen card's chance of being the next one drawn."""
        self.next_value = dict.fromkeys(VALUE.values(), 0.0)
        """As `next_card`, for each value."""
        for card, chance in self.next_card.items():
            self.next_value[VALUE[card]] += chance
        self._dangers: dict[Mask, float] = {}

    def danger(self, card: Mask) -> float:
        """The chance that the opponent holds two cards that make a meld with this one."""
        if card not in self._dangers:
            misses = (1 - self.held[one] * self.held[other] for one, other in PAIRS_FOR[card])
            self._dangers[card] = 1 - prod(misses)
        return self._dangers[card]


def _neighbours(card: Card, clue: Clue) -> Iterator[tuple[Mask, float]]:
    bit = BIT[card]
    whole_rank = 0b1111 << RANK * (card.number - 1)
    one_away = bit << RANK | bit >> RANK
    two_away = bit << 2 * RANK | bit >> 2 * RANK
    for cards, factor in zip((whole_rank, one_away, two_away), clue, strict=True):
        yield from ((other, factor) for other in each_of(cards & PACK))


def _chances(odds: dict[Mask, float], count: int) -> dict[Mask, float]:
    """Chances in the proportion of these odds, scaled so that they add up to about `count`."""
    scale = count / sum(odds.values())
    for _ in range(4):
        chances = {card: scale * each / (1 + scale * each) for card, each in odds.items()}
        scale *= count / (sum(chances.values()) or 1)
    return chances
