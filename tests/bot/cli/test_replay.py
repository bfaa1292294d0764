"""`parlour replay`, on records as people really save them."""

import json
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli import records
from bot.cli.main import main
from games.catalogue import all_games
from games.record import write_record
from tests.support.play import random_play

RECORD = {
    "format": 1,
    "game": "biddingwar",
    "seats": 2,
    "players": ["Zoë", "Bob"],
    "log": [{"deal": {"hands": ["KC 2C", "AD 3D"]}}, {"seat": 0, "move": "guess 2"}],
}
LINE = json.dumps(RECORD, ensure_ascii=False)
SAMPLES = [
    json.loads(file.read_text(encoding="utf-8").splitlines()[-1])
    for file in sorted(Path(__file__).parents[2].glob("cases/*.jsonl"))
]


@pytest.fixture
def replay(tmp_path, capsys):
    def run(content, *flags):
        file = tmp_path / "record.json"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["replay", str(file), *flags])
        printed = capsys.readouterr()
        lines = printed.out.splitlines()
        return status, list(map(json.loads, lines)) if "--json" in flags else lines, printed.err

    return run


@pytest.mark.parametrize(
    "saved",
    [
        f"{LINE}\r\n\r\n{LINE}\r\n".encode("utf-8-sig"),
        f"{LINE}\r{LINE}".encode("cp1252"),
        f"{LINE}\r\n{LINE}".encode("utf-16"),
        f"\ufeff{LINE}\n{LINE}".encode("utf-16-be"),
        f"{LINE}\r\n".encode("utf-8-sig") * 2 + b"\x1a",
        (json.dumps(RECORD, indent=2) + "\n") * 2,
        json.dumps([RECORD, RECORD], indent=0),
    ],
    ids=["bom", "windows", "utf-16", "big-endian", "joined", "pretty", "list"],
)
def test_any_way_of_saving_reads_like_a_clean_one(replay, saved):
    assert replay(saved) == replay(f"{LINE}\n{LINE}\n")
    assert replay(saved)[0] == 0


def test_a_bad_record_does_not_stop_the_rest(replay):
    illegal = RECORD | {"log": [*RECORD["log"], {"seat": 0, "move": "guess 5"}]}
    lines = [LINE[:-9], "hello", json.dumps(illegal), json.dumps(RECORD | {"format": 2}), LINE]
    status, answers, _ = replay("\n".join(lines), "--json")
    assert status == 1
    assert [answer.get("entry", "fine") for answer in answers] == [None, None, 2, None, "fine"]
    assert answers[2]["error"] == "It is not your turn."


def test_a_list_that_is_cut_short_is_replayed_and_then_reported(replay):
    status, (*answers, fault), _ = replay(f"[\n  {LINE},\n  {LINE}\n", "--json")
    assert (status, ["error" in answer for answer in answers]) == (1, [False, False])
    assert "not valid JSON at line 3" in fault["error"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 100_000, "nest at most 20"),
        (LINE[:-1] + ', "x": ' + "[" * 20 + "]" * 20 + "}", "nest at most 20"),
        ('{"seats": ' + "9" * 5000 + "}", "far too long"),
        ('{"seats": 2, "seats": 3}', "given twice"),
        (LINE[:-1] + ', "x": "' + "x" * records.LARGEST_RECORD + '"}', "at most 16 MB"),
    ],
    ids=["very deep", "deep", "number", "repeat", "large"],
)
def test_limits_are_named(replay, text, cause):
    status, (answer,), _ = replay(text, "--json")
    assert (status, answer["entry"]) == (1, None)
    assert cause in answer["error"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "no record"),
        (b"SQLite\0\0\1", "not text"),
        (LINE.encode("utf-16-be"), "Save it as UTF-8"),
    ],
    ids=["empty", "binary", "utf-16 with no mark"],
)
def test_a_file_that_holds_no_records(replay, content, cause):
    status, _, complaint = replay(content)
    assert status == 2
    assert cause in complaint


def test_an_empty_file_brings_no_warning_about_its_characters(replay, caplog):
    status, _, complaint = replay(b"")
    assert (status, caplog.messages) == (2, [])
    assert "no record" in complaint


