"""Forecasts the deal after each of a seat's moves."""

from collections.abc import Sequence
from itertools import accumulate, islice
from statistics import fmean

from games.computer.players.gin.features import knocking, playing_on
from games.computer.players.gin.forecast import Forecast, Forecaster
from games.computer.players.gin.habits import burdens, by_deadwood_left
from games.computer.players.gin.masks import (
    CARD,
    Mask,
    each_of,
    total,
    unmatched,
    unmatched_after_discard,
)
from games.computer.players.gin.memory import Memory
from games.rules.gin.scoring import GIN_BONUS
from games.rules.gin.table import LAST_STOCK

SHORTLIST = 3
"""How many discards are weighed after a card that the seat has not yet picked up."""
VOID = Forecast(0, 0)
CERTAIN = 1
"""The chance that gin has, and nothing else."""


class Appraisal:
    def __init__(self, memory: Memory, forecaster: Forecaster) -> None:
        self.memory, self._forecaster = memory, forecaster

    def endings(self, choices: Sequence[Mask]) -> dict[str, Forecast]:
        """Every discard and knock with one of these cards, best first."""
        hand, stock = self.memory.hand, self.memory.stock
        discards = by_points(
            {f"discard {CARD[card].code}": self._discarding(hand, card, stock) for card in choices}
        )
        knocks = self._knocks(choices)
        first = next(iter(discards))
        if knocks and self._prefers_knock(knocks[next(iter(knocks))], discards[first]):
            first = next(iter(knocks))
        every = knocks | discards
        return {first: every[first]} | by_points(every)

    def taking(self, card: Mask) -> Forecast:
        return self._best_ending(self.memory.hand | card, self.memory.hand, self.memory.stock)

    def drawing(self, cards: Sequence[Mask]) -> Forecast:
        """The mean over these unseen cards, each by its chance of being the one drawn."""
        hands = (self.memory.hand | card for card in cards)
        endings = [self._best_ending(hand, hand, self.memory.stock - 1) for hand in hands]
        chances = [self.memory.next_card[card] for card in cards]
        return Forecast(*(fmean(figures, chances) for figures in zip(*endings, strict=True)))

    def waiting(self) -> Forecast:
        """With the hand as it is, and the opponent to move."""
        return self._forecaster(playing_on(self.memory, self.memory.hand, 0))

    def knocking(self, kept: Mask) -> Forecast:
        forecast = self._forecaster(knocking(self.memory, kept))
        return forecast if unmatched(kept) else Forecast(max(GIN_BONUS, forecast.points), CERTAIN)

    def _knocks(self, choices: Sequence[Mask]) -> dict[str, Forecast]:
        """Best first. One with more deadwood is never the better, whatever the weights say."""
        hand = self.memory.hand
        cards = [card for card in by_deadwood_left(hand, choices) if self._may_knock(hand ^ card)]
        forecasts = accumulate((self.knocking(hand ^ card) for card in cards), min)
        return dict(zip((f"knock {CARD[card].code}" for card in cards), forecasts, strict=True))

    def _best_ending(self, hand: Mask, choices: Mask, stock: int) -> Forecast:
        """Of a turn with eleven cards, of which `choices` may go."""
        shortlist = islice(burdens(hand, choices), SHORTLIST)
        discard = max(self._discarding(hand, card, stock) for card in shortlist)
        if total(unmatched_after_discard(hand)) > self.memory.limit:
            return discard
        kept = hand ^ by_deadwood_left(hand, each_of(choices))[0]
        if self._may_knock(kept) and self._prefers_knock(knock := self.knocking(kept), discard):
            return knock
        return discard

    def _discarding(self, hand: Mask, card: Mask, stock: int) -> Forecast:
        if stock <= LAST_STOCK:
            return VOID
        return self._forecaster(playing_on(self.memory, hand ^ card, card))

    def _may_knock(self, kept: Mask) -> bool:
        return total(unmatched(kept)) <= self.memory.limit

    def _prefers_knock(self, knock: Forecast, discard: Forecast) -> bool:
        return knock.chance == CERTAIN or knock.points >= discard.points


def by_points(forecasts: dict[str, Forecast]) -> dict[str, Forecast]:
    return dict(sorted(forecasts.items(), key=lambda item: -item[1].points))
