"""Times as people type them."""

import json
import pickle
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.start_times.labels import describe
from bot.start_times.reader import read_time
from bot.start_times.types import Moment, Problem, Reading, TypedTime
from bot.start_times.vocabulary import WORDS
from bot.start_times.zones import find_zones

# Not in tests/cases, where every file is replayed as a game.
CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("start-times.jsonl").read_text("utf-8").splitlines()
]
FRIDAY = "2026-12-25 15:00"
TUESDAY = "2027-01-12 15:00"
JULY = "2027-07-06 15:00"
VIENNA = "Europe/Vienna"
NEW_YORK = "America/New_York"
SEEDED = settings(max_examples=300, derandomize=True, database=None, deadline=None)


def timestamp(utc):
    return datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()


def read(text, now=TUESDAY, zone=None):
    return read_time(TypedTime(text, timestamp(now), zone))


def timestamps(reading):
    return [moment.timestamp for moment in reading.moments]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["typed"])
def test_no_spelling_is_misread(case):
    found = timestamps(read(case["typed"], case["now"]))
    if case["means"] is None:
        assert len(found) != 1
    elif found:
        assert timestamp(case["means"]) in found


def test_most_spellings_are_read_without_a_question():
    read_at_once = [
        case
        for case in CASES
        if case["means"]
        and timestamps(read(case["typed"], case["now"])) == [timestamp(case["means"])]
    ]
    assert len(read_at_once) >= 0.85 * len(CASES)


@pytest.mark.parametrize(
    ("now", "text", "utc"),
    [
        (FRIDAY, "20:00 Vienna", "2026-12-25 19:00"),
        (FRIDAY, " 8pm  (new york) ", "2026-12-26 01:00"),
        (FRIDAY, "15:30 Europe/Vienna", "2026-12-26 14:30"),
        (FRIDAY, "Friday 19:30 CET", "2026-12-25 18:30"),
        (FRIDAY, "Monday 19:30 London time", "2026-12-28 19:30"),
        (FRIDAY, "20:00 UTC+2", "2026-12-25 18:00"),
        (FRIDAY, "2027-01-03 20:00 UTC", "2027-01-03 20:00"),
        (FRIDAY, "in 2h", "2026-12-25 17:00"),
        (FRIDAY, "in 1h30", "2026-12-25 16:30"),
        (FRIDAY, "<t:1798225200:R>", "2026-12-25 19:00"),
        (FRIDAY, "morgen 19 Uhr Wien", "2026-12-26 18:00"),
        (FRIDAY, "3.1. 20:00 Wien", "2027-01-03 19:00"),
        (FRIDAY, "in 2 Stunden", "2026-12-25 17:00"),
        (FRIDAY, "20h30 Paris", "2026-12-25 19:30"),
        (FRIDAY, "dans 2h", "2026-12-25 17:00"),
        ("2026-12-25 23:30", "20:00 New York", "2026-12-26 01:00"),
        ("2026-12-31 22:00", "20:00 Vienna", "2027-01-01 19:00"),
        (FRIDAY, "24:00 Vienna", "2026-12-25 23:00"),
        (FRIDAY, "09:00 New York", "2026-12-26 14:00"),
        ("2027-03-27 21:00", "20:00 Vienna", "2027-03-28 18:00"),
        ("2027-03-27 12:00", "tomorrow 20:00 Vienna", "2027-03-28 18:00"),
        ("2027-07-01 12:00", "20:00 CET", "2027-07-01 18:00"),
        (JULY, "7pm MDT", "2027-07-07 01:00"),
        (TUESDAY, "8 am Friday UTC", "2027-01-15 08:00"),
        (TUESDAY, "Samstagabend um 8 Wien", "2027-01-16 19:00"),
        (TUESDAY, "Sa 16-20 Uhr Wien", "2027-01-16 15:00"),
        (TUESDAY, "samedi 16 à 20h Paris", "2027-01-16 19:00"),
        (TUESDAY, "tonight at 1 UTC", "2027-01-13 01:00"),
        (TUESDAY, "Wednesday next week 19:00 UTC", "2027-01-20 19:00"),
        (TUESDAY, "2027-01-15T10:30:00.000-05:00", "2027-01-15 15:30"),
        (TUESDAY, "in two and a half hours", "2027-01-12 17:30"),
    ],
)
def test_it_reads(now, text, utc):
    assert timestamps(read(text, now)) == [timestamp(utc)]


