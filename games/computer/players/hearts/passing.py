"""Which three cards to pass."""

from functools import cache
from itertools import combinations

from games.cards import CARDS
from games.computer.bits import Cards, above, below, each
from games.computer.players.hearts.habits import QUEEN_CATCHERS
from games.computer.players.hearts.table import QUEEN
from games.computer.players.whist.cardsets import (
    BIT,
    CLUBS,
    EVERY_SUIT,
    HEARTS,
    SPADES,
    greatest,
    heights,
    least,
)
from games.rules.hearts.passing import PASS_SIZE

LONG_HEARTS = 6
LOW_HEARTS = below(HEARTS, BIT[CARDS["TH"]])

# The weights are in points, and were tuned on deals played out by habit.
BARE_QUEEN, BARE_CATCHER = 14, 6
GUARDED = 0.6
"""The share of that danger which each low spade leaves."""
GUARD, EXPOSURE, FOLLOWING = -0.5, 0.3, 0.5


@cache
def _danger(holding: Cards) -> float:
    """About how many points the cards of one suit will cost."""
    if holding & SPADES:
        guards = below(holding, QUEEN).bit_count()
        catchers = (holding & QUEEN_CATCHERS).bit_count()
        bare = BARE_QUEEN * bool(holding & QUEEN) + BARE_CATCHER * catchers
        return bare * GUARDED**guards + GUARD * min(guards, 4)
    # Each low card under a high one ducks a round, after which the high one is safer.
    exposure = sum(max(0, height - 2 * n - 2) for n, height in enumerate(heights(holding)))
    # A short suit soon allows discards. One club goes on the first trick, for nothing.
    rounds = 0 if holding & HEARTS else min(3, holding.bit_count() - bool(holding & CLUBS))
    return EXPOSURE * exposure + FOLLOWING * rounds


def _danger_of(hand: Cards) -> float:
    return sum(_danger(hand & suit) for suit in EVERY_SUIT)


def safest_passes(hand: Cards, keep: Cards = 0) -> list[Cards]:
    """Every pass without `keep`, by the danger of the hand that it leaves."""
    passes = map(sum, combinations(each(hand & ~keep), PASS_SIZE))
    return sorted(passes, key=lambda cards: _danger_of(hand ^ cards))


def quick_pass(hand: Cards) -> Cards:
    """The high spades, and then the highest cards of other suits."""
    cards = above(hand, QUEEN)
    while cards.bit_count() < PASS_SIZE:
        cards |= greatest(hand & ~SPADES & ~cards or hand & ~cards)
    return cards


def moon_pass(hand: Cards) -> Cards:
    """The low hearts, since one that loses ends the attempt, and then the lowest cards."""
    cards = 0
    while cards.bit_count() < PASS_SIZE:
        rest = hand & ~cards
        is_long = (rest & HEARTS).bit_count() >= LONG_HEARTS
        cards |= least(rest & ~HEARTS or rest) if is_long else least(rest & LOW_HEARTS or rest)
    return cards
