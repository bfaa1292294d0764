"""A weekly series: when its next event is, and when it stops. Each function only computes."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.cogs.events import entries
from bot.refusal import Refusal
from bot.table.waits import HOUR, MINUTE
from db.values.events import Cancellation, Decision, Event, SeriesEnd, Stage
from games.words import say

EMPTY_IN_A_ROW = 3
LATEST_START = HOUR
"""How late a weekly tournament may still start, after the bot has been down."""


def weekly_after(weekly_from: float, zone: str, after: float) -> float:
    """The first time after this one that has the weekday and local hour of `weekly_from`.

    An hour that the clocks skip comes an hour later, and one that they repeat comes the first time.
    """
    # dateutil is loaded only once a series needs it.
    from dateutil.rrule import WEEKLY, rrule

    first = datetime.fromtimestamp(weekly_from, ZoneInfo(zone))
    times = (float(each.timestamp()) for each in rrule(WEEKLY, dtstart=first))
    return next(time for time in times if time > after)


def is_missed(event: Event, date: float) -> bool:
    """Whether it is too late to start a night, or one of a series."""
    can_be_missed = bool(event.minutes or event.series_id) and event.starts_at is not None
    return can_be_missed and date >= (event.starts_at or 0) + _lateness_allowed(event)


def following(next_id: int, date: float, event: Event) -> Event | SeriesEnd:
    """The event that comes after one that has ended, or else why none does."""
    assert event.weekly_from, "a series has its time"
    assert event.time_zone, "a series has its zone"
    if event.cancellation is Cancellation.OUT_OF_REACH:
        return SeriesEnd.OUT_OF_REACH
    if (empty := _empty_in_a_row(event)) >= EMPTY_IN_A_ROW:
        return SeriesEnd.NOBODY_CAME
    # A night that should be going on by now can still be joined.
    is_missed_night = event.cancellation is Cancellation.MISSED and event.minutes
    earliest = date - _lateness_allowed(event) if is_missed_night else date
    starts_at = weekly_after(event.weekly_from, event.time_zone, max(event.slot_at or 0, earliest))
    return Event(
        next_id,
        event.guild_id,
        event.channel_id,
        event.organiser_id,
        event.game,
        event.options,
        event.format,
        name=event.name,
        pace=event.pace,
        rated=event.rated,
        rounds_wanted=event.rounds_wanted,
        starts_at=starts_at,
        role_id=event.role_id,
        language=event.language,
        minutes=event.minutes,
        series_id=event.series_id,
        weekly_from=event.weekly_from,
        slot_at=starts_at,
        time_zone=event.time_zone,
        empty_before=empty,
        pings_role=event.pings_role,
    )


def check_repeats(event: Event) -> None:
    if entries.unfinished(event).series_id is None or event.series_end:
        raise Refusal(say("That event does not repeat. To call it off, use `/event cancel`."))


def skipped(event: Event) -> Event:
    check_repeats(event)
    entries.check_open(event)
    return entries.cancelled(event, Cancellation.SKIPPED)


def stopped(event: Event) -> Event:
    """One that has begun is played to its end."""
    check_repeats(event)
    event = replace(event, series_end=SeriesEnd.STOPPED)
    return entries.cancelled(event, Cancellation.CALLED_OFF) if event.stage is Stage.OPEN else event


def moved_for_good(event: Event, starts_at: float) -> Event:
    check_repeats(event)
    return replace(entries.rescheduled(event, starts_at), weekly_from=starts_at, slot_at=starts_at)


def _lateness_allowed(event: Event) -> float:
    return event.minutes * MINUTE or LATEST_START


def _empty_in_a_row(event: Event) -> int:
    """One that was skipped, missed or called off says nothing about who would have come."""
    if event.night_matches or any(each.decision is Decision.PLAYED for each in event.fixtures):
        return 0
    return event.empty_before + (event.cancellation in (None, Cancellation.TOO_FEW))
