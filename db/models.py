"""The schema. A change here needs a migration, and a test checks that the two agree.

Times are seconds since 1970. Ids are Discord's; a former player's is a random negative number.
"""

from typing import Annotated, Any, ClassVar

from sqlalchemy import (
    JSON,
    BigInteger,
    ColumnElement,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    case,
    false,
    true,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

Key = Annotated[int, mapped_column(primary_key=True, autoincrement=False)]
TextKey = Annotated[str, mapped_column(primary_key=True)]
MatchKey = Annotated[
    int, mapped_column(ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True)
]
EventKey = Annotated[int, mapped_column(ForeignKey("events.id"), primary_key=True)]


class Base(DeclarativeBase):
    # SQLite can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        # SQLite's INTEGER has 64 bits too, and only that spelling can be the row's own key.
        int: BigInteger().with_variant(Integer, "sqlite"),
        float: Double,
        dict[str, Any]: JSON,
        list[int]: JSON,
        list[dict[str, Any]]: JSON,
    }


class MatchRow(Base):
    __tablename__ = "matches"
    __table_args__ = (Index(None, "status", "alarm"), Index(None, "guild_id", "status"))

    id: Mapped[Key]
    guild_id: Mapped[int]
    channel_id: Mapped[int]
    message_id: Mapped[int | None] = mapped_column(index=True)
    reminder_id: Mapped[int | None]
    game: Mapped[str]
    options: Mapped[dict[str, Any]]
    status: Mapped[str]
    is_open: Mapped[bool]
    pace: Mapped[str]
    controls: Mapped[str]
    rated: Mapped[bool]
    rematch_of: Mapped[int | None] = mapped_column(index=True)
    event_id: Mapped[int | None] = mapped_column(index=True)
    event_round: Mapped[int | None]
    paused: Mapped[bool]
    pause_asked_at: Mapped[float | None]
    pause_news: Mapped[str | None]
    has_newcomer: Mapped[bool] = mapped_column(server_default=false())
    is_repeat: Mapped[bool] = mapped_column(server_default=false())
    language: Mapped[str] = mapped_column(server_default="en")
    cards: Mapped[str] = mapped_column(server_default="four-colour")
    pictures: Mapped[bool] = mapped_column(server_default=true())
    reach: Mapped[str] = mapped_column(server_default="server")
    has_handicap: Mapped[bool] = mapped_column(server_default=false())
    has_own_rules: Mapped[bool] = mapped_column(server_default=false())
    is_reposting: Mapped[bool] = mapped_column(server_default=false())
    is_kept: Mapped[bool] = mapped_column(server_default=false())
    role_to_call: Mapped[int | None]
    has_coach: Mapped[bool] = mapped_column(server_default=false())
    is_helped: Mapped[bool] = mapped_column(server_default=false())
    stop_reason: Mapped[str]
    """A `StopReason`, or empty."""
    allowance: Mapped[float]
    seconds_left: Mapped[float] = mapped_column(server_default="0")
    counted_at: Mapped[float] = mapped_column(server_default="0")
    alarm: Mapped[float]
    deadline: Mapped[float]
    is_past_half_time: Mapped[bool] = mapped_column(server_default=false())
    unshown: Mapped[bool] = mapped_column(index=True)
    """Set while a daily match's last change, or any match's end, may not have been drawn."""


MATCH_CLUB: ColumnElement[int] = case((MatchRow.reach == "server", MatchRow.guild_id), else_=0)
"""As `Match.club_id`."""


