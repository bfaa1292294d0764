"""Sets of cards as the bits of an integer, since one decision counts deadwood a thousand times.

Each rank has four bits, one for each suit, with the aces lowest. So a shift by `RANK` moves every
card one step along its suit, and a set's highest bit is its dearest card.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from games.cards import FULL_PACK, Card
from games.rules.gin.melds import in_order, value_of

Mask: TypeAlias = int

RANK = 4
BIT = {card: 1 << place for place, card in enumerate(in_order(FULL_PACK))}
CARD = {bit: card for card, bit in BIT.items()}
VALUE = {bit: value_of(card) for card, bit in BIT.items()}
PACK: Mask = sum(CARD)

_CLUBS = sum(1 << RANK * rank for rank in range(13))
_WHOLE_RANK = 0b1111
_ONES, _TWOS, _FOURS, _EIGHTS = (
    sum(bit for bit, value in VALUE.items() if value & digit) for digit in (1, 2, 4, 8)
)
"""The cards whose value, written in binary, has that digit."""


def mask_of(cards: Iterable[Card]) -> Mask:
    return sum(BIT[card] for card in cards)


def each_of(cards: Mask) -> Iterator[Mask]:
    """The cards one by one, from the lowest."""
    while cards:
        yield cards & -cards
        cards &= cards - 1


@lru_cache(maxsize=16384)
def total(cards: Mask) -> int:
    """The sum of the cards' values."""
    low = (cards & _ONES).bit_count() + 2 * (cards & _TWOS).bit_count()
    return low + 4 * (cards & _FOURS).bit_count() + 8 * (cards & _EIGHTS).bit_count()


@lru_cache(maxsize=16384)
def but_dearest(cards: Mask) -> Mask:
    return cards ^ 1 << cards.bit_length() - 1 if cards else 0


def _melds() -> Iterator[Mask]:
    """A run of six or more is left out, since it splits into shorter ones."""
    for rank in range(13):
        cards = list(each_of(_WHOLE_RANK << RANK * rank))
        yield from (sum(chosen) for size in (3, 4) for chosen in combinations(cards, size))
    runs = (sum(bit << RANK * step for step in range(size)) for bit in CARD for size in (3, 4, 5))
    yield from (run for run in runs if run <= PACK)


_MELDS = list(_melds())
MELDS_WITH = {bit: [meld for meld in _MELDS if meld & bit] for bit in CARD}
PAIRS_FOR = {
    bit: [tuple(each_of(meld ^ bit)) for meld in melds if meld.bit_count() == 3]
    for bit, melds in MELDS_WITH.items()
}
"""For each card, every two others that make a meld with it."""


def fitting(hand: Mask) -> Mask:
    """Every card, held or not, that makes a meld with two others of the hand."""
    up, down = hand << RANK, hand >> RANK
    in_runs = up & up << RANK | down & down >> RANK | up & down
    a, b, c, d = hand & _CLUBS, hand >> 1 & _CLUBS, hand >> 2 & _CLUBS, hand >> 3 & _CLUBS
    ranks_with_two = a & (b | c | d) | b & (c | d) | c & d
    ranks_with_three = a & b & (c | d) | c & d & (a | b)
    in_sets = ranks_with_two * _WHOLE_RANK & ~hand | ranks_with_three * _WHOLE_RANK
    return (in_runs | in_sets) & PACK


def leftovers(hand: Mask) -> list[Mask]:
    """The cards left outside melds, for every way to arrange a hand."""
    return [hand ^ melded for melded in _meldings(hand & fitting(hand))]


def unmatched(hand: Mask) -> Mask:
    """The cards left outside melds, when they add up to the least."""
    return min(leftovers(hand), key=total)


def unmatched_after_discard(hand: Mask) -> Mask:
    """As `unmatched`, once the card has gone that leaves the least."""
    return min(map(but_dearest, leftovers(hand)), key=total)


@lru_cache(maxsize=16384)
def _meldings(cards: Mask) -> tuple[Mask, ...]:
    """The cards in melds, for every choice of melds that uses no card twice."""
    if not cards:
        return (0,)
    lowest = cards & -cards
    found = dict.fromkeys(_meldings(cards ^ lowest))
    for meld in MELDS_WITH[lowest]:
        if meld & cards == meld:
            found |= dict.fromkeys(meld | rest for rest in _meldings(cards ^ meld))
    return tuple(found)
