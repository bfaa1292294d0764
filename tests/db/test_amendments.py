"""Changing the past without holding up a move."""

from contextlib import contextmanager

import pytest
from sqlalchemy import event

from db.connection import scrubbing
from db.connection.database import Database
from db.connection.errors import Unavailable
from db.connection.scrubbing import Scrub
from db.matches.results import result_of
from db.standings import amendments
from db.standings.amendments import Amendments, Recount
from tests.support.results import store_result

LEAVER = 987654321987654321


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


async def test_a_void_that_is_cut_short_is_finished_at_the_next_start(database, monkeypatch):
    results = [await store_result(database, 1, [1, 2], winner=n % 2) for n in range(4)]

    def cut_short(result):
        raise Unavailable

    async def wrong_ratings():
        recount = Recount(1, 1)
        async with database.read() as connection:
            await recount.count_more(connection)
        return len(recount.changed)

    with monkeypatch.context() as patch:
        patch.setattr(amendments, "placing_rows", cut_short)
        with pytest.raises(Unavailable):
            await Amendments(database).void(1, results[0].match_id)
    assert await wrong_ratings() == 4
    await Amendments(database).finish_voiding()
    assert await wrong_ratings() == 0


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
