"""What the reader takes and returns. All of it pickles."""

from dataclasses import dataclass
from enum import StrEnum, auto


@dataclass(frozen=True, slots=True)
class TypedTime:
    text: str
    now: float
    """Seconds since 1970."""
    zone: str | None = None
    """The zone to use when the text names none, spelt as in `Moment`."""
    days_ahead: int = 60


class Problem(StrEnum):
    NOT_UNDERSTOOD = auto()
    """`words` is the first unknown word, or else the text from where it stops making sense."""
    NEEDS_ZONE = auto()
    NEEDS_TIME = auto()
    """There is no time of day. `words` is what was taken for a date, if anything."""
    CONTRADICTION = auto()
    """`words` is the parts that disagree, such as "Friday 14 Jan"."""
    NO_SUCH_TIME = auto()
    """`words` is the impossible time or date, such as "25:00" or "30 Feb"."""
    SKIPPED_HOUR = auto()
    """The clocks go forward over the time in `words`."""
    PAST = auto()
    TOO_FAR = auto()


@dataclass(frozen=True, slots=True)
class Moment:
    timestamp: float
    zone: str | None
    """The IANA zone that it was read in, or an offset spelt "UTC+05:30". None if there was none."""


@dataclass(frozen=True, slots=True)
class Reading:
    moments: tuple[Moment, ...] = ()
    """One if the text is clear, several (likeliest first) if ambiguous, none if `problem`."""
    problem: Problem | None = None
    words: str = ""
    """The part of the text that the problem is about, if any."""
