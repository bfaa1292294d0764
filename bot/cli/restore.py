"""`parlour restore [FILE]`: puts a backup in the place of the SQLite database."""

import time
from functools import partial
from pathlib import Path

from bot.cli.problem import Problem, explaining_path
from bot.cli.service import run_with_settings
from bot.settings import Settings
from db.connection import schema
from db.connection.address import read_url, sqlite_file
from db.connection.backups import BEFORE_UPGRADE, Backups
from db.connection.database import AlreadyOwned
from db.connection.restoring import Restored, restore


def main(file: Path | None) -> int:
    return run_with_settings(partial(_restore, file=file))


async def _restore(settings: Settings, file: Path | None) -> None:
    database = sqlite_file(read_url(settings.database_url))
    if database is None:
        raise Problem("This command restores SQLite only. For PostgreSQL, use pg_restore or psql.")
    backups = Backups(database)
    try:
        restored = restore(
            backups, file and _find(file, backups), time.time(), partial(print, "Skipped:")
        )
    except AlreadyOwned:
        raise Problem("The bot is running, so nothing was changed. Stop it first.") from None
    _report(restored, backups)


def _find(file: Path, backups: Backups) -> Path:
    """The file at this path, or else the one of this name in the backups folder."""
    advice = f"Name a backup, such as one in {backups.folder}, or name none to restore the newest."
    with explaining_path(file):
        found = next((each for each in (file, backups.folder / file) if each.is_file()), None)
    if found is None:
        raise Problem(f"There is no file {file}. {advice}")
    if found.resolve() == backups.database.resolve():
        raise Problem(f"{file} is the database itself. {advice}")
    return found


def _report(restored: Restored, backups: Backups) -> None:
    print(f"Restored {backups.database} from {restored.source}.")
    if restored.set_aside:
        print(f"What was there is now {restored.set_aside}, which is kept for a week.")
    elif not backups.all():
        print(
            "There was no database here. If the bot runs from another folder, delete "
            f"{backups.database}, and run this there."
        )
    print("All play since that copy was made is undone.")
    print("Anyone who has used /forget-me since then is back, and must use it again.")
    if restored.schema != schema.revisions()[-1]:
        print(
            f"The copy is from an older version (schema {restored.schema}). Install that version "
            "to go back to it, or start this one, which upgrades the database."
        )
        return
    print("Start the bot to play on.")
    if older := [each for each in backups.checked() if each.kind.startswith(BEFORE_UPGRADE)]:
        print(f"Or, to go back to the previous version, run: parlour restore {older[0].file}")
