"""What each migration does to the rows that it finds."""

import pytest
from alembic import command
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import text

from db.connection.address import DatabaseProblem, read_url
from db.connection.database import Database
from db.matches.store import MatchStore
from db.values.matches import Stop, StopReason, Wait
from games.words import Words
from migrations.config import config_for

MATCH = text(
    "INSERT INTO matches (id, guild_id, channel_id, game, options, status, is_open, pace, controls,"
    " rated, paused, stop_reason, allowance, alarm, deadline, unshown) VALUES (:id, 1, 1, 'piquet',"
    " '{}', :status, false, 'daily', 'both', true, false, :why, 100, 900, 900, true)"
)
SEAT = text(
    "INSERT INTO seats (match_id, seat, live, user_id, name, ready, auto, wants_pause, picks, dm)"
    " VALUES (:id, 0, true, 5, 'Ann', true, false, false, :picks, 'open')"
)
NAMED_SEAT = text(
    "INSERT INTO seats (match_id, seat, live, user_id, name, level, ready, auto, wants_pause,"
    " picks, dm) VALUES (2, :seat, true, :user, :name, :level, true, false, false, '', 'open')"
)
RESULT = text(
    "INSERT INTO results (number, match_id, guild_id, game, season, ended_at, unrated, voided)"
    " VALUES (1, 2, 1, 'piquet', 1, 900, :unrated, false)"
)
PLACING = text(
    "INSERT INTO placings (number, seat, guild_id, user_id, place, races_won, best_margin_ms)"
    " VALUES (1, :seat, 1, :user, :place, 0, 0)"
)
ROWS_OF_SCHEMA_1 = [
    {"id": 1, "status": "waiting", "why": "", "picks": "lead"},
    {"id": 2, "status": "playing", "why": "", "picks": "7C 8D"},
    {"id": 3, "status": "stopped", "why": "Its thread was locked.", "picks": ""},
]


async def store_in_first_schema(url, *inserts):
    engine = Database(read_url(url)).engine
    async with engine.begin() as connection:
        await connection.run_sync(lambda it: command.upgrade(config_for(it), "0001"))
        for statement, rows in inserts:
            await connection.execute(statement, rows)
    await engine.dispose()


async def test_rows_of_the_first_schema_keep_their_meaning(url):
    await store_in_first_schema(url, (MATCH, ROWS_OF_SCHEMA_1), (SEAT, ROWS_OF_SCHEMA_1))
    async with Database.owned(url) as database:
        waiting, playing, stopped = [await MatchStore(database).load(n) for n in (1, 2, 3)]
    marks = [(each.match.seats[0].wishes, each.match.seats[0].picks) for each in (waiting, playing)]
    assert marks == [(("lead",), ()), ((), ("7C", "8D"))]
    assert (playing.match.wait, playing.unshown) == (Wait.starting(800, 100), True)
    assert (stopped.match.stop, stopped.unshown) == (Stop(StopReason.THREAD_LOCKED), False)


async def test_only_a_persons_own_name_is_kept_in_a_seat(url):
    seats = [
        {"seat": 0, "user": 9, "name": "Hard bot", "level": "hard"},
        {"seat": 1, "user": -1, "name": "a former player", "level": None},
        {"seat": 2, "user": 5, "name": "Easy bot", "level": None},
    ]
    await store_in_first_schema(url, (MATCH, ROWS_OF_SCHEMA_1), (NAMED_SEAT, seats))
    async with Database.owned(url) as database:
        found = (await MatchStore(database).load(2)).match.seats
    assert [seat.name for seat in found] == ["", "", "Easy bot"]
    assert [seat.title for seat in found] == [seat["name"] for seat in seats]
    assert [isinstance(seat.title, Words) for seat in found] == [True, True, False]


async def test_an_old_result_is_counted_against_its_level_of_computer(url):
    seats = [
        {"seat": 0, "user": 5, "name": "Ann", "level": None, "place": "lost"},
        {"seat": 1, "user": 9, "name": "Hard bot", "level": "hard", "place": "won"},
    ]
    rows = [(NAMED_SEAT, seats), (RESULT, {"unrated": "computer"}), (PLACING, seats)]
    await store_in_first_schema(url, (MATCH, ROWS_OF_SCHEMA_1), *rows)
    async with Database.owned(url) as database, database.read() as connection:
        found = await connection.execute(text("SELECT against FROM placings ORDER BY seat"))
    assert list(found.scalars()) == ["hard", None]


def migrate_also(monkeypatch, migration):
    real = command.upgrade

    def upgrade(config, revision):
        real(config, revision)
        migration(Operations(MigrationContext.configure(config.attributes["connection"])))

    monkeypatch.setattr(command, "upgrade", upgrade)


async def test_a_migration_that_rebuilds_the_matches_keeps_their_seats_and_logs(url, monkeypatch):
    def rebuild(operations):
        is_sqlite = operations.get_bind().dialect.name == "sqlite"
        with operations.batch_alter_table(
            "matches", recreate="always" if is_sqlite else "auto"
        ) as matches:
            matches.alter_column("game", nullable=True)

    entry = text("""INSERT INTO entries VALUES (:id, 0, '{"seat": 0, "move": "show"}')""")
    await store_in_first_schema(url, *((each, ROWS_OF_SCHEMA_1) for each in (MATCH, SEAT, entry)))
    migrate_also(monkeypatch, rebuild)
    async with Database.owned(url) as database:
        matches = MatchStore(database)
        stored = await matches.load(2)
        assert (len(stored.match.seats), len(stored.log)) == (1, 1)
        # The keys are back on, so a match takes its seats with it.
        await matches.discard(2)
        async with database.read() as connection:
            assert await connection.scalar(text("SELECT count(*) FROM seats")) == 2


async def test_a_migration_that_orphans_rows_is_undone(sqlite_url, monkeypatch):
    await store_in_first_schema(sqlite_url, (MATCH, ROWS_OF_SCHEMA_1), (SEAT, ROWS_OF_SCHEMA_1))
    with monkeypatch.context() as patch:
        migrate_also(patch, lambda operations: operations.execute("DELETE FROM matches"))
        with pytest.raises(DatabaseProblem, match="would have lost data"):
            async with Database.owned(sqlite_url):
                pass
    async with Database.owned(sqlite_url) as database:
        assert await MatchStore(database).load(2)


async def test_an_old_result_learns_how_its_match_ended(url):
    seats = [{"seat": 0, "user": 5, "name": "Ann", "level": None, "place": "lost"}]
    entry = text("INSERT INTO entries VALUES (2, :number, :entry)")
    log = [{"number": 0, "entry": '{"deal": {}}'}, {"number": 1, "entry": '{"move": "timeout"}'}]
    rows = [(NAMED_SEAT, seats), (entry, log), (RESULT, {"unrated": None}), (PLACING, seats)]
    await store_in_first_schema(url, (MATCH, ROWS_OF_SCHEMA_1), *rows)
    async with Database.owned(url) as database, database.read() as connection:
        assert await connection.scalar(text("SELECT ending FROM results")) == "timeout"
