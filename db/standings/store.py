"""Reading leaderboards, profiles and histories. No query here slows down as matches pile up."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from sqlalchemy import ColumnElement, Select, Subquery, and_, func, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from db.connection.database import Database, from_row
from db.matches.results import load_results
from db.matches.rows import load_matches
from db.matches.visibility import Onlooker, sees_match
from db.models import MatchRow, MemberRow, PlacingRow, ResultRow, RivalryRow, StandingRow
from db.values.matches import Match
from db.values.ratings import ALL, Board, Place, Result, Standing, Tally
from games.computer.player import Level

NEWEST = 2**62
"""A result number beyond any real one."""
AT_A_TIME = 50
RATINGS_AT_A_TIME = 500


@dataclass(frozen=True, slots=True)
class Line:
    rank: int
    """Shared by those who are level."""
    place: int
    """Where it is in the list, from 0."""
    user_id: int
    name: str
    standing: Standing


@dataclass(frozen=True, slots=True)
class HistoryPage:
    matches: Sequence[tuple[Match, Result]]
    """Newest first."""
    newer: int | None
    """Where the page before this one starts, if there is one."""
    older: int | None
    until: float
    """When the next newer result ended."""

    def covers(self, date: float) -> bool:
        """Whether something from this date belongs on this page. Each date is on just one."""
        return (self.older is None or self.matches[-1][1].ended_at <= date) and date < self.until


def _on(board: Board) -> ColumnElement[bool]:
    # A former player's standing is kept, since others' ratings rest on it, but is not listed.
    # The + 0 keeps the planner on the board's index, and off the one that starts with the user.
    columns = (getattr(StandingRow, column) == value for column, value in board._asdict().items())
    return and_(*columns, StandingRow.user_id + 0 > 0)


async def _rank(connection: AsyncConnection, board: Board, merit: int) -> int:
    ahead = select(func.count()).where(_on(board), StandingRow.merit > merit)
    return (await connection.scalar(ahead) or 0) + 1


_NAMED = select(StandingRow, MemberRow.name).join(
    MemberRow,
    (MemberRow.user_id == StandingRow.user_id) & (MemberRow.guild_id == StandingRow.guild_id),
)


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def size(self, board: Board) -> int:
        async with self._database.read() as connection:
            return await connection.scalar(select(func.count()).where(_on(board))) or 0

    async def lines(self, board: Board, skip: int, limit: int | None) -> list[Line]:
        order = StandingRow.merit.desc(), StandingRow.user_id.desc()
        query = _NAMED.where(_on(board)).order_by(*order).offset(skip).limit(limit)
        async with self._database.read() as connection:
            rows = (await connection.execute(query)).all()
            ranks = {rows[0].merit: await _rank(connection, board, rows[0].merit)} if rows else {}
        return [
            Line(
                ranks.setdefault(row.merit, place + 1),
                place,
                row.user_id,
                row.name,
                from_row(Standing, row),
            )
            for place, row in enumerate(rows, skip)
        ]

    async def line_of(self, board: Board, user_id: int) -> Line | None:
        async with self._database.read() as connection:
            mine = _NAMED.where(_on(board), StandingRow.user_id == user_id)
            row = (await connection.execute(mine)).first()
            if row is None:
                return None
            is_ahead = tuple_(StandingRow.merit, StandingRow.user_id) > (row.merit, user_id)
            ahead = await connection.scalar(select(func.count()).where(_on(board), is_ahead))
            rank = await _rank(connection, board, row.merit)
        return Line(rank, ahead or 0, user_id, row.name, from_row(Standing, row))

    async def ratings(self, board: Board) -> dict[int, int]:
        """Each player's on one leaderboard."""
        query = listed_on(board).add_columns(StandingRow.mu)
        ratings: dict[int, int] = {}
        async with self._database.read() as connection:
            async for rows in (await connection.stream(query)).partitions(RATINGS_AT_A_TIME):
                ratings |= {row.user_id: Standing(mu=row.mu).rating for row in rows}
        return ratings

    async def by_game(self, guild_id: int, season: int, user_id: int) -> dict[str, Standing]:
        """A player's standing in each game that they have played, and under `ALL`."""
        query = select(StandingRow).where(
            StandingRow.user_id == user_id,
            StandingRow.guild_id == guild_id,
            StandingRow.season == season,
            StandingRow.month == ALL,
        )
        async with self._database.read() as connection:
            return {row.game: from_row(Standing, row) for row in await connection.execute(query)}

    async def head_to_head(self, guild_id: int, season: int, user_id: int, rival_id: int) -> Tally:
        query = select(RivalryRow).filter_by(
            user_id=user_id, guild_id=guild_id, season=season, rival_id=rival_id
        )
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first()
        return from_row(Tally, row) if row else Tally()

    async def against_computer(self, guild_id: int, user_id: int) -> dict[Level, Tally]:
        """A player's record against each level that they have met, from the easiest."""
        query = (
            select(PlacingRow.against, PlacingRow.place, func.count())
            .filter_by(user_id=user_id, guild_id=guild_id)
            .join(ResultRow)
            .where(PlacingRow.against.in_(list(Level)), ~ResultRow.voided)
            .group_by(PlacingRow.against, PlacingRow.place)
        )
        async with self._database.read() as connection:
            counts = {(level, place): n for level, place, n in await connection.execute(query)}
        places = Place.WON, Place.LOST, Place.DREW
        tallies = {
            level: Tally(*(counts.get((level, each), 0) for each in places)) for level in Level
        }
        return {level: tally for level, tally in tallies.items() if tally != Tally()}

    async def ratings_over_time(
        self, guild_id: int, season: int, user_id: int, limit: int
    ) -> list[tuple[str, float, int, int]]:
        """Game, time, rating before and rating after, for rated matches among the last `limit`."""
        latest = _latest_placings(guild_id, user_id, limit)
        query = (
            select(
                ResultRow.game, ResultRow.ended_at, latest.c.rating_before, latest.c.rating_after
            )
            .join_from(latest, ResultRow, ResultRow.number == latest.c.number)
            .where(ResultRow.season == season, latest.c.rating_after.is_not(None))
            .order_by(ResultRow.number)
        )
        async with self._database.read() as connection:
            rows = await connection.execute(query)
        return [(row.game, row.ended_at, row.rating_before, row.rating_after) for row in rows]

    async def best_partner(
        self, guild_id: int, season: int, user_id: int, limit: int
    ) -> tuple[str, Tally] | None:
        """The person whom a player has won most with, in their last `limit` matches, if any."""
        mine, theirs = _latest_placings(guild_id, user_id, limit), PlacingRow
        wins, losses, draws = (
            func.count().filter(mine.c.place == place)
            for place in (Place.WON, Place.LOST, Place.DREW)
        )
        query = (
            select(MemberRow.name, wins, losses, draws)
            .join_from(
                mine, theirs, (theirs.number == mine.c.number) & (theirs.side == mine.c.side)
            )
            .join(ResultRow, ResultRow.number == mine.c.number)
            .join(
                MemberRow, (MemberRow.user_id == theirs.user_id) & (MemberRow.guild_id == guild_id)
            )
            .where(theirs.user_id != user_id, ~theirs.was_absent, ~mine.c.was_absent)
            .where(ResultRow.season == season, ~ResultRow.voided)
            .group_by(MemberRow.user_id, MemberRow.name)
            .having(wins > 0)
            .order_by(wins.desc(), losses, MemberRow.user_id)
        )
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first()
        return (row[0], Tally(*row[1:])) if row else None

    async def wins_in_a_sitting(self, match_id: int, since: float) -> dict[int, int]:
        """How often each player has won in this match and in those that it is a rematch of."""
        link = select(MatchRow.id, MatchRow.rematch_of)
        chain = link.where(MatchRow.id == match_id).cte(recursive=True)
        chain = chain.union_all(link.join(chain, MatchRow.id == chain.c.rematch_of))
        query = (
            select(PlacingRow.user_id, func.count())
            .join(ResultRow)
            .where(ResultRow.match_id.in_(select(chain.c.id)), ResultRow.ended_at > since)
            .where(PlacingRow.place == Place.WON, ~ResultRow.voided)
            .group_by(PlacingRow.user_id)
        )
        async with self._database.read() as connection:
            return dict((await connection.execute(query)).all())

    async def history(
        self, guild_id: int, user_id: int, start: int, size: int, onlooker: Onlooker
    ) -> HistoryPage:
        """The player's results numbered `start` or lower. A page far back costs as the first."""
        number, theirs = PlacingRow.number, _results_of(guild_id, user_id, onlooker)
        async with self._database.read() as connection:
            earlier = theirs.where(number <= start).order_by(number.desc()).limit(size + 1)
            later = theirs.where(number > start).order_by(number).limit(size)
            older = list(await connection.scalars(earlier))
            newer = list(await connection.scalars(later))
            matches = await _with_matches(connection, older[:size])
            next_newer = select(ResultRow.ended_at).where(ResultRow.number.in_(newer[:1]))
            until = await connection.scalar(next_newer)
        return HistoryPage(
            matches,
            newer=newer[-1] if newer else None,
            older=older[size] if len(older) > size else None,
            until=until or inf,
        )

    async def latest(
        self, guild_id: int, user_id: int | None, most: int, onlooker: Onlooker
    ) -> list[tuple[Match, Result]]:
        """A player's results or the whole server's, newest first, read a few at a time."""
        query = result_numbers(guild_id, user_id, onlooker)
        query = query.order_by(query.selected_columns.number.desc()).limit(most)
        async with self._database.read() as connection:
            numbers = list(await connection.scalars(query))
        found = []
        for start in range(0, len(numbers), AT_A_TIME):
            async with self._database.read() as connection:
                found += await _with_matches(connection, numbers[start:][:AT_A_TIME])
        return found


