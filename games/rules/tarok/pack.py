"""The 54 cards: how they rank, and what they count."""

from collections.abc import Iterable

from games.cards import TRUMPS, Card, Rank, Suit, pack_of
from games.tricks import Trick

BLACK = pack_of("789TJNQK", (Suit.CLUBS, Suit.SPADES))
RED = pack_of("432AJNQK", (Suit.DIAMONDS, Suit.HEARTS))
PACK = BLACK + RED + TRUMPS
"""Each suit from its lowest card to its highest."""

PAGAT, MOND, FOOL = TRULL = TRUMPS[0], TRUMPS[20], TRUMPS[21]
KINGS = pack_of("K")

TRICKS = 27
HALF = 35
"""Of the pack's 70 points. It takes more to win."""

_PLACES = {card: place for place, card in enumerate(PACK)}
_COURT_VALUES = {Rank.KING: 5, Rank.QUEEN: 4, Rank.CAVALIER: 3, Rank.JACK: 2}


def strength(card: Card) -> int:
    return _PLACES[card]


def value(card: Card) -> int:
    return 5 if card in TRULL else _COURT_VALUES.get(card.rank, 1)


def thirds(card: Card) -> int:
    """What a card adds to the count, in thirds of a point: its value, less two thirds."""
    return 3 * value(card) - 2


def rounded(in_thirds: int) -> int:
    return (in_thirds + 1) // 3


def points(tricks: Iterable[Trick]) -> int:
    return rounded(sum(thirds(card) for trick in tricks for card in trick.cards))
