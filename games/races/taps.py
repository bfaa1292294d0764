"""What the race rules are given, and what they answer with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from games.errors import IllegalMove
from games.game import ViewT
from games.words import say

# A refusal shares one line of the table with its player's name, so each is a few words.
TOO_LATE = say("Too late. No penalty.")
LOCKED_OUT = say("No fit: wait 1 second.")


class Misfit(IllegalMove):
    """A tap that was wrong, not merely late. It locks its player out for a second."""


@dataclass(frozen=True, slots=True)
class Sight(Generic[ViewT]):
    """The public table around the time of a tap."""

    seen: ViewT
    """As Discord showed it when the tap was made."""
    now: ViewT
    lately: Sequence[ViewT]
    """Every picture on show in the second before the tap. A slow phone may have had any."""


@dataclass(frozen=True, slots=True)
class Automatic:
    """A move that the host makes for a seat, once the table has been on show for `seconds`."""

    seat: int
    move: str
    seconds: float
