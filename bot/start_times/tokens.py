"""Finds every token that the words of a text can be. The grammar chooses among them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from babel import Locale

from bot.start_times.vocabulary import LOCALES, NUMBERS, PERIOD_HOURS, WORDS
from bot.start_times.words import Spelling, Word, id_format, spellings
from bot.start_times.zones import zone_names

Tokens = dict[tuple[str, int], list[tuple[Any, int]]]
"""For a kind of token and the index of its first word: each value, and the index after it."""

_MOST_WORDS_IN_A_NAME = 10
_SHAPES = {
    "N": re.compile(r"[0-9]{1,2}"),
    "NN": re.compile(r"[0-9]{2}"),
    "NUMBER": re.compile(r"[0-9]{1,3}"),
    "HMM": re.compile(r"[0-9]{3}"),
    "HHMM": re.compile(r"[0-9]{4}"),
    "YEAR": re.compile(r"20[2-9][0-9]"),
    "SMALL": re.compile(r"[1-9]|1[0-2]"),
    "ROUND_MINUTES": re.compile(r"5|10|20|25"),
    # Whoever writes "1.30h" may not mean 1.3 hours.
    "DECIMALS": re.compile(r"[0-9]|25|75"),
    "EPOCH": re.compile(r"[0-9]{10}(?:[0-9]{3})?"),
    "LETTER": re.compile(r"[a-z]"),
    "SIGN": re.compile(r"[+-]"),
    "SEPARATOR": re.compile(r"[,()`*]"),
}


def tokenise(words: list[Word], languages: tuple[str, ...]) -> Tokens:
    tokens: Tokens = defaultdict(list)
    texts = tuple(word.text for word in words)
    for start, word in enumerate(words):
        kinds = [kind for kind, shape in _SHAPES.items() if shape.fullmatch(word.text)]
        follows_space = start > 0 and words[start - 1].end < word.start
        # This tells the year of "15.1.27" from the hour of "15.1. 20 Uhr".
        if "NN" in kinds and not follows_space:
            kinds.append("JOINED_NN")
        # "Friday 8-10pm" is not the 8th, as "Friday 8 - 10pm" may be.
        if word.text == "-" and follows_space:
            kinds.append("SEPARATOR")
        for kind in (*kinds, f"'{word.text}'"):
            tokens[kind, start].append((word.text, start + 1))
        for end in range(start + 1, min(start + _MOST_WORDS_IN_A_NAME, len(words)) + 1):
            name = texts[start:end]
            for kind, value in _lexicon(languages).get(name, ()):
                tokens[kind, start].append((value, end))
            if name in zone_names():
                # The longest name wins, so "Australia/Perth" is not a country and a city.
                tokens["ZONE", start] = [(name, end)]
    return tokens


@cache
def _lexicon(languages: tuple[str, ...]) -> dict[Spelling, list[tuple[str, object]]]:
    lexicon = defaultdict(list)
    entries = (entry for language in languages for entry in _entries(language))
    for name, kind, value in dict.fromkeys(entries):
        lexicon[name].append((kind, value))
    return lexicon


def _entries(language: str) -> Iterator[tuple[Spelling, str, object]]:
    for kind, value, *columns in WORDS:
        yield from ((name, kind, value) for name in spellings(columns[[*LOCALES].index(language)]))
    for number, word in enumerate(NUMBERS[language].split(), 1):
        yield id_format(word), "SMALL", str(number)
        yield id_format(word), "AMOUNT", number
    for locale in map(Locale.parse, LOCALES[language]):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for kind, names in (("MONTH", locale.months), ("WEEKDAY", locale.days)):
                    yield from ((id_format(v), kind, k) for k, v in names[context][width].items())
    yield from _periods(Locale.parse(language))


def _periods(locale: Locale) -> Iterator[tuple[Spelling, str, object]]:
    """Parts of the day, alone and joined to a weekday as in "Freitagabend"."""
    periods: dict[str, str] = {}
    for period in PERIOD_HOURS:
        for context in ("format", "stand-alone"):
            for key, name in locale.day_periods[context]["wide"].items():
                if key.startswith(period):
                    # Babel's French has "matin" for the night as well.
                    periods.setdefault(name, period)
    for name, period in periods.items():
        # By itself, "Morgen" is tomorrow.
        if name != "Morgen":
            yield id_format(name), "PERIOD", period
        for weekday, day_name in locale.days["format"]["wide"].items():
            for space in ("", " "):
                yield id_format(day_name + space + name), "WEEKDAY_PERIOD", (weekday, period)
