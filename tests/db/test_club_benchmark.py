"""The benchmark writes its rows in plain SQL, which a migration can leave behind."""

import pytest

from benchmarks import club


async def test_the_club_benchmark_fills_the_current_schema(capsys, monkeypatch):
    monkeypatch.setattr(club, "ASKINGS", 3)
    await club.pages(sizes=(500, 1000))
    measured = [line.partition(":")[0] for line in capsys.readouterr().out.splitlines()]
    assert measured == ["leaderboard", "profile", "history"]


@pytest.mark.slow
async def test_its_long_jobs_all_run(capsys):
    await club.jobs(players=40, matches=100, idle=0)
    assert capsys.readouterr().out.count("longest stall") == 8
