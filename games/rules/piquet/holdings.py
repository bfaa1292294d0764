"""The pack, and what a hand may declare: its point, its sequences and its sets."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby

from games.cards import SUITS, Card, Hand, Rank, of_suit, pack_of
from games.words import say, say_in

RANKS = tuple(map(Rank, "789TJQKA"))
"""Lowest first."""
PACK = pack_of("".join(RANKS))
PIPS = dict(zip(RANKS, (7, 8, 9, 10, 10, 10, 10, 11), strict=True))
COURTS = (Rank.JACK, Rank.QUEEN, Rank.KING)
SET_RANKS = RANKS[RANKS.index(Rank.TEN) :]

RUN_POINTS = {3: 3, 4: 4, 5: 15, 6: 16, 7: 17, 8: 18}
SEVERAL = {
    Rank.TEN: say_in("three or four", "tens"),
    Rank.JACK: say_in("three or four", "jacks"),
    Rank.QUEEN: say_in("three or four", "queens"),
    Rank.KING: say_in("three or four", "kings"),
    Rank.ACE: say_in("three or four", "aces"),
}
SET_POINTS = {3: 3, 4: 14}


class Category(StrEnum):
    """In the order in which they are called."""

    POINT = "point"
    SEQUENCE = "sequence"
    SET = "set"


HEADINGS = {
    Category.POINT: say("Longest suit"),
    Category.SEQUENCE: say("Best run"),
    Category.SET: say("Best set"),
}
NOTHING = {
    Category.POINT: say("no suit"),
    Category.SEQUENCE: say("no run"),
    Category.SET: say("no set"),
}


def strength(card: Card) -> int:
    return RANKS.index(card.rank)


def is_blanche(hand: Hand) -> bool:
    return not any(card.rank in COURTS for card in hand)


@dataclass(frozen=True, slots=True)
class Call:
    """What is said aloud of a holding. It never names a suit."""

    category: Category
    size: int
    height: int | None
    """A point's pips, or None if they were not asked for. Otherwise the top card's strength."""

    @property
    def words(self) -> str:
        if self.height is None:
            return say("a suit of {n} cards", n=self.size)
        if self.category is Category.POINT:
            return say("{n} cards worth {pips}", n=self.size, pips=self.height)
        rank = RANKS[self.height]
        if self.category is Category.SEQUENCE:
            return say("a run of {n}, {rank} high", n=self.size, rank=rank)
        return say("{n} {ranks}", n=self.size, ranks=SEVERAL[rank])


@dataclass(frozen=True, slots=True)
class Holding:
    category: Category
    cards: Hand
    """Highest first."""

    @property
    def merit(self) -> tuple[int, int]:
        """Of two holdings in a category, the one with the greater merit is better."""
        if self.category is Category.POINT:
            return len(self.cards), sum(PIPS[card.rank] for card in self.cards)
        return len(self.cards), strength(self.cards[0])

    @property
    def call(self) -> Call:
        return Call(self.category, *self.merit)

    @property
    def call_without_pips(self) -> Call:
        """A point is first called by its length alone."""
        return replace(self.call, height=None) if self.category is Category.POINT else self.call

    @property
    def points(self) -> int:
        size = len(self.cards)
        if self.category is Category.POINT:
            return size
        return (RUN_POINTS if self.category is Category.SEQUENCE else SET_POINTS)[size]

    @property
    def short_words(self) -> str:
        """As in "5 hearts", "a run of 4" or "3 jacks"."""
        if self.category is Category.POINT:
            return say("{n} {suit}", n=len(self.cards), suit=self.cards[0].suit)
        if self.category is Category.SEQUENCE:
            return say("a run of {n}", n=len(self.cards))
        return self.call.words

    @property
    def words(self) -> str:
        """What it scores for."""
        if self.category is Category.POINT:
            return say("longest suit, {cards}", cards=self.short_words)
        return self.short_words


def holdings(hand: Hand, category: Category) -> tuple[Holding, ...]:
    """All that `hand` would score for if it won the category, best first.

    Of equal holdings, the first in the order clubs, diamonds, hearts, spades comes first.
    """
    suits = [tuple(sorted(of_suit(hand, suit), key=strength, reverse=True)) for suit in SUITS]
    if category is Category.POINT:
        groups = [cards for cards in suits if cards]
    elif category is Category.SEQUENCE:
        groups = [run for cards in suits for run in _runs(cards) if len(run) in RUN_POINTS]
    else:
        ranks = (tuple(c for cards in suits for c in cards if c.rank is r) for r in SET_RANKS)
        groups = [cards for cards in ranks if len(cards) in SET_POINTS]
    found = [Holding(category, cards) for cards in groups]
    found.sort(key=lambda holding: holding.merit, reverse=True)
    return tuple(found[:1] if category is Category.POINT else found)


def _runs(descending: Hand) -> list[Hand]:
    # Within a run, each step along the suit is one step down in strength.
    unbroken = groupby(enumerate(descending), lambda placed: placed[0] + strength(placed[1]))
    return [tuple(card for _, card in run) for _, run in unbroken]
