"""Finds the tables of a games night. They are ordinary ones, known by their place and time."""

from sqlalchemy import or_, select

from db.connection.database import Database
from db.matches.rows import load_matches
from db.models import MatchRow, NightMatchRow, ResultRow, ThreadRow
from db.values.events import Event
from db.values.matches import UNFINISHED, Match, Reach


class NightTables:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, event: Event, first_id: int) -> list[Match]:
        """Those from this id on, in its channel or a public thread there, oldest first.

        Each is unfinished, or else has ended since the start and is not counted yet.
        """
        threads = select(ThreadRow.id).filter_by(parent_id=event.channel_id, is_private=False)
        ended = select(ResultRow.match_id).where(
            ResultRow.guild_id == event.guild_id, ResultRow.ended_at >= event.starts_at
        )
        counted = select(NightMatchRow.match_id).filter_by(event_id=event.id)
        query = select(MatchRow.id).where(
            MatchRow.guild_id == event.guild_id,
            MatchRow.id >= first_id,
            MatchRow.reach == Reach.SERVER,
            MatchRow.event_id.is_(None),
            or_(MatchRow.channel_id == event.channel_id, MatchRow.channel_id.in_(threads)),
            or_(
                MatchRow.status.in_(UNFINISHED),
                MatchRow.id.in_(ended) & MatchRow.id.not_in(counted),
            ),
        )
        async with self._database.read() as connection:
            found = await load_matches(connection, await connection.scalars(query))
        return [found[match_id] for match_id in sorted(found)]
