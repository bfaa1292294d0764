import logging

import pytest
from hypothesis import HealthCheck, settings

from bot.controls import playing
from bot.draw import art
from bot.draw.language import language
from bot.gateway import translator
from bot.host.thinker import Thinker
from bot.table import uptime
from db import journal
from games.computer.player import Player
from tests.support.sim import simulated

pytest.register_assert_rewrite(
    "tests.support.limits", "tests.support.phone", "tests.support.soak", "tests.support.crowd"
)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=12,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'parlour.db'}"


@pytest.fixture
def no_errors_logged(caplog):
    """The host logs a failure and carries on, so a test would not notice it otherwise."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, caplog.text


@pytest.fixture
def prompt_commits(monkeypatch):
    """simcord's clock stands still while a click waits, so moves would gather for ever."""
    monkeypatch.setattr(journal, "GATHER_SECONDS", 0)


@pytest.fixture
def heartbeat():
    """Seconds between heartbeats on simcord. A day of real ones would take a minute."""
    return 1800


@pytest.fixture
def double_tap():
    """Seconds within which a second move is a slip. On simcord every tap comes at once."""
    return 0


@pytest.fixture
async def sim(sqlite_url, monkeypatch, no_errors_logged, prompt_commits, heartbeat, double_tap):
    monkeypatch.setattr(uptime, "HEARTBEAT", heartbeat)
    monkeypatch.setattr(playing, "DOUBLE_TAP", double_tap)
    # Drawing every face would take a second of each test, and simcord throws the pictures away.
    monkeypatch.setattr(art.Design, "draw", lambda _: b"\x89PNG\r\n\x1a\n")
    # So would reading every catalogue afresh, to send the commands.
    monkeypatch.setattr(translator, "Translation", language)
    async with simulated(sqlite_url) as running:
        yield running


@pytest.fixture
def quick_thought(sim, monkeypatch):
    """Reviews, hints and puzzles are worked out at once, in process, from few guesses."""

    async def at_once(_, answer, question):
        return answer(question)

    monkeypatch.setattr(Thinker, "work_out", at_once)
    monkeypatch.setattr(Player, "budget", lambda _, work: max(1, work // 8))
