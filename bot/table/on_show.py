"""The one record of what the players can see. Writers report to it, and all else reads it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import inf
from typing import Any, TypeAlias

from bot.table.snapshot import Snapshot
from db.matches import Match
from games.position import Position

PICTURES_KEPT = 12
SECONDS_KEPT = 5
"""For how long after it has been replaced a picture can still be tapped."""

Viewer: TypeAlias = int | None
"""A seat, for its hand in the DMs, or None for the public table."""


class Delivery(Enum):
    """What has become of the latest picture for one message."""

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
class Picture:
    """One position, as the public table showed it."""

    version: int
    view: Any
    landed: float = inf


class OnShow:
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
        self.pictures: list[Picture] = []
        """The public table's latest pictures, oldest first."""

    @property
    def position(self) -> Position | None:
        """What the public table shows, once a picture of the cards has landed."""
        shown = self._shown.get(None)
        return shown.position if shown and shown.version else None

    def report(self, viewer: Viewer, delivery: Delivery, snapshot: Snapshot) -> None:
        """Take a writer's news of its picture of `snapshot`."""
        self._deliveries[viewer] = delivery
        if delivery in (Delivery.SHOWN, Delivery.MISSING):
            self._shown[viewer] = snapshot if delivery is Delivery.SHOWN else None
        if viewer is None and snapshot.version:
            is_new = not self.pictures or self.pictures[-1].version != snapshot.version
            if delivery is Delivery.ON_ITS_WAY and is_new:
                self._add(Picture(snapshot.version, snapshot.log.public_view))
            elif delivery is Delivery.SHOWN:
                self.seen(snapshot.version)
        self._on_report(viewer, delivery)

    def seen(self, version: int) -> None:
        """Note that the public table has been seen to show this version."""
        for picture in self.pictures:
            if picture.version == version:
                picture.landed = min(picture.landed, self._now())

    def shows_turn(self, snapshot: Snapshot, seat: int | None) -> bool:
        """Whether this player can see how play stands, or has been told where to look.

        For None, whether the public table shows it. A picture that only has an old clock will do.
        """
        shown = self._shown.get(self._viewer(snapshot.match, seat), self._assumed)
        return shown is not None and _turn(shown, seat) == _turn(snapshot, seat)

    def delivery(self, match: Match, seat: int | None) -> Delivery | None:
        """What has become of the latest picture for the message that this player looks at."""
        return self._deliveries.get(self._viewer(match, seat))

    def is_settled(self, snapshot: Snapshot) -> bool:
        """Whether nothing is still to be sent, and everyone awaited can see that they are."""
        is_done = {*self._deliveries.values()} <= _FINAL
        awaited: Sequence[int | None] = (
            snapshot.position.awaited if snapshot.match.is_running else []
        )
        is_seen = all(self.shows_turn(snapshot, seat) for seat in awaited or [None])
        return is_done and (is_seen or not snapshot.match.is_unfinished)

    def _add(self, picture: Picture) -> None:
        pictures, long_ago = self.pictures, self._now() - SECONDS_KEPT
        pictures.append(picture)
        while len(pictures) > PICTURES_KEPT or (
            len(pictures) > 2 and pictures[1].landed < long_ago
        ):
            del pictures[0]

    def _viewer(self, match: Match, seat: int | None) -> Viewer:
        has_dm = seat is not None and self._has_hands and match.seats[seat].has_dm
        return seat if has_dm else None


def _turn(snapshot: Snapshot, seat: int | None) -> object:
    match = snapshot.match
    has_dm = seat is not None and snapshot.version > 0 and match.seats[seat].has_dm
    return snapshot.version, match.paused, has_dm
