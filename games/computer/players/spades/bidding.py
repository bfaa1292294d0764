"""What a hand is likely to take. The figures come from deals played out by habit."""

from functools import cache
from itertools import accumulate
from math import prod

from games.computer.bits import Cards
from games.computer.players.spades.habits import SIDE_SUITS
from games.computer.players.whist.cardsets import CLUBS, DIAMONDS, HEARTS, SPADES, heights
from games.rules.spades.scoring import NIL

ACE, KING, QUEEN = 12, 11, 10
"""Their heights."""
HONOURS = {
    ACE: (1, 1, 1, 1, 1, 0.95),
    KING: (0.2, 0.7, 0.85, 0.8, 0.65, 0.55),
    QUEEN: (0, 0, 0.3, 0.25, 0.15, 0.1),
}
"""The tricks that each is worth in a side suit of one to six cards."""
TOP_SPADES = (1, 0.85, 0.6, 0.45, 0.2)
"""From the ace down, if there are enough low spades to play under the higher ones."""
UNGUARDED_SPADE = 0.2
SPADE_LENGTH = tuple(accumulate((-0.45, 0.05, 0.25, 0.25, 0.5, 0.6, 0.65, 0.75, *[1] * 6)))
"""By the number of spades held."""
RUFF = 0.6
"""For each spade that can trump one of the first three rounds of a side suit."""
CAUTION = 0.25
"""How far a bid stays under the tricks expected, since falling short costs more than a bag."""
SAFE_NIL, POSSIBLE_NIL = 0.65, 0.45
"""The chances from which nil is bid by habit, and is worth considering."""


def expected_tricks(hand: Cards) -> float:
    clubs, diamonds, hearts = _side(hand & CLUBS), _side(hand & DIAMONDS), _side(hand & HEARTS)
    spades = hand & SPADES
    ruffs = min(spades.bit_count(), clubs[1] + diamonds[1] + hearts[1])
    return clubs[0] + diamonds[0] + hearts[0] + _spade_tricks(spades) + RUFF * ruffs


@cache
def _side(holding: Cards) -> tuple[float, int]:
    """A side suit's own tricks, and how many of its first three rounds could be trumped."""
    length = holding.bit_count()
    honours = (HONOURS[height] for height in heights(holding) if height in HONOURS)
    return sum(worths[min(length, 6) - 1] for worths in honours), max(0, 3 - length)


@cache
def _spade_tricks(spades: Cards) -> float:
    length = spades.bit_count()
    higher = (ACE - height for height in heights(spades))
    tops = (TOP_SPADES[n] if length > n else UNGUARDED_SPADE for n in higher if n < len(TOP_SPADES))
    return SPADE_LENGTH[length] + sum(tops)


def nil_chance(hand: Cards) -> float:
    """That it takes no trick, with its partner's help."""
    side, shortness = 1.0, 0
    for suit in SIDE_SUITS:
        side *= _side_safety(hand & suit)
        shortness += max(0, 2 - (hand & suit).bit_count())
    # A short suit lets dangerous cards of the others be thrown away.
    return float(side ** (0.5**shortness)) * _spade_safety(hand & SPADES)


@cache
def _side_safety(holding: Cards) -> float:
    """Only the lowest three matter, since a suit is seldom led more often."""
    risks = zip(heights(holding), (1, 0.55, 0.25), (3, 4, 5), strict=False)
    return prod(1 - 0.95 * most * (height / ACE) ** steepness for height, most, steepness in risks)


@cache
def _spade_safety(spades: Cards) -> float:
    """The highest matter, since a spade cannot be thrown away."""
    risks = zip(reversed(heights(spades)), (5, 2.5, 2.5), strict=False)
    safety: float = prod(1 - (height / ACE) ** steepness for height, steepness in risks)
    return safety * 0.5 ** max(0, spades.bit_count() - 3)


def tricks_to_bid(hand: Cards) -> int:
    return max(1, round(expected_tricks(hand) - CAUTION))


def usual_bid(hand: Cards, partners_bid: int | None) -> int:
    """It may be more than the partner's bid leaves room for."""
    if partners_bid != NIL and expected_tricks(hand) < 2.5 and nil_chance(hand) >= SAFE_NIL:
        return NIL
    return tricks_to_bid(hand)


def misfit(hand: Cards, bid: int) -> float:
    """About how many tricks a hand is from any that would make this bid."""
    if bid == NIL:
        return max(0, 5 * (POSSIBLE_NIL - nil_chance(hand)))
    return max(0, abs(max(1, expected_tricks(hand) - CAUTION) - bid) - 0.7)