class SeatRow(Base):
    __tablename__ = "seats"
    __table_args__ = (Index(None, "user_id", "live"),)

    match_id: Mapped[MatchKey]
    seat: Mapped[Key]
    live: Mapped[bool]
    """Whether the match is unfinished, so that an index finds a player's tables."""
    user_id: Mapped[int]
    name: Mapped[str]
    level: Mapped[str | None]
    ready: Mapped[bool]
    auto: Mapped[bool]
    wants_pause: Mapped[bool]
    wishes: Mapped[str] = mapped_column(server_default="")
    picks: Mapped[str]
    dm: Mapped[str]
    dm_channel_id: Mapped[int | None]
    hand_id: Mapped[int | None]
    language: Mapped[str] = mapped_column(server_default="en")
    cards: Mapped[str | None]
    pictures: Mapped[bool | None]
    is_reading: Mapped[bool] = mapped_column(server_default=false())
    is_owed_ping: Mapped[bool] = mapped_column(server_default=false())
    idle_turns: Mapped[int] = mapped_column(server_default="0")
    head_start_ms: Mapped[int] = mapped_column(server_default="0")
    wins: Mapped[int] = mapped_column(server_default="0")
    is_reposting: Mapped[bool] = mapped_column(server_default=false())
    seconds_used: Mapped[float] = mapped_column(server_default="0")
    has_missed_turn: Mapped[bool] = mapped_column(server_default=false())
    is_covered: Mapped[bool] = mapped_column(server_default=false())
    left_at: Mapped[int | None]
    left_reason: Mapped[str | None]


class TokenRow(Base):
    """A click's token, for a message that nothing else can edit. It works for 15 minutes."""

    __tablename__ = "tokens"

    match_id: Mapped[Key]
    user_id: Mapped[Key]
    kind: Mapped[TextKey]
    message_id: Mapped[int]
    click: Mapped[dict[str, Any]]
    expires_at: Mapped[float]


class EntryRow(Base):
    __tablename__ = "entries"
    __table_args__ = ({"sqlite_with_rowid": False},)

    match_id: Mapped[MatchKey]
    number: Mapped[Key]
    entry: Mapped[dict[str, Any]]


class ResultRow(Base):
    __tablename__ = "results"
    __table_args__ = (
        Index(None, "guild_id", "season", "number"),
        Index(None, "guild_id", "ended_at"),
    )

    number: Mapped[int] = mapped_column(primary_key=True)
    """The order in which results were rated."""
    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id"), unique=True)
    guild_id: Mapped[int]
    game: Mapped[str]
    season: Mapped[int]
    ended_at: Mapped[float]
    unrated: Mapped[str | None]
    voided: Mapped[bool]
    ending: Mapped[str] = mapped_column(server_default="played")


class PlacingRow(Base):
    __tablename__ = "placings"
    __table_args__ = (
        Index(None, "user_id", "guild_id", "number"),
        Index(None, "user_id", "guild_id", "against"),
    )

    number: Mapped[int] = mapped_column(ForeignKey("results.number"), primary_key=True)
    seat: Mapped[Key]
    guild_id: Mapped[int]
    user_id: Mapped[int]
    place: Mapped[str]
    races_won: Mapped[int]
    best_margin_ms: Mapped[int]
    rating_before: Mapped[int | None]
    rating_after: Mapped[int | None]
    score: Mapped[int | None]
    against: Mapped[str | None]
    rank: Mapped[int | None]
    was_absent: Mapped[bool] = mapped_column(server_default=false())
    has_left: Mapped[bool] = mapped_column(server_default=false())
    is_computer: Mapped[bool] = mapped_column(server_default=false())
    side: Mapped[int | None]


class StandingRow(Base):
    __tablename__ = "standings"
    __table_args__ = (
        Index("ix_standings_board", "guild_id", "season", "month", "game", "merit", "user_id"),
    )

    user_id: Mapped[Key]
    guild_id: Mapped[Key]
    season: Mapped[Key]
    month: Mapped[TextKey]
    game: Mapped[TextKey]
    merit: Mapped[int]
    mu: Mapped[float]
    sigma: Mapped[float]
    rated: Mapped[int]
    wins: Mapped[int]
    losses: Mapped[int]
    draws: Mapped[int]
    streak: Mapped[int]
    best_streak: Mapped[int]
    races_won: Mapped[int]
    best_margin_ms: Mapped[int]


