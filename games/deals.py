"""Reading and checking a record's `deal`. Everything here raises `BadDeal`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, TypeAlias

from games.cards import Card, Hand, read_cards, shuffled, spell
from games.errors import BadDeal, quoted

Layout: TypeAlias = Mapping[str, Any]
"""A deal as the record spells it. It comes from outside, so any value may be anything."""


def read_hands(layout: Layout, seats: int) -> tuple[Hand, ...]:
    hands = layout.get("hands")
    if not isinstance(hands, list) or len(hands) != seats:
        raise BadDeal(f'A deal needs "hands": a list of {seats} strings, one for each seat.')
    return tuple(read_cards(hand) for hand in hands)


def read_field(layout: Layout, key: str) -> Hand:
    """The cards under `key`, such as a stock or a talon."""
    if key not in layout:
        raise BadDeal(f'This deal needs "{key}".')
    return read_cards(layout[key])


def read_leader(layout: Layout, key: str, due: int | None, seats: int = 2) -> int:
    """The seat under `key`. It must be `due`, unless chance picks it."""
    seat = layout.get(key)
    if type(seat) is not int or seat not in range(seats):
        allowed = "0 or 1" if seats == 2 else f"from 0 to {seats - 1}"
        raise BadDeal(f'"{key}" must be {allowed}, not {quoted(seat)}.')
    if due is not None and seat != due:
        raise BadDeal(f'"{key}" must be {due} in this deal.')
    return seat


def check_size(cards: Hand, size: int, what: str) -> None:
    if len(cards) != size:
        raise BadDeal(f"{what} must hold {size}, not {len(cards)} cards.")


def check_from_pack(groups: Iterable[Hand], pack: Iterable[Card]) -> None:
    """Each card must be in the pack, and be dealt no more often than the pack holds it."""
    held = Counter(pack)
    for card in Counter(card for group in groups for card in group) - held:
        fault = "is dealt twice" if held[card] else "is not in this game's pack"
        raise BadDeal(f"{card.code} {fault}.")


def check_not_empty(hands: Iterable[Hand]) -> None:
    if not all(hands):
        raise BadDeal("Every seat must be dealt at least one card.")


def read_face_down(layout: Layout, seats: int, pack: Hand) -> tuple[Hand, ...]:
    """Hands for a game that deals its whole pack. A record may use less, and deal unevenly."""
    hands = read_hands(layout, seats)
    check_not_empty(hands)
    check_from_pack(hands, pack)
    return hands


def deal_out(pack: Hand, seats: int, rng: Random) -> Layout:
    """Shuffle, and deal every card singly from seat 0."""
    cards = shuffled(pack, rng)
    return {"hands": [spell(cards[seat::seats]) for seat in range(seats)]}
