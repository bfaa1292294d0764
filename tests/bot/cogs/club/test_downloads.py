"""A large server's CSV files, which a worker makes."""

import pytest

from bot.cogs.club.downloads import Downloads
from bot.services.workers import ReadingWorkerPool
from db.connection.database import Database
from db.connection.long_reads import LongReads
from db.matches.visibility import EVERYTHING
from db.values.ratings import ALL, Board
from tests.support.results import store_result


@pytest.mark.slow
async def test_only_a_large_file_goes_to_a_worker_which_makes_the_same_one(migrated_url):
    pool, sent = ReadingWorkerPool(), []

    async def in_worker(function, job):
        sent.append(job)
        return await pool.run(function, job)

    async def files(most_here):
        downloads = Downloads(LongReads(database, in_worker, most_here))
        board = await downloads.leaderboard(Board(1, 1, ALL, ALL), "de")
        return board, await downloads.results(1, None, EVERYTHING, "de")

    async with Database.owned(migrated_url) as database:
        for people in ([1, 2], [2, 3], [3, 1]):
            await store_result(database, 1, people)
        board, results = await files(most_here=3)
        assert (sent, board.count(b";Player "), results.rows) == ([], 3, 3)
        assert (await files(most_here=2), len(sent)) == ((board, results), 2)
