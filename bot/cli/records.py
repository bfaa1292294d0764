"""Finds the records in a file: one, one a line, pretty-printed, or a JSON list of them."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from bot.cli.problem import Problem
from bot.files import Unreadable, decode
from games.errors import quoted
from games.record import BadRecord

MEGABYTE = 2**20
LARGEST_FILE = 256 * MEGABYTE
LARGEST_RECORD = 16 * MEGABYTE
DEEPEST_NESTING = 20

_TOO_LARGE = f"A record may take at most {LARGEST_RECORD // MEGABYTE} MB."
_TOO_DEEP = f"A record may nest at most {DEEPEST_NESTING} levels deep."
_NOT_SPACE = re.compile(r"\S")
# The later lines of a record are indented, or only close it.
_NEXT_RECORD = re.compile(r"\n(?=[^\s}\]])")


def read_text(file: str) -> str:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise Unreadable(f"It is over {LARGEST_FILE // MEGABYTE} MB. Split it between lines.")
        if data.startswith(b"SQLite format 3"):
            raise Unreadable("It is a database. Try: parlour export | parlour replay -")
        text = decode(data)
    except OSError as error:
        raise Problem(f"Cannot read {file}: {error.strerror}.") from None
    except Unreadable as error:
        raise Problem(f"Cannot read {file}. {error}") from None
    if not text.strip():
        raise Problem(f"There is no record in {file}. `parlour export` writes some.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def find_records(text: str) -> Iterator[object]:
    """Each record as parsed JSON, or a `BadRecord` in the place of one that cannot be parsed."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    place = 0
    while found := _NOT_SPACE.search(text, place):
        try:
            value, place = _parse(decoder, text, found.start())
        except BadRecord as error:
            yield error
            following = _NEXT_RECORD.search(text, found.start())
            place = following.end() if following else len(text)
            continue
        is_list_of_records = isinstance(value, list) and value and isinstance(value[0], dict)
        for record in value if isinstance(value, list) and is_list_of_records else [value]:
            yield BadRecord(_TOO_DEEP) if _is_too_deep(record) else record


def _parse(decoder: json.JSONDecoder, text: str, start: int) -> tuple[object, int]:
    limit = start + LARGEST_RECORD
    if len(text) > limit and text.find("\n", start, limit) < 0:
        raise BadRecord(_TOO_LARGE)
    if text[start] not in "{[":
        line = text[start : start + 50].partition("\n")[0]
        raise BadRecord(f"A record is JSON and starts with {{, but this line is {quoted(line)}.")
    try:
        value, end = decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BadRecord(f"This is not valid JSON at {where}: {error.msg}.") from None
    except RecursionError:
        raise BadRecord(_TOO_DEEP) from None
    except ValueError:
        raise BadRecord("A number in this record is far too long.") from None
    if end > limit:
        raise BadRecord(_TOO_LARGE)
    return value, end


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise BadRecord(f"The key {quoted(key)} is given twice. Remove one.")
        found[key] = value
    return found


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(DEEPEST_NESTING):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    return any(isinstance(inner, dict | list) for inner in level)
