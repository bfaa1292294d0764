"""Plays a guessed deal to its end, quickly, by simple habits."""

from random import Random

from games.cards import Card, Suit
from games.computer.players.eights.cardsets import (
    ACES,
    BIT,
    CARD_AT,
    EIGHTS,
    OF_SUIT,
    QUEENS,
    TWOS,
    CardSet,
    card_set,
    cards_in,
    fitting,
)
from games.computer.players.eights.memory import Guess
from games.computer.players.eights.prospect import read_play
from games.rules.eights.game import View
from games.rules.eights.options import worth

MOST_TURNS = 300
"""A deal that lasts longer is taken to be void."""
FEW_CARDS = 3
"""Eights, twos and queens are saved until a hand is this small."""
_STOPPERS = TWOS | QUEENS


class Playout:
    def __init__(self, view: View, guess: Guess, *, has_actions: bool) -> None:
        self._hands, self._stock, self._seed = list(guess.hands), list(guess.stock), guess.seed
        self._top, self._under_top = BIT[view.top], card_set(view.pile[1:])
        self._answers = fitting(view.top.rank, view.suit)
        self._turn, self._direction, self._debt = view.turn, view.direction, view.debt
        self._has_actions = has_actions

    def scores_after(self, move: str) -> list[int]:
        """What each seat scores for the deal, if it goes on with this move."""
        if play := read_play(move):
            self._play(*play)
        elif move == "draw":
            self._draw()
        else:
            self._next_turn()
        for _ in range(MOST_TURNS):
            if not all(self._hands):
                points = worth(tuple(cards_in(sum(self._hands))))
                return [0 if hand else points for hand in self._hands]
            if not self._play_by_habit():
                self._draw()
        return [0] * len(self._hands)

    def _play_by_habit(self) -> bool:
        """Play in the longest suit, and an eight as a last resort. False if nothing is played."""
        hand = self._hands[self._turn]
        choices = hand & (TWOS if self._debt else self._answers)
        if not choices:
            return False
        plain, is_late = choices & ~EIGHTS, min(map(int.bit_count, self._hands)) <= FEW_CARDS
        if not plain and not is_late and choices.bit_count() == 1:
            return False
        if self._has_actions:
            plain = plain & (_STOPPERS if is_late else ~_STOPPERS) or plain
        suit = _longest_suit(hand & ~EIGHTS, plain or hand)
        choices = plain & OF_SUIT[suit] or choices
        self._play(CARD_AT[1 << choices.bit_length() - 1], suit)
        return True

    def _play(self, card: Card, suit: Suit) -> None:
        bit = BIT[card]
        self._hands[self._turn] ^= bit
        self._top, self._under_top = bit, self._under_top | self._top
        self._answers = fitting(card.rank, suit)
        if self._has_actions:
            if bit & TWOS:
                self._debt += 2
            elif bit & ACES:
                self._direction = -self._direction
            elif bit & QUEENS:
                self._next_turn()
        self._next_turn()

    def _draw(self) -> None:
        """Draw, and unless that pays a debt, go on to play or pass."""
        count, was_owed = self._debt or 1, self._debt
        if len(self._stock) < count and self._under_top:
            pile = [BIT[card] for card in cards_in(self._under_top)]
            Random(self._seed).shuffle(pile)
            self._stock, self._under_top = pile + self._stock, 0
        self._hands[self._turn] |= sum(self._stock[-count:])
        del self._stock[-count:]
        self._debt = 0
        if was_owed or not self._play_by_habit():
            self._next_turn()

    def _next_turn(self) -> None:
        self._turn = (self._turn + self._direction) % len(self._hands)


def _longest_suit(hand: CardSet, among: CardSet) -> Suit:
    """Of the suits that have a card in `among`, the one of which the hand has most."""
    best, most = Suit.CLUBS, -1
    for suit, cards in OF_SUIT.items():
        if cards & among and (count := (cards & hand).bit_count()) > most:
            best, most = suit, count
    return best
