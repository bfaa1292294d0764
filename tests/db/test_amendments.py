"""Changing the past without holding up a move."""

from contextlib import asynccontextmanager, contextmanager
from itertools import product
from random import Random

import pytest
from sqlalchemy import event

from bot.services.workers import ReadingWorkerPool
from db.connection import scrubbing
from db.connection.database import Database
from db.connection.errors import Unavailable
from db.connection.long_reads import LongReads
from db.connection.scrubbing import Scrub
from db.matches.results import result_of
from db.standings.amendments import Amendments
from db.standings.recount import Recount
from tests.support.results import NEW_YEAR, store_result
from tests.support.standings import is_consistent

LEAVER = 987654321987654321
NEXT_MONTH = NEW_YEAR + 40 * 24 * 60 * 60


@contextmanager
def statements_of(database):
    """Each statement that is run, with how many sets of values it has."""
    found = []

    def note(connection, cursor, statement, values, context, is_many):
        found.append((statement, len(values) if is_many else 1))

    event.listen(database.engine.sync_engine, "before_cursor_execute", note)
    yield found
    event.remove(database.engine.sync_engine, "before_cursor_execute", note)


async def rows_written_by_voiding_the_latest(database, guild_id, results):
    for number in range(results):
        latest = await store_result(database, guild_id, [number + 1, number + 2])
    with statements_of(database) as statements:
        assert await Amendments(database).void(guild_id, latest.match_id)
    return sum(rows for statement, rows in statements if not statement.startswith("SELECT"))


async def test_voiding_the_latest_result_writes_no_more_in_a_long_season(database):
    short = await rows_written_by_voiding_the_latest(database, 1, results=2)
    assert await rows_written_by_voiding_the_latest(database, 2, results=30) == short


async def test_a_void_rewrites_only_the_leaderboards_that_its_result_was_on(database):
    first = await store_result(database, 1, [1, 2])
    for game, at in product(("ratscrew", "spit"), (NEW_YEAR, NEXT_MONTH)):
        await store_result(database, 1, [1, 2], game=game, at=at)
    with statements_of(database) as statements:
        await Amendments(database).void(1, first.match_id)
    written = [rows for sql, rows in statements if sql.startswith("INSERT INTO standings")]
    assert sum(written) == 2 * len(first.boards)
    assert await is_consistent(database, 1)


CHAIN = 8
SLICED = {"players_a_write": 2}


async def store_chain(database):
    """Each player meets the next, so the first result, which is returned, bears on them all."""
    first, *_ = [await store_result(database, 1, [n, n + 1], n % 2) for n in range(1, CHAIN)]
    return first


class Interrupted:
    """A database on which something happens before each write."""

    def __init__(self, database, interrupt):
        self.read, self.shards = database.read, database.shards
        self._database, self._interrupt, self.writes = database, interrupt, 0

    @asynccontextmanager
    async def write(self):
        self.writes += 1
        await self._interrupt(self.writes)
        async with self._database.write() as connection:
            yield connection


@pytest.mark.slow
async def test_no_write_of_a_void_holds_every_players_standings(database):
    first = await store_chain(database)
    with statements_of(database) as statements:
        await Amendments(database, **SLICED).void(1, first.match_id)
    deleted = [rows for sql, rows in statements if sql.startswith("DELETE FROM standings")]
    rewritten = [rows / len(first.boards) for rows in deleted]
    assert sum(rewritten) == CHAIN
    assert max(rewritten) == 4, "the match's own two players, and two more"


@pytest.mark.slow
async def test_matches_that_end_during_a_void_are_rated_as_if_they_came_after(database):
    first, rng = await store_chain(database), Random(1)

    async def play(_):
        # Among the corrected, those still waiting, and newcomers.
        for people in ([1, 2], rng.sample(range(1, CHAIN + 3), 3)):
            game, at = rng.choice(["ratscrew", "spit"]), rng.choice([NEW_YEAR, NEXT_MONTH])
            await store_result(database, 1, people, game=game, at=at)

    for voided in (True, False):
        assert await Amendments(Interrupted(database, play), **SLICED).void(
            1, first.match_id, voided=voided
        )
        assert await is_consistent(database, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("failing", "finisher"), [(2, "the next start"), (3, "the next void"), (4, "the next start")]
)
async def test_a_void_that_is_cut_short_is_finished_later(database, failing, finisher):
    first = await store_chain(database)

    async def fail(write):
        if write == failing:
            raise Unavailable

    with pytest.raises(Unavailable):
        await Amendments(Interrupted(database, fail), **SLICED).void(1, first.match_id)
    await store_result(database, 1, [1, CHAIN])
    await Amendments(database).erase(2)
    apart = await store_result(database, 1, [1001, 1002])
    assert not await is_consistent(database, 1)
    if finisher == "the next start":
        await Amendments(database).finish_voiding()
    else:
        await Amendments(database).void(1, apart.match_id)
    assert await is_consistent(database, 1)


@pytest.mark.slow
async def test_a_long_season_is_counted_in_a_worker(database, monkeypatch):
    results = [await store_result(database, 1, [1, 2], winner=n % 2) for n in range(4)]
    amending = Amendments(database, LongReads(database, ReadingWorkerPool().run, most_here=3))
    # The worker is another process, so this does not reach it.
    monkeypatch.delattr(Recount, "_enter")
    assert await amending.void(1, results[0].match_id)
    assert await is_consistent(database, 1)


@pytest.mark.parametrize("has_data", [False, True])
async def test_a_large_file_is_never_rewritten_during_play(sqlite_url, monkeypatch, has_data):
    monkeypatch.setattr(scrubbing, "QUICK_TO_REWRITE", 0)
    async with Database.owned(sqlite_url) as database:
        await store_result(database, 1, [LEAVER if has_data else 7, 8])
        amending = Amendments(database)
        with statements_of(database) as statements:
            await amending.erase(LEAVER)
            assert await amending.scrub() is (Scrub.REWRITE_DUE if has_data else Scrub.DONE)
            assert ("VACUUM", 1) not in statements
            files = b"".join(file.read_bytes() for file in database.file.parent.iterdir())
            assert LEAVER.to_bytes(8) not in files
            assert str(LEAVER).encode() not in files
            assert await amending.scrub(is_starting=True) is Scrub.DONE
            assert (("VACUUM", 1) in statements) == has_data


@pytest.mark.parametrize("ranks", [(None, None, None), (1, 2, 3)], ids=["old", "ranked"])
async def test_a_void_rates_a_party_again_by_the_places_that_it_stored(database, ranks):
    earlier = await store_result(database, 1, [2, 4])
    party = await store_result(database, 1, [1, 2, 3], ranks=ranks)
    await Amendments(database).void(1, earlier.match_id)
    async with database.read() as connection:
        _, second, third = (await result_of(connection, party.match_id)).placings
    assert second.rating_after >= third.rating_after
    assert (second.rating_after == third.rating_after) == (second.rank is None)
