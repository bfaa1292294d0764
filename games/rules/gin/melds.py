"""Melds, deadwood and laying off: the best ways to arrange a hand."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations, groupby, takewhile

from games.cards import FULL_PACK, SUITS, Card, Hand, of_suit, without

SMALLEST_MELD = 3


def value_of(card: Card) -> int:
    return min(card.number, 10)


def in_order(cards: Iterable[Card]) -> Hand:
    """From the aces up to the kings."""
    return tuple(sorted(cards, key=lambda card: (card.number, card.suit)))


@dataclass(frozen=True, slots=True)
class Arrangement:
    """A hand, sorted into melds and the rest."""

    melds: tuple[Hand, ...]
    unmatched: Hand
    laid_off: Hand = ()
    """The cards that a defender has added to the knocker's melds."""

    @property
    def deadwood(self) -> int:
        return sum(map(value_of, self.unmatched))


def best_arrangement(hand: Hand) -> Arrangement:
    """One that leaves the least deadwood. The order of `hand` does not matter."""
    return best_arrangements(hand)[0]


def best_arrangements(hand: Hand) -> tuple[Arrangement, ...]:
    """All that leave the least deadwood, those with the fewest melds first."""
    return _best_arrangements(in_order(hand))


def deadwood(hand: Hand) -> int:
    return best_arrangement(hand).deadwood


def best_discard(hand: Hand, choices: Iterable[Card]) -> Card:
    """The one of `choices` that leaves the least deadwood. Of several, the highest."""
    return min(reversed(in_order(choices)), key=lambda card: deadwood(without(hand, card)))


def best_defence(hand: Hand, knockers_melds: Sequence[Hand]) -> Arrangement:
    """Meld and lay off so as to leave the least deadwood."""
    hand = in_order(hand)
    layoffs = [cards for meld in knockers_melds for cards in _layoffs(hand, meld)]
    defences = (
        Arrangement(own.melds, own.unmatched, in_order(chain(*chosen)))
        for chosen in _disjoint_choices(layoffs)
        for own in [best_arrangement(without(hand, *chain(*chosen)))]
    )
    return min(defences, key=lambda defence: (defence.deadwood, len(defence.laid_off)))


def _is_run(meld: Hand) -> bool:
    return meld[0].suit is meld[1].suit


@lru_cache(maxsize=4096)
def _best_arrangements(hand: Hand) -> tuple[Arrangement, ...]:
    every = [
        Arrangement(melds, without(hand, *chain(*melds)))
        for melds in _disjoint_choices([*_runs(hand), *_sets(hand)])
    ]
    least = min(each.deadwood for each in every)
    best = (each for each in every if each.deadwood == least)
    return tuple(sorted(best, key=lambda each: len(each.melds)))


def _runs(hand: Hand) -> Iterator[Hand]:
    for suit in SUITS:
        cards = of_suit(hand, suit)
        for first, last in combinations(range(len(cards)), 2):
            if cards[last].number - cards[first].number == last - first >= SMALLEST_MELD - 1:
                yield cards[first : last + 1]


def _sets(hand: Hand) -> Iterator[Hand]:
    for _, group in groupby(hand, key=lambda card: card.rank):
        cards = tuple(group)
        for size in range(SMALLEST_MELD, len(cards) + 1):
            yield from combinations(cards, size)


def _layoffs(hand: Hand, meld: Hand) -> Iterator[Hand]:
    """The cards that could go on a meld: a set's fourth, or one or more at either end of a run."""
    if not _is_run(meld):
        yield from ((card,) for card in hand if card.rank is meld[0].rank)
        return
    suit = of_suit(FULL_PACK, meld[0].suit)
    below, above = suit[: suit.index(meld[0])], suit[suit.index(meld[-1]) + 1 :]
    for outwards in (reversed(below), above):
        held = tuple(takewhile(hand.__contains__, outwards))
        yield from (held[:size] for size in range(1, len(held) + 1))


def _disjoint_choices(groups: Sequence[Hand]) -> Iterator[tuple[Hand, ...]]:
    """Every choice of groups that uses no card twice, beginning with the empty choice."""
    yield ()
    for index, group in enumerate(groups):
        apart = [other for other in groups[index + 1 :] if set(group).isdisjoint(other)]
        yield from ((group, *rest) for rest in _disjoint_choices(apart))
