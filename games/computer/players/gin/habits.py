"""Rules of thumb, which look at nothing but a seat's own cards."""

from collections.abc import Iterable

from games.computer.players.gin.masks import (
    Mask,
    each_of,
    fitting,
    total,
    unmatched,
    unmatched_after_discard,
)

PAIR_WORTH = 1.5
"""The deadwood that is worth keeping for each card that would turn a pair into a meld."""


def burdens(hand: Mask, choices: Mask) -> dict[Mask, float]:
    """For each card of `choices`, how bad the hand is without it. The best discard is first."""
    left = {card: _burden(unmatched(hand ^ card)) for card in each_of(choices)}
    # Of two that are equally bad, the higher goes: a king has fewer runs than a ten.
    return {card: left[card] for card in sorted(left, key=lambda card: (left[card], -card))}


def by_deadwood_left(hand: Mask, choices: Iterable[Mask]) -> list[Mask]:
    """The cards in the order to knock with them: least deadwood first, and then the highest."""
    return sorted(choices, key=lambda card: (total(unmatched(hand ^ card)), -card))


def is_worth_taking(hand: Mask, card: Mask, limit: int) -> bool:
    """Whether the top discard lowers the deadwood, and either melds or allows a knock."""
    left = unmatched_after_discard(hand | card)
    return total(left) < total(unmatched(hand)) and (not left & card or total(left) <= limit)


def _burden(loose: Mask) -> float:
    return total(loose) - PAIR_WORTH * (fitting(loose) & ~loose).bit_count()
