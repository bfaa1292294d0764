"""Taking and keeping leases, on a PostgreSQL server that the test may restart."""

import asyncio

import pytest

from db.connection import claims, database
from db.connection.address import read_url
from db.connection.claims import ShardClaim
from db.connection.database import AlreadyOwned, Database
from db.connection.lease import leased
from db.connection.mail import Mail
from db.connection.postgres import Server
from db.connection.shards import Shards
from tests.support.crowd import query
from tests.support.relay import Relay

ALL, FIRST, SECOND = Shards(), Shards(0, 0, 2), Shards(1, 1, 2)


async def hold_briefly(url, shards):
    async with leased(url, shards) as held:
        await asyncio.sleep(1)
        await held.check()


async def test_a_standby_outlives_a_connection_that_has_died_without_a_word(cluster, monkeypatch):
    async with Relay(cluster.port) as relay:
        async with leased(cluster.url, ALL):
            monkeypatch.setattr(database, "TIME_LIMIT", 2)
            by_relay = cluster.url.replace(str(cluster.port), str(relay.port))
            standby = asyncio.create_task(hold_briefly(by_relay, ALL))
            await asyncio.sleep(1.5)
            relay.freeze()
        await asyncio.wait_for(standby, 30)


async def test_a_lone_process_cannot_slip_in_after_the_server_restarts(cluster):
    async with leased(cluster.url, FIRST) as held:
        cluster.crash()
        cluster.start()
        with pytest.raises(AlreadyOwned):
            async with Database.owned(cluster.url):
                pass
        await held.check()


async def test_processes_that_find_the_database_empty_together_all_keep_their_shards(cluster):
    await asyncio.gather(*(hold_briefly(cluster.url, Shards(n, n, 4)) for n in range(4)))
    assert query(cluster.url, "SELECT count(*) FROM leases") == [(4,)]


async def test_a_dead_holders_connection_does_not_hold_up_a_migration(cluster, monkeypatch):
    await hold_briefly(cluster.url, ALL)
    claim = ShardClaim(ALL)
    async with Database(read_url(cluster.url), claim) as dead, dead.read() as connection:
        await claim.take(connection)
        await connection.commit()
        await dead.set_uptime(1)
        monkeypatch.setattr(claims.schema, "is_current", lambda _: False)
        async with asyncio.timeout(30), Database(read_url(cluster.url)) as newer:
            while True:
                try:
                    async with newer.read() as other:
                        assert await claims.lock_to_migrate(other)
                        break
                except claims.NotYet:
                    await asyncio.sleep(0.25)


async def test_a_slow_takeover_holds_up_no_other_shards_renewal(cluster):
    claim = ShardClaim(FIRST)
    async with (
        leased(cluster.url, SECOND) as healthy,
        Database(read_url(cluster.url), claim) as slow,
        slow.read() as connection,
    ):
        await claim.take(connection)
        async with asyncio.timeout(5), healthy.outside_a_transaction() as other:
            await healthy.lease.renew(other)
        await healthy.check()


@pytest.mark.parametrize("error", [AttributeError, asyncio.CancelledError])
async def test_renewing_goes_on_whatever_the_driver_raises(cluster, monkeypatch, error):
    errors, renewed, renew = [error], asyncio.Event(), ShardClaim.renew

    async def stumble(claim, connection):
        if errors:
            raise errors.pop()
        await renew(claim, connection)
        renewed.set()

    monkeypatch.setattr(ShardClaim, "renew", stumble)
    async with leased(cluster.url, ALL):
        await asyncio.wait_for(renewed.wait(), 20)
    assert errors == []


async def test_a_listener_whose_link_has_died_without_a_word_makes_another(cluster):
    connections, letters = asyncio.Queue(), asyncio.Queue()
    async with Relay(cluster.port) as relay, asyncio.timeout(30):
        server = Server(read_url(cluster.url.replace(str(cluster.port), str(relay.port))))
        mail = Mail(
            server, ALL, on_letter=letters.put_nowait, on_connect=lambda: connections.put_nowait(1)
        )
        listening = asyncio.create_task(mail.listen())
        await connections.get()
        relay.freeze()
        await connections.get()
        await mail.send(0, "hello")
        assert await letters.get() == "hello"
        listening.cancel()
        await asyncio.wait([listening])
