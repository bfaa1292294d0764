"""One guess at a deal, played on in place: the states of the rules are too slow to search."""

from dataclasses import dataclass

from games.cards import Card, Hand
from games.computer.players.schnapsen.endgame import ClaimedEndgame, Endgame
from games.computer.players.schnapsen.pack import Pack, less
from games.rules.schnapsen.game import View
from games.rules.schnapsen.presets import GOAL
from games.rules.schnapsen.table import Closing


@dataclass(frozen=True, slots=True)
class Guess:
    """Where the hidden cards might be."""

    theirs: Hand
    stock: Hand
    """The face-down cards. Empty once they no longer matter."""


@dataclass(slots=True)
class Sketch:
    pack: Pack
    hands: list[Hand]
    stock: Hand
    """The cards still to be drawn, the turn-up last. Empty once the stock is closed."""
    points: list[int]
    has_trick: list[bool]
    played: set[Card]
    leader: int
    lead: Card | None = None
    closing: Closing | None = None

    @classmethod
    def of(cls, pack: Pack, view: View, seat: int, guess: Guess) -> "Sketch":
        winners = [trick.winner for trick in view.tricks]
        return cls(
            pack,
            [guess.theirs, view.hand] if seat else [view.hand, guess.theirs],
            () if view.is_strict else (*guess.stock, view.turn_up),
            list(view.points),
            [0 in winners, 1 in winners],
            {card for trick in view.tricks for card in trick.cards},
            view.leader,
            view.lead,
            view.closing,
        )

    def copy(self) -> "Sketch":
        return Sketch(
            self.pack,
            self.hands.copy(),
            self.stock,
            self.points.copy(),
            self.has_trick.copy(),
            self.played.copy(),
            self.leader,
            self.lead,
            self.closing,
        )

    @property
    def turn(self) -> int:
        return self.leader if self.lead is None else 1 - self.leader

    @property
    def leader_is_out(self) -> bool:
        return self.points[self.leader] >= GOAL and self.has_trick[self.leader]

    @property
    def may_marry(self) -> bool:
        preset = self.pack.preset
        if not self.played and not preset.marriage_on_first_lead:
            return False
        return bool(self.stock) or preset.marriage_when_strict

    @property
    def may_close(self) -> bool:
        return len(self.stock) > (0 if self.pack.preset.uses_last_stock_card else 2)

    @property
    def may_exchange(self) -> bool:
        return (
            self.pack.lowest_trump in self.hands[self.leader]
            and self.may_close
            and (bool(self.played) or self.pack.preset.exchange_on_first_lead)
        )

    def exchange(self) -> None:
        given = self.pack.lowest_trump
        self.hands[self.leader] = (*less(self.hands[self.leader], given), self.stock[-1])
        self.stock = (*self.stock[:-1], given)

    def close(self) -> None:
        other, tricks = 1 - self.leader, len(self.played) // 2
        self.closing = Closing(self.leader, tricks, self.points[other], self.has_trick[other])
        self.stock = ()

    def play(self, card: Card) -> None:
        """A lead that can be a marriage is one."""
        hands, seat, lead, pack = self.hands, self.leader, self.lead, self.pack
        if lead is None:
            if card in pack.partner and self.may_marry:
                self.points[seat] += pack.marriage(hands[seat], card)
            hands[seat], self.lead = less(hands[seat], card), card
            return
        hands[1 - seat] = less(hands[1 - seat], card)
        winner = 1 - seat if card in pack.beaters[lead] else seat
        self.points[winner] += pack.points[lead] + pack.points[card]
        self.has_trick[winner] = True
        self.played.update((lead, card))
        self.leader, self.lead = winner, None
        if stock := self.stock:
            hands[winner] += stock[:1]
            hands[1 - winner] += stock[1:2]
            self.stock = stock[2:]

    def solved(self, seat: int, low: int = -3, high: int = 3, *, claims: bool = False) -> int:
        """Game points for `seat` by best play, once drawing is over or the leader is out.

        With `claims`, a seat that has led must wait for its next lead to go out.
        """
        leader, other, pack = self.leader, 1 - self.leader, self.pack
        if seat != leader:
            return -self.solved(leader, -high, -low, claims=claims)
        endgame = (ClaimedEndgame if claims else Endgame)(pack, self.closing)
        if self.leader_is_out and self.hands[other] and not (claims and self.lead):
            return endgame.going_out(seat, self.points[other], self.has_trick[other])
        position = (
            pack.in_order(self.hands[seat]),
            pack.in_order(self.hands[other]),
            self.points[seat],
            self.points[other],
            self.has_trick[seat],
            self.has_trick[other],
        )
        if self.lead is None:
            return endgame.on_lead(seat, *position, low, high)
        return endgame.having_led(seat, self.lead, *position, low, high)
