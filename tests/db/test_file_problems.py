"""What a start says about an SQLite file that it cannot use."""

import errno
import sqlite3
from contextlib import closing

import pytest

from db.connection.address import TemporaryProblem
from db.connection.database import Database
from db.connection.file_problems import problem_with
from tests.support.damage import leave_free


def sqlite_error(code):
    error = sqlite3.OperationalError("as SQLite puts it")
    error.sqlite_errorcode = code
    return error


@pytest.mark.parametrize(
    ("error", "free", "advice", "can_pass"),
    [
        (sqlite_error(sqlite3.SQLITE_FULL), 2**30, "The disk is full", True),
        (sqlite_error(sqlite3.SQLITE_IOERR_SHMSIZE), 0, "The disk is full", True),
        (sqlite_error(sqlite3.SQLITE_CANTOPEN), 0, "The disk is full", True),
        (OSError(errno.EDQUOT, "Quota"), 2**30, "The disk is full", True),
        (sqlite_error(sqlite3.SQLITE_IOERR_READ), 2**30, "The disk failed", True),
        (sqlite_error(sqlite3.SQLITE_READONLY), 2**30, "Let this user write", False),
        (OSError(errno.EROFS, "Read-only"), 2**30, "mounted read-only", False),
        (sqlite_error(sqlite3.SQLITE_CORRUPT), 0, "parlour restore", False),
    ],
)
def test_each_fault_has_its_advice(tmp_path, monkeypatch, error, free, advice, can_pass):
    leave_free(monkeypatch, free)
    problem = problem_with(tmp_path / "parlour.db", error)
    assert advice in str(problem)
    assert isinstance(problem, TemporaryProblem) == can_pass


@pytest.mark.slow
async def test_another_programs_lock_can_pass(migrated_url, tmp_path):
    with closing(sqlite3.connect(tmp_path / "parlour.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(TemporaryProblem, match="Another program has locked it"):
            async with Database.owned(migrated_url):
                pass
