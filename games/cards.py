"""Cards, packs and their spelling in a record."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import TypeAlias

from games.errors import BadDeal, quoted


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"
    TRUMPS = "t"
    JOKERS = "X"

    @property
    def word(self) -> str:
        return self.name.lower()


class Rank(StrEnum):
    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "T"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    CAVALIER = "N"
    TRUMP = "t"
    JOKER = "X"

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def corner(self) -> str:
        """The rank as it is printed in a card's corner."""
        return "10" if self is Rank.TEN else self.value


SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)
SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """One of the cards in `CARDS`; never make another.

    Cards compare by identity, which keeps searches fast. A set of them therefore has no
    repeatable order: sort one before you loop over it.
    """

    code: str
    rank: Rank
    suit: Suit
    number: int
    """Ace 1 to king 13, and cavalier 14. A Tarok trump or a joker has its own number."""

    def __repr__(self) -> str:
        return self.code

    def __reduce__(self) -> tuple[object, tuple[str]]:
        # A card sent to another process must arrive as that process's own copy.
        return read_card, (self.code,)

    @property
    def label(self) -> str:
        """The card for a person to read, such as `10♥`."""
        if self.rank is Rank.JOKER:
            return "Joker"
        if self.rank is Rank.TRUMP:
            return "Fool" if self.number == 22 else f"T{self.number}"
        return self.rank.corner + SYMBOLS[self.suit]


Hand: TypeAlias = tuple[Card, ...]
"""Cards in order, top card first."""

_SUITED = tuple(
    Card(rank + suit, Rank(rank), suit, number)
    for suit in SUITS
    for number, rank in enumerate("A23456789TJQKN", start=1)
)
JOKERS: Hand = tuple(Card(f"X{number}", Rank.JOKER, Suit.JOKERS, number) for number in (1, 2))
TRUMPS: Hand = tuple(Card(f"t{n}", Rank.TRUMP, Suit.TRUMPS, n) for n in range(1, 23))
CARDS = {card.code: card for card in (*_SUITED, *JOKERS, *TRUMPS)}


def pack_of(ranks: str, suits: Iterable[Suit] = SUITS) -> Hand:
    """Every card of these ranks, suit by suit, as in `pack_of("ATKQJ")`."""
    return tuple(CARDS[rank + suit] for suit in suits for rank in ranks)


FULL_PACK = pack_of("A23456789TJQK")


def read_card(code: str) -> Card:
    """The card spelt `code`. Raises `BadDeal` if there is none."""
    if code not in CARDS:
        raise BadDeal(f"{quoted(code)} is not a card. Write rank then suit, as in AS or TH.")
    return CARDS[code]


def read_cards(text: object) -> Hand:
    """The cards spelt in `text`. Raises `BadDeal` for anything else."""
    if not isinstance(text, str):
        raise BadDeal(f'Cards are one string, such as "AS TH", not {quoted(text)}.')
    return tuple(read_card(code) for code in text.split())


def spell(cards: Iterable[Card]) -> str:
    """Cards as a record writes them."""
    return " ".join(card.code for card in cards)


def labels(cards: Iterable[Card]) -> str:
    """Cards for a person to read."""
    return " ".join(card.label for card in cards)


def shuffled(cards: Sequence[Card], rng: Random) -> Hand:
    return tuple(rng.sample(cards, len(cards)))


def of_suit(hand: Hand, suit: Suit) -> Hand:
    return tuple(card for card in hand if card.suit is suit)


def without(hand: Hand, *cards: Card) -> Hand:
    return tuple(card for card in hand if card not in cards)
