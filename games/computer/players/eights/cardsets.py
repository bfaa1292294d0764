"""Sets of cards as the bits of an integer, since a review plays out thousands of deals."""

from collections.abc import Iterable
from typing import TypeAlias

from games.cards import FULL_PACK, SUITS, Card, Rank, Suit, of_suit, pack_of

CardSet: TypeAlias = int

BIT = {card: 1 << place for place, card in enumerate(FULL_PACK)}
CARD_AT = {bit: card for card, bit in BIT.items()}


def card_set(cards: Iterable[Card]) -> CardSet:
    return sum(BIT[card] for card in cards)


def cards_in(cards: CardSet) -> list[Card]:
    return [card for card, bit in BIT.items() if cards & bit]


EVERY_CARD = card_set(FULL_PACK)
OF_SUIT = {suit: card_set(of_suit(FULL_PACK, suit)) for suit in SUITS}
OF_RANK = {card.rank: card_set(pack_of(card.rank)) for card in FULL_PACK}
ACES, TWOS, EIGHTS, QUEENS = (OF_RANK[r] for r in (Rank.ACE, Rank.TWO, Rank.EIGHT, Rank.QUEEN))


def fitting(rank: Rank, suit: Suit) -> CardSet:
    """The cards that may follow, if no debt is owed."""
    return OF_RANK[rank] | OF_SUIT[suit] | EIGHTS