class RivalryRow(Base):
    __tablename__ = "rivalries"

    user_id: Mapped[Key]
    guild_id: Mapped[Key]
    season: Mapped[Key]
    rival_id: Mapped[Key]
    wins: Mapped[int]
    losses: Mapped[int]
    draws: Mapped[int]


class MemberRow(Base):
    __tablename__ = "members"

    user_id: Mapped[Key]
    guild_id: Mapped[Key]
    name: Mapped[str]
    barred: Mapped[bool] = mapped_column(default=False)


class BarRow(Base):
    """A bar on someone who has since been erased."""

    __tablename__ = "bars"

    guild_id: Mapped[Key]
    digest: Mapped[TextKey]
    """A keyed hash of the server's id and theirs."""


class LimitRow(Base):
    """One thing that counts against a limit, kept where an erasure does not reach."""

    __tablename__ = "limits"

    digest: Mapped[TextKey]
    """A keyed hash of which limit it is, and whose."""
    subject_id: Mapped[Key]
    """The match or the event that counts."""
    expires_at: Mapped[float | None] = mapped_column(index=True)
    """None for an event, which counts until it ends."""


class ThreadRow(Base):
    """A thread that has held a table or an event. Discord forgets archived ones."""

    __tablename__ = "threads"

    id: Mapped[Key]
    guild_id: Mapped[int]
    parent_id: Mapped[int | None] = mapped_column(index=True)
    """None for a channel from before schema 0009 that has yet to be looked up."""
    is_private: Mapped[bool]
    has_names: Mapped[bool]
    """Whether the bot named it after its players, as it did before schema 0009."""


class PreferencesRow(Base):
    __tablename__ = "preferences"

    user_id: Mapped[Key]
    pings: Mapped[bool]
    challenges: Mapped[bool]
    language: Mapped[str | None]
    cards: Mapped[str | None]
    pictures: Mapped[bool | None]
    time_zone: Mapped[str | None]


class WelcomeRow(Base):
    """A server's one welcome. While it is being posted, this says where and since when."""

    __tablename__ = "welcomes"

    guild_id: Mapped[Key]
    channel_id: Mapped[int | None]
    begun_at: Mapped[float | None]
    is_done: Mapped[bool]


class SubscriptionRow(Base):
    """The games whose open tables one member wants to be told of."""

    __tablename__ = "subscriptions"
    __table_args__ = (Index(None, "user_id"),)

    guild_id: Mapped[Key]
    user_id: Mapped[Key]
    games: Mapped[str]
    """Their names, parted by spaces."""
    language: Mapped[str]
    told_at: Mapped[float] = mapped_column(server_default="0")
    has_closed_dms: Mapped[bool] = mapped_column(server_default=false())


class ClubRow(Base):
    __tablename__ = "clubs"

    guild_id: Mapped[Key]
    season: Mapped[int]
    channels: Mapped[list[int]]
    threads: Mapped[bool]
    pace: Mapped[str]
    house_rules: Mapped[dict[str, Any]]
    language: Mapped[str | None]
    cards: Mapped[str] = mapped_column(server_default="four-colour")
    pictures: Mapped[bool] = mapped_column(server_default=true())
    only_staff_organise: Mapped[bool] = mapped_column(server_default=false())
    player_role_id: Mapped[int | None]
    time_zone: Mapped[str | None]


