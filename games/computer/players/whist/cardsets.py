"""The pack as bits, since one decision plays out hundreds of deals.

Within a suit a higher card is a larger number, and every spade is larger than any other card. So of
two holdings in one suit, the larger has the top card.
"""

from collections.abc import Iterable

from games.cards import SUITS, Card, Hand, of_suit
from games.computer.bits import Cards, each, highest, lowest
from games.whist import HAND_SIZE, PACK

BIT = {card: 1 << place for place, card in enumerate(PACK)}
CARD = {f"play {card.code}": bit for card, bit in BIT.items()}
"""The card that each move plays."""
MOVE = {bit: move for move, bit in CARD.items()}


def set_of(cards: Iterable[Card]) -> Cards:
    return sum(BIT[card] for card in cards)


def card_at(card: Cards) -> Card:
    return PACK[card.bit_length() - 1]


def cards_in(cards: Cards) -> Hand:
    return tuple(map(card_at, each(cards)))


EVERY_CARD = set_of(PACK)
EVERY_SUIT = CLUBS, DIAMONDS, HEARTS, SPADES = tuple(set_of(of_suit(PACK, suit)) for suit in SUITS)

# These are indexed by a card's `bit_length`, since powers of two collide in a dictionary.
SUIT_AT = (0, *(suit for suit in EVERY_SUIT for _ in range(HAND_SIZE)))
HEIGHT_AT = (0, *(height for _ in EVERY_SUIT for height in range(HAND_SIZE)))
"""From 0 for a two to 12 for an ace."""
_RANKS = tuple(set_of(PACK[height::HAND_SIZE]) for height in range(HAND_SIZE))


def heights(cards: Cards) -> list[int]:
    """Lowest first."""
    return [HEIGHT_AT[card.bit_length()] for card in each(cards)]


def least(cards: Cards) -> Cards:
    """The card of the lowest rank, in any suit."""
    for rank in _RANKS:
        if cards & rank:
            return lowest(cards & rank)
    return 0


def greatest(cards: Cards) -> Cards:
    """The card of the highest rank, in any suit."""
    for rank in reversed(_RANKS):
        if cards & rank:
            return highest(cards & rank)
    return 0
