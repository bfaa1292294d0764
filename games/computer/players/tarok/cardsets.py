"""Sets of cards as the bits of an integer, since one decision plays out hundreds of deals.

A card is a set of one. Within a suit a higher card is a larger number, and every trump is larger
than any other card. So of two holdings in one suit, the larger has the top card.
"""

from collections.abc import Iterable

from games.cards import SUITS, Card, Suit, of_suit
from games.computer.bits import Cards
from games.rules.tarok import pack

BIT = {card: 1 << place for place, card in enumerate(pack.PACK)}
CARD = {f"play {card.code}": bit for card, bit in BIT.items()}
"""The card that each move plays."""


def set_of(cards: Iterable[Card]) -> Cards:
    return sum(BIT[card] for card in cards)


EVERY_CARD = set_of(pack.PACK)
TRUMPS = set_of(of_suit(pack.PACK, Suit.TRUMPS))
SIDE_SUITS = tuple(set_of(of_suit(pack.PACK, suit)) for suit in SUITS)
PAGAT, MOND, FOOL = (BIT[card] for card in pack.TRULL)
TRULL, KINGS = set_of(pack.TRULL), set_of(pack.KINGS)
BLANKS = set_of(card for card in pack.PACK if pack.value(card) == 1)

SUIT = {bit: set_of(of_suit(pack.PACK, card.suit)) for card, bit in BIT.items()}
VALUE = {bit: pack.value(card) for card, bit in BIT.items()}
_BY_THIRDS = [
    (thirds, set_of(card for card in pack.PACK if pack.thirds(card) == thirds))
    for thirds in sorted(set(map(pack.thirds, pack.PACK)))
]


def points(cards: Cards) -> int:
    return pack.rounded(sum(thirds * (cards & alike).bit_count() for thirds, alike in _BY_THIRDS))


def replies(cards: Cards, lead: Cards) -> Cards:
    return cards & SUIT[lead] or cards & TRUMPS or cards


def beats(reply: Cards, lead: Cards) -> bool:
    return reply > lead and reply & (SUIT[lead] | TRUMPS) != 0
