"""The line on a public table that answers one player's tap, in a game that has no hands."""

from collections.abc import Callable

from bot.table.snapshot import Snapshot
from bot.timing import Scheduler, Timer

NOTE_SECONDS = 5
"""It takes the clock's place, so it must not stay for long."""


class TableNote:
    def __init__(
        self, scheduler: Scheduler, snapshot: Callable[[], Snapshot], redraw: Callable[[], None]
    ) -> None:
        self._snapshot = snapshot
        self._redraw = redraw
        self._timer = Timer(scheduler)
        self._line = ""
        self._occasion: object = None

    def show(self, line: str) -> None:
        """Keep a line until its time is up, play moves on, or there is news of a pause."""
        self._line, self._occasion = line, _occasion(self._snapshot())
        self._timer.set(NOTE_SECONDS, self._expire)

    def line(self, snapshot: Snapshot) -> str:
        return self._line if self._line and self._occasion == _occasion(snapshot) else ""

    def cancel(self) -> None:
        self._timer.cancel()

    def _expire(self) -> None:
        was_shown, self._line = bool(self.line(self._snapshot())), ""
        if was_shown:
            self._redraw()


def _occasion(snapshot: Snapshot) -> object:
    match = snapshot.match
    return snapshot.version, match.is_running, match.pause_asked_at, match.pause_news
