"""A large server: how its pages slow down with its matches, and what its long jobs hold up.

`python -m benchmarks.club [pages | jobs]` runs one part, or both.
"""

import asyncio
import gc
import sqlite3
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.cogs.club.downloads import Downloads
from bot.cogs.club.profile import RECENT_MATCHES
from bot.cogs.club.seasons import champions_of
from bot.services.workers import ReadingWorkerPool
from db.clubs.store import Clubs
from db.connection.backups import Backups, in_a_thread
from db.connection.database import Database
from db.connection.long_reads import LongReads
from db.learning.lessons import erase_bookmarks
from db.learning.puzzles import erase_progress
from db.learning.reviews import erase_reviews
from db.matches.visibility import EVERYTHING, Onlooker
from db.standings.amendments import Amendments
from db.standings.store import NEWEST, Standings
from db.values.ratings import ALL, Board
from games.catalogue import all_games

SIZES = (100_000, 1_000_000)
PLAYERS = 500
ASKINGS = 200
CROWD, CROWDS_MATCHES = 20_000, 100_000
REGULAR = 1
"""In the crowd, this player has a part in one match in fifty."""
BOARD = Board(guild_id=1, season=1, month=ALL, game=ALL)

# Playing a million matches would take hours, so the rows are written in bulk. Their ratings are
# made up; their number and their spread over players, games and months are as in play.
FILL = """
CREATE TEMP TABLE played AS
WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {size})
SELECT n, {first} AS first, {second} AS second,
       CASE n % 3 WHEN 0 THEN 'spit' WHEN 1 THEN 'piquet' ELSE 'war' END AS game,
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
INSERT INTO members SELECT DISTINCT user, 1, 'Player ' || user, 0 FROM sat;
INSERT INTO rivalries SELECT user, 1, 1, rival, sum(NOT seat), sum(seat), 0 FROM sat GROUP BY 1, 4;
INSERT INTO standings SELECT user, 1, 1, iif(by_month, strftime('%Y-%m', time, 'unixepoch'), ''),
    iif(by_game, game, ''), abs(random()), 25, 1, count(*), sum(NOT seat), sum(seat), 0, 0, 0, 0, 0
    FROM sat, (SELECT 0 AS by_month UNION SELECT 1), (SELECT 0 AS by_game UNION SELECT 1)
    GROUP BY 1, 4, 5;
"""
IN_TURN = {
    "first": f"n % {PLAYERS} + 1",
    "second": f"(n + 1 + n / {PLAYERS} % ({PLAYERS} - 1)) % {PLAYERS} + 1",
}


def in_a_crowd(players: int) -> dict[str, str]:
    """Odd ids meet even ones, well mixed, so that one early result comes to bear on nearly all."""
    half = players // 2
    return {
        "first": f"iif(n % 50 = 1, {REGULAR}, n % {half} * 2 + 1)",
        "second": f"n * n % 1000003 % {half} * 2 + 2",
    }


@asynccontextmanager
async def filled(size: int, pairing: dict[str, str]) -> AsyncIterator[Database]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "parlour.db")
        async with Database.owned(f"sqlite:///{file}") as database:
            with closing(sqlite3.connect(file)) as connection:
                connection.executescript(FILL.format(size=size, **pairing))
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            yield database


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


async def pages(sizes: tuple[int, int] = SIZES) -> None:
    async with AsyncExitStack() as stack:
        clubs = [Standings(await stack.enter_async_context(filled(n, IN_TURN))) for n in sizes]
        for ask in (leaderboard, profile, history):
            small, large = await milliseconds(ask, clubs)
            print(f"{ask.__name__}: {small:.1f}, then {large:.1f} ms ({large / small:.2f} ×)")


async def beside_play(job: Callable[[], Awaitable[object]], database: Database) -> str:
    """Run a job while the loop ticks every millisecond, and a small write is made every 20."""
    running = asyncio.ensure_future(job())

    async def longest(probe: Callable[[], Awaitable[None]], pause: float | None) -> float:
        waits = [0.0]
        while not running.done():
            began = time.perf_counter()
            await probe()
            waits.append(time.perf_counter() - began)
            if pause:
                await asyncio.sleep(pause)
        return 1000 * max(waits)

    async def tick() -> None:
        await asyncio.sleep(0.001)

    began = time.perf_counter()
    stall, wait, _ = await asyncio.gather(
        longest(tick, None), longest(lambda: database.set_uptime(time.time()), 0.02), running
    )
    seconds = time.perf_counter() - began
    return f"{seconds:.1f} s; longest stall of the loop {stall:.0f} ms, of a write {wait:.0f} ms"


async def jobs(players: int = CROWD, matches: int = CROWDS_MATCHES, idle: float = 5) -> None:
    async with filled(matches, in_a_crowd(players)) as database:
        assert database.file
        standings, backups = Standings(database), Backups(database.file)
        long_reads = LongReads(database, ReadingWorkerPool().run)
        amendments, downloads = Amendments(database, long_reads), Downloads(long_reads)

        async def forget() -> None:
            await amendments.erase(REGULAR, [erase_reviews, erase_progress, erase_bookmarks])
            await amendments.scrub()

        async def new_season() -> None:
            await Clubs(database).change(1, lambda club: replace(club, season=2))
            await champions_of(standings, 1, 1)

        work: dict[str, Callable[[], Awaitable[object]]] = {
            "nothing": lambda: asyncio.sleep(idle),
            "the leaderboard's CSV": lambda: downloads.leaderboard(BOARD, "en"),
            "the results' CSV": lambda: downloads.results(1, None, EVERYTHING, "en"),
            "seeding an event": lambda: standings.ratings(BOARD),
            "voiding the first result": lambda: amendments.void(1, 1),
            "forgetting a regular": forget,
            "a new season": new_season,
            "a backup": lambda: in_a_thread(partial(backups.make_daily, time.time())),
        }
        for name, job in work.items():
            print(f"{name}: {await beside_play(job, database)}", flush=True)


if __name__ == "__main__":
    # As the running bot has it: the games are loaded, and the collector leaves them alone.
    all_games()
    gc.freeze()
    gc.set_threshold(5000, 5, 10)
    for part in sys.argv[1:] or ("pages", "jobs"):
        asyncio.run(pages() if part == "pages" else jobs())