def listed_on(board: Board) -> Select[int]:
    """The ids of a leaderboard's players."""
    return select(StandingRow.user_id).where(_on(board))


def result_numbers(guild_id: int, user_id: int | None, onlooker: Onlooker) -> Select[int]:
    """Those of a player's results, or of the whole server's, that the onlooker may see."""
    if user_id:
        return _results_of(guild_id, user_id, onlooker)
    on_server = select(ResultRow.number).filter_by(guild_id=guild_id)
    return on_server.join(MatchRow).where(sees_match(onlooker))


def _latest_placings(guild_id: int, user_id: int, limit: int) -> Subquery:
    theirs = select(PlacingRow).filter_by(user_id=user_id, guild_id=guild_id)
    return theirs.order_by(PlacingRow.number.desc()).limit(limit).subquery()


def _results_of(guild_id: int, user_id: int, onlooker: Onlooker) -> Select[int]:
    query = select(PlacingRow.number).filter_by(user_id=user_id, guild_id=guild_id)
    if onlooker.user_id == user_id:
        return query
    return query.join(ResultRow).join(MatchRow).where(sees_match(onlooker))


async def _with_matches(
    connection: AsyncConnection, numbers: Sequence[int]
) -> list[tuple[Match, Result]]:
    page = select(ResultRow).where(ResultRow.number.in_(numbers))
    results = await load_results(connection, page.order_by(ResultRow.number.desc()))
    matches = await load_matches(connection, [result.match_id for result in results])
    return [(matches[result.match_id], result) for result in results]
