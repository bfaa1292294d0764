"""A deal of Hearts, for playing out."""

from dataclasses import dataclass, field, replace
from typing import Self

from games.computer.bits import Cards
from games.computer.players.whist.cardsets import BIT, HEARTS
from games.computer.players.whist.guessing import Hands
from games.computer.players.whist.table import Table
from games.rules.hearts import scoring
from games.rules.hearts.game import View
from games.rules.hearts.scoring import JACK_POINTS, MOON_POINTS, QUEEN_POINTS
from games.whist import SEATS

QUEEN, JACK = BIT[scoring.QUEEN], BIT[scoring.JACK]
PENALTIES = HEARTS | QUEEN
SUSPICIOUS_CARDS = 3
"""From this many penalty cards, and all so far, a rival is expected to shoot the moon if it can."""
ALARMING_CARDS = 5
"""A seat that has taken this many penalty cards, and all so far, is taken to be after the moon."""
NOTHING_TO_LOSE = 19
"""The points from which anyone who has all so far goes on for the moon."""


def penalty(cards: Cards) -> int:
    return (cards & HEARTS).bit_count() + (QUEEN_POINTS if cards & QUEEN else 0)


@dataclass(slots=True, kw_only=True)
class HeartsTable(Table):
    jack: Cards
    """The jack of diamonds if it scores, or else no card."""
    taken: list[Cards] = field(default_factory=lambda: [0] * SEATS)
    shooter: int | None = None
    """Who is playing for the moon."""
    threat: int | None = None
    """Whom the others are trying to stop."""

    @classmethod
    def seen_in(cls, view: View, seat: int, *, jack: bool) -> Self:
        table = cls(jack=JACK if jack else 0)
        table.catch_up(view, seat)
        return table

    def dealt(self, hands: Hands) -> Self:
        """A copy, with these hands."""
        return replace(self, hands=hands[:], lacks=self.lacks[:], taken=self.taken[:])

    def can_shoot(self, seat: int) -> bool:
        """Whether nobody else has taken a point."""
        return not PENALTIES & ~(self.unplayed | self.trick | self.taken[seat])

    def suspect(self, seat: int) -> int | None:
        """The rival of `seat` who may be playing for the moon, if there is one."""
        for other, cards in enumerate(self.taken):
            if (cards & PENALTIES).bit_count() >= SUSPICIOUS_CARDS and self.can_shoot(other):
                return None if other == seat else other
        return None

    def take_trick(self) -> None:
        winner = self.winner
        self.taken[winner] |= self.trick
        if not self.trick & PENALTIES:
            return
        if not self.can_shoot(winner):
            self.shooter = self.threat = None
            return
        penalties = self.taken[winner] & PENALTIES
        if penalties.bit_count() >= ALARMING_CARDS:
            self.threat = winner
        if penalty(penalties) >= NOTHING_TO_LOSE:
            self.shooter = winner
        elif self.shooter != winner:
            self.shooter = None

    @property
    def is_moon(self) -> bool:
        """Whether `shooter` has taken every point."""
        return self.shooter is not None and self.taken[self.shooter] & PENALTIES == PENALTIES

    def points(self) -> tuple[int, ...]:
        """By seat, once every card that scores has been taken."""
        points = [penalty(cards) for cards in self.taken]
        if MOON_POINTS in points:
            points = [MOON_POINTS - each for each in points]
        if self.jack:
            points = [points[n] + JACK_POINTS * bool(self.taken[n] & JACK) for n in range(SEATS)]
        return tuple(points)
