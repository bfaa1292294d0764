"""Times of day, each as everything that it can mean."""

from bot.start_times.vocabulary import DAY, HOUR, MINUTE, PERIOD_HOURS

Clock = tuple[int, ...]
"""Seconds from the start of the named day, likeliest first. Empty if there is no such time."""

_HALF_DAY = 12 * HOUR


def clock_24(hour: str, minute: str | None = None, second: str | None = None) -> Clock:
    minutes, seconds = int(minute or 0), int(second or 0)
    time = int(hour) * HOUR + minutes * MINUTE + seconds
    return (time,) if minutes < 60 and seconds < 60 and time <= DAY else ()


def clock(hour: str, minute: str | None = None, second: str | None = None) -> Clock:
    """Both morning and evening, unless the hour is over 12 or starts with a zero."""
    times = clock_24(hour, minute, second)
    if not times or hour.startswith("0") or int(hour) > 12:
        return times
    later = times[0] + _HALF_DAY
    return (times[0], later) if hour == "12" else (later, times[0])


def shifted(times: Clock, minutes: int) -> Clock:
    return tuple(time + minutes * MINUTE for time in times)


def with_am_or_pm(times: Clock, is_pm: bool) -> Clock:
    if not times or (not is_pm and all(_HALF_DAY <= time < DAY for time in times)):
        return ()
    time = times[0] % _HALF_DAY
    if is_pm:
        return (time + _HALF_DAY,) if HOUR <= times[0] < DAY else ()
    # People write "Friday 12am" for either end of Friday.
    return (time + DAY, time) if time < HOUR else (time,)


def in_period(times: Clock, period: str) -> Clock:
    """Those that fall in a part of the day, such as "evening"."""
    candidates = (time % DAY + extra for time in times for extra in (DAY, 0))
    return tuple(time for time in candidates if time // HOUR in PERIOD_HOURS[period])


def range_start(starts: Clock, ends: Clock) -> Clock:
    """The starts that are under twelve hours before an end, so that "7-9pm" starts at 7pm."""
    return tuple(
        start for start in starts if any(0 < (end - start) % DAY < _HALF_DAY for end in ends)
    )
