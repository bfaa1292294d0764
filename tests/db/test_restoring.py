"""Putting a backup in the database's place."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from db.connection.address import DatabaseProblem, TemporaryProblem
from db.connection.backups import DAY, Backups
from db.connection.database import AlreadyOwned, Database
from db.connection.restoring import BadCopy, restore
from tests.db.test_backups import OLD_RELEASE
from tests.support.damage import damage, leave_free, run_sql
from tests.support.results import NEW_YEAR

NOW = NEW_YEAR + 3 * DAY


@pytest.fixture
def backups(tmp_path, migrated_url):
    """Copies of days 0, 1 and 2, of a database that is now at day 3."""
    backups = Backups(tmp_path / "parlour.db")
    run_sql(backups.database, "INSERT INTO notes VALUES ('day', 0)")
    for day in range(3):
        backups.make_daily(NEW_YEAR + day * DAY)
        run_sql(backups.database, "UPDATE notes SET value = value + 1 WHERE name = 'day'")
    return backups


def day_of(file):
    return int(run_sql(file, "SELECT value FROM notes WHERE name = 'day'")[0][0])


def test_what_a_crash_left_in_the_log_is_set_aside_and_can_be_brought_back(backups):
    file = backups.database
    with closing(sqlite3.connect(file, isolation_level=None)) as bot:
        bot.executescript("PRAGMA journal_mode = WAL; UPDATE notes SET value = 4")
        left = {each: each.read_bytes() for each in file.parent.glob("parlour.db*")}
    for each, content in left.items():
        each.write_bytes(content)
    restored = restore(backups, None, NOW, pytest.fail)
    assert day_of(file) == 2
    assert {each.stat().st_mode & 0o777 for each in (file, *backups.folder.iterdir())} == {0o600}
    restore(backups, None, NOW, pytest.fail)
    assert day_of(file) == 2, "what was set aside is never the default"
    restore(backups, restored.set_aside, NOW, pytest.fail)
    assert day_of(file) == 4


@pytest.mark.parametrize("harm", [Path.unlink, damage, lambda file: file.write_text("x" * 999)])
def test_a_missing_or_damaged_database_is_replaced(backups, harm):
    harm(backups.database)
    before = backups.database.read_bytes() if backups.database.exists() else None
    set_aside = restore(backups, None, NOW, pytest.fail).set_aside
    assert (day_of(backups.database), set_aside and set_aside.read_bytes()) == (2, before)


@pytest.mark.parametrize(
    "harm",
    [
        damage,
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(file.read_bytes()[:9000]),
        lambda file: run_sql(file, "UPDATE alembic_version SET version_num = '9999'"),
    ],
    ids=["damaged", "empty", "cut short", "newer"],
)
def test_a_bad_copy_is_refused_if_named_and_otherwise_skipped(backups, harm):
    newest, skipped = backups.all()[0].file, []
    harm(newest)
    with pytest.raises(BadCopy):
        restore(backups, newest, NOW, pytest.fail)
    assert day_of(backups.database) == 3
    restore(backups, None, NOW, skipped.append)
    assert (day_of(backups.database), len(skipped)) == (1, 1)


async def test_nothing_changes_beside_a_bot_or_with_no_room_or_no_backup(
    backups, sqlite_url, monkeypatch
):
    async with Database.owned(sqlite_url):
        with pytest.raises(AlreadyOwned):
            restore(backups, None, NOW, pytest.fail)
    leave_free(monkeypatch, 1000)
    with pytest.raises(TemporaryProblem, match="The disk is full"):
        restore(backups, None, NOW, pytest.fail)
    shutil.rmtree(backups.folder)
    with pytest.raises(DatabaseProblem, match="no good backup"):
        restore(backups, None, NOW, pytest.fail)
    assert day_of(backups.database) == 3


def test_an_old_releases_copy_is_not_migrated(backups, tmp_path):
    restore(backups, Path(shutil.copy(OLD_RELEASE, tmp_path)), NOW, pytest.fail)
    assert run_sql(backups.database, "SELECT * FROM alembic_version") == [("0008",)]


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away.")
def test_after_a_restore_by_root_the_bots_user_owns_every_file(backups, tmp_path):
    source = backups.all()[0].file.rename(tmp_path / "mine")
    shutil.rmtree(backups.folder)
    os.chown(backups.database, 1234, 1234)
    restore(backups, source, NOW, pytest.fail)
    assert {each.stat().st_uid for each in tmp_path.rglob("*") if each != source} == {1234}
