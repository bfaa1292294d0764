"""Every record in tests/cases, through `parlour replay`."""

import json
from pathlib import Path

import pytest

from bot.cli.main import main

CASES = [
    json.loads(line)
    for file in sorted(Path(__file__).parent.parent.glob("cases/*.jsonl"))
    for line in file.read_text(encoding="utf-8").splitlines()
]


def check(found, expected):
    for key, value in expected.items():
        if key == "legal":
            assert [sorted(moves) for moves in found[key]] == [sorted(moves) for moves in value]
        elif key == "facts":
            check(found[key], value)
        elif key == "steps":
            for step, expected_step in zip(found[key], value, strict=True):
                check(step, expected_step)
        else:
            assert found[key] == value, key


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}: {case['name']}")
def test_case(case, tmp_path, capsys):
    file = tmp_path / "case.json"
    file.write_text(json.dumps(case))
    status = main(["replay", str(file), "--json", "--steps", "--finish"])
    found = json.loads(capsys.readouterr().out)
    assert status == ("entry" in case["expect"]), found.get("error")
    check(found, case["expect"])
    assert main(["replay", str(file)]) == status
