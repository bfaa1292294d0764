"""`parlour backup FILE`: a checked copy of the SQLite database, made while the bot runs."""

import os
from functools import partial
from pathlib import Path

from bot.cli.problem import Problem, explaining_path
from bot.cli.service import run_with_settings
from bot.settings import Settings
from db.connection.address import existing_file, read_url
from db.connection.backups import in_a_thread
from db.connection.checked_copy import CopyFailed, copy_database


def main(file: Path) -> int:
    if str(file) == "-":
        raise Problem("A backup cannot go to standard output. Name a file.")
    with explaining_path(file):
        if file.is_dir():
            raise Problem(f"{file} is a folder. Name a new file, such as {file / 'copy.db'}.")
        if not file.parent.is_dir():
            raise Problem(f"There is no folder {file.parent}. Make it, or name a file elsewhere.")
    if os.path.lexists(file):
        raise Problem(f"{file} already exists, and a backup never overwrites. Name a new file.")
    return run_with_settings(partial(_back_up, target=file))


async def _back_up(settings: Settings, target: Path) -> None:
    source = existing_file(read_url(settings.database_url))
    if source is None:
        raise Problem("This command copies SQLite only. For PostgreSQL, use pg_dump.")
    try:
        await in_a_thread(partial(copy_database, source, target))
    except CopyFailed as failure:
        raise failure.problem(f"Cannot copy {source} to {target}", target.parent) from None
    print(f"Copied {source} to {target}.")
    print("/forget-me does not reach that copy, so delete it once you no longer need it.")
