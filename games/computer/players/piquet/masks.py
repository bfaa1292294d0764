"""Hands as bit masks, since one decision weighs some tens of thousands of them.

A hand has a byte for each suit, in which a higher card is a higher bit. What a mask is worth is
asked of the rules once, and kept.
"""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from games.cards import Card, Hand
from games.rules.piquet.holdings import PACK, RANKS, Category, holdings

Mask: TypeAlias = int
Claim: TypeAlias = tuple[tuple[int, int], int]
"""The merit of a hand's best holding in a category, and what winning that category would score."""

BIT = {card: 1 << place for place, card in enumerate(PACK)}
NOTHING: Claim = (0, 0), 0


def mask_of(cards: Iterable[Card]) -> Mask:
    return sum({BIT[card] for card in cards})


def cards_in(mask: Mask) -> Hand:
    return tuple(card for card in PACK if mask & BIT[card])


def suits_of(hand: Mask) -> bytes:
    return hand.to_bytes(4, "little")


def place_of(card: Card) -> tuple[int, Mask]:
    """Which of `suits_of` a card is in, and its bit there."""
    suit, height = divmod(PACK.index(card), len(RANKS))
    return suit, 1 << height


@cache
def suit_around(card: Mask) -> Mask:
    """All eight cards of this card's suit."""
    return 0xFF << (card.bit_length() - 1) // len(RANKS) * len(RANKS)


def claims(hand: Mask) -> tuple[Claim, Claim, Claim]:
    """For point, sequence and set."""
    a, b, c, d = suits_of(hand)
    runs = _runs(a), _runs(b), _runs(c), _runs(d)
    return (
        max(_point(a), _point(b), _point(c), _point(d)),
        (max(runs)[0], runs[0][1] + runs[1][1] + runs[2][1] + runs[3][1]),
        _sets(threes=a & b & (c | d) | c & d & (a | b), fours=a & b & c & d),
    )


def _claim(hand: Mask, category: Category) -> Claim:
    held = holdings(cards_in(hand), category)
    return (held[0].merit, sum(holding.points for holding in held)) if held else NOTHING


@cache
def _point(suit: Mask) -> Claim:
    return _claim(suit, Category.POINT)


@cache
def _runs(suit: Mask) -> Claim:
    return _claim(suit, Category.SEQUENCE)


@cache
def _sets(threes: Mask, fours: Mask) -> Claim:
    return _claim(int.from_bytes((threes, threes, threes, fours), "little"), Category.SET)
