"""Guesses at the other hands that agree with their bids."""

from random import Random

from games.computer.players.spades.bidding import misfit
from games.computer.players.whist.cardsets import BIT
from games.computer.players.whist.guessing import Guesser, Hands
from games.computer.players.whist.table import Table
from games.rules.spades.game import View
from games.whist import SEATS

SWAPS = 24
"""The most that are tried on one guess, since a player's bid may fit no hand."""


class BidReader:
    """Deals at random, then swaps cards between hands if that brings them nearer the bids."""

    def __init__(self, view: View, seat: int, table: Table, rng: Random) -> None:
        self._rng, self._lacks = rng, table.lacks
        self._guesser = Guesser(table.hands, view.hand_sizes, table.unplayed, table.lacks, rng)
        self._bids = [None if other == seat else bid for other, bid in enumerate(view.bids)]
        self._played = [
            sum(BIT[trick.card_of(other)] for trick in view.tricks)
            + (BIT[card] if (card := view.laid_by(other)) else 0)
            for other in range(SEATS)
        ]

    def deal(self) -> Hands:
        hands, cards, random = self._guesser.deal(), self._guesser.uncertain, self._rng.random
        misfits = [self._misfit(seat, hand) for seat, hand in enumerate(hands)]
        for _ in range(min(SWAPS, 2 * len(cards))):
            if not any(misfits):
                break
            given, taken = cards[int(random() * len(cards))], cards[int(random() * len(cards))]
            one, other = _holder(hands, given), _holder(hands, taken)
            was = misfits[one] + misfits[other]
            if one == other or not was or taken & self._lacks[one] or given & self._lacks[other]:
                continue
            swapped = hands[one] ^ given ^ taken, hands[other] ^ given ^ taken
            now = self._misfit(one, swapped[0]), self._misfit(other, swapped[1])
            if sum(now) < was:
                hands[one], hands[other] = swapped
                misfits[one], misfits[other] = now
        return hands

    def _misfit(self, seat: int, hand: int) -> float:
        bid = self._bids[seat]
        return 0 if bid is None else misfit(hand | self._played[seat], bid)


def _holder(hands: Hands, card: int) -> int:
    seat = 0
    while not hands[seat] & card:
        seat += 1
    return seat
