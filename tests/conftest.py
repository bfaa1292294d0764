import asyncio
import gc
import logging
import pickle
import shutil

import pytest
from hypothesis import HealthCheck, Phase, settings
from sqlalchemy import NullPool, create_engine

from bot.gateway import commands
from bot.lobby.controls import moves as playing
from bot.services.pictures import Pictures
from bot.services.workers import PaintingWorkerPool, WorkerPool
from bot.table import double_taps, uptime
from db.connection import schema
from db.matches import journal
from games.computer.player import Player
from tests.support.first_start import BLANK_PNG
from tests.support.quick_sqlite import use_quick_sqlite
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
    # Most examples are a seed for a whole match, which takes minutes to shrink and gains nothing.
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

LONGEST_FIRST = "process", "browser", "slow"


def pytest_itemcollected(item):
    """Of the tests that boot the whole bot, `make quick` runs only each game's whole matches."""
    if "sim" in item.fixturenames and not item.name.startswith("test_a_whole_match"):
        item.add_marker("slow")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The longest come first, so that no worker is left with one of them at the end."""
    items.sort(key=lambda item: [not item.get_closest_marker(name) for name in LONGEST_FIRST])


def pytest_collection_finish():
    """All that is loaded by now stays, so the garbage collector need not keep looking at it."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'parlour.db'}"


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A file with the newest schema. Copying it is far quicker than migrating."""
    file = tmp_path_factory.mktemp("schema") / "parlour.db"
    with create_engine(f"sqlite:///{file}", poolclass=NullPool).connect() as connection:
        schema.upgrade(connection)
    return file


@pytest.fixture
def migrated_url(empty_database, sqlite_url):
    shutil.copy(empty_database, sqlite_url.removeprefix("sqlite:///"))
    return sqlite_url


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
def long_days(monkeypatch):
    """For weeks on simcord: the bot looks round every few hours, not several times an hour."""
    for pause in (
        "bot.lobby.sweeper.IDLE_SECONDS",
        "bot.cogs.events.runner.LONGEST_UNWATCHED",
    ):
        monkeypatch.setattr(pause, 5 * 60 * 60)


@pytest.fixture
def double_tap():
    """Seconds within which a second move is a slip. On simcord every tap comes at once."""
    return 0


@pytest.fixture
def is_first_start():
    """Whether Discord has yet to hold the faces. Only then does `sim` translate its commands."""
    return False


@pytest.fixture
async def sim(
    migrated_url,
    monkeypatch,
    no_errors_logged,
    prompt_commits,
    heartbeat,
    double_tap,
    is_first_start,
):
    use_quick_sqlite(monkeypatch)
    monkeypatch.setattr(uptime, "HEARTBEAT", heartbeat)
    monkeypatch.setattr(playing, "DOUBLE_TAP", double_tap)
    monkeypatch.setattr(double_taps, "SAME_BUTTON", double_tap / 2)
    # Drawing every face would take a second of each test, and simcord throws the pictures away.
    monkeypatch.setattr(Pictures, "face", _blank_face)
    monkeypatch.setattr(PaintingWorkerPool, "run", _paint_nothing)
    monkeypatch.setattr(WorkerPool, "_run", _answer_in_process)
    if not is_first_start:
        monkeypatch.setattr(commands, "CommandTranslator", lambda: None)
    async with simulated(migrated_url, has_faces=not is_first_start) as running:
        yield running


@pytest.fixture
def quick_thought(sim, monkeypatch):
    """Reviews, hints and puzzles are worked out at once, in process, from few guesses."""

    async def at_once(_, answer, question):
        return answer(question)

    monkeypatch.setattr(WorkerPool, "run", at_once)
    monkeypatch.setattr(Player, "budget", lambda _, work: max(1, work // 8))


async def _answer_in_process(_, answer, question):
    """Saves starting a worker, but still takes only what could be sent to one and back."""
    await asyncio.sleep(0)
    answer, question = pickle.loads(pickle.dumps((answer, question)))
    return pickle.loads(pickle.dumps(answer(question)))


async def _blank_face(*_):
    return BLANK_PNG


async def _paint_nothing(*_):
    """With no image, a screen is sent as text, which a test can read."""
    return {}


@pytest.fixture
def painted(sim, monkeypatch):
    """Turns pictures on in `sim`. Each image holds its own description, and this lists them."""
    jobs = []

    async def describe(_, __, batch):
        jobs.extend(batch)
        return {job: repr(job).encode() for job in batch}

    monkeypatch.setattr(PaintingWorkerPool, "run", describe)
    return jobs
