"""A deal that is changed in place, so that it can be played out quickly."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

from games.computer.bits import Cards
from games.computer.players.whist.cardsets import BIT, EVERY_CARD, SUIT_AT, set_of
from games.whist import SEATS, WhistView


@dataclass(slots=True, kw_only=True)
class Table(ABC):
    trumps: ClassVar[Cards] = 0

    hands: list[Cards] = field(default_factory=lambda: [0] * SEATS)
    unplayed: Cards = EVERY_CARD
    lacks: list[Cards] = field(default_factory=lambda: [0] * SEATS)
    """By seat, the suits that it has failed to follow."""
    turn: int = 0
    trick: Cards = 0
    suit: Cards = 0
    """Every card of the suit led."""
    best: Cards = 0
    """The card that is winning the trick."""
    winner: int = 0
    to_come: int = SEATS - 1
    """How many seats play to this trick after the one on turn."""

    def catch_up(self, view: WhistView, seat: int) -> None:
        """Bring a new table to where the deal stands. Only `seat` gets a hand."""
        self.turn = view.tricks[0].leader if view.tricks else view.leader
        for card in view.played:
            self.hands[self.turn] = BIT[card]
            self.play(BIT[card])
        self.hands[seat] = set_of(view.hand)

    def play(self, card: Cards) -> None:
        seat = self.turn
        self.hands[seat] ^= card
        self.unplayed ^= card
        if not self.trick:
            self.suit, self.best, self.winner = SUIT_AT[card.bit_length()], card, seat
        else:
            if not card & self.suit:
                self.lacks[seat] |= self.suit
            if card > self.best and card & (self.suit | self.trumps):
                self.best, self.winner = card, seat
        self.trick |= card
        if self.to_come:
            self.turn, self.to_come = (seat + 1) % SEATS, self.to_come - 1
        else:
            self.take_trick()
            self.turn, self.to_come, self.trick = self.winner, SEATS - 1, 0

    def winners_among(self, cards: Cards) -> Cards:
        """Those that beat every card in the trick so far."""
        return cards & (self.suit | self.trumps) & -self.best if self.trick else cards

    def is_winning(self, card: Cards) -> bool:
        return bool(self.winners_among(card))

    def is_top(self, card: Cards) -> bool:
        """Whether nobody after the seat on turn can beat this card by following suit."""
        suit = self.suit if self.trick else SUIT_AT[card.bit_length()]
        return not self.to_come or card > self.unplayed & suit & ~self.hands[self.turn]

    def is_sure_to_win(self, card: Cards) -> bool:
        trumps_out = self.unplayed & self.trumps & ~self.hands[self.turn] if self.to_come else 0
        return self.is_winning(card) and self.is_top(card) and card > trumps_out

    @abstractmethod
    def take_trick(self) -> None:
        """Credit `winner` with the finished `trick`."""
