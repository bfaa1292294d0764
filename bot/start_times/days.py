"""Works out which days the parts of a text can mean."""

from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from typing import Literal

from babel import Locale, UnknownLocaleError

from bot.start_times.grammar import Date, Parts
from bot.start_times.zones import territory

_SUNDAY = 6


def dates(parts: Parts, written: Date, zones: list[str], today: date, ahead: int) -> list[date]:
    """The real dates that a written one can be. `zones` is the text's and then the server's."""
    if written.month is None:
        coming = (today + timedelta(days) for days in range(62))
        return [day for day in coming if day.day == written.day][:1]
    middle = today + timedelta(ahead // 2)
    day_first = _nearest(written, middle)
    month_first = None
    if written.may_swap:
        month_first = _nearest(replace(written, day=written.month, month=written.day), middle)
    if not day_first or not month_first:
        return [day for day in (day_first, month_first) if day]
    order = _date_order(zones[0])
    if order is None:
        return [day_first, month_first]
    usual, other = (day_first, month_first) if order == "day first" else (month_first, day_first)
    is_local = _date_order(zones[-1]) == order and (order == "day first" or parts.is_english)
    # A 4/3 that is too far off must be refused, and not become 3/4.
    is_allowed = today <= usual <= today + timedelta(ahead)
    return [usual] if is_local or not is_allowed else [usual, other]


@cache
def _date_order(zone: str) -> Literal["day first", "month first"] | None:
    """How people in the zone write 2/3. None if there is no one custom."""
    country = territory(zone)
    if country == "US":
        return "month first"
    with suppress(UnknownLocaleError):
        if country and Locale.parse(f"und_{country}").date_formats["short"].pattern[0] == "d":
            return "day first"
    return None


def _nearest(written: Date, middle: date) -> date | None:
    """The date in its own year, or else in the year that is nearest to `middle`."""
    found = []
    for year in [written.year] if written.year else range(middle.year - 1, middle.year + 2):
        with suppress(ValueError):
            found.append(date(year, written.month or 0, written.day))
    return min(found, key=lambda day: abs(day - middle), default=None)


def next_weekdays(weekday: int, today: date) -> list[date]:
    """What "next Friday" can be: the coming one and, if that is close, the one after."""
    days = (weekday - today.weekday() - 1) % 7 + 1
    # For some people a week starts on Sunday.
    is_this_week = weekday > today.weekday() or (today.weekday() == _SUNDAY and days < 7)
    is_close = is_this_week or days <= 2
    return [today + timedelta(days + extra) for extra in ((0, 7) if is_close else (0,))]


def in_next_week(weekday: int, today: date) -> list[date]:
    """What "Friday next week" can be, in weeks that start on Monday or on Sunday."""
    return [
        today + timedelta(7 - (today.weekday() - first) % 7 + (weekday - first) % 7)
        for first in (0, _SUNDAY)
    ]
