"""The tricks of an imagined deal, played out by rule of thumb with both hands open."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from games.computer.players.piquet.masks import Mask

Play: TypeAlias = tuple[int, Mask]
"""A card, as its suit's place in a hand and its bit in that suit."""


def play_out(
    hands: Sequence[bytearray], leader: int, lead: Play | None, reply: Play | None
) -> list[int]:
    """Who wins each trick that is left. `lead` and `reply`, if given, make the first of them.

    The hands, which still hold those two cards, are used up.
    """
    winners = []
    for _ in range(sum(suit.bit_count() for suit in hands[leader])):
        leading, replying = hands[leader], hands[1 - leader]
        suit, card = lead or _lead(leading, replying)
        leading[suit] -= card
        reply_suit, reply_card = reply or _reply(replying, leading, suit, card)
        replying[reply_suit] -= reply_card
        if reply_suit == suit and reply_card > card:
            leader = 1 - leader
        winners.append(leader)
        lead = reply = None
    return winners


@cache
def lead_out(mine: Mask, theirs: Mask) -> tuple[int, int]:
    """The tricks won by leading a suit from the top: before losing the lead, and in all."""
    if not mine:
        return 0, 0
    card = _highest(mine)
    reply = _follow(theirs, card)
    at_once, in_all = lead_out(mine - card, theirs - reply)
    return (0, in_all) if reply > card else (at_once + 1, in_all + 1)


def _lead(hand: bytearray, other: bytearray) -> Play:
    appeals = list(map(_appeal, hand, other))
    suit = appeals.index(max(appeals))
    return suit, _highest(hand[suit])


def _reply(hand: bytearray, other: bytearray, suit: int, card: Mask) -> Play:
    if hand[suit]:
        return suit, _follow(hand[suit], card)
    costs = list(map(_cost_of_throwing, hand, other))
    suit = costs.index(min(costs))
    return suit, _lowest(hand[suit])


@cache
def _appeal(mine: Mask, theirs: Mask) -> float:
    """A suit that runs comes first, then one that sets up more for its leader than it gives."""
    if not mine:
        return -99
    length, won = mine.bit_count(), lead_out(mine, theirs)[1]
    if won == length:
        return 10 + length - theirs.bit_count()
    return won - (length - won) / 2 - max(0, theirs.bit_count() - length)


@cache
def _cost_of_throwing(mine: Mask, theirs: Mask) -> float:
    if not mine:
        return 99
    kept = mine - _lowest(mine)
    unguarded = lead_out(theirs, kept)[1] - lead_out(theirs, mine)[1]
    opened = lead_out(theirs, kept)[0] - lead_out(theirs, mine)[0]
    forgone = lead_out(mine, theirs)[1] - lead_out(kept, theirs)[1]
    return unguarded + opened + forgone * 0.8 + _lowest(mine) / 1000


def _follow(suit: Mask, card: Mask) -> Mask:
    """The cheapest card that beats `card`, or else the lowest."""
    return _lowest(suit - suit % card or suit)


def _highest(suit: Mask) -> Mask:
    return 1 << (suit.bit_length() - 1)


def _lowest(suit: Mask) -> Mask:
    return suit & -suit
