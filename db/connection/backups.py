"""The `backups/` folder beside an SQLite database: what goes into it, and for how long.

Only the holder of the database's lock changes the folder. Every method blocks.
"""

import asyncio
import logging
import re
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from threading import Event

from db.connection.address import DatabaseProblem
from db.connection.checked_copy import DRAFT_SUFFIX, CopyFailed, connect_to, copy_database
from db.connection.file_problems import fault_of, reason_of

log = logging.getLogger(__name__)

HOUR = 60 * 60
DAY = 24 * HOUR
LIFETIME = 7 * DAY - 3 * HOUR
"""Short of a week by the hour between two looks at the folder, and by `CLOCK_ERROR`."""
CLOCK_ERROR = HOUR

DAILY, BEFORE_UPGRADE, REPLACED = "daily", "before-upgrade-from-", "replaced"
SIDE_FILES = ("-wal", "-shm", "-journal")
"""What SQLite adds to a database's name for the files that belong to it."""
LAST_ERASURE = "last erasure"
"""A note that each erasure changes. A copy with another value may hold someone since erased."""
_STAMP = "%Y%m%dT%H%M%SZ"


@dataclass(frozen=True, order=True, slots=True)
class Backup:
    made_at: float
    kind: str
    file: Path

    @property
    def is_checked(self) -> bool:
        """What a restore has replaced is kept as it was found, which may be damaged."""
        return self.kind != REPLACED

    @property
    def when(self) -> str:
        return f"{datetime.fromtimestamp(self.made_at, UTC):%Y-%m-%d %H:%M} UTC"

    def is_dated_after(self, now: float) -> bool:
        return self.made_at > now + CLOCK_ERROR

    def is_younger_than(self, seconds: float, now: float) -> bool:
        """False for a copy that is dated in the future, since its age is unknown."""
        return now - self.made_at < seconds and not self.is_dated_after(now)

    def delete(self) -> None:
        for ending in (*SIDE_FILES, ""):
            Path(f"{self.file}{ending}").unlink(missing_ok=True)


