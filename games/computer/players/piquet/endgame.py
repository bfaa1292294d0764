"""The last few tricks of an imagined deal, played well and fast with both hands open."""

from collections.abc import Iterator
from functools import cache

from games.computer.players.piquet.masks import Mask, suit_around
from games.rules.piquet.deal import HAND_SIZE
from games.rules.piquet.scoring import by_seat, for_the_cards

_BEST = 99


class Endgame:
    """Every margin is the leader's, over the rest of the deal. Solved positions are kept."""

    def __init__(self) -> None:
        self._solved: dict[tuple[Mask, Mask, int], int] = {}

    def margin(self, hand: Mask, other: Mask, won: int) -> int:
        """`hand` is on lead, and has `won` that many tricks so far."""
        if not hand:
            return _closing_margin(won)
        position = hand, other, won
        if position not in self._solved:
            best = -_BEST
            for lead in distinct(hand, other):
                best = max(best, self.after_lead(hand, other, won, lead, to_beat=best))
            self._solved[position] = best
        return self._solved[position]

    def after_lead(
        self, hand: Mask, other: Mask, won: int, lead: Mask, to_beat: int = -_BEST
    ) -> int:
        """It stops looking at replies once one holds the leader to `to_beat`."""
        worst = _BEST
        for reply in _replies(other, lead):
            worst = min(worst, self.after_trick(hand, other, won, lead, reply))
            if worst <= to_beat:
                break
        return worst

    def after_trick(self, hand: Mask, other: Mask, won: int, lead: Mask, reply: Mask) -> int:
        if reply > lead and reply & suit_around(lead):
            # The point for the lead and the point for capturing it cancel out.
            lost = HAND_SIZE - hand.bit_count() - won
            return -self.margin(other - reply, hand - lead, lost + 1)
        return 1 + self.margin(hand - lead, other - reply, won + 1)


@cache
def _closing_margin(won: int) -> int:
    """For the winner of the last trick."""
    mine, theirs = by_seat(for_the_cards((won, HAND_SIZE - won)))
    return 1 + mine - theirs


def distinct(hand: Mask, other: Mask) -> Iterator[Mask]:
    """One card from each group that no card of the opponent's divides."""
    while hand:
        card = 1 << (hand.bit_length() - 1)
        yield card
        suit = suit_around(card)
        divider = other & suit & (card - 1)
        hand &= (1 << divider.bit_length()) - 1 if divider else ~suit


def _replies(hand: Mask, lead: Mask) -> Iterator[Mask]:
    """The cheapest winner and the lowest card of the suit led, or else the lowest of any suit."""
    if following := hand & suit_around(lead):
        if (winners := following & -lead) and winners != following:
            yield winners & -winners
        yield following & -following
        return
    while hand:
        card = hand & -hand
        yield card
        hand &= ~suit_around(card)
