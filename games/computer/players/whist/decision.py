"""The kinds of decision that a seat faces, in the form that the search needs."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar, NamedTuple

from games.computer.bits import Cards, above
from games.computer.player import Merits
from games.computer.players.whist.cardsets import CARD, HEIGHT_AT, SUIT_AT
from games.computer.players.whist.guessing import Hands
from games.computer.players.whist.table import Table


class Ending(NamedTuple):
    points: tuple[int, ...]
    """What each side scores for the deal."""
    outlook: float = 0
    """What else the deciding seat gains by it, in points."""


class Decision(ABC):
    """A line is a move, or a move and then a word for the plan that follows it: `play AS, moon`."""

    work: ClassVar[int]
    """How many cards the hard level plays out to decide."""
    head_start: ClassVar[float]
    """The points by which a move must beat habit's, summed over all guesses, to overrule it."""

    @abstractmethod
    def by_habit(self, legal: Sequence[str]) -> list[str]:
        """The moves by rule of thumb, best first, with a bare verb spelt out."""

    @abstractmethod
    def at_a_glance(self, legal: Sequence[str], rng: Random) -> str:
        """A beginner's move."""

    @abstractmethod
    def lines(self, by_habit: Sequence[str]) -> list[str]:
        """Those that are worth searching, with habit's first."""

    @abstractmethod
    def imagine(self) -> Hands: ...

    @abstractmethod
    def ending(self, hands: Hands, line: str) -> Ending:
        """How the deal ends if everyone goes on by rule of thumb."""

    @abstractmethod
    def merits(self, move: str) -> Merits:
        """The weightiest first."""

    def alike(self, move: str) -> object:
        """A key that is shared by moves that come to the same."""
        return move


def move_of(line: str) -> str:
    return line.partition(",")[0]


def usual_first(legal: Sequence[str], usual: Cards) -> list[str]:
    """Moves that play cards: the usual one, and then the rest from low to high."""

    def place(move: str) -> tuple[bool, int, Cards]:
        card = CARD[move]
        return card != usual, HEIGHT_AT[card.bit_length()], card

    return sorted(legal, key=place)


def run_of(table: Table, card: Cards, special: Cards = 0) -> tuple[Cards, Cards]:
    """A key shared by neighbours in the hand on turn: those with no live card between them."""
    if card & special:
        return card, 0
    suit = SUIT_AT[card.bit_length()]
    dividers = table.unplayed & (special | ~table.hands[table.turn]) | table.trick
    return suit, above(dividers & suit, card)
