"""What playing a card would lead to, as far as its seat can tell."""

from dataclasses import dataclass

from games.cards import CARDS, Card, Rank, Suit, without
from games.computer.players.eights.cardsets import (
    BIT,
    EIGHTS,
    OF_RANK,
    OF_SUIT,
    QUEENS,
    TWOS,
    CardSet,
    card_set,
    cards_in,
    fitting,
)
from games.computer.players.eights.memory import Memory


def read_play(move: str) -> tuple[Card, Suit] | None:
    """The card that a move plays, and the suit then to follow. None for a draw or a pass."""
    _, *words = move.split()
    if not words:
        return None
    card = CARDS[words[0]]
    return card, Suit(words[1]) if words[1:] else card.suit


@dataclass(frozen=True, slots=True)
class Prospect:
    memory: Memory
    has_actions: bool
    card: Card
    suit: Suit
    """The suit that must follow."""

    @property
    def rest(self) -> CardSet:
        """The hand that is left."""
        return card_set(without(self.memory.view.hand, self.card))

    @property
    def plain_rest(self) -> CardSet:
        return self.rest & ~EIGHTS

    @property
    def followers(self) -> int:
        """How many plain cards of the suit are left in hand."""
        return (self.plain_rest & OF_SUIT[self.suit]).bit_count()

    @property
    def suits_left(self) -> int:
        rest = self.plain_rest
        return sum(bool(rest & suit) for suit in OF_SUIT.values())

    @property
    def splits_a_pair(self) -> bool:
        return bool(self.plain_rest & OF_RANK[self.card.rank])

    @property
    def answers(self) -> CardSet:
        """The cards that fit on it."""
        return fitting(self.card.rank, self.suit)

    @property
    def unseen_share(self) -> float:
        """Of the cards out of sight, the share that are of the suit."""
        unseen = self.memory.unseen
        return (unseen & OF_SUIT[self.suit]).bit_count() / unseen.bit_count()

    def acts_as(self, rank: Rank) -> bool:
        return self.has_actions and self.card.rank is rank

    @property
    def neighbour(self) -> int:
        """The seat that would be next after a plain card."""
        return self._seat_at(1)

    @property
    def next_seat(self) -> int:
        """The seat that is next after this card. After a queen with two seats, the player's own."""
        return self._seat_at(2 if self.acts_as(Rank.QUEEN) else -1 if self.acts_as(Rank.ACE) else 1)

    def cards_of(self, seat: int) -> int:
        return self.memory.view.hand_sizes[seat]

    @property
    def chance_of_block(self) -> float:
        """That the next seat cannot follow. It is 0 for a two, and if the player goes again."""
        if self.acts_as(Rank.TWO) or self.next_seat == self.memory.seat:
            return 0
        return self.memory.chance_of_none(self.next_seat, self.answers)

    @property
    def starts_a_run(self) -> bool:
        """Whether it keeps the turn or names the suit, and the rest can then go in one turn."""
        again = (QUEENS | TWOS) * (self.has_actions and len(self.memory.view.hand_sizes) == 2)
        return bool(BIT[self.card] & (again | EIGHTS)) and _runs_out(self.rest, self.answers, again)

    def _seat_at(self, steps: int) -> int:
        view = self.memory.view
        return (self.memory.seat + steps * view.direction) % len(view.hand_sizes)


def _runs_out(hand: CardSet, answers: CardSet, again: CardSet) -> bool:
    """Whether a hand can all be played in a row, if the cards of `again` give another turn."""
    if hand.bit_count() == 1:
        return bool(hand & answers)
    return (hand & ~again).bit_count() <= 1 and any(
        _runs_out(hand & ~BIT[card], fitting(card.rank, card.suit), again)
        for card in cards_in(hand & answers & again)
    )
