"""Erases a person from events, and remembers enough that this resets no limit."""

from typing import Literal, TypeAlias

from sqlalchemy import select, update

from db.clubs.erasure import Erasure
from db.clubs.hashing import create_key, load_hasher
from db.connection.database import Database, upsert
from db.models import EntrantRow, EventRow, LimitRow
from db.values.events import UNFINISHED_STAGES, Stage
from db.values.matches import ENGLISH

Part: TypeAlias = Literal["entered", "organised"]


async def erase_from_events(erasure: Erasure) -> dict[int, Stage]:
    """Returns the stage of each event that they had a part in, by its id."""
    connection, user_id = erasure.connection, erasure.user_id
    events = select(EventRow.id, EventRow.guild_id, EventRow.stage)
    events = events.where(erasure.shards.holding(EventRow.guild_id))
    entered = (await connection.execute(events.join(EntrantRow).filter_by(user_id=user_id))).all()
    organised = (await connection.execute(events.filter_by(organiser_id=user_id))).all()
    for event in entered:
        entrant = update(EntrantRow).filter_by(event_id=event.id, user_id=user_id)
        alias = erasure.alias_in(event.guild_id)
        await connection.execute(entrant.values(user_id=alias, name="", language=ENGLISH))
    for event in organised:
        alias = erasure.alias_in(event.guild_id)
        await connection.execute(update(EventRow).filter_by(id=event.id).values(organiser_id=alias))
    # A night that is about to enter them from a match that it has read must then read it again.
    nights = update(EventRow).filter_by(stage=Stage.RUNNING).where(EventRow.ends_at.is_not(None))
    ours = nights.where(erasure.shards.holding(EventRow.guild_id))
    await connection.execute(ours.values(version=EventRow.version + 1))

    await create_key(connection)
    digest = await load_hasher(connection)
    # Before the start, an entrant leaves no trace and may join again.
    parts = [("entered", each) for each in entered if each.stage == Stage.RUNNING]
    parts += [("organised", each) for each in organised if each.stage in UNFINISHED_STAGES]
    limits = [
        {"digest": digest(part, event.guild_id, user_id), "subject_id": event.id}
        for part, event in parts
    ]
    await upsert(connection, LimitRow, limits)
    return {event.id: Stage(event.stage) for event in (*entered, *organised)}


async def events_before_erasure(
    database: Database, part: Part, guild_id: int, user_id: int
) -> set[int]:
    """The ids of the unfinished events that someone had this part in when they were erased."""
    async with database.read() as connection:
        digest = (await load_hasher(connection))(part, guild_id, user_id)
        return set(await connection.scalars(select(LimitRow.subject_id).filter_by(digest=digest)))
