"""A match as plain values, from the challenge on: who sits where, its clock, and each change."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from db.values.ratings import Result
from games.catalogue import game_named
from games.computer.player import Level
from games.game import with_item
from games.log import Entry
from games.record import Step, steps_of
from games.words import say

FORMER_PLAYER = say("a former player")
ENGLISH = "en"
COMPUTERS = {
    Level.EASY: say("Easy bot"),
    Level.MEDIUM: say("Medium bot"),
    Level.HARD: say("Hard bot"),
}


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"
    STOPPED = "stopped"
    """Ended with no result. A challenge that ends so is not kept, unless it is an event's."""


UNFINISHED = (Status.WAITING, Status.PLAYING)


class StopReason(StrEnum):
    DECLINED = "declined"
    CANCELLED = "cancelled"
    PLAYER_LEFT = "player_left"
    NOT_ALLOWED = "not_allowed"
    EXPIRED = "expired"
    STAFF = "staff"
    CHANNEL_DELETED = "channel_deleted"
    THREAD_DELETED = "thread_deleted"
    THREAD_LOCKED = "thread_locked"
    BOT_REMOVED = "bot_removed"
    OUT_OF_REACH = "out_of_reach"
    UNREADABLE = "unreadable"
    MADE_WAY = "made_way"
    EVENT_SETTLED = "event_settled"
    EVENT_CANCELLED = "event_cancelled"


@dataclass(frozen=True, slots=True)
class Stop:
    """Why a match ended with no result."""

    reason: StopReason
    seat: int | None = None
    """Who closed a challenge. It is not stored, since a closed challenge is not kept."""


class Pace(StrEnum):
    LIVE = "live"
    DAILY = "daily"


class Reach(StrEnum):
    """How the bot reaches a table."""

    SERVER = "server"
    OWN_DM = "own_dm"
    """It is in the bot's own DM with one person."""
    CLICKS = "clicks"
    """Only through the tokens of clicks: in friends' DMs, or in a server without the bot."""


class Controls(StrEnum):
    """How the move that has a reaction may be made."""

    BOTH = "both"
    BUTTON = "button"
    REACTION = "reaction"


class Pack(StrEnum):
    """The design of the cards."""

    FOUR_COLOUR = "four-colour"
    TWO_COLOUR = "two-colour"
    GERMAN = "german"
    WORDS = "words"


class PauseNews(StrEnum):
    """What became of the last pause, or of the request for one. It is shown until the next move."""

    REFUSED = "refused"
    LAPSED = "lapsed"
    RESUMED = "resumed"
    EXPIRED = "expired"


