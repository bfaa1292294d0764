"""`parlour import FILE`: moves a club from SQLite to PostgreSQL."""

from functools import partial
from pathlib import Path

from bot.cli.problem import Problem, explaining_path
from bot.cli.service import run_with_settings
from bot.settings import Settings
from db.connection.address import read_url, sqlite_file
from db.connection.copying import copy_all
from db.connection.database import AlreadyOwned, Database


def main(file: Path) -> int:
    with explaining_path(file):
        if not file.is_file():
            raise Problem(f"There is no file {file}. Name the SQLite database, such as parlour.db.")
    return run_with_settings(partial(_import, file=file))


async def _import(settings: Settings, file: Path) -> None:
    if sqlite_file(read_url(settings.database_url)):
        raise Problem("This command copies into PostgreSQL. Name that in DATABASE_URL first.")
    try:
        async with (
            Database.owned(f"sqlite:///{file}") as source,
            Database.owned(settings.database_url) as target,
        ):
            copied = await copy_all(source, target)
    except AlreadyOwned:
        raise Problem("A bot is using one of the databases. Stop it, and try again.") from None
    print(f"Copied {file}, with all its matches: {copied['matches']}. Start the bot to play on.")
    print(f"/forget-me no longer reaches {file} or the backups/ beside it, so delete them soon.")
