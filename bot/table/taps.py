"""A tap at a quick game's table, and the ways in which it can come to nothing."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from bot.refusal import Refusal
from games.words import say


class Source(Enum):
    BUTTON = auto()
    """Discord stamps it, and sends along the message that was tapped."""
    REACTION = auto()
    """Its time is estimated, and so is what its player saw."""
    AUTOPILOT = auto()
    IDLE = auto()
    """The autopilot's too, for a person who has let their turn go by."""

    @property
    def is_person(self) -> bool:
        return self in (Source.BUTTON, Source.REACTION)


class Reply(Protocol):
    """Receives a tap's verdict. Each tap ends in one call of `made` or `refused`."""

    def entered_race(self) -> None: ...

    def made(self) -> None: ...

    def refused(self, reason: Exception) -> None: ...


@dataclass(frozen=True, slots=True, eq=False)
class Tap:
    seat: int
    action: str
    source: Source
    stamp: float
    """When it was made, by Discord's clock."""
    time: float
    """The same moment by ours."""
    reply: Reply
    version: int = 0
    """The position that was tapped, or 0 if that is not known."""

    @property
    def milliseconds(self) -> int:
        return round(self.stamp * 1000)


class CutOff(Refusal):
    def __init__(self) -> None:
        super().__init__(say("I was cut off. Try again."))


@dataclass
class Beaten(Exception):
    """A rival took what the tap was after."""

    rival: int
    margin_ms: int
    """Negative if the tap was made first, but came after the race had closed."""
    estimated: bool
