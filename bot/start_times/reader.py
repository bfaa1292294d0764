"""Combines all the readings of a text into one answer."""

import unicodedata
from dataclasses import replace

from bot.start_times.clocks import clock_24
from bot.start_times.grammar import Parts
from bot.start_times.labels import LABEL
from bot.start_times.moments import resolve
from bot.start_times.parser import not_understood, parse
from bot.start_times.types import Moment, Problem, Reading, TypedTime
from bot.start_times.vocabulary import DAY

_LONGEST_TEXT = 200
# A reading with one of these problems makes no sense, so another reading may be the one meant.
_NONSENSE = (Problem.CONTRADICTION, Problem.NO_SUCH_TIME)


def read_time(typed: TypedTime) -> Reading:
    """Every moment that the whole text can mean, or the reason that it means none."""
    text = " ".join(unicodedata.normalize("NFC", typed.text).split())
    if len(text) > _LONGEST_TEXT:
        return Reading(problem=Problem.NOT_UNDERSTOOD, words=text[:_LONGEST_TEXT])
    if not (parses := parse(text)):
        return Reading(problem=Problem.NOT_UNDERSTOOD, words=not_understood(text))
    if not (parses := _without_unlikely_durations(parses)):
        return Reading(problem=Problem.NOT_UNDERSTOOD, words=text)
    if label := LABEL.fullmatch(text):
        # A label's "10:30" is never in the evening.
        parses = [replace(parts, clock=clock_24(*label["clock"].split(":"))) for parts in parses]
    # The first reading's problem is the one reported, and one with a time is the likelier.
    parses.sort(key=lambda parts: parts.clock is None)
    readings = [resolve(parts, typed) for parts in parses]
    for reading in readings:
        if reading.problem and reading.problem not in _NONSENSE:
            return reading
    moments: dict[float, Moment] = {}
    for moment in (moment for reading in readings for moment in reading.moments):
        moments.setdefault(moment.timestamp, moment)
    if not moments:
        return readings[0]
    if label and label["no_zone"]:
        return Reading(tuple(Moment(timestamp, None) for timestamp in moments))
    return Reading(tuple(moments.values()))


def _without_unlikely_durations(parses: list[Parts]) -> list[Parts]:
    """A duration without "in" must be the whole text, and not a 24-hour time such as "20h"."""
    is_time = any(
        parts.clock and len(parts.clock) == 1 and parts.clock[0] < DAY and not parts.is_english
        for parts in parses
    )
    return [
        parts
        for parts in parses
        if parts.bare_duration is None or (len(parts.words) == 1 and not is_time)
    ]
