"""What the turns so far suggest about the other hands, and guesses that agree with it."""

from dataclasses import dataclass
from math import prod
from random import Random

from games.cards import CARDS, Card, Rank, Suit
from games.computer.players.eights.cardsets import (
    BIT,
    EIGHTS,
    EVERY_CARD,
    OF_SUIT,
    TWOS,
    CardSet,
    card_set,
    cards_in,
    fitting,
)
from games.rules.eights.game import View
from games.rules.eights.options import hand_size
from games.rules.eights.table import Turn


@dataclass(frozen=True, slots=True)
class Guess:
    hands: tuple[CardSet, ...]
    stock: tuple[CardSet, ...]
    """One card each, with the top card last."""
    seed: float
    """For any shuffle of the pile."""


class Memory:
    """For each card in another hand, the cards that it may be.

    It assumes that nobody draws or plays an eight while a plain card fits, and that an eight names
    a suit of its player's. When a seat proves that wrong, all that was assumed of it is dropped.
    """

    def __init__(self, view: View, seat: int) -> None:
        self.view, self.seat = view, seat
        self.unseen = EVERY_CARD & ~card_set((*view.hand, *view.pile))
        self._unseen_bits = [BIT[card] for card in cards_in(self.unseen)]
        hands = _Reading(view).hands
        self._hands = [[(may_be & self.unseen) or self.unseen for may_be in hand] for hand in hands]

    @property
    def fewest_cards(self) -> int:
        """The size of the smallest other hand."""
        sizes = enumerate(self.view.hand_sizes)
        return min(size for seat, size in sizes if seat != self.seat)

    def chance_of_none(self, seat: int, cards: CardSet) -> float:
        """That another seat holds none of these."""
        hand = self._hands[seat]
        return prod(1 - (may_be & cards).bit_count() / may_be.bit_count() for may_be in hand)

    def guess(self, rng: Random) -> Guess:
        rest = rng.sample(self._unseen_bits, len(self._unseen_bits))
        hands = [0] * len(self._hands)
        hands[self.seat] = card_set(self.view.hand)
        places = [(may_be, n) for n, hand in enumerate(self._hands) for may_be in hand]
        # The places with the fewest choices go first, or others would use those choices up.
        for may_be, seat in sorted(places, key=lambda place: place[0].bit_count()):
            if seat != self.seat:
                hands[seat] |= rest.pop(next((n for n, bit in enumerate(rest) if bit & may_be), 0))
        # The cards that were passed over have gathered at the front.
        rng.shuffle(rest)
        return Guess(tuple(hands), tuple(rest), rng.random())


class _Reading:
    """Goes through the turns of a deal, narrowing what each held card may be."""

    def __init__(self, view: View) -> None:
        seats = len(view.hand_sizes)
        self.hands = [[EVERY_CARD] * hand_size(seats) for _ in range(seats)]
        self._top = CARDS[view.starter]
        self._suit = self._top.suit
        self._under_top: CardSet = 0
        for turn in view.turns:
            if not turn.is_missed:
                self._read(turn)

    def _read(self, turn: Turn) -> None:
        plain = TWOS if turn.owed else fitting(self._top.rank, self._suit) & ~EIGHTS
        if turn.has_reshuffled:
            for seat in range(len(self.hands)):
                self._rule_out(seat, self._under_top)
            self._under_top = 0
        if turn.drawn:
            self._rule_out(turn.seat, plain)
            self.hands[turn.seat] += [EVERY_CARD] * turn.drawn
        if not turn.owed and (turn.card is None or turn.card.rank is Rank.EIGHT):
            self._rule_out(turn.seat, plain)
        if turn.card:
            self._play(turn.seat, turn.card, turn.named)

    def _rule_out(self, seat: int, cards: CardSet) -> None:
        self.hands[seat] = [may_be & ~cards for may_be in self.hands[seat]]

    def _play(self, seat: int, card: Card, named: Suit | None) -> None:
        hand = self.hands[seat]
        place = next((n for n, may_be in enumerate(hand) if may_be & BIT[card]), None)
        if place is None:
            hand[:] = [EVERY_CARD] * len(hand)
        del hand[place or 0]
        for n, may_be in enumerate(hand):
            if named and may_be & OF_SUIT[named]:
                hand[n] &= OF_SUIT[named] | EIGHTS
                break
        self._under_top |= BIT[self._top]
        self._top, self._suit = card, named or card.suit
