"""An event as plain values: its terms, who has entered, and each pairing with its match."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from db.values.matches import ENGLISH, Pace, Seat
from games.events.night_scoring import NightMatch
from games.events.standings import champions
from games.events.tournament import Format, Pairing, Tournament, Verdict

ROUND_DAYS = 7
"""How long a round lasts at daily pace."""


class Stage(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    OVER = "over"
    CANCELLED = "cancelled"


UNFINISHED_STAGES = (Stage.OPEN, Stage.RUNNING)


class Cancellation(StrEnum):
    CALLED_OFF = "called_off"
    TOO_FEW = "too_few"
    NOT_STARTED = "not_started"
    OUT_OF_REACH = "out_of_reach"
    SKIPPED = "skipped"
    MISSED = "missed"
    """Its time passed while the bot was down."""


class SeriesEnd(StrEnum):
    STOPPED = "stopped"
    NOBODY_CAME = "nobody_came"
    OUT_OF_REACH = "out_of_reach"


class Decision(StrEnum):
    """How a pairing's verdict was decided."""

    BYE = "bye"
    PLAYED = "played"
    NO_SHOW = "no_show"
    WITHDRAWAL = "withdrawal"
    DEADLINE = "deadline"
    AWARDED = "awarded"
    VOIDED = "voided"
    ABANDONED = "abandoned"


FORFEITS = (Decision.NO_SHOW, Decision.WITHDRAWAL)
RULINGS = (*FORFEITS, Decision.DEADLINE, Decision.AWARDED, Decision.ABANDONED)


@dataclass(frozen=True, slots=True)
class Entrant:
    user_id: int
    name: str
    language: str = ENGLISH
    has_withdrawn: bool = False
    got_prize: bool | None = None
    """Whether they could be given the champion's role, once that has been tried."""
    wish: str | None = None
    """What they are waiting to play at a night, as `Waiter.wish`."""
    waiting_since: float | None = None
    takes_computers: bool = False
    table_id: int | None = None
    """The table that they are about to get. It is stored first, so a restart opens no second."""

    def not_waiting(self) -> Entrant:
        return replace(self, wish=None, waiting_since=None, takes_computers=False, table_id=None)

    @property
    def seat(self) -> Seat:
        return Seat(self.user_id, self.name, language=self.language)


@dataclass(frozen=True, slots=True)
class Fixture:
    """A pairing, and the match that is to settle it."""

    pairing: Pairing
    decision: Decision | None = None
    match_id: int | None = None
    """It is stored before the table is opened, so that a restart cannot open a second."""
    tables_stopped: int = 0
    voided_id: int | None = None
    """The voided match that it is to replace. Restoring that one settles it again."""

    def decided(self, verdict: Verdict, decision: Decision) -> Fixture:
        return replace(self, pairing=replace(self.pairing, verdict=verdict), decision=decision)


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    """The id of the command that created it."""
    guild_id: int
    channel_id: int
    organiser_id: int
    game: str
    """At a night, the one for those who would play anything, or empty."""
    options: Mapping[str, Any]
    """At a night, only the `length` of the matches that its card opens."""
    format: Format
    name: str = ""
    pace: Pace = Pace.LIVE
    rated: bool = True
    rounds: int = 0
    """How many are to be played, once it has started."""
    rounds_wanted: int = 0
    """By the organiser, or 0 to suit the entry."""
    starts_at: float | None = None
    """When it is due to start, if that is set, and afterwards when it did."""
    role_id: int | None = None
    language: str = ENGLISH
    stage: Stage = Stage.OPEN
    cancellation: Cancellation | None = None
    entrants: tuple[Entrant, ...] = ()
    """In the order of their seeds, once it has started. A pairing names them by their places."""
    fixtures: tuple[Fixture, ...] = ()
    round_due: float | None = None
    """At daily pace, the reading of the uptime at which the round ends."""
    message_id: int | None = None
    posted_for: int = 0
    """The `chapter` in which that message was posted."""
    pinged_for: int = 0
    """The last round whose players have been pinged, at daily pace."""
    has_old_scoring: bool = False
    """As `Tournament.has_old_scoring`."""
    minutes: int = 0
    """How long a night lasts."""
    ends_at: float | None = None
    """Set when a night starts."""
    is_closing: bool = False
    """True once a night's time is up, while its last matches are played out."""
    night_matches: tuple[NightMatch, ...] = ()
    season: int = 0
    """The server's, when it started."""
    series_id: int | None = None
    """The id of the first event of its weekly series."""
    weekly_from: float | None = None
    """A time whose weekday and hour, in `time_zone`, the series keeps."""
    slot_at: float | None = None
    """The series' own time for this one. Moving this one alone does not change it."""
    time_zone: str | None = None
    empty_before: int = 0
    """How many of its series in a row, just before it, nobody came to."""
    next_id: int | None = None
    series_end: SeriesEnd | None = None
    """Why it is the last of its series."""
    pings_role: bool = False
    """Whether its reminder pings the role that the staff have chosen."""
    is_reminded: bool = False
    listed_as: str = ""
    """A digest of its entry in the server's Events list, or empty while it has none."""
    version: int = 1
    shown_version: int = 0

    @property
    def is_unfinished(self) -> bool:
        return self.stage in UNFINISHED_STAGES

    @property
    def tournament(self) -> Tournament:
        gone = frozenset(n for n, each in enumerate(self.entrants) if each.has_withdrawn)
        pairings = tuple(fixture.pairing for fixture in self.fixtures)
        forfeits = frozenset(each.pairing for each in self.fixtures if each.decision in FORFEITS)
        return Tournament(
            self.format,
            len(self.entrants),
            self.rounds,
            pairings,
            gone,
            forfeits,
            self.has_old_scoring,
            self.night_matches,
        )

    @property
    def round(self) -> int:
        return self.fixtures[-1].pairing.round if self.fixtures else 0

    @property
    def chapter(self) -> int:
        """0 before the start. It grows with each round or night's match, and at the end."""
        ended = sum(not each.is_in_play for each in self.night_matches)
        reached = self.round if self.ends_at is None else 1 + ended
        return reached + (reached > 0 and not self.is_unfinished)

    @property
    def is_owed_next(self) -> bool:
        """Whether it has ended, and its series has neither gone on nor stopped."""
        is_settled = self.next_id is not None or self.series_end is not None
        return self.series_id is not None and not self.is_unfinished and not is_settled

    @property
    def undecided(self) -> list[Fixture]:
        """The pairings that are being played, or wait to be."""
        is_running = self.stage is Stage.RUNNING
        return [fixture for fixture in self.fixtures if is_running and not fixture.decision]

    @property
    def champions(self) -> list[int]:
        return champions(self.tournament) if self.stage is Stage.OVER else []

    def player_of(self, user_id: int) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.user_id == user_id), None)
