"""Opening a database: its owner, its schema, and what is refused."""

import socket
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

from db.connection import schema
from db.connection.address import DatabaseProblem, read_url
from db.connection.database import Database
from db.connection.errors import Locked
from db.models import Base
from migrations.config import config_for


async def test_the_migrations_make_exactly_the_models(database):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), Base.metadata)

    async with database.read() as connection:
        assert await connection.run_sync(differences) == []
        scripts = ScriptDirectory.from_config(config_for(None)).walk_revisions()
        assert [script.revision for script in scripts][::-1] == schema.revisions()


async def test_a_migration_that_fails_halfway_leaves_nothing(url, monkeypatch):
    real = command.upgrade

    def failing(*arguments):
        real(*arguments)
        raise OSError("the power went")

    with monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", failing)
        with pytest.raises(DatabaseProblem, match="the power went"):
            async with Database.owned(url):
                pass
    empty = Database(read_url(url))
    async with empty.read() as connection:
        assert await connection.run_sync(lambda c: inspect(c).get_table_names()) == []
    await empty.engine.dispose()


async def test_a_second_owner_is_refused_but_a_visitor_is_not(url):
    async with Database.owned(url, longest_silence=1) as owner:
        await owner.set_note("seen", "yes")
        with pytest.raises(DatabaseProblem, match="Another Parlour process"):
            async with Database.owned(url):
                pass
        async with Database.open_read_only(url) as visitor:
            assert await visitor.note("seen") == "yes"
    async with Database.owned(url) as next_owner:
        assert await next_owner.note("seen") == "yes"


async def test_a_newer_versions_database_is_refused_untouched(url):
    async with Database.owned(url) as database, database.write() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    before = database.file and database.file.read_bytes()
    for opening in (Database.owned, Database.open_read_only):
        with pytest.raises(DatabaseProblem, match=r"newer version of Parlour \(schema 9999\)"):
            async with opening(url):
                pass
    assert (database.file and database.file.read_bytes()) == before


async def test_commits_are_fully_synced(database):
    wanted = {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2, "PRAGMA foreign_keys": 1}
    async with database.write() as connection:
        for query, value in (
            wanted if database.file else {"SHOW synchronous_commit": "on"}
        ).items():
            assert await connection.scalar(text(query)) == value


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("sqlite:///a.db", f"sqlite+aiosqlite:///{Path('a.db').resolve()}"),
        ("sqlite+aiosqlite:///~/a.db", f"sqlite+aiosqlite:///{Path.home().resolve()}/a.db"),
        ("postgres://u@localhost/p", "postgresql+psycopg://u@localhost/p"),
        ("postgresql+asyncpg://u@localhost/p", "postgresql+psycopg://u@localhost/p"),
    ],
)
def test_a_plain_url_is_enough(written, meant):
    assert str(read_url(written)) == meant


async def test_settings_in_an_sqlite_url_are_ignored_with_a_warning(migrated_url, caplog):
    async with Database.owned(f"{migrated_url}?timeout=30&mode=ro&uri=true") as database:
        await database.set_note("a", "b")
    assert "mode, timeout, uri in DATABASE_URL" in caplog.text


@pytest.mark.parametrize("address", ["me:hunter2/cards", "me:hunter2:5432", "me:hunter2/x?a=b@c"])
def test_a_password_in_the_place_of_a_port_is_refused_and_not_printed(address):
    with pytest.raises(DatabaseProblem, match="port") as problem:
        read_url(f"postgresql://{address}")
    assert "hunter2" not in str(problem.value)


@pytest.mark.parametrize("password", ["p@ss", "p@ss@w/rd", "a?b#c@d", "p%40ss:x"])
async def test_no_part_of_a_password_is_taken_for_the_host_or_printed(password):
    address = f"postgresql://me:{password}@127.0.0.1:1/cards?application_name=a"
    url = read_url(address)
    meant = ("me", password.replace("%40", "@"), "127.0.0.1", 1, "cards")
    assert (url.username, url.password, url.host, url.port, url.database) == meant
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        port = unheard.getsockname()[1]
        with pytest.raises(DatabaseProblem) as problem:
            await Database.examine(address.replace(":1/", f":{port}/"))
    assert f"at postgresql://me:***@127.0.0.1:{port}/cards: " in str(problem.value)


@pytest.mark.parametrize("password", ["se@cret?x", "se/cret?k=v"])
async def test_a_password_that_cannot_be_told_from_the_rest_is_not_printed(password, monkeypatch):
    async def no_such_host(address, **_):
        raise OSError(f"cannot reach {address}")

    monkeypatch.setattr("psycopg.AsyncConnection.connect", no_such_host)
    with pytest.raises(DatabaseProblem, match="write @ as %40") as problem:
        await Database.examine(f"postgresql://me:{password}@127.0.0.1/cards")
    assert "cret" not in str(problem.value)


async def test_the_queue_to_write_has_a_time_limit(database, monkeypatch):
    async with database.write():
        monkeypatch.setattr("db.connection.database.TIME_LIMIT", 0.05)
        with pytest.raises(Locked):
            await database.set_note("a", "b")
