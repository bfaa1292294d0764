"""How each person has fared at the daily puzzles. A day is counted from 1970, by UTC."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from itertools import groupby

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.clubs.erasure import Erasure
from db.connection.database import Database, from_row, lock_person, upsert
from db.models import PuzzleRow


@dataclass(frozen=True, slots=True)
class Progress:
    """One person's, at one puzzle. Once that is solved or given up, nothing changes it."""

    misses: int = 0
    last_miss: str = ""
    """The moves that led to it, so that a doubled tap counts once."""
    is_solved: bool = False
    has_given_up: bool = False

    def missed(self, moves: str) -> Progress:
        return replace(self, misses=self.misses + (moves != self.last_miss), last_miss=moves)

    def solved(self) -> Progress:
        return replace(self, is_solved=True)

    def given_up(self) -> Progress:
        return replace(self, has_given_up=True)


@dataclass(frozen=True, slots=True)
class Streak:
    """Days in a row with a puzzle solved. It lives through today, while that is unsolved."""

    days: int = 0
    best: int = 0


class PuzzleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def progress(self, user_id: int, day: int, game: str) -> Progress:
        async with self._database.read() as connection:
            return await _load(connection, {"user_id": user_id, "day": day, "game": game})

    async def change(
        self, user_id: int, day: int, game: str, change: Callable[[Progress], Progress]
    ) -> Progress:
        key = {"user_id": user_id, "day": day, "game": game}
        async with self._database.write() as connection:
            await lock_person(connection, user_id)
            progress = await _load(connection, key)
            if not (progress.is_solved or progress.has_given_up):
                progress = change(progress)
                await upsert(connection, PuzzleRow, [key | asdict(progress)])
        return progress

    async def streak(self, user_id: int, today: int) -> Streak:
        query = select(PuzzleRow.day).filter_by(user_id=user_id, is_solved=True).distinct()
        async with self._database.read() as connection:
            days = sorted(await connection.scalars(query))
        unbroken = groupby(enumerate(days), lambda placed: placed[1] - placed[0])
        runs = [len(list(run)) for _, run in unbroken]
        return Streak(runs[-1] if days[-1] >= today - 1 else 0, max(runs)) if days else Streak()


async def _load(connection: AsyncConnection, key: dict[str, object]) -> Progress:
    row = (await connection.execute(select(PuzzleRow).filter_by(**key))).first()
    return from_row(Progress, row) if row else Progress()


async def erase_progress(erasure: Erasure) -> bool:
    theirs = delete(PuzzleRow).filter_by(user_id=erasure.user_id)
    return bool((await erasure.connection.execute(theirs)).rowcount)
