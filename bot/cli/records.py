"""Finds the records in a file: one, one a line, pretty-printed, or a JSON list of them."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from bs4 import UnicodeDammit

from bot.cli.problem import Problem
from games.errors import quoted
from games.record import BadRecord

MEGABYTE = 2**20
LARGEST_FILE = 256 * MEGABYTE
LARGEST_RECORD = 16 * MEGABYTE
DEEPEST_NESTING = 20

_TOO_LARGE = f"A record may take at most {LARGEST_RECORD // MEGABYTE} MB."
_TOO_DEEP = f"A record may nest at most {DEEPEST_NESTING} levels deep."
# A line break where JSON could not go on, so that no valid record or list is ever cut in two.
_BETWEEN_PARTS = re.compile(r"(?<=[^\s\[{,:])(?=\s*\n[^\s\]},:])")
# Files joined end to end have a byte order mark at the start of each, and DOS adds a Ctrl-Z.
_NOT_SPACE = re.compile(r"[^\s\ufeff\x1a]")
_LIST_OF_RECORDS = re.compile(r"\[\s*(?=\{)")
_COMMA = re.compile(r"\s*,\s*")
_END_OF_LIST = re.compile(r"\s*\]")
# The later lines of a record are indented, or only close it.
_NEXT_RECORD = re.compile(r"\n(?=[^\s}\]])")


def read_text(file: str) -> str:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Problem(f"Cannot read {file}: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        most = LARGEST_FILE // MEGABYTE
        raise Problem(f"Cannot read {file}. It is over {most} MB. Split it between lines.")
    if data.startswith(b"SQLite format 3"):
        raise Problem(
            f"Cannot read {file}. It is a database. Try: parlour export | parlour replay -"
        )
    # Given no bytes, it warns that some could not be decoded.
    text = UnicodeDammit(data or b"\n", user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise Problem(f"Cannot read {file}. It is not text in one encoding. Save it as UTF-8.")
    if not text.strip():
        raise Problem(f"There is no record in {file}. `parlour export` writes some.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def find_records(text: str) -> Iterator[object]:
    """Each record as parsed JSON, or a `BadRecord` in the place of one that cannot be parsed."""
    lines_before = 0
    # JSON's own error counts the lines above it, so over a whole file it would take quadratic time.
    for part in _BETWEEN_PARTS.split(text):
        yield from _records_in(part, lines_before)
        lines_before += part.count("\n")


def _records_in(part: str, lines_before: int) -> Iterator[object]:
    place = 0
    while found := _NOT_SPACE.search(part, place):
        place = found.start()
        try:
            if separator := _LIST_OF_RECORDS.match(part, place):
                while separator:
                    place = separator.end()
                    record, place = _parse(part, place)
                    yield record
                    separator = _COMMA.match(part, place)
                if not (end := _END_OF_LIST.match(part, place)):
                    raise json.JSONDecodeError("Expecting ',' delimiter", part, place)
                place = end.end()
            elif found[0] in "{[":
                record, place = _parse(part, place)
                yield record
            else:
                line = quoted(part[place : place + 50].partition("\n")[0])
                raise BadRecord(f"A record is JSON and starts with {{, but this line is {line}.")
        except (BadRecord, ValueError, RecursionError) as error:
            yield _explained(error, lines_before)
            following = _NEXT_RECORD.search(part, place)
            place = following.end() if following else len(part)


def _parse(part: str, start: int) -> tuple[object, int]:
    """The value at `start`, or a `BadRecord` if it is over a limit, and where it ends."""
    record, end = json.JSONDecoder(object_pairs_hook=_without_repeats).raw_decode(part, start)
    if end - start > LARGEST_RECORD:
        return BadRecord(_TOO_LARGE), end
    return BadRecord(_TOO_DEEP) if _is_too_deep(record) else record, end


def _explained(error: Exception, lines_before: int) -> BadRecord:
    match error:
        case BadRecord():
            return error
        case json.JSONDecodeError():
            where = f"line {lines_before + error.lineno}, column {error.colno}"
            return BadRecord(f"This is not valid JSON at {where}: {error.msg}.")
        case RecursionError():
            return BadRecord(_TOO_DEEP)
    return BadRecord("A number in this record is far too long.")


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
