"""Learns how late each player's taps come, and so their head starts. See docs/fairness.md."""

from collections import deque
from collections.abc import Callable, Iterable
from statistics import median_low
from typing import Any

from bot.table.deliveries import Frame
from bot.table.taps import Tap
from db.values.matches import Match

LONGEST_HEAD_START_MS = 1000
SHORTEST_HEAD_START_MS = 100
STEP_MS = 50
REMEMBERED = 7
LATEST = 3
"""Seconds after a frame appears, beyond which a tap is not a reaction to it."""
ALWAYS_LATE_MS, ALWAYS_LATE_TAPS = 250, 4


class Lateness:
    def __init__(self) -> None:
        self._delays: dict[int, deque[int]] = {}
        """For each seat, its latest milliseconds from a frame's appearing to its tap."""
        self._answered: dict[int, int] = {}
        """For each seat, the version of the last frame that it reacted to."""
        self._should_notify = False

    def note(self, tap: Tap, frames: Iterable[Frame], invites: Callable[[Any], bool]) -> None:
        """Time a tap from the latest frame that `invites` it, even if it has come too late."""
        invited = [each for each in frames if each.landed <= tap.time and invites(each.view)]
        if not invited or self._answered.get(tap.seat) == invited[-1].version:
            return
        self._answered[tap.seat], delay = invited[-1].version, tap.time - invited[-1].landed
        if delay <= LATEST:
            self._delays.setdefault(tap.seat, deque(maxlen=REMEMBERED)).append(round(1000 * delay))
            self._should_notify = True

    def applied_to(self, match: Match) -> Match:
        """The match with the head starts learnt so far, each measured from the quickest player."""
        if not self._should_notify or len(self._delays) < 2:
            return match
        self._should_notify = False
        quickest = min(map(median_low, self._delays.values()))
        for seat, delays in self._delays.items():
            behind = STEP_MS * round((median_low(delays) - quickest) / STEP_MS)
            is_always_late = len(delays) >= ALWAYS_LATE_TAPS and (
                min(delays) >= quickest + ALWAYS_LATE_MS
            )
            counts = behind >= SHORTEST_HEAD_START_MS if match.has_handicap else is_always_late
            match = match.with_seat(seat, head_start_ms=min(LONGEST_HEAD_START_MS, behind) * counts)
        return match


def head_start(match: Match, seat: int) -> float:
    """In seconds."""
    return match.seats[seat].head_start_ms / 1000 if match.has_handicap else 0
