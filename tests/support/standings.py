"""The stored standings, and those that the stored results give."""

from sqlalchemy import select

from db.connection.database import from_row
from db.matches.results import load_results
from db.models import ResultRow, RivalryRow, StandingRow
from db.values.ratings import Board, Standing, StandingsUpdate, Tally


async def running_books(database, guild_id, season):
    standings_update = StandingsUpdate()
    async with database.read() as connection:
        here = {"guild_id": guild_id, "season": season}
        for row in await connection.execute(select(StandingRow).filter_by(**here)):
            standing = from_row(Standing, row)
            assert row.merit == standing.merit
            standings_update.standings[
                Board(guild_id, season, row.month, row.game), row.user_id
            ] = standing
        for row in await connection.execute(select(RivalryRow).filter_by(**here)):
            standings_update.rivalries[row.user_id, row.rival_id] = from_row(Tally, row)
    return standings_update


async def is_consistent(database, guild_id, season=1):
    """Whether rating every result again, in one go, would change no standing and no placing."""
    query = select(ResultRow).filter_by(guild_id=guild_id, season=season).order_by(ResultRow.number)
    async with database.read() as connection:
        stored = await load_results(connection, query)
    afresh = StandingsUpdate()
    rated = [afresh.enter(result) for result in stored]
    return (rated, afresh) == (stored, await running_books(database, guild_id, season))
