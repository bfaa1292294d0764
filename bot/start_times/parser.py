"""Finds every way to read a whole text as phrases of the grammar."""

import re
from dataclasses import replace
from typing import Any

from bot.start_times.grammar import RULES, Parts
from bot.start_times.tokens import tokenise
from bot.start_times.vocabulary import LOCALES
from bot.start_times.words import split_words

_Match = tuple[Any, int]
"""A value, and the index of the word after it."""

# The symbols of each pattern: whether it is dropped, its name, and whether it is optional.
_SYMBOLS = {
    pattern: re.findall(r"(_?)(\S+?)(\??)(?: |$)", pattern)
    for patterns in RULES.values()
    for pattern in patterns
}


def parse(text: str) -> list[Parts]:
    """Every reading in one language, or else in a mixture. Each accounts for every word."""
    # One language at a time keeps the German "am" out of "8 am Friday".
    found = [
        replace(parts, is_english=language == "en")
        for language in LOCALES
        for parts in _Parser(text, (language,)).whole_readings()
    ]
    return list(dict.fromkeys(found)) or _Parser(text, tuple(LOCALES)).whole_readings()


def not_understood(text: str) -> str:
    """The first unknown word, or else the text from where no reading can go on."""
    return _Parser(text, tuple(LOCALES)).not_understood()


class _Parser:
    def __init__(self, text: str, languages: tuple[str, ...]) -> None:
        self._text = text
        self._words = split_words(text)
        self._tokens = tokenise(self._words, languages)
        self._matches: dict[tuple[str, int], list[_Match]] = {}
        # For each number of words, the readings of that many. The dictionaries are ordered sets.
        self._readings: list[dict[Parts, None]] = [{Parts(): None}, *({} for _ in self._words)]
        for start in range(len(self._words)):
            self._extend_readings(start)

    def whole_readings(self) -> list[Parts]:
        return list(self._readings[-1])

    def not_understood(self) -> str:
        known = {
            index
            for (kind, start), matches in self._tokens.items()
            if not kind.startswith("'")
            for _, end in matches
            for index in range(start, end)
        }
        reached = max(index for index, readings in enumerate(self._readings) if readings)
        for index, word in enumerate(self._words):
            if index >= reached and index not in known and word.text.isalpha():
                return self._text[word.start : word.end]
        return self._text[self._words[reached].start :]

    def _extend_readings(self, start: int) -> None:
        word = self._words[start]
        is_last_stop = word is self._words[-1] and word.text in (".", "!")
        if is_last_stop or ("SEPARATOR", start) in self._tokens:
            self._readings[start + 1] |= self._readings[start]
        for parts in self._readings[start]:
            for fields, end in self._match("phrase", start):
                typed = self._text[word.start : self._words[end - 1].end]
                if longer := _with_phrase(parts, fields, typed):
                    self._readings[end].setdefault(longer)

    def _match(self, symbol: str, start: int) -> list[_Match]:
        if symbol not in RULES:
            return self._tokens.get((symbol, start), [])
        if (symbol, start) not in self._matches:
            self._matches[symbol, start] = found = []
            for pattern, build in RULES[symbol].items():
                for values, end in self._match_pattern(pattern, start):
                    if (value := build(*values)) is not None and (value, end) not in found:
                        found.append((value, end))
        return self._matches[symbol, start]

    def _match_pattern(self, pattern: str, start: int) -> list[_Match]:
        matches: list[_Match] = [((), start)]
        for is_dropped, symbol, is_optional in _SYMBOLS[pattern]:
            matches = [
                (values if is_dropped else (*values, value), end)
                for values, index in matches
                for value, end in self._match(symbol, index) + [(None, index)] * bool(is_optional)
            ]
            if not matches:
                break
        return matches


def _with_phrase(parts: Parts, fields: dict[str, Any], typed: str) -> Parts | None:
    """Add a phrase's fields to the parts. None if one of them is filled already."""
    fields = {name: value for name, value in fields.items() if value is not None}
    # Discord's timestamps are often pasted twice, as a date and as a countdown.
    if fields == {"timestamp": parts.timestamp}:
        return parts
    if not fields or fields.keys() & parts.words.keys():
        return None
    if "second_zone" in fields and parts.zone is None:
        return None
    if "second_clock" in fields and parts.clock is None:
        return None
    return replace(parts, **fields, words=parts.words | dict.fromkeys(fields, typed))
