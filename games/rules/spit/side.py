"""One seat's cards in Spit: how they are laid out, and how they leave."""

from __future__ import annotations

from dataclasses import dataclass, replace

from games.cards import Card, Hand
from games.game import with_item
from games.rules.spit.view import Row

# The slot that each of a seat's first cards is laid on, under each set of rules.
LAYOUTS = {"house": (0, 1, 2, 3), "stacks": (0, 1, 2, 3, 4, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3)}


def top_of(cards: Hand) -> Card | None:
    return cards[0] if cards else None


@dataclass(frozen=True, slots=True)
class Side:
    slots: tuple[Hand, ...]
    stock: Hand

    @classmethod
    def gathered(cls, cards: Hand, rules: str) -> Side:
        """Between rounds, when the slots are empty and every card counts as stock."""
        return cls(((),) * len(set(LAYOUTS[rules])), cards)

    @classmethod
    def laid_out(cls, cards: Hand, rules: str) -> Side:
        side = cls.gathered(cards, rules)
        for slot in LAYOUTS[rules]:
            side = side.fed_from_stock(slot)
        return side

    @property
    def in_slots(self) -> Hand:
        return sum(self.slots, ())

    @property
    def cards(self) -> Hand:
        return self.in_slots + self.stock

    @property
    def row(self) -> Row:
        return Row(tuple(map(top_of, self.slots)), tuple(map(len, self.slots)), len(self.stock))

    def fed_from_stock(self, slot: int) -> Side:
        """An empty stock gives nothing."""
        return Side(with_item(self.slots, slot, self.stock[:1] + self.slots[slot]), self.stock[1:])

    def without_top(self, slot: int) -> Side:
        return replace(self, slots=with_item(self.slots, slot, self.slots[slot][1:]))

    def moved(self, slot: int, gap: int) -> Side:
        filled = replace(self, slots=with_item(self.slots, gap, self.slots[slot][:1]))
        return filled.without_top(slot)