class Backups:
    """A file is Parlour's only if it is named as `file_for` names it. No other is touched."""

    def __init__(self, database: Path) -> None:
        self.database = database
        self.folder = database.parent / "backups"
        stem, suffix = re.escape(database.stem), re.escape(database.suffix)
        self._name = rf"{stem}-(\d{{8}}T\d{{6}}Z)-({DAILY}|{BEFORE_UPGRADE}\d+|{REPLACED}){suffix}"

    def file_for(self, kind: str, now: float) -> Path:
        """A name that is not taken, in a folder that exists. Raises `OSError`."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        stamp = datetime.fromtimestamp(now, UTC).strftime(_STAMP)
        file = self.folder / f"{self.database.stem}-{stamp}-{kind}{self.database.suffix}"
        return self.file_for(kind, now + 1) if file.exists() else file

    def all(self) -> list[Backup]:
        """Newest first. Raises `OSError`."""
        found = set()
        for file in _files_in(self.folder):
            # A write-ahead log holds people's data too, even if its database has gone.
            if parts := re.fullmatch(rf"({self._name})(?:{'|'.join(SIDE_FILES)})?", file.name):
                with suppress(ValueError):
                    made_at = datetime.strptime(parts[2], _STAMP).replace(tzinfo=UTC).timestamp()
                    found.add(Backup(made_at, parts[3], self.folder / parts[1]))
        return sorted(found, reverse=True)

    def checked(self) -> list[Backup]:
        """Newest first. Raises `OSError`."""
        return [each for each in self.all() if each.is_checked and each.file.is_file()]

    def make_daily(self, now: float, stop: Event | None = None) -> None:
        """Back up, unless that has been done in the last day. Raises `DatabaseProblem`."""
        self._make(DAILY, now, stop, f"Cannot back up {self.database} into {self.folder}")

    def make_before_upgrade(self, schema: str, now: float, stop: Event | None = None) -> None:
        """Back up a database that is about to be migrated. Raises `DatabaseProblem`."""
        what_failed = (
            f"{self.database} has not been upgraded or changed, "
            f"since it cannot first be backed up into {self.folder}"
        )
        self._make(f"{BEFORE_UPGRADE}{schema}", now, stop, what_failed)

    def delete_expired(self, now: float, last_erasure: str | None) -> None:
        """Delete what is a week old. `last_erasure` is the live database's. Raises `OSError`.

        The only backup left is kept for longer, unless someone has been erased since it was made.
        """
        self._delete_drafts()
        copies, checked = self.all(), self.checked()
        has_recent = any(each.is_younger_than(LIFETIME, now) for each in checked)
        # If the clock has been put back, every copy is older than its name says.
        are_ages_wrong = any(each.is_dated_after(now) for each in copies)
        for copy in copies:
            if copy.is_younger_than(LIFETIME, now):
                is_kept = not are_ages_wrong or _holds_nobody_erased(copy.file, last_erasure)
            else:
                is_last = not has_recent and copy in checked[:1]
                is_kept = is_last and _holds_nobody_erased(copy.file, last_erasure)
            if not is_kept:
                copy.delete()
                log.info("Deleted the old backup %s.", copy.file)

    def summary(self) -> str:
        """When the last backup was made, in words."""
        try:
            return next((f"the last was made {each.when}" for each in self.checked()), "none yet")
        except OSError as error:
            return f"cannot read {self.folder}: {reason_of(error)}"

    def check_database_is_not_lost(self) -> None:
        """Raise `DatabaseProblem` rather than start empty, which would age the backups out."""
        if not (self.database.exists() and self.database.stat().st_size) and self.checked():
            raise DatabaseProblem(
                f"The database {self.database} is missing or empty, but it has backups. To bring "
                f"it back, run `parlour restore`. To start afresh, remove them from {self.folder}."
            )

    def _make(self, kind: str, now: float, stop: Event | None, what_failed: str) -> None:
        try:
            earlier = self.checked()
            if kind == DAILY and any(each.is_younger_than(DAY, now) for each in earlier):
                return
            self._delete_drafts()
            file = self.file_for(kind, now)
            copy_database(self.database, file, stop)
            for each in earlier:
                # An upgrade that fails at every start must not fill the disk with copies.
                if kind != DAILY and each.kind == kind:
                    each.delete()
        except CopyFailed as failure:
            raise failure.problem(what_failed, self.folder) from None
        except OSError as error:
            failed = CopyFailed(fault_of(error, self.database.parent), reason_of(error))
            raise failed.problem(what_failed, self.folder) from None
        log.info("Backed up the database to %s.", file)

    def _delete_drafts(self) -> None:
        """Delete the unfinished copies that a killed backup or restore has left."""
        names = f"{self._name}|{re.escape(self.database.name)}"
        draft = rf"(?:{names})\.\w{{8}}{re.escape(DRAFT_SUFFIX)}(?:-journal)?"
        for file in (*_files_in(self.folder), *_files_in(self.database.parent)):
            if re.fullmatch(draft, file.name):
                file.unlink(missing_ok=True)


async def in_a_thread(work: Callable[[Event], None]) -> None:
    """If this is cancelled, the event tells the work to stop, and the work is waited for."""
    stop = Event()
    running = asyncio.ensure_future(asyncio.to_thread(work, stop))
    try:
        await asyncio.shield(running)
    finally:
        stop.set()
        await asyncio.gather(running, return_exceptions=True)


def _files_in(folder: Path) -> list[Path]:
    return [each for each in folder.iterdir() if each.is_file()] if folder.is_dir() else []


def _holds_nobody_erased(file: Path, last_erasure: str | None) -> bool:
    """Whether the copy was made after the last erasure. False if it cannot be read."""
    try:
        with connect_to(file) as copy:
            row = copy.execute("SELECT value FROM notes WHERE name = ?", (LAST_ERASURE,)).fetchone()
    except sqlite3.Error:
        return False
    return (row[0] if row else None) == last_erasure
