"""Tracks which position each message shows. Writers report to it, and the clock reads it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import inf
from typing import Any, TypeAlias

from bot.table.snapshot import Snapshot
from db.values.matches import Match
from games.position import Position

FRAMES_KEPT = 12
SECONDS_KEPT = 5
"""For how long after it has been replaced a frame can still be tapped."""

Viewer: TypeAlias = int | None
"""A seat, for its hand in the DMs, or None for the public table."""


class Delivery(Enum):
    """What has become of the latest screen for one message."""

    SHOWN = auto()
    ON_ITS_WAY = auto()
    DELAYED = auto()
    """It met a passing fault, and will be sent again."""
    BLOCKED = auto()
    """It was refused, or could not be drawn."""
    ASLEEP = auto()
    """Nothing can reach the message until someone clicks."""
    MISSING = auto()
    """The message has been deleted, and will be posted again."""


_FINAL = {Delivery.SHOWN, Delivery.BLOCKED, Delivery.ASLEEP}


@dataclass(slots=True)
class Frame:
    """One position, as the public table showed it."""

    version: int
    view: Any
    landed: float = inf


class DeliveryTracker:
    def __init__(
        self,
        now: Callable[[], float],
        assumed: Snapshot | None,
        *,
        has_hands: bool,
        on_report: Callable[[Viewer, Delivery], None],
    ) -> None:
        """`assumed` is what each message shows until its writer reports, if that is known."""
        self._assumed = assumed
        self._now = now
        self._has_hands = has_hands
        self._on_report = on_report
        self._deliveries: dict[Viewer, Delivery] = {}
        self._shown: dict[Viewer, Snapshot | None] = {}
        self.frames: list[Frame] = []
        """The public table's latest frames, oldest first."""

    @property
    def position(self) -> Position | None:
        """What the public table shows, once the dealt cards have been delivered."""
        shown = self._shown.get(None)
        return shown.position if shown and shown.version else None

    def report(self, viewer: Viewer, delivery: Delivery, snapshot: Snapshot) -> None:
        """Record what has become of a writer's screen for `snapshot`."""
        self._deliveries[viewer] = delivery
        if delivery in (Delivery.SHOWN, Delivery.MISSING):
            self._shown[viewer] = snapshot if delivery is Delivery.SHOWN else None
        if viewer is None and snapshot.version:
            is_new = not self.frames or self.frames[-1].version != snapshot.version
            if delivery is Delivery.ON_ITS_WAY and is_new:
                self._add(Frame(snapshot.version, snapshot.position.public_view))
            elif delivery is Delivery.SHOWN:
                self.seen(snapshot.version)
        self._on_report(viewer, delivery)

    def seen(self, version: int) -> None:
        """Note that the public table has been seen to show this version."""
        for frame in self.frames:
            if frame.version == version:
                frame.landed = min(frame.landed, self._now())

    def shows_turn(self, snapshot: Snapshot, seat: int | None) -> bool:
        """Whether this player can see how play stands, or has been told where to look.

        For None, whether the public table shows it. An out-of-date deadline does not matter.
        """
        shown = self._shown.get(self._viewer(snapshot.match, seat), self._assumed)
        return shown is not None and _turn(shown, seat) == _turn(snapshot, seat)

    def delivery(self, match: Match, seat: int | None) -> Delivery | None:
        """What has become of the latest screen for the message that this player looks at."""
        return self._deliveries.get(self._viewer(match, seat))

    def is_settled(self, snapshot: Snapshot) -> bool:
        """Whether nothing is still to be sent, and everyone awaited can see that they are."""
        is_done = {*self._deliveries.values()} <= _FINAL
        awaited: Sequence[int | None] = (
            snapshot.position.awaited if snapshot.match.is_running else []
        )
        is_seen = all(self.shows_turn(snapshot, seat) for seat in awaited or [None])
        return is_done and (is_seen or not snapshot.match.is_unfinished)

    def _add(self, frame: Frame) -> None:
        frames, long_ago = self.frames, self._now() - SECONDS_KEPT
        frames.append(frame)
        while len(frames) > FRAMES_KEPT or (len(frames) > 2 and frames[1].landed < long_ago):
            del frames[0]

    def _viewer(self, match: Match, seat: int | None) -> Viewer:
        has_dm = seat is not None and self._has_hands and match.seats[seat].has_dm
        return seat if has_dm else None


def _turn(snapshot: Snapshot, seat: int | None) -> object:
    match = snapshot.match
    has_dm = seat is not None and snapshot.version > 0 and match.seats[seat].has_dm
    is_reading = seat is not None and snapshot.version > 0 and match.seats[seat].is_reading
    return snapshot.version, match.paused, has_dm, is_reading
