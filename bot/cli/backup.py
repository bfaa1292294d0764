"""`parlour backup FILE`: a whole copy of the SQLite database, made while the bot runs."""

import os
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.problem import Problem
from bot.cli.service import run_with_settings
from bot.settings import Settings
from db.connection.address import existing_file, read_url


def main(file: Path) -> int:
    return run_with_settings(partial(_back_up, target=file))


async def _back_up(settings: Settings, target: Path) -> None:
    source = existing_file(read_url(settings.database_url))
    if source is None:
        raise Problem("This command copies SQLite only. For PostgreSQL, use pg_dump.")
    _copy(source, target)
    print(f"Copied {source} to {target}.")


def _copy(source: Path, target: Path) -> None:
    if str(target) == "-":
        raise Problem("A backup cannot go to standard output. Name a file.")
    if target.exists():
        raise Problem(f"{target} already exists, and a backup never overwrites. Name a new file.")
    try:
        # Made aside and then renamed, so that a file of this name is never half a backup.
        with TemporaryDirectory(dir=target.parent, prefix=".parlour-") as folder:
            draft = Path(folder, "backup.db")
            with closing(sqlite3.connect(source, timeout=30)) as database:
                database.execute("VACUUM INTO ?", (str(draft),))
            draft.chmod(0o600)
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.rename(target)
    except OSError as error:
        raise Problem(f"Cannot write {target}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise Problem(f"Cannot copy {source} to {target}: {error}.") from None