@pytest.mark.parametrize(
    ("text", "zone", "utc", "read_in"),
    [
        ("20:00", VIENNA, "2027-01-12 19:00", VIENNA),
        ("20h", VIENNA, "2027-01-12 19:00", VIENNA),
        ("Friday 19:30", VIENNA, "2027-01-15 18:30", VIENNA),
        ("20:00 CET", VIENNA, "2027-01-12 19:00", VIENNA),
        ("8pm ET", VIENNA, "2027-01-13 01:00", NEW_YORK),
        ("2/3 8pm", NEW_YORK, "2027-02-04 01:00", NEW_YORK),
        ("2/3 8pm", VIENNA, "2027-03-02 19:00", VIENNA),
        ("20:00", "Etc/GMT-2", "2027-01-12 18:00", "UTC+02:00"),
        ("22:00", "UTC+05:30", "2027-01-12 16:30", "UTC+05:30"),
        ("in 2h", VIENNA, "2027-01-12 17:00", VIENNA),
        ("in 2h", None, "2027-01-12 17:00", None),
    ],
)
def test_the_default_zone_applies_when_the_text_names_none(text, zone, utc, read_in):
    assert read(text, zone=zone) == Reading((Moment(timestamp(utc), read_in),))


@pytest.mark.parametrize(
    ("now", "text", "zone", "meanings"),
    [
        (TUESDAY, "2/3 20:00 UTC", None, ["03-02 20:00", "02-03 20:00"]),
        (TUESDAY, "2/3 8pm EST", VIENNA, ["02-04 01:00", "03-03 01:00"]),
        (TUESDAY, "le 2/3 à 20h EST", None, ["02-04 01:00", "03-03 01:00"]),
        (TUESDAY, "um 8 am Freitag", "UTC", ["01-15 20:00", "01-15 08:00"]),
        (TUESDAY, "next Friday 20:00", "UTC", ["01-15 20:00", "01-22 20:00"]),
        (TUESDAY, "Friday midnight", "UTC", ["01-16 00:00", "01-15 00:00"]),
        (TUESDAY, "Friday 20:00 IST", None, ["01-15 14:30", "01-15 20:00", "01-15 18:00"]),
        (TUESDAY, "Friday 20:00 CST", "Asia/Shanghai", ["01-15 12:00", "01-16 02:00"]),
        (TUESDAY, "2h", "UTC", ["01-13 14:00", "01-13 02:00", "01-12 17:00"]),
        (TUESDAY, "in 2 days 20h", "UTC", ["01-14 20:00", "01-15 11:00"]),
        (TUESDAY, "20:00-08:00", "UTC", ["01-12 20:00", "01-13 04:00"]),
        (JULY, "20:00 GMT", "Europe/London", ["07-06 19:00", "07-06 20:00"]),
        ("2027-10-30 12:00", "Sunday 02:30", VIENNA, ["10-31 00:30", "10-31 01:30"]),
        ("2027-10-30 12:00", "in 2 days", VIENNA, ["11-01 13:00", "11-01 12:00"]),
    ],
)
def test_every_meaning_is_returned(now, text, zone, meanings):
    assert timestamps(read(text, now, zone)) == [timestamp(f"2027-{each}") for each in meanings]


