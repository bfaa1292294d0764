"""The benchmark writes its rows in plain SQL, which a migration can leave behind."""

from benchmarks import club


async def test_the_club_benchmark_fills_the_current_schema(capsys, monkeypatch):
    monkeypatch.setattr(club, "ASKINGS", 3)
    await club.main(sizes=(500, 1000))
    measured = [line.partition(":")[0] for line in capsys.readouterr().out.splitlines()]
    assert measured == ["leaderboard", "profile", "history"]
