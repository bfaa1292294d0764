"""Tells a double tap from two taps that were meant."""

from bot.refusal import Refusal

SAME_BUTTON = 0.35
"""Seconds, by Discord's clock. Seeing a tap's result and tapping again takes longer."""


class DoubleTap(Refusal):
    """The second half of one. It is answered with a redraw, and no words."""


class DoubleTaps:
    """Remembers who last pressed each of a table's buttons, and when."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._last_presses: dict[str, tuple[int, float]] = {}

    def check(self, seat: int, button: str, stamp: float) -> None:
        """Raise `DoubleTap` if this repeats the button's last press."""
        last_seat, last_stamp = self._last_presses.get(button, (None, 0))
        if seat == last_seat and abs(stamp - last_stamp) < self._seconds:
            raise DoubleTap

    def note(self, seat: int, button: str, stamp: float) -> None:
        """Remember a press that has had its effect."""
        self._last_presses[button] = seat, stamp

    def count(self, seat: int, button: str, stamp: float) -> None:
        """`check`, then `note`."""
        self.check(seat, button, stamp)
        self.note(seat, button, stamp)