@pytest.mark.parametrize(
    ("text", "problem", "words"),
    [
        ("soon", Problem.NOT_UNDERSTOOD, "soon"),
        ("20:00 Atlantis", Problem.NOT_UNDERSTOOD, "Atlantis"),
        ("Friday or Saturday 8pm EST", Problem.NOT_UNDERSTOOD, "or"),
        ("Friday Saturday 8pm EST", Problem.NOT_UNDERSTOOD, "Saturday 8pm EST"),
        ("Easter Sunday 8pm", Problem.NOT_UNDERSTOOD, "Easter"),
        ("25 Vienna", Problem.NOT_UNDERSTOOD, "25 Vienna"),
        ("in 1.30h", Problem.NOT_UNDERSTOOD, "in 1.30h"),
        ("in 99999999999 days", Problem.NOT_UNDERSTOOD, "in 99999999999 days"),
        ("20:00", Problem.NEEDS_ZONE, ""),
        ("tomorrow at 8pm", Problem.NEEDS_ZONE, ""),
        ("2h", Problem.NEEDS_ZONE, ""),
        (" ", Problem.NEEDS_TIME, ""),
        ("Vienna", Problem.NEEDS_TIME, ""),
        ("tomorrow", Problem.NEEDS_TIME, "tomorrow"),
        ("15 Jan 2027 UTC", Problem.NEEDS_TIME, "15 Jan 2027"),
        ("15.01 Wien", Problem.NEEDS_TIME, "15.01"),
        ("Friday 14 Jan 20:00 CET", Problem.CONTRADICTION, "Friday 14 Jan"),
        ("8pm EST / 6pm PST", Problem.CONTRADICTION, "8pm EST / 6pm PST"),
        ("20:00 CET (UTC+3)", Problem.CONTRADICTION, "20:00 CET (UTC+3)"),
        ("morning 20:00 UTC", Problem.CONTRADICTION, "morning 20:00"),
        ("in 2h 8pm UTC", Problem.CONTRADICTION, "in 2h 8pm"),
        ("25:00 Vienna", Problem.NO_SUCH_TIME, "25:00"),
        ("tomorrow 20:75 Vienna", Problem.NO_SUCH_TIME, "20:75"),
        ("30 Feb 20:00 UTC", Problem.NO_SUCH_TIME, "30 Feb"),
        ("28.3. 02:30 Wien", Problem.SKIPPED_HOUR, "02:30"),
        ("today 09:00 UTC", Problem.PAST, ""),
        ("5 Jan 20:00 UTC", Problem.PAST, ""),
        ("4/3 8pm EST", Problem.TOO_FAR, ""),
        ("in 61 days", Problem.TOO_FAR, ""),
    ],
)
def test_a_refusal_names_its_cause(text, problem, words):
    assert read(text) == Reading(problem=problem, words=words)


@pytest.mark.parametrize("text", ["02:30", "Sunday 02:30", "tomorrow 2:30"])
def test_a_skipped_time_does_not_move_to_another_day_or_hour(text):
    assert read(text, "2027-03-27 12:00", VIENNA).problem is Problem.SKIPPED_HOUR


def test_a_date_that_is_too_far_off_is_not_turned_round():
    assert read("4/3 8pm EST", zone=VIENNA).problem is Problem.TOO_FAR


def test_the_last_day_can_be_later():
    typed = TypedTime("1 Dec 20:00 UTC", timestamp(TUESDAY), days_ahead=365)
    assert timestamps(read_time(typed)) == [timestamp("2027-12-01 20:00")]


@pytest.mark.slow
def test_an_unknown_word_is_never_skipped():
    for case in CASES:
        words = case["typed"].split()
        for index in range(len(words) + 1):
            text = " ".join([*words[:index], "blorp", *words[index:]])
            assert read(text, case["now"], VIENNA).problem is Problem.NOT_UNDERSTOOD, text


PIECES = sorted(
    {word for case in CASES for word in case["typed"].split()}
    | {word for row in WORDS for column in row[2:] for word in column.split(", ")}
    | {"0", "00", "12", "24", "31", "99", "999", "2099", "9999999999", ":", ".", "/", "-", "("}
)


