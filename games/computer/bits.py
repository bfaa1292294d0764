"""Sets of cards as the bits of an integer. A card is a set of one."""

from collections.abc import Iterator
from typing import TypeAlias

Cards: TypeAlias = int


def lowest(cards: Cards) -> Cards:
    return cards & -cards


def highest(cards: Cards) -> Cards:
    return 1 << cards.bit_length() - 1


def above(cards: Cards, card: Cards) -> Cards:
    """Those of `cards` that are no lower than `card`."""
    return cards & -card


def below(cards: Cards, card: Cards) -> Cards:
    """Those of `cards` that are lower than `card`."""
    return cards & card - 1


def each(cards: Cards) -> Iterator[Cards]:
    while cards:
        yield (card := lowest(cards))
        cards ^= card
