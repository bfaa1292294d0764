"""Voids or restores a result, in transactions so short that moves come between them.

The first one stores the verdict, and a note that the standings are being corrected. The last one
deletes the note. Every step can be repeated, so after a crash the work is simply done again.
"""

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from db.connection.database import Database, upsert
from db.connection.long_reads import LongReads
from db.matches.results import result_of, save_standings
from db.models import (
    EventRow,
    MatchRow,
    NightMatchRow,
    NoteRow,
    PlacingRow,
    ResultRow,
    RivalryRow,
    StandingRow,
)
from db.standings.recount import Recount
from db.values.ratings import Board, Result, StandingsUpdate

VOIDING = "voiding"
PLACINGS_A_WRITE = 200

_DELETE_STANDING = delete(StandingRow).filter_by(
    **{column: bindparam(column) for column in ("user_id", *Board._fields)}
)
_CORRECT_PLACING = (
    update(PlacingRow)
    .filter_by(number=bindparam("result_number"), seat=bindparam("seat_number"))
    .values(rating_before=bindparam("before"), rating_after=bindparam("after"))
)


async def unfinished_voids(database: Database) -> list[Result]:
    """The results, on this process's shards, whose seasons have yet to be corrected."""
    notes = select(NoteRow.value).where(NoteRow.name.startswith(VOIDING))
    async with database.read() as connection:
        match_ids = list(await connection.scalars(notes))
        results = [await result_of(connection, int(each or 0)) for each in match_ids]
    return [each for each in results if each and database.shards.hold(each.guild_id)]


async def amend(
    database: Database, long_reads: LongReads, result: Result, players_a_write: int
) -> None:
    """Store whether a result is void, and all that follows from it. Raises `Unavailable`."""
    note = f"{VOIDING} {result.guild_id}"
    recount = Recount(result)
    recount = await long_reads.run(recount.count_all, recount.uncounted)
    # Matches may have ended since the worker's last read.
    await recount.count_all(database)
    others = list(recount.touched - recount.players)
    async with database.write() as connection:
        await _correct_standings(connection, recount, [*recount.players, *others[:players_a_write]])
        await _store_verdict(connection, recount)
        await upsert(connection, NoteRow, [{"name": note, "value": str(result.match_id)}])
    for start in range(players_a_write, len(others), players_a_write):
        async with database.write() as connection:
            await _correct_standings(connection, recount, others[start : start + players_a_write])
    # These are only shown, in histories. No later rating is worked out from them.
    while corrections := recount.take_corrections(PLACINGS_A_WRITE):
        async with database.write() as connection:
            await connection.execute(_CORRECT_PLACING, [each._asdict() for each in corrections])
    async with database.write() as connection:
        await connection.execute(delete(NoteRow).filter_by(name=note))


async def _correct_standings(connection: AsyncConnection, recount: Recount, due: list[int]) -> None:
    """Store these players' standings, and those of anyone touched who has just played."""
    # A match that has just ended may have been rated from a standing that was still wrong.
    players = await recount.catch_up(connection) | set(due)
    guild_id, season = recount.amended.guild_id, recount.amended.season
    # One by one, since with a list of players SQLite may read the server's whole index.
    keys = [board._asdict() | {"user_id": each} for each in players for board in recount.boards]
    await connection.execute(_DELETE_STANDING, keys)
    standings_update = StandingsUpdate(recount.standings_of(players))
    await save_standings(connection, guild_id, season, standings_update)


async def _store_verdict(connection: AsyncConnection, recount: Recount) -> None:
    """Store whether the result is void, and its players' records against each other."""
    result = recount.amended
    await connection.execute(
        update(ResultRow).filter_by(match_id=result.match_id).values(voided=result.voided)
    )
    # Marks a finished event for an update, which then happens even after a crash.
    its_event = select(MatchRow.event_id).filter_by(id=result.match_id).scalar_subquery()
    its_nights = select(NightMatchRow.event_id).filter_by(match_id=result.match_id)
    events = update(EventRow).where((EventRow.id == its_event) | EventRow.id.in_(its_nights))
    await connection.execute(events.values(version=EventRow.version + 1))
    among_them = RivalryRow.user_id.in_(recount.players), RivalryRow.rival_id.in_(recount.players)
    season = delete(RivalryRow).filter_by(guild_id=result.guild_id, season=result.season)
    await connection.execute(season.where(*among_them))
    rivalries = StandingsUpdate(rivalries=recount.rivalries)
    await save_standings(connection, result.guild_id, result.season, rivalries)
