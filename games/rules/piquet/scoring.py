"""Booking a deal's points in order, with the bonuses that the order decides."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from games.rules.piquet.options import Preset
from games.words import say

BLANCHE = 10
BONUS_AT = 30
PIQUE = 30
REPIQUE = 60
RUBICON = 100
DOUBLE_GAME_UNDER = 50


class Kind(Enum):
    BLANCHE = auto()
    HOLDING = auto()
    BONUS = auto()
    LEAD = auto()
    CAPTURE = auto()
    """Winning a trick that the opponent led."""
    LAST_TRICK = auto()
    CARDS = auto()


@dataclass(frozen=True, slots=True)
class Score:
    seat: int
    kind: Kind
    points: int
    reason: str


def by_seat(scores: Iterable[Score], *kinds: Kind) -> tuple[int, ...]:
    """Each seat's points of these kinds, or of every kind."""
    points = [0, 0]
    for score in scores:
        if not kinds or score.kind in kinds:
            points[score.seat] += score.points
    return tuple(points)


@dataclass(frozen=True, slots=True)
class Tally:
    """One deal's points so far."""

    brought_forward: tuple[int, ...]
    goal: int | None
    scores: tuple[Score, ...] = ()

    @property
    def points(self) -> tuple[int, ...]:
        return by_seat(self.scores)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(self.brought_forward, self.points, strict=True)))

    @property
    def has_reached_goal(self) -> bool:
        return self.goal is not None and max(self.totals) >= self.goal

    def book(self, *booking: Score) -> Tally:
        """Add one seat's scores as a single booking. Nothing is booked once the goal is reached."""
        if not booking or self.has_reached_goal:
            return self
        scores = self.scores + booking
        return replace(self, scores=scores + _bonus(scores))


def _bonus(scores: tuple[Score, ...]) -> tuple[Score, ...]:
    seat, kind, points = scores[-1].seat, scores[-1].kind, by_seat(scores)
    if points[seat] < BONUS_AT or points[1 - seat] or any(by_seat(scores, Kind.BONUS)):
        return ()
    if kind is Kind.HOLDING:
        return (Score(seat, Kind.BONUS, REPIQUE, say("repique, 30 to 0 by calls")),)
    if kind in (Kind.LEAD, Kind.LAST_TRICK):
        return (Score(seat, Kind.BONUS, PIQUE, say("pique, 30 points to 0")),)
    return ()


def for_the_cards(tricks: tuple[int, ...]) -> tuple[Score, ...]:
    most, fewest = max(tricks), min(tricks)
    if most == fewest:
        return ()
    if not fewest:
        return (Score(tricks.index(most), Kind.CARDS, 40, say("all 12 tricks")),)
    reason = say("most tricks, {most} to {fewest}", most=most, fewest=fewest)
    return (Score(tricks.index(most), Kind.CARDS, 10, reason),)


def settlement(preset: Preset, totals: tuple[int, ...]) -> int:
    """What the winner of a whole partie is paid."""
    winner, loser = max(totals), min(totals)
    if preset.settlement is None or winner == loser:
        return 0
    if preset.settlement == "games":
        return 2 if loser < DOUBLE_GAME_UNDER else 1
    return 100 + (winner + loser if loser < RUBICON else winner - loser)
