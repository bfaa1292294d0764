"""The three cards that each seat passes before the play."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum

from games.cards import Hand
from games.deals import Layout
from games.errors import BadDeal, IllegalMove, quoted
from games.tricks import chosen_card
from games.whist import SEATS
from games.words import say

PASS = "pass"
PASS_SIZE = 3


class Direction(StrEnum):
    """In the order that the deals take them. Left is to the next seat up."""

    LEFT = "left"
    RIGHT = "right"
    ACROSS = "across"
    NONE = "none"

    @property
    def following(self) -> Direction:
        cycle = list(Direction)
        return cycle[(cycle.index(self) + 1) % len(cycle)]

    def receiver(self, seat: int) -> int:
        """Whom a seat passes to."""
        return (seat + _SEATS_UP[self]) % SEATS

    def giver(self, seat: int) -> int:
        """Who passes to a seat."""
        return (seat - _SEATS_UP[self]) % SEATS


_SEATS_UP = {Direction.LEFT: 1, Direction.RIGHT: -1, Direction.ACROSS: 2, Direction.NONE: 0}


def read_direction(layout: Layout, due: Direction | None) -> Direction:
    """A deal's direction. It must be `due`, unless it is a record's first. Raises `BadDeal`."""
    word = layout.get(PASS)
    if not isinstance(word, str) or word not in list(Direction):
        raise BadDeal(f'"pass" must be one of {", ".join(Direction)}, not {quoted(word)}.')
    if due is not None and word != due:
        raise BadDeal(f'"pass" must be {due} in this deal.')
    return Direction(word)


def chosen_pass(codes: Sequence[str], hand: Hand) -> Hand:
    """The cards that a move names. Raises `IllegalMove` unless they are three of the hand."""
    cards = tuple(chosen_card(code, hand) for code in codes)
    if len(cards) != PASS_SIZE or len(set(cards)) != PASS_SIZE:
        raise IllegalMove(say("You must pass exactly three different cards."))
    return cards
