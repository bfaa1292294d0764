"""The play of one deal: following, drawing, passing, and what the action cards do."""

from __future__ import annotations

from dataclasses import dataclass, replace

from games.cards import CARDS, Card, Hand, Rank, Suit, without
from games.game import with_item
from games.tricks import Duty
from games.words import say


@dataclass(frozen=True, slots=True)
class Turn:
    """What everyone saw a seat do. If it neither drew nor played, it passed or was skipped."""

    seat: int
    drawn: int = 0
    """How many cards."""
    code: str = ""
    """That of the card played. The card itself may since have been shuffled back and hidden."""
    named: Suit | None = None
    owed: int = 0
    """The debt that the seat faced."""
    is_missed: bool = False
    has_reshuffled: bool = False

    @property
    def card(self) -> Card | None:
        return CARDS.get(self.code)


def duty(hand: Hand, top: Card, suit: Suit, debt: int) -> Duty:
    """Answer a two with a two. Otherwise play the suit, the top card's rank or an eight."""
    if debt:
        twos = tuple(card for card in hand if card.rank is Rank.TWO)
        return Duty(twos, say("Answer a two with a two, or draw {n} cards.", n=debt))
    fitting = tuple(c for c in hand if c.suit is suit or c.rank in (top.rank, Rank.EIGHT))
    if top.rank is Rank.EIGHT:
        return Duty(fitting, say("The eight named {suit}: play that, or an eight.", suit=suit))
    rule = say("Match the suit or the rank of {card}, or play an eight.", card=top)
    return Duty(fitting, rule)


@dataclass(frozen=True, slots=True)
class Table:
    """A `why_not` method gives the rule that forbids something to the seat on turn, or None."""

    has_actions: bool
    hands: tuple[Hand, ...]
    pile: Hand
    """Top card first."""
    stock: Hand
    turn: int
    starter: str = ""
    """The code of the card that was turned up."""
    named: Suit | None = None
    direction: int = 1
    debt: int = 0
    """The cards owed for the twos that have just been played."""
    has_drawn: bool = False
    """True between a seat's draw and the end of its turn."""
    awaits_reshuffle: bool = False
    empty_passes: int = 0
    """How many seats in a row have had nothing to draw, and passed."""
    turns: tuple[Turn, ...] = ()
    """The last is unfinished while `has_drawn`."""

    @property
    def hand(self) -> Hand:
        """The hand of the seat on turn."""
        return self.hands[self.turn]

    @property
    def duty(self) -> Duty:
        top = self.pile[0]
        return duty(self.hand, top, self.named or top.suit, self.debt)

    @property
    def cards(self) -> Hand:
        return (*(card for hand in self.hands for card in hand), *self.pile, *self.stock)

    @property
    def winner(self) -> int | None:
        return next((seat for seat, hand in enumerate(self.hands) if not hand), None)

    @property
    def is_blocked(self) -> bool:
        return self.empty_passes == len(self.hands)

    def why_not_draw(self) -> str | None:
        if self.has_drawn:
            return say("You may draw only once in a turn. Play a card, or pass.")
        if not self.stock and len(self.pile) == 1:
            return say("There is nothing left to draw. Play a card, or pass.")
        return None

    def why_not_pass(self) -> str | None:
        if self.debt:
            return self.duty.rule
        if not self.why_not_draw():
            return say("You must draw a card before you may pass.")
        return None

    def after_card(self, card: Card, named: Suit | None) -> Table:
        earlier = self.turns[:-1] if self.has_drawn else self.turns
        turn = self.turns[-1] if self.has_drawn else Turn(self.turn, owed=self.debt)
        table = replace(
            self,
            hands=with_item(self.hands, self.turn, without(self.hand, card)),
            pile=(card, *self.pile),
            named=named,
            empty_passes=0,
            turns=(*earlier, replace(turn, code=card.code, named=named)),
        )
        if not table.hand:
            return replace(table, debt=0, has_drawn=False)
        return table._after_action(card.rank) if self.has_actions else table._next_turn()

    def after_draw(self) -> Table:
        """Nothing is drawn yet if the pile must be shuffled first."""
        if len(self.stock) < (self.debt or 1) and len(self.pile) > 1:
            return replace(self, awaits_reshuffle=True)
        return self._after_taking()

    def after_reshuffle(self, shuffled: Hand) -> Table:
        """Put the pile's cards beneath the stock, and finish the draw that needed them."""
        return replace(self, pile=self.pile[:1], stock=self.stock + shuffled)._after_taking()

    def after_pass(self) -> Table:
        if self.has_drawn:
            return self._next_turn()
        turns = (*self.turns, Turn(self.turn))
        return replace(self, empty_passes=self.empty_passes + 1, turns=turns)._next_turn()

    def _after_taking(self) -> Table:
        drawn = self.stock[: self.debt or 1]
        turn = Turn(self.turn, len(drawn), owed=self.debt, has_reshuffled=self.awaits_reshuffle)
        table = replace(
            self,
            hands=with_item(self.hands, self.turn, self.hand + drawn),
            stock=self.stock[len(drawn) :],
            debt=0,
            has_drawn=True,
            awaits_reshuffle=False,
            turns=(*self.turns, turn),
        )
        return table._next_turn() if self.debt else table

    def _after_action(self, rank: Rank) -> Table:
        match rank:
            case Rank.QUEEN:
                table = self._next_turn()
                missed = Turn(table.turn, is_missed=True)
                return replace(table, turns=(*table.turns, missed))._next_turn()
            case Rank.ACE if len(self.hands) > 2:
                return replace(self, direction=-self.direction)._next_turn()
            case Rank.TWO:
                return replace(self, debt=self.debt + 2)._next_turn()
        return self._next_turn()

    def _next_turn(self) -> Table:
        return replace(self, turn=(self.turn + self.direction) % len(self.hands), has_drawn=False)
