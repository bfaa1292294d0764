"""How far each person has got in each lesson."""

from dataclasses import dataclass

from sqlalchemy import delete, select

from db.clubs.erasure import Erasure
from db.connection.database import Database, from_row, lock_person, upsert
from db.models import LessonRow


@dataclass(frozen=True, slots=True)
class Bookmark:
    step: int = 0
    """The one that they last saw, from 0. The lesson may have been shortened since."""
    is_done: bool = False
    """Whether they have ever reached its end."""


class LessonStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def bookmarks(self, user_id: int) -> dict[str, Bookmark]:
        """By lesson."""
        async with self._database.read() as connection:
            rows = await connection.execute(select(LessonRow).filter_by(user_id=user_id))
            return {row.lesson: from_row(Bookmark, row) for row in rows}

    async def mark(self, user_id: int, lesson: str, step: int, *, is_last: bool) -> None:
        key = {"user_id": user_id, "lesson": lesson}
        async with self._database.write() as connection:
            await lock_person(connection, user_id)
            was_done = await connection.scalar(select(LessonRow.is_done).filter_by(**key))
            row = key | {"step": step, "is_done": is_last or bool(was_done)}
            await upsert(connection, LessonRow, [row])


async def erase_bookmarks(erasure: Erasure) -> bool:
    theirs = delete(LessonRow).filter_by(user_id=erasure.user_id)
    return bool((await erasure.connection.execute(theirs)).rowcount)
