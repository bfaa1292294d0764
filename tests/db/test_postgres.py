"""What only a server can do to the bot: hang up, go silent, or let another process in."""

import pytest
from alembic import command
from sqlalchemy import func, select, text

from db.connection.address import DatabaseProblem, read_url
from db.connection.claims import OWNER_LOCK, SoleClaim, migrate
from db.connection.database import Database
from db.connection.errors import LeaseLost, Unreachable
from db.standings.amendments import Amendments
from migrations.config import config_for
from tests.db.conftest import POSTGRES
from tests.support.relay import Relay
from tests.support.results import store_result

pytestmark = [
    pytest.mark.skipif(not POSTGRES, reason="Set TEST_POSTGRES_URL."),
    pytest.mark.parametrize("url", ["postgres"], indirect=True),
]


async def drop_every_connection(url):
    """As a restart of the server does."""
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    ending = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}"
    async with Database.open_read_only(url) as outsider, outsider.read() as connection:
        await connection.execute(text(ending))


async def test_the_first_write_after_a_dropped_connection_works_and_the_lock_is_back(url, database):
    await drop_every_connection(url)
    await database.set_note("a", "b")
    async with database.read() as connection:
        assert not await connection.scalar(select(func.pg_try_advisory_lock(OWNER_LOCK)))


@pytest.mark.parametrize("has_left", [False, True])
async def test_an_owner_that_was_displaced_can_never_write_again(url, database, has_left):
    async def check_deposed():
        for attempt in (database.check, lambda: database.set_note("by", "the first")):
            with pytest.raises(LeaseLost):
                await attempt()

    await drop_every_connection(url)
    async with Database.owned(url) as second:
        await second.set_note("by", "the second")
        if not has_left:
            await check_deposed()
    await check_deposed()
    assert (database.lease_lost.is_set(), await database.note("by")) == (True, "the second")
    async with Database.owned(url):
        pass


async def test_a_half_open_link_fails_one_write_in_time_and_the_next_works(url, monkeypatch):
    port = read_url(url).port
    async with (
        Relay(port) as relay,
        Database.owned(url.replace(f":{port}/", f":{relay.port}/")) as database,
    ):
        await database.note("a")
        monkeypatch.setattr("db.connection.database.TIME_LIMIT", 1)

        async def write_as_the_link_dies():
            async with database.write() as connection:
                relay.freeze()
                await connection.execute(select(1))

        with pytest.raises(Unreachable):
            await write_as_the_link_dies()
        monkeypatch.undo()
        await database.set_note("a", "b")
        assert await database.note("a") == "b"


async def test_an_erasure_does_not_wait_for_pg_dump(database):
    await store_result(database, 1, [7, 8])
    async with database.read() as dumping:
        await dumping.execute(text("LOCK TABLE seats, matches, entries IN ACCESS SHARE MODE"))
        await Amendments(database).erase(7)
        assert await Amendments(database).scrub() == "done"


@pytest.mark.parametrize(
    "spelling",
    [
        "{url}?sslmode=prefer&channel_binding=prefer&connect_timeout=5&keepalives=1",
        "{url}?application_name=my%20bot&options=-c%20search_path%3Dpublic&gssencmode=disable",
        "{url}?ssl=prefer&target_session_attrs=read-write",
        "postgres://{user}@{host}:{port},{host}:{port}/{name}",
        "postgresql:///{name}?host={host}&port={port}&user={user}",
        "postgresql+asyncpg://{user}@/?host={host}:{port}&database={name}&ssl=false",
    ],
)
async def test_a_url_that_psql_takes_works(url, spelling):
    it = read_url(url)
    address = spelling.format(
        url=url, user=it.username, host=it.host, port=it.port, name=it.database
    )
    async with Database.owned(address) as database:
        await database.check()


async def test_any_name_can_be_stored_whatever_encoding_the_url_asks_for(url):
    async with Database.owned(f"{url}?client_encoding=latin1") as database:
        await database.set_note("name", "Дима 🂡")
        assert await database.note("name") == "Дима 🂡"


async def test_an_old_owner_that_has_lost_its_lock_cannot_write_after_a_migration(url):
    old_owner = SoleClaim()
    async with Database(read_url(url)) as database, database.read() as connection:
        await connection.run_sync(lambda it: command.upgrade(config_for(it), "0008"))
        await old_owner.take(connection)
        await migrate(connection)
        with pytest.raises(LeaseLost):
            await old_owner.check(connection)


async def test_what_libpq_does_not_know_is_set_on_the_server(url):
    async with Database.owned(f"{url}?statement_timeout=7s") as database, database.read() as it:
        assert await it.scalar(text("SHOW statement_timeout")) == "7s"
        assert await it.scalar(text("SHOW tcp_keepalives_idle")) == "30"


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ("channel_binding=require", "channel binding"),
        ("require_auth=gss", "authentication method"),
        ("target_session_attrs=standby", "standby"),
        ("keepalives_idle=soon", "keepalives_idle"),
        ("sslmod=require", "sslmod"),
        ("sslmode=requir", "must be one of"),
        ("sslmode=disable&ssl=verify-full", "SSL|certificate"),
    ],
)
async def test_a_setting_that_cannot_be_honoured_is_refused(url, setting, reason):
    with pytest.raises(DatabaseProblem, match=reason):
        await Database.examine(f"{url}?{setting}")
