"""Works out the moments that one reading of a text can mean."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from bot.start_times.clocks import Clock, in_period
from bot.start_times.days import dates, in_next_week, next_weekdays
from bot.start_times.grammar import Duration, Parts, Zone
from bot.start_times.types import Moment, Problem, Reading, TypedTime
from bot.start_times.vocabulary import DAY
from bot.start_times.zones import abbreviations, load_zone, plain_name, zone_names

_DAY_FIELDS = ("date", "weekday", "week", "relative_day", "duration")


class _Unreadable(Exception):
    def __init__(self, problem: Problem, parts: Parts, *fields: str) -> None:
        words = dict.fromkeys(typed for name, typed in parts.words.items() if name in fields)
        self.reading = Reading(problem=problem, words=" ".join(words))


def resolve(parts: Parts, typed: TypedTime) -> Reading:
    """The moments between now and the last day allowed, or the reason that there are none."""
    try:
        moments = _moments(parts, typed)
    except _Unreadable as error:
        return error.reading
    last = typed.now + typed.days_ahead * DAY
    if allowed := [each for each in moments if typed.now < each.timestamp <= last]:
        agreed = tuple(each for each in allowed if _fits_second_zone(each, parts, typed))
        if not agreed:
            fields = ("clock", "zone", "second_zone")
            return _Unreadable(Problem.CONTRADICTION, parts, *fields).reading
        return Reading(agreed)
    nearest = min(moments, key=lambda each: abs(each.timestamp - typed.now))
    return Reading(problem=Problem.PAST if nearest.timestamp <= typed.now else Problem.TOO_FAR)


def _moments(parts: Parts, typed: TypedTime) -> list[Moment]:
    zones = _zones(parts.zone, typed)
    first_zone = zones[0] if zones else None
    filled = parts.words.keys() - {"zone", "second_zone"}
    duration = parts.duration or parts.bare_duration
    if parts.timestamp is not None and len(filled) == 1:
        return [Moment(parts.timestamp, first_zone)]
    if duration and len(filled) == 1:
        return _after(duration, first_zone, typed.now)
    if parts.timestamp is not None or (duration and duration.seconds):
        raise _Unreadable(Problem.CONTRADICTION, parts, *filled)
    if parts.clock is None:
        raise _missing_time(parts, first_zone or "UTC", typed)
    if not parts.clock:
        raise _Unreadable(Problem.NO_SUCH_TIME, parts, "clock")
    clock = in_period(parts.clock, parts.period) if parts.period else parts.clock
    if not clock:
        raise _Unreadable(Problem.CONTRADICTION, parts, "clock", "period")
    if not zones:
        raise _Unreadable(Problem.NEEDS_ZONE, parts)
    moments, errors = [], []
    for zone in zones:
        try:
            moments += _in_zone(parts, clock, zone, typed)
        except _Unreadable as error:
            errors.append(error)
    # The weekday may rule out one zone of several, but a skipped hour may be just what was meant.
    for failure in errors:
        if not moments or failure.reading.problem is Problem.SKIPPED_HOUR:
            raise failure
    return moments


def _zones(named: Zone | None, typed: TypedTime) -> list[str]:
    default = [plain_name(typed.zone)] if typed.zone else []
    if named is None:
        return default
    if isinstance(named, str):
        return [named]
    # On a server in Shanghai, "CST" may well be its own.
    return [
        *(zone for zone in default if " ".join(named) in abbreviations(zone)),
        *zone_names()[named],
    ]


def _after(duration: Duration, zone: str | None, now: float) -> list[Moment]:
    """Across a change of the clocks, "in 2 days" is either 48 hours or the same time of day."""
    later = [
        datetime.fromtimestamp(int(now), rules) + timedelta(duration.days)
        for rules in ([load_zone(zone), UTC] if zone and duration.days else [UTC])
    ]
    return [Moment(each.timestamp() + duration.seconds, zone) for each in later]


def _missing_time(parts: Parts, zone: str, typed: TypedTime) -> _Unreadable:
    """NEEDS_TIME, unless the date is so unlikely that its number may be a time instead."""
    if parts.date:
        # A wrong weekday must not turn "Thursday 15.01" into a minute past three.
        _named_days(replace(parts, weekday=None) if parts.date.month else parts, zone, typed)
    return _Unreadable(Problem.NEEDS_TIME, parts, *_DAY_FIELDS)


def _in_zone(parts: Parts, clock: Clock, zone: str, typed: TypedTime) -> list[Moment]:
    days = _named_days(parts, zone, typed)
    walls = []
    for seconds in clock:
        if days is None:
            walls.append(_next_time(seconds, parts.weekday, zone, typed.now))
        else:
            walls += [_wall_time(day, seconds, zone) for day in days]
    moments = []
    for wall in walls:
        first, second = wall.timestamp(), wall.replace(fold=1).timestamp()
        # The two differ only around a change of the clocks, and are reversed in a skipped hour.
        if first > second and first > typed.now:
            raise _Unreadable(Problem.SKIPPED_HOUR, parts, "clock")
        moments += [Moment(first, zone), Moment(second, zone)]
    return moments


def _named_days(parts: Parts, zone: str, typed: TypedTime) -> list[date] | None:
    """The days that fit all that the text says. None if it gives a weekday at most."""
    today = datetime.fromtimestamp(typed.now, load_zone(zone)).date()
    options = []
    if parts.date:
        zones = [zone, typed.zone or zone]
        options.append(dates(parts, parts.date, zones, today, typed.days_ahead))
        if not options[0]:
            raise _Unreadable(Problem.NO_SUCH_TIME, parts, "date")
    if parts.relative_day is not None:
        options.append([today + timedelta(parts.relative_day)])
    if parts.duration:
        options.append([today + timedelta(parts.duration.days)])
    if parts.week and parts.weekday is not None:
        find = next_weekdays if parts.week == "next" else in_next_week
        options.append(find(parts.weekday, today))
    elif parts.week:
        options.append([day for weekday in range(7) for day in in_next_week(weekday, today)])
    if not options:
        return None
    days = [
        day
        for day in options[0]
        if all(day in each for each in options) and parts.weekday in (None, day.weekday())
    ]
    if not days:
        raise _Unreadable(Problem.CONTRADICTION, parts, *_DAY_FIELDS)
    return days


def _next_time(seconds: int, weekday: int | None, zone: str, now: float) -> datetime:
    """When the zone's clocks next show this time, on the weekday if there is one."""
    today = datetime.fromtimestamp(now, load_zone(zone)).date()
    # Yesterday's night may not be over.
    days = (today + timedelta(count) for count in range(-1, 15))
    walls = (_wall_time(day, seconds, zone) for day in days if weekday in (None, day.weekday()))
    return next(
        wall for wall in walls if max(wall.timestamp(), wall.replace(fold=1).timestamp()) > now
    )


def _wall_time(day: date, seconds: int, zone: str) -> datetime:
    return datetime.combine(day, time(), load_zone(zone)) + timedelta(seconds=seconds)


def _fits_second_zone(moment: Moment, parts: Parts, typed: TypedTime) -> bool:
    """Whether the second zone's clocks show the second time, or else the same as the first's."""
    if parts.second_zone is None or moment.zone is None:
        return True
    expected = parts.second_clock
    if expected is None:
        expected = (_time_of_day(moment, moment.zone),)
    shown = {_time_of_day(moment, zone) for zone in _zones(parts.second_zone, typed)}
    return any(seconds % DAY in shown for seconds in expected)


def _time_of_day(moment: Moment, zone: str) -> int:
    offset = datetime.fromtimestamp(moment.timestamp, load_zone(zone)).utcoffset() or timedelta()
    return int(moment.timestamp + offset.total_seconds()) % DAY
