"""Flipping onto one pile and paying for pay cards, as Ratscrew and Beggar-my-neighbour do."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from games.cards import Card, Hand, Rank
from games.errors import IllegalMove
from games.game import Outcome, sole_leader, with_item
from games.words import say

Prices: TypeAlias = Mapping[Rank, int]
GRADED: Prices = {Rank.ACE: 4, Rank.KING: 3, Rank.QUEEN: 2, Rank.JACK: 1}


def most_cards_after(flips: int) -> str:
    return say("Most cards after {n} flips.", n=flips)


@dataclass(frozen=True, slots=True)
class Debt:
    creditor: int
    cards: int


@dataclass(frozen=True, slots=True)
class PayTable:
    """The hands and the pile. Once dealt, either a seat is on turn or a seat has a claim."""

    hands: tuple[Hand, ...]
    pile: Hand = ()
    """In the order flipped, so the top card is last."""
    apart: Hand = ()
    """The hands of seats that left, which go to the pile's next winner."""
    out: frozenset[int] = frozenset()
    turn: int | None = None
    debt: Debt | None = None
    claimant: int | None = None
    last_flipper: int | None = None
    flips: int = 0
    piles_won: int = 0

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(len(hand) for hand in self.hands)

    @property
    def face_down(self) -> Hand:
        return sum(self.hands, self.apart)

    def dealt(self, hands: tuple[Hand, ...]) -> PayTable:
        """Seat 0 leads. A seat that left before the deal leaves again, now with its cards."""
        table = PayTable(hands, turn=0)
        for seat in sorted(self.out):
            table = table.without(seat)
        return table

    def flip(self, seat: int, prices: Prices) -> PayTable:
        if self.claimant is not None:
            raise IllegalMove(say("Nothing to flip yet."))
        if seat != self.turn:
            raise IllegalMove(say("Not your turn."))
        card, rest = self.hands[seat][0], self.hands[seat][1:]
        table = replace(
            self,
            hands=with_item(self.hands, seat, rest),
            pile=(*self.pile, card),
            last_flipper=seat,
            flips=self.flips + 1,
        )
        if card.rank in prices:
            return table._passed_from(seat, Debt(seat, prices[card.rank]))
        if self.debt is None:
            return table._passed_from(seat)
        if self.debt.cards == 1 or not rest:
            return table._claimed_by(self.debt.creditor)
        return replace(table, debt=Debt(self.debt.creditor, self.debt.cards - 1))

    def forfeit(self, seat: int, count: int) -> PayTable:
        """Take cards from the top of a hand, as a fine. Play goes on if that was its last."""
        table = replace(self, hands=with_item(self.hands, seat, self.hands[seat][count:]))
        if seat != self.turn or table.hands[seat]:
            return table
        if self.debt:
            return table._claimed_by(self.debt.creditor)
        return table._passed_from(seat if self.last_flipper is None else self.last_flipper)

    def won_by(self, seat: int, first: Hand = ()) -> PayTable:
        """The seat puts `first`, the pile and whatever lies apart under its hand, and leads."""
        hand = self.hands[seat] + first + self.pile + self.apart
        return PayTable(
            with_item(self.hands, seat, hand),
            out=self.out,
            turn=seat,
            flips=self.flips,
            piles_won=self.piles_won + 1,
        )

    def without_the_empty(self) -> PayTable:
        """Put every seat that has no cards out for good."""
        empty = {seat for seat, hand in enumerate(self.hands) if not hand}
        return replace(self, out=self.out | empty)

    def without(self, seat: int) -> PayTable:
        """The table once a seat has resigned or run out of time."""
        table = replace(
            self,
            hands=with_item(self.hands, seat, ()),
            apart=self.apart + self.hands[seat],
            out=self.out | {seat},
        )
        if seat in (self.turn, self.claimant):
            return table._passed_from(seat)
        if self.debt and self.debt.creditor == seat:
            return replace(table, debt=None)
        return table

    def outcome(self, limit: int | None) -> Outcome | None:
        """The win, if there is one, just after a pile is won. `limit` is None in a full game."""
        counts = self.counts
        if max(counts) == sum(counts):
            return Outcome(sole_leader(counts), say("Took every card."))
        if limit is not None and self.flips >= limit and (leader := sole_leader(counts)):
            return Outcome(leader, most_cards_after(self.flips))
        return None

    def signature(self, mark: Callable[[Card], str]) -> str:
        """The leader and the hands, for finding a repeat. `mark` says which cards are alike."""
        return "/".join((str(self.turn), *("".join(map(mark, hand)) for hand in self.hands)))

    def _after(self, seat: int) -> list[int]:
        return [(seat + step) % len(self.hands) for step in range(1, len(self.hands))]

    def _passed_from(self, seat: int, debt: Debt | None = None) -> PayTable:
        for other in self._after(seat):
            if self.hands[other]:
                return replace(self, turn=other, debt=debt, claimant=None)
        return self._claimed_by(seat if self.last_flipper is None else self.last_flipper)

    def _claimed_by(self, seat: int) -> PayTable:
        claimant = next(other for other in (seat, *self._after(seat)) if other not in self.out)
        return replace(self, turn=None, debt=None, claimant=claimant)