@SEEDED
@given(
    text=st.text()
    | st.builds(
        str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=5)
    ),
    zone=st.sampled_from([None, VIENNA, NEW_YORK, "UTC+05:30"]),
)
def test_any_text_gives_allowed_moments_or_a_problem(text, zone):
    reading = read(text, zone=zone)
    assert bool(reading.moments) != bool(reading.problem)
    assert all(0 < each - timestamp(TUESDAY) <= 60 * 86400 for each in timestamps(reading))


def test_what_crosses_to_the_worker_pickles():
    for value in (TypedTime("20:00", 0.0, VIENNA), read("20:00 IST"), read("soon")):
        assert pickle.loads(pickle.dumps(value)) == value


@pytest.mark.parametrize(
    ("language", "zone", "label"),
    [
        ("en", VIENNA, "Friday 15 January 2027, 20:00 (Europe/Vienna)"),
        ("de", VIENNA, "Freitag, 15. Januar 2027, 20:00 (Europe/Vienna)"),
        ("fr", VIENNA, "vendredi 15 janvier 2027, 20:00 (Europe/Vienna)"),
        ("en-US", None, "Friday 15 January 2027, 19:00 UTC"),
    ],
)
def test_a_label_gives_the_full_reading(language, zone, label):
    assert describe(Moment(timestamp("2027-01-15 19:00"), zone), language) == label


@pytest.mark.parametrize("language", ["en", "de", "fr", "pt-BR", "th"])
def test_a_label_fits_on_a_button(language):
    moment = Moment(timestamp("2027-11-07 06:30:15"), "America/North_Dakota/New_Salem")
    assert len(describe(moment, language)) <= 80


def check_label(moment, default_zone=None):
    for language in ("en", "de", "fr"):
        label = describe(moment, language)
        typed = TypedTime(label, moment.timestamp - 5 * 86400, default_zone)
        assert read_time(typed) == Reading((moment,)), label


@pytest.mark.slow
def test_a_label_reads_back_in_every_zone():
    zones = sorted(zone for zone in available_timezones() if "/" in zone)
    for index, zone in enumerate([None, "UTC", "UTC+05:30", "UTC-08:00", *zones]):
        # The step is a little under 15 hours, so every month and hour has its turn.
        check_label(Moment(timestamp(TUESDAY) + index * 53_000, zone), VIENNA)


@pytest.mark.parametrize(
    ("zone", "day"),
    [(VIENNA, "2027-03-27"), (VIENNA, "2027-10-30"), ("America/Santiago", "2027-09-04")],
)
def test_a_label_reads_back_while_the_clocks_change(zone, day):
    for hours in range(36):
        check_label(Moment(timestamp(f"{day} 00:30") + hours * 3600, zone))


def test_a_morning_label_that_has_passed_does_not_become_the_evening():
    assert read("Tuesday 12 January 2027, 10:30 (Europe/Vienna)").problem is Problem.PAST


@pytest.mark.parametrize(
    ("text", "zones"),
    [
        ("Wien", [VIENNA]),
        ("new york", [NEW_YORK]),
        ("CET", ["Europe/Berlin"]),
        ("ET", [NEW_YORK]),
        ("Europe/Paris", ["Europe/Paris"]),
        ("Deutschland", ["Europe/Berlin"]),
        ("Spain", ["Europe/Madrid", "Atlantic/Canary"]),
        ("IST", ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]),
        ("UTC+2", ["Etc/GMT-2"]),
        ("UTC+5:45", ["Asia/Kathmandu"]),
        ("UTC+99", []),
        ("Atlantis", []),
    ],
)
def test_a_whole_name_finds_its_zones(text, zones):
    assert find_zones(text) == zones


def test_part_of_a_name_finds_the_likeliest_zone_first():
    assert find_zones("vie")[0] == VIENNA


@pytest.mark.parametrize("text", ["", "a", "europe/", "UTC+5:30"])
def test_the_zones_found_are_real_and_fit_in_a_list_of_choices(text):
    zones = find_zones(text)
    assert 1 < len(set(zones)) == len(zones) <= 25
    for zone in zones:
        ZoneInfo(zone)