class Dm(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    """The hand could not be delivered, and the table says where to find it."""
    FOUND = "found"
    """The player has since used My hand, so the table need say no more."""
    RESTING = "resting"
    """The player has their hand in the channel, so their DM is not kept up to date."""
    NONE = "none"
    """Outside a server, no hand is sent."""


@dataclass(frozen=True, slots=True)
class Seat:
    user_id: int
    name: str
    """Empty for a former player, and for the computer at a table for two. See `title`."""
    level: Level | None = None
    """Set if the computer sits here."""
    ready: bool = True
    """False until a challenged player accepts.

    At an open table, False for someone who has a seat but may not be there: an opener who is to be
    called back, or a player kept from the last match who has not pressed anything yet.
    """
    auto: bool = False
    wants_pause: bool = False
    wishes: tuple[str, ...] = ()
    """What the player has asked of the first deal, such as to lead."""
    picks: tuple[str, ...] = ()
    """What the player has ticked towards their next move, such as cards to discard."""
    dm: Dm = Dm.OPEN
    dm_channel_id: int | None = None
    hand_id: int | None = None
    language: str = ENGLISH
    cards: Pack | None = None
    """None for the table's."""
    pictures: bool | None = None
    """None for as the table has it."""
    is_reading: bool = False
    """True from the end of a deal until this player presses Next deal."""
    is_owed_ping: bool = False
    """True from when the table begins to wait for this player, until they have been told."""
    idle_turns: int = 0
    """How many turns in a row have been played for them, at a party."""
    head_start_ms: int = 0
    """At a table with no handicap it only marks a player whose taps have all come late."""
    wins: int = 0
    """At a party's rematch, how many of the evening's matches they have won."""
    is_reposting: bool = False
    """As `Match.is_reposting`, for this seat's hand."""
    seconds_used: float = 0
    """In an event at daily pace, for how long this seat's clock has run, up to the present wait."""
    has_missed_turn: bool = False
    """In a group, True from when this player's time runs out until they next make a move."""
    is_covered: bool = False
    """True while the computer plays a turn that this player has missed."""
    left_at: int | None = None
    """The entry of the log from which the computer has taken this seat over."""
    left_reason: str | None = None
    """Why it has: `RESIGN` or `TIMEOUT`."""

    @property
    def title(self) -> str:
        """What to call whoever sits here. Only a person's own name is not in `Words`."""
        if self.is_former:
            return FORMER_PLAYER
        if self.level is None:
            return self.name
        return say("{name} bot", name=self.name) if self.name else COMPUTERS[self.level]

    @property
    def has_left(self) -> bool:
        """Whether the computer has taken this seat over."""
        return self.left_at is not None

    def is_taken_over_at(self, entry: int) -> bool:
        """Whether the computer had taken this seat over, by this entry of the log."""
        return self.left_at is not None and self.left_at <= entry

    @property
    def is_automatic(self) -> bool:
        """Whether the autopilot makes this seat's next move."""
        return self.level is not None or self.auto or self.is_covered or self.has_left

    @property
    def is_person(self) -> bool:
        """Whether it is someone with a name, and not the computer or a former player."""
        return self.level is None and not self.is_former

    @property
    def is_seated(self) -> bool:
        """Whether it is a person, who has not left their seat to the computer."""
        return self.is_person and not self.has_left

    @property
    def has_dm(self) -> bool:
        """Whether a hand goes to this seat by DM, in a game that has hands."""
        return self.dm is Dm.OPEN and self.is_seated

    @property
    def is_former(self) -> bool:
        """Whether this person has had themselves erased."""
        return self.user_id < 0


@dataclass(frozen=True, slots=True)
class Wait:
    """The time left for the move, challenge or pause that a table is waiting on.

    It runs on the bot's uptime. The deadline is only what to show, and when to look again.
    """

    allowance: float
    seconds_left: float
    counted_at: float
    """The reading of the uptime at which `seconds_left` were left."""
    deadline: float
    is_past_half_time: bool = False

    @classmethod
    def starting(cls, date: float, allowance: float, uptime: float = 0) -> Wait:
        return cls(allowance, allowance, uptime, date + allowance)

    def shortened(self, seconds: float) -> Wait:
        """This wait with some of its allowance used already."""
        return replace(
            self, seconds_left=self.seconds_left - seconds, deadline=self.deadline - seconds
        )

    @property
    def alarm(self) -> float:
        """The date at which something is next due."""
        return self.deadline - (0 if self.is_past_half_time else self.allowance / 2)


@dataclass(frozen=True, slots=True)
class Match:
    id: int
    """The id of the interaction that opened it, so that a doubled command opens one table."""
    guild_id: int
    """0 in a DM. See `club_id`."""
    channel_id: int
    game: str
    options: Mapping[str, Any]
    seats: tuple[Seat, ...]
    wait: Wait
    status: Status = Status.WAITING
    is_open: bool = False
    pace: Pace = Pace.LIVE
    controls: Controls = Controls.BOTH
    rated: bool = True
    rematch_of: int | None = None
    event_id: int | None = None
    event_round: int | None = None
    message_id: int | None = None
    reminder_id: int | None = None
    paused: bool = False
    pause_asked_at: float | None = None
    pause_news: PauseNews | None = None
    is_repeat: bool = False
    """True if two of its players have had their rated matches for the day. The deal fixes it."""
    has_newcomer: bool = False
    """True if someone who was challenged to it had never played its game."""
    has_own_rules: bool = False
    """True if its options are neither a preset nor its server's house rules."""
    is_reposting: bool = False
    """True from just before the table is posted afresh, until the new message's id is stored."""
    language: str = ENGLISH
    cards: Pack = Pack.FOUR_COLOUR
    pictures: bool = True
    stop: Stop | None = None
    reach: Reach = Reach.SERVER
    has_handicap: bool = False
    is_kept: bool = False
    """True if an open table is to stay up for a day."""
    role_to_call: int | None = None
    """The role that an open table offers to ping, until it has."""
    has_coach: bool = False
    """True while each of the player's moves is checked before it is made."""
    is_helped: bool = False
    """True if it has had the coach on at any time."""

    @property
    def club_id(self) -> int:
        """Whose results and bars apply: its server's, or 0 wherever the bot has no server."""
        return self.guild_id if self.reach is Reach.SERVER else 0

    @property
    def is_unattended(self) -> bool:
        """Whether it is waiting for an opener who has stepped away from it."""
        is_waiting = self.status is Status.WAITING and self.rematch_of is None
        return is_waiting and self.event_id is None and not self.seats[0].ready

    @property
    def is_party_rematch(self) -> bool:
        return self.is_open and self.rematch_of is not None

    @property
    def is_unfinished(self) -> bool:
        return self.status in UNFINISHED

    @property
    def is_running(self) -> bool:
        """Whether it is dealt, unfinished and not paused."""
        return self.status is Status.PLAYING and not self.paused

    @property
    def is_watched(self) -> bool:
        """Whether its players are likely to be looking at it as it changes."""
        return self.pace is Pace.LIVE or self.is_solo

    @property
    def has_computer(self) -> bool:
        """Whether a seat is the computer's own. One that it has taken over does not count."""
        return any(seat.level for seat in self.seats)

    @property
    def people(self) -> list[Seat]:
        """Every seat but the computer's own, including leavers and former players."""
        return [seat for seat in self.seats if seat.level is None]

    @property
    def is_solo(self) -> bool:
        """Whether it is one person against the computer."""
        return self.has_computer and len(self.people) == 1

    @property
    def is_practice(self) -> bool:
        """Whether one person has been dealt in against the computer, in a server's channel."""
        return self.is_solo and self.reach is Reach.SERVER and self.status is not Status.WAITING

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def with_seat(self, number: int, **changes: Any) -> Match:
        changed = replace(self.seats[number], **changes)
        return replace(self, seats=with_item(self.seats, number, changed))

    def with_every_seat(self, **changes: Any) -> Match:
        return replace(self, seats=tuple(replace(seat, **changes) for seat in self.seats))


@dataclass(frozen=True, slots=True)
class Change:
    """One step of one match, saved whole or not at all."""

    match: Match
    """The match as it is after this step."""
    entries: Sequence[Entry] = ()
    first_number: int = 0
    """How long the log was before this step."""
    only_moves: bool = False
    """True if nothing but the log and the clock has changed, which is the cheap and usual case."""
    result: Result | None = None
    unshown: bool = False
    """True to have the next start redraw the match, unless it is marked as shown by then."""


@dataclass(frozen=True, slots=True)
class StoredMatch:
    """All that storage holds of one match."""

    match: Match
    log: Sequence[Entry]
    result: Result | None = None
    unshown: bool = False
    """True if its last change may never have been drawn."""

    def steps(self) -> Iterator[Step]:
        """Those of a match that has been dealt. Raises `RuleError`."""
        game = game_named(self.match.game)(self.match.options, len(self.match.seats))
        return steps_of(game, self.log)
