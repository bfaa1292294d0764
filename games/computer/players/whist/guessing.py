"""Guesses at the other three hands."""

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from games.computer.bits import Cards, each
from games.whist import SEATS

Hands: TypeAlias = list[Cards]


class Guesser:
    """Deals the unplayed cards at random, but none of a suit to a seat that lacks it."""

    def __init__(
        self,
        known: Sequence[Cards],
        sizes: Sequence[int],
        unplayed: Cards,
        lacks: Sequence[Cards],
        rng: Random,
    ) -> None:
        """`known` holds, by seat, the cards that are certainly in its hand."""
        self._rng = rng
        self._known = list(known)
        open_seats = [seat for seat in range(SEATS) if known[seat].bit_count() < sizes[seat]]
        self._for_any: list[Cards] = []
        self._for_two: list[tuple[Cards, int, int]] = []
        for card in each(unplayed & ~sum(known)):
            match [seat for seat in open_seats if not card & lacks[seat]]:
                case [seat]:
                    self._known[seat] |= card
                case [one, other]:
                    self._for_two.append((card, one, other))
                case _:
                    self._for_any.append(card)
        self._room = [sizes[seat] - self._known[seat].bit_count() for seat in range(SEATS)]
        self._spare = [
            len(self._for_any) + sum(seat in seats for _, *seats in self._for_two) - room
            for seat, room in enumerate(self._room)
        ]
        """By seat, how many cards that it could hold may go elsewhere and leave it enough."""
        self.uncertain = [*self._for_any, *(card for card, _, _ in self._for_two)]

    def deal(self) -> Hands:
        random = self._rng.random
        hands, room, spare = self._known[:], self._room[:], self._spare[:]
        # Sorting by random keys takes a third of the time of `shuffle`.
        for card, seat, other in sorted(self._for_two, key=lambda _: random()):
            by_chance = random() * (room[seat] + room[other]) < room[other]
            if spare[seat] and (by_chance or not spare[other]):
                seat, other = other, seat
            hands[seat] |= card
            room[seat] -= 1
            spare[other] -= 1
        rest = sorted(self._for_any, key=lambda _: random())
        for seat, size in enumerate(room):
            hands[seat] |= sum(rest[:size])
            del rest[:size]
        return hands
