"""The phrases that a start time is made of.

In a pattern, a capital name is a kind of token, a lower-case name is another rule, and a quoted
word stands for itself. A symbol that ends in `?` is optional. A rule's function takes the value of
each symbol that does not start with `_`, and returns None to reject the match.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Literal

from bot.start_times.clocks import Clock, clock, clock_24, range_start, shifted, with_am_or_pm
from bot.start_times.vocabulary import DAY, HOUR, MINUTE
from bot.start_times.words import Spelling
from bot.start_times.zones import offset_name

Zone = Spelling | str
"""A key of `zone_names`, or an offset such as "UTC+05:30"."""


@dataclass(frozen=True, slots=True)
class Date:
    day: int
    month: int | None = None
    year: int | None = None
    may_swap: bool = False
    """Whether the month may have been written first, as in 2/3."""


@dataclass(frozen=True, slots=True)
class Duration:
    days: int = 0
    seconds: int = 0


@dataclass(frozen=True, slots=True)
class Parts:
    """One way to understand a whole text. Each of its phrases fills other fields."""

    clock: Clock | None = None
    period: str | None = None
    date: Date | None = None
    weekday: int | None = None
    week: Literal["next", "next week"] | None = None
    relative_day: int | None = None
    duration: Duration | None = None
    bare_duration: Duration | None = None
    """One without an "in"."""
    timestamp: int | None = None
    zone: Zone | None = None
    second_zone: Zone | None = None
    """As in "CET (UTC+1)", or in "8pm EST / 5pm PST" together with `second_clock`."""
    second_clock: Clock | None = None
    is_english: bool = field(default=False, compare=False)
    words: dict[str, str] = field(default_factory=dict, compare=False)
    """What was typed for each field that is filled, in the order of the text."""


def _same(value: object) -> object:
    return value


def _date(day: str, month: str | int | None, year: str | None, may_swap: bool = False) -> Date:
    full_year = None if year is None else 2000 + int(year) % 100
    return Date(int(day), None if month is None else int(month), full_year, may_swap)


def _offset(sign: str, hours: str, minutes: str | None = None) -> str | None:
    total = int(f"{sign}1") * (int(hours) * 60 + int(minutes or 0))
    exists = -12 * 60 <= total <= 14 * 60 and minutes in (None, "00", "30", "45")
    # "20:00-00:00" is a range.
    return offset_name(timedelta(minutes=total)) if exists and (total or sign == "+") else None


def _duration(amount: float, unit: int, rest: Duration | None = None) -> Duration | None:
    rest = rest or Duration()
    if rest.days * DAY + rest.seconds >= unit:
        return None
    if unit >= DAY and amount == int(amount):
        return Duration(int(amount) * unit // DAY + rest.days, rest.seconds)
    return Duration(rest.days, round(amount * unit) + rest.seconds)


def _hours_and_minutes(hours: str, minutes: str, unit: int | None) -> Duration | None:
    rest = Duration(seconds=int(minutes) * MINUTE)
    return _duration(int(hours), HOUR, rest) if unit in (None, HOUR) else None


RULES: dict[str, dict[str, Callable[..., Any]]] = {
    "phrase": {
        "_AT? time": lambda time: {"clock": time},
        # A larger number by itself is as likely to be a day of the month.
        "SMALL": lambda hour: {"clock": clock(hour)},
        "_AT loose_time": lambda time: {"clock": time},
        "_AT? loose_time _UNTIL loose_time": lambda a, b: {"clock": range_start(a, b)},
        # A long range still counts, or "20:00-08:00" could be nothing but an offset.
        "_AT? time _UNTIL loose_time": lambda a, b: {"clock": range_start(a, b) or (b and a)},
        "_FROM loose_time _AT loose_time": lambda a, b: {"clock": range_start(a, b)},
        "_AT? time offset": lambda time, zone: {"clock": time, "zone": zone},
        "iso_date _'t' iso_time offset?": lambda d, t, z: {"date": d, "clock": t, "zone": z},
        "_ON? date": lambda date: {"date": date},
        "_GERMAN_ON dotted_date": lambda date: {"date": date},
        "_on? weekday": _same,
        "_on? weekday _ON? N": lambda weekday, day: weekday | {"date": Date(int(day))},
        "_ON N": lambda day: {"date": Date(int(day))},
        "NEXT_WEEK": lambda _: {"week": "next week"},
        "RELATIVE_DAY": lambda days: {"relative_day": days},
        "PERIOD": lambda period: {"period": period},
        "_THIS PERIOD": lambda period: {"relative_day": 0, "period": period},
        "_TONIGHT": lambda: {"relative_day": 0, "period": "night"},
        "_IN duration": lambda duration: {"duration": duration},
        # Even in English, "in 2 days 20h" may mean at 20:00.
        "_IN duration N _'h' NN?": lambda days, h, m: {"duration": days, "clock": clock(h, m)},
        "_IN NUMBER _':' NN UNIT?": lambda *args: {"duration": _hours_and_minutes(*args)},
        "_IN? duration _FROM_NOW": lambda duration: {"duration": duration},
        "duration": lambda duration: {"bare_duration": duration},
        "timestamp": lambda seconds: {"timestamp": seconds},
        "zone": lambda zone: {"zone": zone},
        "_aside? zone _')'?": lambda zone: {"second_zone": zone},
        "_aside time zone _')'?": lambda time, zone: {"second_clock": time, "second_zone": zone},
    },
    "on": {"ON": _same, "GERMAN_ON": _same},
    "aside": {"'/'": _same, "'('": _same},
    "loose_time": {"time": _same, "N": clock, "SMALL": clock},
    "time": {
        "written_time _OCLOCK?": _same,
        "spoken_time": _same,
        "am_or_pm_time IS_PM": with_am_or_pm,
        "_'12'? NAMED_HOUR": _same,
        "NAMED_HOUR AFTER_HOUR": shifted,
    },
    "am_or_pm_time": {
        "written_time": _same,
        "spoken_time": _same,
        "hour": clock,
        "HMM": lambda digits: clock(digits[0], digits[1:]),
    },
    "written_time": {
        "N _':' NN seconds?": clock,
        "N _'.' JOINED_NN": clock,
        "HHMM": lambda digits: clock(digits[:2], digits[2:]),
    },
    "spoken_time": {
        "hour _OCLOCK NN?": clock,
        "hour _OCLOCK? AFTER_HOUR": lambda hour, minutes: shifted(clock(hour), minutes),
        "BEFORE_HOUR SMALL _OCLOCK?": lambda minutes, hour: shifted(clock(hour), minutes),
        "ROUND_MINUTES PAST_OR_TO SMALL": lambda n, sign, h: shifted(clock(h), int(n) * sign),
    },
    "hour": {"N": _same, "SMALL": _same},
    "seconds": {"_':' NN": _same},
    "iso_time": {"NN _':' NN seconds?": clock_24, "NN _':' NN seconds _'.' _HMM": clock_24},
    "date": {
        "iso_date": _same,
        "dotted_date": _same,
        "N _'/' N": lambda a, b: _date(a, b, None, may_swap=True),
        "N _'/' N _'/' year": lambda a, b, year: _date(a, b, year, may_swap=True),
        "N _'-' N _'-' year": lambda a, b, year: _date(a, b, year, may_swap=True),
        "N _ORDINAL? _OF? MONTH named_year?": _date,
        "N _'-' MONTH _'-' year": _date,
        "MONTH _ON? N _ORDINAL? named_year?": lambda month, day, year: _date(day, month, year),
        "N _ORDINAL": lambda day: Date(int(day)),
    },
    "iso_date": {
        f"YEAR _'{mark}' N _'{mark}' N": lambda year, month, day: _date(day, month, year)
        for mark in "-/."
    },
    "dotted_date": {
        "N _'.' N _'.'?": lambda day, month: _date(day, month, None),
        "N _'.' N _'.' year": _date,
        "N _'.' MONTH named_year?": _date,
        "N _'.'": lambda day: Date(int(day)),
    },
    "year": {"YEAR": _same, "JOINED_NN": _same},
    "named_year": {"_','? YEAR": _same},
    "weekday": {
        "_THIS? day_name": _same,
        "_NEXT day_name": lambda fields: fields | {"week": "next"},
        "day_name _NEXT": lambda fields: fields | {"week": "next"},
    },
    "day_name": {
        "WEEKDAY": lambda weekday: {"weekday": weekday},
        "WEEKDAY_PERIOD": lambda pair: {"weekday": pair[0], "period": pair[1]},
    },
    "duration": {
        "amount UNIT": _duration,
        "amount UNIT _AND? duration": _duration,
        "amount UNIT AND_A_HALF": lambda amount, unit, half: _duration(amount + half, unit),
        "NUMBER UNIT NN": lambda hours, unit, minutes: _hours_and_minutes(hours, minutes, unit),
    },
    "amount": {
        "AMOUNT": _same,
        "NUMBER": int,
        "N AND_A_HALF": lambda whole, half: int(whole) + half,
        "AMOUNT AND_A_HALF": lambda whole, half: whole + half,
        "NUMBER _'.' DECIMALS": lambda whole, rest: float(f"{whole}.{rest}"),
        "NUMBER _',' DECIMALS": lambda whole, rest: float(f"{whole}.{rest}"),
    },
    "timestamp": {
        # Any digits after the tenth are milliseconds.
        "EPOCH": lambda digits: int(digits[:10]),
        "_'<' _'t' _':' timestamp _style? _'>'": _same,
    },
    "style": {"_':' LETTER": _same},
    "zone": {"_BEFORE_ZONE? ZONE _AFTER_ZONE?": _same, "_UTC offset": _same},
    "offset": {
        "SIGN N": _offset,
        "SIGN N _':' NN": _offset,
        "SIGN HHMM": lambda sign, digits: _offset(sign, digits[:2], digits[2:]),
    },
}
