"""Finds the pairings of events that were settled without being played to the end."""

from dataclasses import dataclass

from sqlalchemy import or_, select
from sqlalchemy.orm import aliased

from db.connection.database import Database
from db.events.store import fixture_of
from db.matches.visibility import Onlooker, sees_event
from db.models import EntrantRow, EventRow, FixtureRow, ResultRow
from db.values.events import RULINGS, Fixture
from db.values.matches import Seat


@dataclass(frozen=True, slots=True)
class Ruling:
    guild_id: int
    event_id: int
    game: str
    fixture: Fixture
    seats: tuple[Seat, Seat]
    has_result: bool
    """True if its match has a result too, which an award has overruled."""


class Rulings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(
        self, onlooker: Onlooker, guild_id: int | None = None, user_id: int | None = None
    ) -> list[Ruling]:
        """Those on one server or on all, of one player or of all."""
        first, second = aliased(EntrantRow), aliased(EntrantRow)
        query = (
            select(FixtureRow, EventRow.guild_id, EventRow.game, ResultRow.ended_at)
            .add_columns(first.user_id, first.name, second.user_id, second.name)
            .join_from(FixtureRow, EventRow)
            .join(first, (first.event_id == EventRow.id) & (first.number == FixtureRow.first))
            .join(second, (second.event_id == EventRow.id) & (second.number == FixtureRow.second))
            .outerjoin(ResultRow, ResultRow.match_id == FixtureRow.match_id)
            .where(FixtureRow.decision.in_(RULINGS), sees_event(onlooker))
            .order_by(EventRow.id, FixtureRow.number)
        )
        if guild_id is not None:
            query = query.where(EventRow.guild_id == guild_id)
        if user_id is not None:
            query = query.where(or_(first.user_id == user_id, second.user_id == user_id))
        async with self._database.read() as connection:
            rows = await connection.execute(query)
        return [
            Ruling(
                row.guild_id,
                row.event_id,
                row.game,
                fixture_of(row),
                (Seat(row[-4], row[-3]), Seat(row[-2], row[-1])),
                has_result=row.ended_at is not None,
            )
            for row in rows
        ]