def test_the_told_replay_marks_where_the_computer_differs(replay):
    _, lines, _ = replay(LINE, "--hint")
    assert lines[2:5] == ["      Zoë: K♣ 2♣", "      Bob: A♦ 3♦", "   1  Zoë guesses 2."]
    assert "The computer would have played otherwise: guess" in lines[5]


def test_hints_rank_every_legal_move(replay):
    _, (answer,), _ = replay(LINE, "--json", "--hint")
    assert list(map(sorted, answer["hint"])) == list(map(sorted, answer["legal"]))
    assert answer["hint"] != answer["legal"]


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner, max_size=2)
    ),
    max_leaves=5,
) | st.sampled_from(["AS", "AS AS", "play AS", "t22", "\ud800", [], ["", ""], [[], []], 0, 1, -1])


def mangled(draw, value):
    """The value with one part of it, at any depth, replaced, dropped or added to."""
    keys = (
        sorted(value)
        if isinstance(value, dict)
        else range(len(value))
        if isinstance(value, list)
        else ()
    )
    if not keys or draw(st.integers(0, 9)) == 0:
        return draw(junk)
    # Most of what can go wrong is in the log, and most of that in its deal.
    key = draw(st.sampled_from([*keys, *(k for k in keys if k in ("log", 0) for _ in range(9))]))
    copy = value.copy()
    if draw(st.integers(0, 9)) == 0:
        del copy[key]
    elif isinstance(copy, dict) and draw(st.integers(0, 9)) == 0:
        copy[draw(st.sampled_from(["extra", "\ud800", "piles", "players"]))] = draw(junk)
    else:
        copy[key] = mangled(draw, value[key])
    return copy


@pytest.mark.slow
@settings(max_examples=400)
@given(data=st.data(), flags=st.sampled_from([["--json", "--steps"], ["--finish"]]))
def test_a_mangled_record_never_gets_a_traceback(replay, data, flags):
    saved = json.dumps(mangled(data.draw, data.draw(st.sampled_from(SAMPLES)))).encode()
    if data.draw(st.integers(0, 4)) == 0:
        cut = data.draw(st.integers(0, len(saved)))
        saved = saved[:cut] + data.draw(st.binary(max_size=3)) + saved[cut + 2 :]
    status, lines, complaint = replay(saved, *flags)
    assert status in (0, 1, 2)
    assert lines or complaint


@pytest.mark.slow
def test_the_same_view_gives_the_same_hint_in_any_process():
    openings = [
        write_record(game, [entry for entry, _ in random_play(game, Random(1), most=7)])
        for game in (game({}) for game in all_games().values())
    ]
    command = [sys.executable, "-m", "bot", "replay", "-", "--json", "--hint"]
    answers = [
        subprocess.check_output(
            command,
            input=json.dumps(openings),
            text=True,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in ("1", "2")
    ]
    assert answers[0] == answers[1]
    assert answers[0].count('"hint"') == len(openings)


def test_a_list_may_be_far_larger_than_a_record_and_is_read_a_record_at_a_time(monkeypatch):
    monkeypatch.setattr(records, "LARGEST_RECORD", 2**16)
    text = f"[{', '.join([LINE] * 2000)}]"
    tracemalloc.start()
    found = sum(isinstance(record, dict) for record in records.find_records(text))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (found, len(text) > 2**17) == (2000, True)
    assert peak < len(text) / 2


def test_a_bad_line_costs_the_same_wherever_it_is(monkeypatch):
    """JSON's own error counts the lines before it, so it must never be given the whole file."""
    given, parse = [], json.JSONDecoder.raw_decode

    def watched(decoder, text, start):
        given.append(len(text))
        return parse(decoder, text, start)

    monkeypatch.setattr(json.JSONDecoder, "raw_decode", watched)
    line = '{"game": oops}\n'
    *_, last = records.find_records(line * 3000)
    assert "at line 3000, column 10" in str(last)
    assert len(given) == 3000
    assert max(given) <= len(line) + 1
