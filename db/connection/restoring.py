"""Puts a backup in the place of an SQLite database, and sets aside what was there."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from db.connection import schema
from db.connection.address import DatabaseProblem
from db.connection.backups import REPLACED, SIDE_FILES, Backups
from db.connection.checked_copy import CopyFailed, checked_draft, put_in_place, schema_of
from db.connection.database import lock_file
from db.connection.file_problems import Fault, problem_with


class BadCopy(DatabaseProblem):
    """This file cannot be restored, though another might."""


@dataclass(frozen=True, slots=True)
class Restored:
    source: Path
    schema: str
    set_aside: Path | None


def restore(
    backups: Backups, source: Path | None, now: float, on_skip: Callable[[BadCopy], None]
) -> Restored:
    """Restore a file, or else the newest good backup. It is not migrated.

    Raises `AlreadyOwned` while a bot runs, or another `DatabaseProblem`.
    """
    try:
        lock = lock_file(backups.database)
        try:
            _give_to_owner(backups.database, Path(lock.lock_file))
            if source:
                return _restore(backups, source, now)
            for backup in backups.checked():
                try:
                    return _restore(backups, backup.file, now)
                except BadCopy as reason:
                    on_skip(reason)
        finally:
            lock.release()
    except OSError as error:
        raise problem_with(backups.database, error) from None
    raise DatabaseProblem(
        f"There is no good backup of {backups.database.name} in {backups.folder}, so nothing was "
        "changed. Run this from the bot's folder, set DATABASE_URL, or name a file to restore."
    )


def _restore(backups: Backups, source: Path, now: float) -> Restored:
    database = backups.database
    try:
        with checked_draft(source, database, leave_room=False) as draft:
            revision = str(schema_of(draft))
            if revision not in schema.revisions():
                raise BadCopy(
                    f"{source} was written by a newer version of Parlour (schema {revision}). "
                    "Restore it with that version."
                )
            _give_to_owner(database, draft)
            set_aside = _set_aside(backups, now)
            put_in_place(draft, database)
    except CopyFailed as failure:
        if failure.fault is Fault.DAMAGED:
            raise BadCopy(f"{source} is not a good backup: {failure}.") from None
        raise failure.problem(f"Cannot restore {source}", database.parent) from None
    return Restored(source, revision, set_aside)


def _set_aside(backups: Backups, now: float) -> Path | None:
    """Move the files unopened, since they may be damaged. A log left behind would ruin the copy."""
    # The database goes first. If this is cut short, the bot then refuses to start.
    endings = [each for each in ("", *SIDE_FILES) if Path(f"{backups.database}{each}").exists()]
    if not endings:
        return None
    is_folder_new = not backups.folder.exists()
    target = backups.file_for(REPLACED, now)
    if is_folder_new:
        _give_to_owner(backups.database, backups.folder)
    for ending in endings:
        Path(shutil.move(f"{backups.database}{ending}", f"{target}{ending}")).chmod(0o600)
    return target if "" in endings else None


def _give_to_owner(database: Path, file: Path) -> None:
    """What `sudo parlour restore` makes must belong to the user that the bot runs as."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = (database if database.exists() else database.parent).stat()
        os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)
