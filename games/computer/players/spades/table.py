"""A deal of Spades, for playing out."""

from dataclasses import dataclass, field, replace
from typing import Self

from games.computer.bits import above
from games.computer.players.whist.cardsets import SPADES
from games.computer.players.whist.guessing import Hands
from games.computer.players.whist.table import Table
from games.rules.spades.game import Bids, Options, View, made
from games.rules.spades.scoring import NIL, SIDES
from games.whist import HAND_SIZE, SEATS

PARTNER, LEFT, RIGHT = ([(seat + step) % SEATS for seat in range(SEATS)] for step in (2, 1, 3))
"""By seat. The one on its left plays next."""
SETTING_ROOM = 1
"""A contract is worth attacking if it can spare no more than this many of the tricks left."""


@dataclass(slots=True, kw_only=True)
class SpadesTable(Table):
    trumps = SPADES

    bids: tuple[int, ...]
    nil_helps: bool
    needs: list[int]
    """By side, the tricks that its contract still needs."""
    is_nil: list[bool]
    """By seat, whether it has bid nil and taken no trick."""
    minds_bags: bool
    """False in a match of one deal, where a bag is only a point."""
    won: list[int] = field(default_factory=lambda: [0] * SEATS)
    tricks_left: int = HAND_SIZE

    @classmethod
    def after_bids(cls, bids: Bids, options: Options) -> Self:
        """A seat that has yet to bid adds nothing to its side's contract."""
        return cls(
            bids=tuple(bid or 0 for bid in bids),
            nil_helps=options.nil_helps,
            needs=[sum(made(bids[side::SIDES])) for side in range(SIDES)],
            is_nil=[bid == NIL for bid in bids],
            minds_bags=options.length == "full",
        )

    @classmethod
    def seen_in(cls, view: View, seat: int, options: Options) -> Self:
        table = cls.after_bids(view.bids, options)
        table.catch_up(view, seat)
        return table

    def dealt(self, hands: Hands) -> Self:
        """A copy, with these hands."""
        return replace(
            self,
            hands=hands[:],
            lacks=self.lacks[:],
            needs=self.needs[:],
            is_nil=self.is_nil[:],
            won=self.won[:],
        )

    def take_trick(self) -> None:
        winner = self.winner
        self.won[winner] += 1
        self.tricks_left -= 1
        self.is_nil[winner] = False
        if self.counts(winner):
            self.needs[winner % SIDES] -= 1

    def counts(self, seat: int) -> bool:
        """Whether a seat's tricks count towards its side's contract."""
        return self.bids[seat] != NIL or self.nil_helps

    def is_partners_trick(self) -> bool:
        """Whether the seat on turn should leave this trick to its partner.

        That is so if no card of the suit can beat the partner's, and also if only one can and
        taking the trick would cost a trump.
        """
        if self.winner != PARTNER[self.turn] or not self.counts(self.winner):
            return False
        if self.is_top(self.best):
            return True
        higher = above(self.unplayed & self.suit, self.best)
        return not self.hands[self.turn] & self.suit and higher.bit_count() == 1

    def wants_tricks(self, seat: int) -> bool:
        """Whether another trick would help to make its side's contract, or to beat the other's."""
        ours, theirs = self.needs[seat % SIDES], self.needs[1 - seat % SIDES]
        if ours > 0:
            return True
        can_be_set = theirs > 0 and 0 <= self.tricks_left - theirs <= SETTING_ROOM
        return can_be_set or not self.minds_bags
