"""What can stand between the bot and PostgreSQL: TLS, a pooler, or a power cut."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import psycopg
import pytest
from sqlalchemy import text

from db.connection.address import DatabaseProblem, read_url
from db.connection.claims import OWNER_LOCK, ShardClaim
from db.connection.database import AlreadyOwned, Database
from db.connection.errors import LeaseLost
from db.connection.lease import leased
from db.connection.postgres import SharedSessions
from db.connection.shards import Shards
from tests.support.crowd import query
from tests.support.postgres import PGBOUNCER, pooler
from tests.support.relay import Relay

needs_pgbouncer = pytest.mark.skipif(not PGBOUNCER, reason="Install PgBouncer.")
SILENCE = 1.5


def alone(url):
    return Database.owned(url, longest_silence=SILENCE)


def sharded(url):
    return leased(url, Shards(), longest_silence=SILENCE)


@asynccontextmanager
async def relayed(cluster):
    async with Relay(cluster.port) as relay:
        yield relay, cluster.url.replace(str(cluster.port), str(relay.port))


@pytest.mark.parametrize("successor", [alone, sharded])
async def test_after_a_power_cut_the_lock_is_freed_and_the_old_owner_writes_no_more(
    cluster, successor
):
    async with relayed(cluster) as (relay, url), alone(url) as first, asyncio.timeout(30):
        async with AsyncExitStack() as stack:
            unfinished = await stack.enter_async_context(first.write())
            await unfinished.execute(text("INSERT INTO notes VALUES ('by', 'the first')"))
            relay.freeze()
            async with successor(cluster.url) as second:
                await second.set_note("by", "the second")
            first.server.hang_up()
            with pytest.raises(Exception, match="connection"):
                await stack.aclose()
        await first.lease_lost.wait()
        with pytest.raises(LeaseLost):
            await first.set_note("by", "the first")
        assert await first.note("by") == "the second"


async def test_a_dead_holder_of_shards_does_not_keep_a_lone_process_out(cluster):
    async with alone(cluster.url):
        pass
    claim = ShardClaim(Shards())
    async with Database(read_url(cluster.url), claim) as dead:
        async with dead.read() as connection:
            await claim.take(connection)
            await connection.commit()
        await dead.set_uptime(1)
        query(cluster.url, "UPDATE leases SET holder = NULL")
        async with alone(cluster.url) as database:
            await database.check()


@pytest.mark.parametrize("is_busy", [False, True])
async def test_an_owner_that_is_idle_or_in_one_long_statement_is_not_evicted(cluster, is_busy):
    async def pass_the_time():
        async with first.write(is_long=True) as connection:
            await connection.execute(text(f"SELECT pg_sleep({SILENCE * 2 * is_busy})"))

    async with alone(cluster.url) as first:
        working = asyncio.create_task(pass_the_time())
        await asyncio.sleep(SILENCE + 0.2)
        with pytest.raises(AlreadyOwned):
            async with alone(cluster.url):
                pass
        await working
        await first.check()


async def test_an_owner_of_an_older_version_is_not_judged_by_its_silence(cluster):
    with psycopg.connect(cluster.url, autocommit=True) as older:
        older.execute(f"SELECT pg_advisory_lock({OWNER_LOCK})")
        with pytest.raises(AlreadyOwned):
            async with Database.owned(cluster.url, longest_silence=0):
                pass
        older.execute("SELECT 1")


@needs_pgbouncer
@pytest.mark.parametrize("idle_sessions", [1, 2, 3])
@pytest.mark.parametrize("rotates", [0, 1])
async def test_a_pooler_in_transaction_mode_is_refused(cluster, rotates, idle_sessions):
    with pooler(cluster.port, f"pool_mode = transaction\nserver_round_robin = {rotates}") as url:
        async with AsyncExitStack() as stack:
            for _ in range(idle_sessions):
                other = await stack.enter_async_context(await psycopg.AsyncConnection.connect(url))
                await other.execute("SELECT 1")
        for opening in (alone, sharded):
            with pytest.raises(SharedSessions, match="pool_mode = session"):
                async with opening(url):
                    pass
    assert query(cluster.url, "SELECT * FROM pg_locks WHERE locktype = 'advisory'") == []


@needs_pgbouncer
async def test_a_pooler_in_session_mode_works_and_keeps_a_second_process_out(cluster):
    with pooler(cluster.port, "pool_mode = session") as url:
        async with alone(url) as first:
            await first.set_note("a", "b")
            with pytest.raises(AlreadyOwned):
                async with alone(url):
                    pass
        async with sharded(url) as second:
            assert await second.note("a") == "b"


async def test_tls_and_channel_binding_are_honoured(cluster, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    certificate = cluster.require_tls("p@ss")
    url = cluster.url.replace("postgres@", "postgres:p@ss@")
    for settings in ("ssl=require", "ssl=true", f"sslmode=verify-full&sslrootcert={certificate}"):
        assert "ok" in await Database.examine(f"{url}?{settings}&channel_binding=require")
    with pytest.raises(DatabaseProblem, match="certificate verify failed"):
        await Database.examine(f"{url}?sslrootcert=system")
    with pytest.raises(DatabaseProblem, match=r"root\.crt.*Check that this user can read"):
        await Database.examine(f"{url}?sslmode=verify-full")
