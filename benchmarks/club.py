"""The leaderboard, a profile and a page of history, with 100,000 and 1,000,000 matches stored."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.cogs.club.profile import RECENT_MATCHES
from db.connection.database import Database
from db.matches.visibility import Onlooker
from db.standings.store import NEWEST, Standings
from db.values.ratings import ALL, Board

SIZES = (100_000, 1_000_000)
PLAYERS = 500
ASKINGS = 200
BOARD = Board(guild_id=1, season=1, month=ALL, game=ALL)

# Playing a million matches would take hours, so the rows are written in bulk. Their ratings are
# made up; their number and their spread over players, games and months are as in play.
FILL = """
CREATE TEMP TABLE played AS
WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {size})
SELECT n, n % {players} + 1 AS first, (n + 1 + n / {players} % ({players} - 1)) % {players} + 1
       AS second, CASE n % 3 WHEN 0 THEN 'spit' WHEN 1 THEN 'piquet' ELSE 'tarok' END AS game,
       1767225600 + n * 30 AS time FROM numbers;
CREATE TEMP TABLE sat AS SELECT n, 0 AS seat, first AS user, second AS rival, game, time FROM played
    UNION ALL SELECT n, 1, second, first, game, time FROM played ORDER BY 1, 2;
INSERT INTO matches (id, guild_id, channel_id, game, options, status, is_open, pace, controls,
    rated, paused, stop_reason, allowance, alarm, deadline, unshown)
    SELECT n, 1, 1, game, '{{}}', 'over', 0, 'live', 'both', 1, 0, '', 0, 0, 0, 0 FROM played;
INSERT INTO seats (match_id, seat, live, user_id, name, ready, auto, wants_pause, picks, dm)
    SELECT n, seat, 0, user, 'Player', 1, 0, 0, '', 'open' FROM sat;
INSERT INTO results (number, match_id, guild_id, game, season, ended_at, voided)
    SELECT n, n, 1, game, 1, time, 0 FROM played;
INSERT INTO placings (number, seat, guild_id, user_id, place, races_won, best_margin_ms,
    rating_before, rating_after)
    SELECT n, seat, 1, user, iif(seat, 'lost', 'won'), 0, 0, 1500, 1510 FROM sat;
INSERT INTO members SELECT DISTINCT user, 1, 'Player', 0 FROM sat;
INSERT INTO rivalries SELECT user, 1, 1, rival, sum(NOT seat), sum(seat), 0 FROM sat GROUP BY 1, 4;
INSERT INTO standings SELECT user, 1, 1, iif(by_month, strftime('%Y-%m', time, 'unixepoch'), ''),
    iif(by_game, game, ''), abs(random()), 25, 1, count(*), sum(NOT seat), sum(seat), 0, 0, 0, 0, 0
    FROM sat, (SELECT 0 AS by_month UNION SELECT 1), (SELECT 0 AS by_game UNION SELECT 1)
    GROUP BY 1, 4, 5;
"""


async def leaderboard(standings: Standings, player: int) -> None:
    await standings.size(BOARD)
    assert await standings.line_of(BOARD, player)
    assert await standings.lines(BOARD, 0, 10)


async def profile(standings: Standings, player: int) -> None:
    assert await standings.by_game(1, 1, player)
    await standings.head_to_head(1, 1, player, player + 1)
    assert await standings.ratings_over_time(1, 1, player, RECENT_MATCHES)


async def history(standings: Standings, player: int) -> None:
    """The newest page and one from long ago, by turns."""
    assert (
        await standings.history(
            1, player, NEWEST if player % 2 else 5000, 5, Onlooker(0, frozenset([1]))
        )
    ).matches


async def milliseconds(
    ask: Callable[[Standings, int], Awaitable[None]], clubs: list[Standings]
) -> list[float]:
    """The sizes take turns, so that the machine's moods fall on both alike."""
    times: list[list[float]] = [[] for _ in clubs]
    for player in range(1, ASKINGS + 1):
        for standings, taken in zip(clubs, times, strict=True):
            began = time.perf_counter()
            await ask(standings, player)
            taken.append(1000 * (time.perf_counter() - began))
    return [median(taken) for taken in times]


async def main(sizes: tuple[int, int] = SIZES) -> None:
    async with AsyncExitStack() as stack:
        folder, clubs = stack.enter_context(TemporaryDirectory()), []
        for size in sizes:
            file = Path(folder, f"{size}.db")
            clubs.append(
                Standings(await stack.enter_async_context(Database.owned(f"sqlite:///{file}")))
            )
            with closing(sqlite3.connect(file)) as connection:
                connection.executescript(FILL.format(size=size, players=PLAYERS))
        for ask in (leaderboard, profile, history):
            small, large = await milliseconds(ask, clubs)
            print(f"{ask.__name__}: {small:.1f}, then {large:.1f} ms ({large / small:.2f} ×)")


if __name__ == "__main__":
    asyncio.run(main())
