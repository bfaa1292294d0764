"""The figures by which a hand is judged, after its seat has discarded."""

from typing import NamedTuple

from games.computer.players.gin.masks import (
    VALUE,
    Mask,
    but_dearest,
    each_of,
    fitting,
    leftovers,
    total,
    unmatched,
    unmatched_after_discard,
)
from games.computer.players.gin.memory import Memory
from games.rules.gin.table import USUAL_LIMIT


class PlayingOn(NamedTuple):
    """Of a hand that has not knocked. `next` means after one more draw and discard."""

    base: float
    deadwood: float
    unmatched: float
    few_unmatched: float
    """By how many the unmatched cards are fewer than four."""
    strays: float
    """The value of the unmatched cards that no one draw could put in a meld."""
    next_deadwood: float
    next_deadwood_root: float
    next_unmatched: float
    next_meld: float
    """The chance of a new meld."""
    next_knock: float
    """The chance of being allowed to knock."""
    next_gin: float
    layoffs: float
    """The deadwood that may be expected to go on the opponent's melds."""
    danger: float
    """Of the discard, as `Memory.danger`."""
    danger_to_weak_hand: float
    taken: float
    """How many cards the opponent has from the discards."""
    their_discards: float
    strictness: float
    """How far the limit for knocking is below the usual one."""


class Knocking(NamedTuple):
    base: float
    gin: float
    deadwood: float
    deadwood_root: float
    layoffs: float
    """The deadwood that the opponent may be expected to lay off."""
    taken: float
    their_discards: float
    deadwood_by_taken: float
    deadwood_by_their_discards: float
    strictness: float


def playing_on(memory: Memory, kept: Mask, discard: Mask) -> PlayingOn:
    """`discard` is 0 after a pass."""
    loose = unmatched(kept)
    deadwood, count = total(loose), loose.bit_count()
    shed = min(total(but_dearest(cards)) for cards in leftovers(kept) if cards)
    plain_draws = dict(memory.next_value)
    draws: list[tuple[float, int, int]] = []
    strays = loose
    for card in each_of(fitting(kept) & memory.unseen & ~(kept | discard)):
        left, chance = unmatched_after_discard(kept | card), memory.next_card[card]
        draws.append((chance, total(left), left.bit_count()))
        plain_draws[VALUE[card]] -= chance
        strays &= unmatched(kept | card)
    # A card that fits no meld can only replace the dearest one.
    draws += [(chance, min(deadwood, shed + value), count) for value, chance in plain_draws.items()]
    next_deadwood = max(0, sum(chance * points for chance, points, _ in draws))
    danger = memory.danger(discard) if discard else 0
    return PlayingOn(
        base=1,
        deadwood=deadwood,
        unmatched=count,
        few_unmatched=max(0, 4 - count),
        strays=total(strays),
        next_deadwood=next_deadwood,
        next_deadwood_root=next_deadwood**0.5,
        next_unmatched=sum(chance * cards for chance, _, cards in draws),
        next_meld=sum(chance for chance, _, cards in draws if cards < count - 1),
        next_knock=sum(chance for chance, points, _ in draws if points <= memory.limit),
        next_gin=sum(chance for chance, points, _ in draws if not points),
        layoffs=sum(VALUE[card] * memory.danger(card) for card in each_of(loose)),
        danger=danger,
        danger_to_weak_hand=danger * next_deadwood,
        taken=memory.known.bit_count(),
        their_discards=memory.their_discards,
        strictness=USUAL_LIMIT - memory.limit,
    )


def knocking(memory: Memory, kept: Mask) -> Knocking:
    loose = unmatched(kept)
    deadwood, taken = total(loose), memory.known.bit_count()
    open_ends = fitting(kept ^ loose) & ~kept if loose else 0
    return Knocking(
        base=1,
        gin=not loose,
        deadwood=deadwood,
        deadwood_root=deadwood**0.5,
        layoffs=sum(VALUE[card] * memory.held[card] for card in each_of(open_ends)),
        taken=taken,
        their_discards=memory.their_discards,
        deadwood_by_taken=deadwood * taken,
        deadwood_by_their_discards=deadwood * memory.their_discards,
        strictness=USUAL_LIMIT - memory.limit,
    )
