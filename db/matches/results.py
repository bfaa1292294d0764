"""Storing a result together with the standings that it changes, and reading results back."""

from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Select, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from db.clubs.store import load_club
from db.connection.database import from_row, upsert
from db.models import PlacingRow, ResultRow, RivalryRow, StandingRow
from db.values.ratings import (
    Board,
    Ending,
    Place,
    Placing,
    Result,
    Standing,
    StandingsUpdate,
    Tally,
    Unrated,
)


async def save_result(connection: AsyncConnection, result: Result) -> Result:
    """Store and rate a result. A second one for the same match fails the transaction."""
    result = replace(result, season=(await load_club(connection, result.guild_id)).season)
    standings_update = await _load_standings(connection, result)
    result = standings_update.enter(result)
    row = asdict(result)
    del row["number"], row["placings"]
    number = (
        await connection.execute(insert(ResultRow).returning(ResultRow.number), row)
    ).scalar_one()
    result = replace(result, number=number)
    await connection.execute(insert(PlacingRow), placing_rows(result))
    if result.counts:
        await save_standings(connection, result.guild_id, result.season, standings_update)
    return result


async def save_standings(
    connection: AsyncConnection, guild_id: int, season: int, standings_update: StandingsUpdate
) -> None:
    standings = [
        asdict(standing) | board._asdict() | {"user_id": user_id, "merit": standing.merit}
        for (board, user_id), standing in standings_update.standings.items()
    ]
    rivalries = [
        asdict(tally) | {"guild_id": guild_id, "season": season, "user_id": me, "rival_id": rival}
        for (me, rival), tally in standings_update.rivalries.items()
    ]
    await upsert(connection, StandingRow, standings)
    await upsert(connection, RivalryRow, rivalries)


def placing_rows(result: Result) -> list[dict[str, Any]]:
    return [
        asdict(placing) | {"number": result.number, "seat": seat, "guild_id": result.guild_id}
        for seat, placing in enumerate(result.placings)
    ]


async def load_results(connection: AsyncConnection, query: Select[ResultRow]) -> list[Result]:
    rows = (await connection.execute(query)).all()
    placings: dict[int, list[Placing]] = {row.number: [] for row in rows}
    theirs = select(PlacingRow).where(PlacingRow.number.in_(list(placings)))
    for row in await connection.execute(theirs.order_by(PlacingRow.number, PlacingRow.seat)):
        placings[row.number].append(from_row(Placing, row, place=Place(row.place)))
    return [
        from_row(
            Result,
            row,
            placings=tuple(placings[row.number]),
            unrated=Unrated(row.unrated) if row.unrated else None,
            ending=Ending(row.ending),
        )
        for row in rows
    ]


async def result_of(connection: AsyncConnection, match_id: int) -> Result | None:
    found = await load_results(connection, select(ResultRow).where(ResultRow.match_id == match_id))
    return found[0] if found else None


async def _load_standings(connection: AsyncConnection, result: Result) -> StandingsUpdate:
    people = [placing.user_id for placing in result.placings]
    standings = select(StandingRow).where(
        StandingRow.user_id.in_(people),
        StandingRow.guild_id == result.guild_id,
        StandingRow.season == result.season,
        StandingRow.month.in_({board.month for board in result.boards}),
        StandingRow.game.in_({board.game for board in result.boards}),
    )
    rivalries = select(RivalryRow).where(
        RivalryRow.user_id.in_(people),
        RivalryRow.guild_id == result.guild_id,
        RivalryRow.season == result.season,
        RivalryRow.rival_id.in_(people),
    )
    standings_update = StandingsUpdate()
    for row in await connection.execute(standings):
        board = Board(row.guild_id, row.season, row.month, row.game)
        standings_update.standings[board, row.user_id] = from_row(Standing, row)
    for pair in await connection.execute(rivalries):
        standings_update.rivalries[pair.user_id, pair.rival_id] = from_row(Tally, pair)
    return standings_update
