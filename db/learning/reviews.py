"""Keeps each match's review, once it has been made."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import delete, select

from db.clubs.erasure import Erasure
from db.connection.database import Database, upsert
from db.models import ReviewRow, SeatRow
from games.computer.values import Value
from games.review import Verdict


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, match_id: int) -> list[Verdict] | None:
        async with self._database.read() as connection:
            kept = await connection.scalar(select(ReviewRow.verdicts).filter_by(match_id=match_id))
        return None if kept is None else list(map(_verdict, kept))

    async def keep(self, match_id: int, verdicts: Sequence[Verdict]) -> None:
        row = {"match_id": match_id, "verdicts": list(map(asdict, verdicts))}
        async with self._database.write() as connection:
            await upsert(connection, ReviewRow, [row], overwrite=False)


def _verdict(kept: dict[str, Any]) -> Verdict:
    values: dict[str, Any] = {key: Value(**kept[key]) for key in ("value", "best_value")}
    return Verdict(**kept | values)


async def erase_reviews(erasure: Erasure) -> bool:
    played = select(SeatRow.match_id).filter_by(user_id=erasure.user_id)
    theirs = delete(ReviewRow).where(ReviewRow.match_id.in_(played))
    return bool((await erasure.connection.execute(theirs)).rowcount)
