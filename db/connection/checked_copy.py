"""Copies an SQLite database, in use or not, to a private file that is whole and checked."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp
from threading import Event

from db.connection.address import DatabaseProblem
from db.connection.file_problems import Fault, fault_of, reason_of

DRAFT_SUFFIX = ".partial"
SPARE_BYTES = 8 * 2**20
"""Room for the live database's write-ahead log, which SQLite empties at about half of this."""
STEPS_BETWEEN_CHECKS = 100_000


class CopyFailed(Exception):
    """The message is the reason alone. Nothing of the copy is left."""

    def __init__(self, fault: Fault, reason: str) -> None:
        super().__init__(reason)
        self.fault = fault

    def problem(self, what_failed: str, folder: Path) -> DatabaseProblem:
        if self.fault is Fault.UNKNOWN:
            return DatabaseProblem(f"{what_failed}: {self}. Check the folder {folder}.")
        return self.fault.problem(f"{what_failed}: {self}")


def copy_database(source: Path, target: Path, stop: Event | None = None) -> None:
    """Copy a database that may be in use, and leave it room to grow. Raises `CopyFailed`."""
    with checked_draft(source, target, leave_room=True, stop=stop) as draft:
        put_in_place(draft, target)


@contextmanager
def checked_draft(
    source: Path, target: Path, *, leave_room: bool, stop: Event | None = None
) -> Iterator[Path]:
    """A checked copy beside `target`, deleted afterwards unless it is renamed.

    It blocks, so the bot calls it in a thread, and sets `stop` to end it. Raises `CopyFailed`.
    """
    try:
        handle, name = mkstemp(DRAFT_SUFFIX, f"{target.name}.", target.parent)
        os.close(handle)
        draft = Path(name)
        try:
            _write(source, draft, leave_room, stop or Event())
            _check(draft, stop or Event())
            yield draft
        finally:
            for each in (draft, Path(f"{draft}-journal")):
                each.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        fault = fault_of(error, target.parent)
        # Some kinds of damage surface as a broken constraint, or as an error in the schema.
        if fault is Fault.UNKNOWN and isinstance(error, sqlite3.Error):
            fault = Fault.DAMAGED
        raise CopyFailed(fault, reason_of(error)) from error


def put_in_place(draft: Path, target: Path) -> None:
    """Rename a file so that the new name survives a power cut, where the system allows that."""
    draft.replace(target)
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def connect_to(file: Path) -> closing[sqlite3.Connection]:
    """Unlike `sqlite3.connect`, this never makes a file."""
    uri = f"{file.absolute().as_uri()}?mode=rw"
    return closing(sqlite3.connect(uri, uri=True, timeout=30))


def schema_of(file: Path) -> str | None:
    """The revision, or None if Parlour has not written the file. Raises `sqlite3.Error`."""
    with connect_to(file) as database:
        if not database.execute("PRAGMA table_info(alembic_version)").fetchall():
            return None
        row = database.execute("SELECT version_num FROM alembic_version").fetchone()
    return str(row[0]) if row else None


def _write(source: Path, draft: Path, leave_room: bool, stop: Event) -> None:
    def free() -> int:
        return shutil.disk_usage(draft.parent).free

    with draft.open("rb+") as written, connect_to(source) as database:
        (size,) = database.execute(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        ).fetchone()
        # A migration, or the rewrite after an erasure, can put all of the database in its log.
        shares_a_disk = source.stat().st_dev == draft.stat().st_dev
        reserve = size + SPARE_BYTES if leave_room and shares_a_disk else 0
        if free() < size + reserve:
            needed, found = (size + reserve) / 2**20, free() / 2**20
            raise OSError(errno.ENOSPC, f"it needs {needed:.1f} MB free, and has {found:.1f}")

        def must_stop() -> bool:
            # One large flush at the end would keep the live database's commits waiting behind it.
            os.fsync(written.fileno())
            # Another program may be filling the disk meanwhile.
            return stop.is_set() or free() < reserve // 2

        database.set_progress_handler(must_stop, STEPS_BETWEEN_CHECKS)
        try:
            # This only reads the source, so with a write-ahead log no writer waits for it.
            database.execute("VACUUM INTO ?", (str(draft),))
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT and not stop.is_set():
                raise OSError(errno.ENOSPC, "the free space ran low") from error
            raise
        os.fsync(written.fileno())


def _check(draft: Path, stop: Event) -> None:
    with connect_to(draft) as copy:
        copy.set_progress_handler(stop.is_set, STEPS_BETWEEN_CHECKS)
        (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise CopyFailed(Fault.DAMAGED, f"SQLite's check says: {verdict.splitlines()[-1]}")
    if schema_of(draft) is None:
        raise CopyFailed(Fault.DAMAGED, "it holds none of Parlour's data")
