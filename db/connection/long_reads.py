"""Runs a job that reads many rows in a worker process, on a connection of its own.

A thread would not do. It shares the interpreter's lock and its garbage collector with the event
loop, so races and moves would still wait for it.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeAlias, TypeVar

from sqlalchemy import URL, Select, func, select

from db.connection.database import Database
from db.connection.event_loop import run_with_database

T = TypeVar("T")
Job: TypeAlias = Callable[[Database], Awaitable[T]]
InWorker: TypeAlias = Callable[[Callable[[Any], Any], Any], Awaitable[Any]]
"""Calls a function with one argument, in another process."""


class LongReads:
    def __init__(
        self, database: Database, in_worker: InWorker | None = None, most_here: int = 250
    ) -> None:
        """A worker takes a second or two to start, so a job of up to `most_here` rows runs here."""
        self._database = database
        self._in_worker = in_worker
        self._most_here = most_here

    async def run(self, job: Job[T], rows: Select[*tuple[Any, ...]]) -> T:
        """`rows` selects what the job will read. The job and its result must be picklable."""
        if self._in_worker is None or not await self._are_many(rows):
            return await job(self._database)
        result: T = await self._in_worker(partial(_run_alone, self._database.url), job)
        return result

    async def _are_many(self, rows: Select[*tuple[Any, ...]]) -> bool:
        count = select(func.count()).select_from(rows.limit(self._most_here + 1).subquery())
        async with self._database.read() as connection:
            return (await connection.execute(count)).scalar_one() > self._most_here


def _run_alone(url: URL, job: Job[T]) -> T:
    async def run() -> T:
        async with Database(url) as database:
            return await job(database)

    return run_with_database(str(url), run())
