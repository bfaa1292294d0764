"""The backups folder: what is copied into it, and what is deleted from it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

from db.connection.address import DatabaseProblem, TemporaryProblem
from db.connection.backups import DAY, HOUR, REPLACED, Backups
from db.connection.checked_copy import schema_of
from db.connection.database import Database
from tests.support.damage import damage, leave_free, run_sql
from tests.support.results import NEW_YEAR

OLD_RELEASE = Path(__file__).parents[1] / "fixtures/1.1.0/parlour.sqlite"
MANY_NOTES = (
    "INSERT INTO notes WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 50000)"
    " SELECT i, '' FROM n"
)


@pytest.fixture
def file(tmp_path, migrated_url):
    return tmp_path / "parlour.db"


@pytest.fixture
def backups(file):
    return Backups(file)


def look(backups, day, last_erasure=None):
    """As the bot does every hour. Returns the day of each copy that is left."""
    backups.make_daily(NEW_YEAR + day * DAY)
    return expire(backups, day, last_erasure)


def expire(backups, day, last_erasure=None):
    backups.delete_expired(NEW_YEAR + day * DAY, last_erasure)
    return sorted((each.made_at - NEW_YEAR) / DAY for each in backups.all())


def test_a_copy_is_private_and_has_what_is_only_in_the_log_while_a_write_is_open(backups, file):
    with closing(sqlite3.connect(file, isolation_level=None)) as writer:
        writer.executescript("PRAGMA journal_mode = WAL; INSERT INTO notes VALUES ('saved', '')")
        writer.executescript("BEGIN IMMEDIATE; INSERT INTO notes VALUES ('unsaved', '')")
        look(backups, 0)
    (copy,) = backups.folder.iterdir()
    assert copy.name == "parlour-20260101T000000Z-daily.db"
    assert [each.stat().st_mode & 0o777 for each in (copy, backups.folder)] == [0o600, 0o700]
    assert run_sql(copy, "SELECT name FROM notes WHERE name LIKE '%saved'") == [("saved",)]


def test_however_often_it_starts_there_is_one_copy_a_day_for_a_week(backups):
    for quarter in range(37):
        days = look(backups, quarter / 4)
    assert days == [3, 4, 5, 6, 7, 8, 9]


@pytest.mark.parametrize("later", [30, 3650, -30], ids=["a month off", "clock ahead", "clock back"])
def test_after_a_leap_in_time_a_new_copy_replaces_the_old(backups, later):
    look(backups, 0), look(backups, 1)
    assert look(backups, later) == [later]


@pytest.mark.parametrize(("last_erasure", "kept"), [(None, [0, 3]), ("someone", [3])])
def test_a_clock_put_back_keeps_no_erased_person_for_longer(backups, file, last_erasure, kept):
    look(backups, 0), look(backups, 6)
    if last_erasure:
        run_sql(file, f"INSERT INTO notes VALUES ('last erasure', '{last_erasure}')")
    assert look(backups, 3, last_erasure) == kept


def test_the_last_copy_outlives_its_week_only_while_it_holds_nobody_erased(backups):
    look(backups, 0), look(backups, 1)
    assert expire(backups, 6, "someone") == [0, 1]
    assert expire(backups, 30) == [1]
    assert expire(backups, 30, "someone") == []


def test_every_kind_of_copy_is_gone_within_a_week_with_its_log(backups):
    backups.make_before_upgrade("0008", NEW_YEAR)
    for ending in ("", "-wal"):
        Path(f"{backups.file_for(REPLACED, NEW_YEAR)}{ending}").touch()
    # The next look would come an hour later.
    expire(backups, 7 - HOUR / DAY, "someone")
    assert list(backups.folder.iterdir()) == []


def test_a_killed_copy_is_cleared_away_but_no_file_of_the_operators(backups):
    look(backups, 0)
    theirs = {
        "parlour.db",
        "2020-01-01.db",
        "parlour-20200101T000000Z-daily.db.gz",
        "parlour-20200101T000000Z-daily-keep.db",
        "parlour-20209999T000000Z-daily.db",
        "other-20200101T000000Z-daily.db",
        "mine.db.abcd1234.partial",
    }
    for name in (*theirs, "parlour-20200101T000000Z-daily.db.abcd1234.partial"):
        (backups.folder / name).touch()
    expire(backups, 30, "someone")
    assert {each.name for each in backups.folder.iterdir()} == theirs


def damage_an_index(file):
    """SQLite copies this without complaint, so only the check finds it."""
    run_sql(file, "INSERT INTO notes VALUES ('needle', '')")
    file.write_bytes(file.read_bytes().replace(b"needle", b"noodle", 1))


@pytest.mark.parametrize("harm", [damage, damage_an_index])
def test_a_damaged_database_is_not_taken_for_a_backup(backups, file, harm):
    harm(file)
    with pytest.raises(DatabaseProblem, match=r"damaged.*parlour restore"):
        look(backups, 0)
    assert list(backups.folder.iterdir()) == []


@pytest.mark.parametrize("free", [[2**22], [2**30, 2**20]], ids=["at first", "meanwhile"])
def test_a_copy_never_takes_the_room_that_the_database_needs(backups, file, monkeypatch, free):
    run_sql(file, MANY_NOTES)
    leave_free(monkeypatch, *free)
    with pytest.raises(TemporaryProblem, match="The disk is full"):
        look(backups, 0)
    assert list(backups.folder.iterdir()) == []


def test_a_copy_that_is_stopped_leaves_nothing(backups, file):
    run_sql(file, MANY_NOTES)
    stop = Event()
    stop.set()
    with pytest.raises(DatabaseProblem, match="interrupted"):
        backups.make_daily(NEW_YEAR, stop)
    assert list(backups.folder.iterdir()) == []


async def test_only_a_database_that_will_be_migrated_is_first_copied(tmp_path, sqlite_url):
    backups = Backups(tmp_path / "parlour.db")
    for _ in ("new", "current"):
        async with Database.owned(sqlite_url):
            assert backups.all() == []
    shutil.copy(OLD_RELEASE, backups.database)
    async with Database.owned(sqlite_url):
        (copy,) = backups.all()
    assert (copy.kind, schema_of(copy.file)) == ("before-upgrade-from-0008", "0008")


def test_an_upgrade_that_keeps_failing_keeps_one_copy(backups):
    backups.make_before_upgrade("0001", NEW_YEAR)
    for _ in range(3):
        backups.make_before_upgrade("0008", NEW_YEAR)
    assert sorted(each.kind[-4:] for each in backups.all()) == ["0001", "0008"]


@pytest.mark.parametrize(
    ("harm", "advice", "can_pass"),
    [
        (lambda file, patch: leave_free(patch, 2**20), "Free some space", True),
        (lambda file, _: damage(file), "parlour restore", False),
        (lambda file, _: file.with_name("backups").touch(), "File exists. Check the folder", False),
    ],
    ids=["full", "damaged", "no folder"],
)
async def test_no_good_copy_no_migration(file, sqlite_url, monkeypatch, harm, advice, can_pass):
    shutil.copyfile(OLD_RELEASE, file)
    harm(file, monkeypatch)
    before = file.read_bytes()
    with pytest.raises(DatabaseProblem, match=f"has not been upgraded.*{advice}") as problem:
        async with Database.owned(sqlite_url):
            pass
    assert isinstance(problem.value, TemporaryProblem) == can_pass
    assert file.read_bytes() == before


@pytest.mark.parametrize("lose", [Path.unlink, lambda file: file.write_bytes(b"")])
async def test_a_lost_database_that_has_backups_is_not_begun_afresh(backups, sqlite_url, lose):
    look(backups, 0)
    lose(backups.database)
    with pytest.raises(DatabaseProblem, match=r"missing or empty.*parlour restore"):
        await Database.examine(sqlite_url)
    with pytest.raises(DatabaseProblem, match=r"missing or empty.*parlour restore"):
        async with Database.owned(sqlite_url):
            pass
