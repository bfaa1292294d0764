"""Says why an SQLite file cannot be used, what to do, and whether that can pass by itself."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from pathlib import Path

from db.connection.address import DatabaseProblem, TemporaryProblem
from db.connection.errors import Unavailable

NEARLY_FULL = 2**16
"""With fewer bytes free, SQLite cannot even make its index of the write-ahead log."""


class Fault(Enum):
    """Each value is the advice for an operator."""

    FULL = "The disk is full, or a limit on its use has been reached. Free some space"
    LOCKED = "Another program has locked it. Close that program, or let it finish"
    DEVICE = "The disk failed. Check it, the system's log, and any quota or limit on a file's size"
    READ_ONLY_DISK = "The disk is mounted read-only. Make it writable, or change DATABASE_URL"
    FORBIDDEN = "Let this user write to the file and its folder, or change DATABASE_URL"
    DAMAGED = (
        "The file is damaged, or is not Parlour's. To go back to the latest backup, stop the bot "
        "and run `parlour restore`. To use another file, change DATABASE_URL"
    )
    UNKNOWN = "Check that it is a Parlour database, or change DATABASE_URL"

    @property
    def can_pass(self) -> bool:
        return self in (Fault.FULL, Fault.LOCKED, Fault.DEVICE)

    def problem(self, what_failed: str) -> DatabaseProblem:
        kind = TemporaryProblem if self.can_pass else DatabaseProblem
        return kind(f"{what_failed}. {self.value}.")


_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: Fault.FULL,
    sqlite3.SQLITE_BUSY: Fault.LOCKED,
    sqlite3.SQLITE_LOCKED: Fault.LOCKED,
    sqlite3.SQLITE_PROTOCOL: Fault.LOCKED,
    sqlite3.SQLITE_IOERR: Fault.DEVICE,
    sqlite3.SQLITE_READONLY: Fault.FORBIDDEN,
    sqlite3.SQLITE_CANTOPEN: Fault.FORBIDDEN,
    sqlite3.SQLITE_PERM: Fault.FORBIDDEN,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
}
_BY_ERRNO = {
    errno.ENOSPC: Fault.FULL,
    errno.EDQUOT: Fault.FULL,
    errno.EFBIG: Fault.FULL,
    errno.EIO: Fault.DEVICE,
    errno.EROFS: Fault.READ_ONLY_DISK,
    errno.EACCES: Fault.FORBIDDEN,
    errno.EPERM: Fault.FORBIDDEN,
}


def fault_of(error: BaseException, folder: Path) -> Fault:
    """What lies behind an error, or behind its cause, in writing to a file in `folder`."""
    if isinstance(error, OSError):
        fault = _BY_ERRNO.get(error.errno or 0, Fault.UNKNOWN)
    elif code := getattr(error, "sqlite_errorcode", 0):
        # An extended code has its primary code in the low byte.
        fault = _BY_SQLITE_CODE.get(code & 0xFF, Fault.UNKNOWN)
    else:
        return fault_of(error.__cause__, folder) if error.__cause__ else Fault.UNKNOWN
    # SQLite often reports the state of the disk as an I/O error, or as a file it cannot open.
    if fault in (Fault.DEVICE, Fault.FORBIDDEN):
        with suppress(OSError):
            if hasattr(os, "statvfs") and os.statvfs(folder).f_flag & os.ST_RDONLY:
                return Fault.READ_ONLY_DISK
            if shutil.disk_usage(folder).free < NEARLY_FULL:
                return Fault.FULL
    return fault


def reason_of(error: BaseException) -> str:
    return str(getattr(error, "strerror", None) or error)


def problem_with(file: Path, error: BaseException) -> DatabaseProblem:
    what_failed = f"Cannot use the database at {file}: {reason_of(error)}"
    return fault_of(error, file.parent).problem(what_failed)


@contextmanager
def explaining_file(file: Path | None) -> Iterator[None]:
    """Raise a failed read or write of this database, if it is a file, as a `DatabaseProblem`."""
    try:
        yield
    except Unavailable as error:
        if file:
            raise problem_with(file, error) from None
        raise


def check_writable(file: Path) -> None:
    """Raise `OSError` unless the file can be written or made."""
    if not file.parent.is_dir():
        raise OSError(f"the folder {file.parent} does not exist")
    if file.is_dir():
        raise OSError("that is a folder")
    if not os.access(file.parent, os.W_OK) or (file.exists() and not os.access(file, os.W_OK)):
        raise OSError(errno.EACCES, "it is read-only")