class EventRow(Base):
    __tablename__ = "events"

    id: Mapped[Key]
    guild_id: Mapped[int] = mapped_column(index=True)
    channel_id: Mapped[int]
    organiser_id: Mapped[int]
    game: Mapped[str]
    options: Mapped[dict[str, Any]]
    format: Mapped[str]
    name: Mapped[str]
    pace: Mapped[str]
    rated: Mapped[bool]
    rounds: Mapped[int]
    starts_at: Mapped[float | None]
    role_id: Mapped[int | None]
    language: Mapped[str]
    stage: Mapped[str]
    cancellation: Mapped[str | None]
    round_due: Mapped[float | None]
    message_id: Mapped[int | None]
    posted_for: Mapped[int]
    version: Mapped[int]
    shown_version: Mapped[int]
    rounds_wanted: Mapped[int] = mapped_column(server_default="0")
    pinged_for: Mapped[int] = mapped_column(server_default="0")
    has_old_scoring: Mapped[bool] = mapped_column(server_default=false())
    minutes: Mapped[int] = mapped_column(server_default="0")
    ends_at: Mapped[float | None]
    is_closing: Mapped[bool] = mapped_column(server_default=false())
    season: Mapped[int] = mapped_column(server_default="0")
    series_id: Mapped[int | None] = mapped_column(index=True)
    weekly_from: Mapped[float | None]
    slot_at: Mapped[float | None]
    time_zone: Mapped[str | None]
    empty_before: Mapped[int] = mapped_column(server_default="0")
    next_id: Mapped[int | None]
    series_end: Mapped[str | None]
    pings_role: Mapped[bool] = mapped_column(server_default=false())
    is_reminded: Mapped[bool] = mapped_column(server_default=false())
    listed_as: Mapped[str] = mapped_column(server_default="")


class EntrantRow(Base):
    __tablename__ = "entrants"

    event_id: Mapped[EventKey]
    number: Mapped[Key]
    user_id: Mapped[int] = mapped_column(index=True)
    name: Mapped[str]
    language: Mapped[str]
    has_withdrawn: Mapped[bool]
    got_prize: Mapped[bool | None]
    is_champion: Mapped[bool]
    """It follows from the fixtures, and is stored so that a profile can find its titles."""
    wish: Mapped[str | None]
    waiting_since: Mapped[float | None]
    takes_computers: Mapped[bool] = mapped_column(server_default=false())
    table_id: Mapped[int | None]


class NightMatchRow(Base):
    __tablename__ = "night_matches"

    event_id: Mapped[EventKey]
    number: Mapped[Key]
    match_id: Mapped[int] = mapped_column(index=True)
    game: Mapped[str]
    worth: Mapped[int]
    is_luck: Mapped[bool]
    is_in_play: Mapped[bool]
    finishes: Mapped[list[dict[str, Any]]]
    """They name people by their numbers among the entrants, so they hold nothing to erase."""


class FixtureRow(Base):
    __tablename__ = "fixtures"

    event_id: Mapped[EventKey]
    number: Mapped[Key]
    round: Mapped[int]
    board: Mapped[int]
    first: Mapped[int]
    second: Mapped[int | None]
    verdict: Mapped[str | None]
    decision: Mapped[str | None]
    match_id: Mapped[int | None]
    tables_stopped: Mapped[int]
    voided_id: Mapped[int | None]


class ReviewRow(Base):
    __tablename__ = "reviews"

    match_id: Mapped[MatchKey]
    verdicts: Mapped[list[dict[str, Any]]]


class PuzzleRow(Base):
    """How one person fared at one day's puzzle."""

    __tablename__ = "puzzles"

    user_id: Mapped[Key]
    day: Mapped[Key]
    game: Mapped[TextKey]
    misses: Mapped[int]
    last_miss: Mapped[str]
    is_solved: Mapped[bool]
    has_given_up: Mapped[bool]


class LessonRow(Base):
    """How far one person has got in one lesson."""

    __tablename__ = "lessons"

    user_id: Mapped[Key]
    lesson: Mapped[TextKey]
    step: Mapped[int]
    is_done: Mapped[bool]


class LeaseRow(Base):
    """One shard, where several processes share the database. Otherwise there are no rows."""

    __tablename__ = "leases"

    shard: Mapped[Key]
    total: Mapped[int]
    holder: Mapped[str | None]
    renewed_at: Mapped[float]
    """By the database's clock."""
    uptime: Mapped[float]
    """The reading that this shard's clocks are stored against."""


class NoteRow(Base):
    """Small facts about the installation, such as which commands Discord was last sent."""

    __tablename__ = "notes"

    name: Mapped[TextKey]
    value: Mapped[str]
