"""Commits what happens at the tables. Under load, many matches share one commit."""

import asyncio
import time
from dataclasses import dataclass

from sqlalchemy import bindparam, insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from db.connection.database import Database
from db.connection.errors import Locked, Unreachable
from db.matches.results import save_result
from db.matches.rows import check_follows, delete_match, save_match, save_names, wait_row
from db.models import EntryRow, MatchRow
from db.values.matches import Change, Pace, Status
from db.values.ratings import Result
from games.log import write_entry

# A commit costs about as much CPU as answering a click, so a busy bot lets moves gather this long.
GATHER_SECONDS = 0.04

_APPEND = insert(EntryRow)
_WIND_CLOCK = update(MatchRow).where(MatchRow.id == bindparam("match_id"))


@dataclass(frozen=True, slots=True)
class _Pending:
    change: Change
    saved: asyncio.Future[Result | None]


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Pending] = []
        self._committer: asyncio.Task[None] | None = None
        self._last_commit = 0.0
        self._last_matches: set[int] = set()

    async def save(self, change: Change) -> Result | None:
        """Return once `change` is on disk, with its result rated. Raises `Unavailable`."""
        pending = _Pending(change, asyncio.get_running_loop().create_future())
        self._waiting.append(pending)
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_all())
        return await pending.saved

    async def _commit_all(self) -> None:
        while self._waiting:
            is_busy = self._last_matches != {self._waiting[0].change.match.id}
            if is_busy and (pause := self._last_commit + GATHER_SECONDS - time.perf_counter()) > 0:
                await asyncio.sleep(pause)
            batch, self._waiting = self._waiting, []
            self._last_commit = time.perf_counter()
            self._last_matches = {pending.change.match.id for pending in batch}
            try:
                await self._commit(batch)
            except Exception as error:
                if len(batch) == 1 or isinstance(error, Locked | Unreachable):
                    _fail(batch, error)
                else:
                    await self._commit_one_by_one(batch)

    async def _commit_one_by_one(self, batch: list[_Pending]) -> None:
        for number, pending in enumerate(batch):
            try:
                await self._commit([pending])
            except Exception as error:
                if isinstance(error, Locked | Unreachable):
                    # Each of the rest would wait as long, only to be told the same.
                    _fail(batch[number:], error)
                    return
                _fail([pending], error)

    async def _commit(self, batch: list[_Pending]) -> None:
        async with self._database.write() as connection:
            results = await _write(connection, [pending.change for pending in batch])
        for pending, result in zip(batch, results, strict=True):
            if not pending.saved.done():
                pending.saved.set_result(result)


def _fail(batch: list[_Pending], error: Exception) -> None:
    for pending in batch:
        if not pending.saved.done():
            pending.saved.set_exception(error)


async def _write(connection: AsyncConnection, changes: list[Change]) -> list[Result | None]:
    results = [await _write_match(connection, change) for change in changes]
    entries = [
        {"match_id": change.match.id, "number": number, "entry": write_entry(entry)}
        for change in changes
        for number, entry in enumerate(change.entries, change.first_number)
    ]
    # A live table stays in memory, and a restart starts its clock afresh, so nothing would read it.
    clocks = [
        wait_row(change.match.wait) | {"match_id": change.match.id, "unshown": change.unshown}
        for change in changes
        if change.only_moves and change.match.pace is Pace.DAILY
    ]
    if entries:
        await connection.execute(_APPEND, entries)
    if clocks:
        await connection.execute(_WIND_CLOCK, clocks)
    return results


async def _write_match(connection: AsyncConnection, change: Change) -> Result | None:
    # Live moves are the hot path. Their numbers are keys, so a stale one cannot be stored anyway.
    if not change.only_moves or change.match.pace is Pace.DAILY:
        await check_follows(connection, change.match.id, change.first_number)
    if change.only_moves:
        return None
    # An event reads from its closed tables who was not ready.
    is_kept = change.first_number > 0 or change.match.event_id is not None
    if change.match.status is Status.STOPPED and not is_kept:
        await delete_match(connection, change.match.id)
        return None
    await save_match(connection, change.match, unshown=change.unshown)
    if change.result is None:
        return None
    await save_names(connection, change.match)
    return await save_result(connection, change.result)
