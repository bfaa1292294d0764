"""What lies face up in Spit. That is the same for everyone, and it decides what may be played."""

from dataclasses import dataclass
from typing import TypeAlias

from games.cards import Card

SEATS = (0, 1)
PILE_NAMES = ("left", "right")


def is_next_to(card: Card | None, other: Card | None) -> bool:
    """One rank apart, with the ace between king and two. An empty place is next to nothing."""
    return card is not None and other is not None and (card.number - other.number) % 13 in (1, 12)


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    pile: int


@dataclass(frozen=True, slots=True)
class Moved:
    seat: int
    to_slot: int


@dataclass(frozen=True, slots=True)
class Spat:
    seats: tuple[int, ...]
    """Those that still had a card to turn."""


@dataclass(frozen=True, slots=True)
class Shared:
    """The end of a round of `stacks`."""

    taken: tuple[int, ...]
    """The size of the pile that each seat got."""


Event: TypeAlias = Played | Moved | Spat | Shared


@dataclass(frozen=True, slots=True)
class Row:
    """One seat's slots, and the size of its stock."""

    tops: tuple[Card | None, ...]
    depths: tuple[int, ...]
    stock: int

    @property
    def cards_left(self) -> int:
        return sum(self.depths) + self.stock


@dataclass(frozen=True, slots=True)
class View:
    rows: tuple[Row, ...]
    piles: tuple[Card | None, ...]
    """The top cards."""
    pile_sizes: tuple[int, ...]
    rounds: int
    """How many are finished."""
    chooser: int | None
    event: Event | None
    last_mover: int

    def piles_for(self, seat: int, slot: int) -> list[int]:
        """The piles that a slot's card fits, the seat's own first."""
        card = self.rows[seat].tops[slot]
        return [pile for pile in (seat, 1 - seat) if is_next_to(card, self.piles[pile])]

    def gaps_for(self, seat: int, slot: int) -> list[int]:
        """The empty slots that a slot's card may move to. It must uncover another."""
        depths = self.rows[seat].depths
        return [gap for gap, depth in enumerate(depths) if depth == 0 and depths[slot] > 1]

    def moves_from(self, seat: int, slot: int) -> list[str]:
        """All that a slot's card may do. The first is what a tap on it means."""
        return [
            *(f"play {slot} {pile}" for pile in self.piles_for(seat, slot)),
            *(f"move {slot} {gap}" for gap in self.gaps_for(seat, slot)),
        ]

    def slots(self) -> range:
        return range(len(self.rows[0].tops))

    def moves(self, seat: int) -> list[str]:
        return [move for slot in self.slots() for move in self.moves_from(seat, slot)]

    def can_play_on(self, seat: int, pile: int) -> bool:
        return any(is_next_to(card, self.piles[pile]) for card in self.rows[seat].tops)

    @property
    def is_stuck(self) -> bool:
        return self.chooser is None and not any(map(self.moves, SEATS))
