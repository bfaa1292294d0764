"""Migrates in a child process, so that the bot never holds Alembic and the migrations in memory.

The child takes the same locks as any other process. If it fails, the database is unchanged, and
the bot meets the fault itself when it opens the database, and explains it.
"""

import asyncio
import logging
import os
import subprocess
import sys
from pathlib import Path
from threading import Thread

from db.connection import claims, schema
from db.connection.address import read_url
from db.connection.database import Database
from db.connection.event_loop import run_with_database

log = logging.getLogger(__name__)

# The folder that holds this copy of `db`, so that the child runs the same code as its parent.
PACKAGES = Path(__file__).parents[2]


async def migrate_in_child_if_due(address: str) -> None:
    """Call it before `Database.owned`. Raises `DatabaseProblem`."""
    async with Database(read_url(address)) as database:
        if database.file is None or database.file.exists():
            async with database.explaining(), database.read() as connection:
                if await connection.run_sync(schema.is_current):
                    return
    await migrate_in_child(address)


async def migrate_in_child(address: str) -> None:
    """Try once. The child's log lines are passed on."""
    try:
        child = _start_child(address)
    except OSError as error:
        log.warning("Cannot start a process to migrate the database, so this one will: %s", error)
        return
    assert child.stdin
    assert child.stdout
    try:
        while line := await asyncio.to_thread(child.stdout.readline):
            log.info("%s", line.decode(errors="replace").rstrip())
    finally:
        child.stdin.close()
        await asyncio.to_thread(child.wait)
        child.stdout.close()


def _start_child(address: str) -> subprocess.Popen[bytes]:
    """asyncio cannot start a process on the loop that psycopg needs on Windows."""
    path = os.pathsep.join(filter(None, [str(PACKAGES), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        (sys.executable, "-P", "-m", __name__),
        # Unlike an argument, the environment does not show the password to other users.
        env=os.environ | {"PYTHONPATH": path, "DATABASE_URL": address, "PYTHONUTF8": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


async def _migrate(address: str) -> None:
    async with Database(read_url(address)) as database:
        if database.server:
            async with database.read(is_long=True) as connection:
                await claims.migrate(connection)
                await connection.commit()
            return
    async with Database.owned(address):
        pass


def _end_with_parent() -> None:
    """The pipe closes when the parent stops or is killed. An unfinished migration is undone."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    logging.basicConfig(stream=sys.stdout, format="%(message)s", level=logging.ERROR)
    logging.getLogger("db").setLevel(logging.INFO)
    Thread(target=_end_with_parent, daemon=True).start()
    given = os.environ["DATABASE_URL"]
    run_with_database(given, _migrate(given))
