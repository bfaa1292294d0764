"""Decides which process may write to PostgreSQL: one for all shards, or one for each.

The connection that writes holds an advisory lock, so that nobody writes beside it. The lock is not
enough: while a restart of the server has freed it, another process can come and go, and leave all
that this one remembers out of date. So the holder's name is stored too.
"""

import secrets
from collections.abc import Sequence
from typing import Any, TypeAlias

from sqlalchemy import (
    ColumnElement,
    Double,
    Row,
    and_,
    cast,
    delete,
    extract,
    func,
    insert,
    inspect,
    select,
    text,
    true,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from db.connection import schema
from db.connection.address import DatabaseProblem
from db.connection.errors import LeaseLost
from db.connection.shards import MOST_SHARDS, Shards, spell
from db.models import MATCH_CLUB, EventRow, LeaseRow, MatchRow, NoteRow
from db.values.matches import UNFINISHED

Leases: TypeAlias = Sequence[Row[*tuple[Any, ...]]]

OWNER_LOCK = int.from_bytes(b"parlour")
"""A sole owner or a migration takes it for itself. The holders of shards share it."""
TAKING_LOCK = OWNER_LOCK + 1
PULSE_LOCK = OWNER_LOCK + 2
"""Marks a sole owner that never stays silent. Those before 1.2.0 may, and do not take it."""
SHARD_LOCKS = int.from_bytes(b"parl")
OWNER, UPTIME = "owner", "uptime"
LEASE_SECONDS = 8

NOW = cast(extract("epoch", func.clock_timestamp()), Double)
# Nobody can renew while the server is down, so its start renews every lease.
_SERVER_START = cast(extract("epoch", func.pg_postmaster_start_time()), Double)
_IS_LIVE = LeaseRow.holder.is_not(None) & (
    func.greatest(LeaseRow.renewed_at, _SERVER_START) + LEASE_SECONDS > NOW
)
_LEASES = select(LeaseRow, _IS_LIVE.label("is_live")).order_by(LeaseRow.shard)
_EVICT = text(
    "SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_database ON database = pg_database.oid"
    " WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 2"
    f" AND classid = {SHARD_LOCKS} AND objid::bigint = ANY(:shards)"
)


class NotYet(Exception):
    """The shards cannot be taken just now. The message says what is being waited for."""

    def __init__(self, awaited: str, *, is_harmful: bool = False) -> None:
        super().__init__(awaited)
        self.is_harmful = is_harmful


class SoleClaim:
    """A claim to every shard, by the only process."""

    def __init__(self) -> None:
        self._name: str | None = None

    @property
    def lock(self) -> ColumnElement[bool]:
        return and_(func.pg_try_advisory_lock(OWNER_LOCK), func.pg_try_advisory_lock(PULSE_LOCK))

    async def take(self, connection: AsyncConnection) -> None:
        """Store the claim, on the connection that has the lock."""
        self._name = secrets.token_hex(16)
        await _set_note(connection, OWNER, self._name)
        await _end_all_leases(connection)

    async def check(self, connection: AsyncConnection) -> None:
        """Raise `LeaseLost` if another process has made a claim since this one did."""
        owner = select(NoteRow.value).filter_by(name=OWNER)
        if self._name and await connection.scalar(owner) != self._name:
            raise LeaseLost


class ShardClaim:
    """A claim to some shards, for as long as their lease is renewed."""

    def __init__(self, shards: Shards) -> None:
        self.shards = shards
        self.name = secrets.token_hex(16)
        self._count = select(func.count()).select_from(LeaseRow).filter_by(holder=self.name)

    @property
    def lock(self) -> ColumnElement[bool]:
        shards = (func.pg_try_advisory_lock(SHARD_LOCKS, n) for n in self.shards.numbers)
        return and_(func.pg_try_advisory_lock_shared(OWNER_LOCK), *shards)

    async def take(self, connection: AsyncConnection) -> None:
        """Take the lease, for the caller to commit. Raises `NotYet` or `DatabaseProblem`."""
        shards = self.shards
        # A standby asks this often, so it first looks without a lock.
        self._check_vacant((await connection.execute(_LEASES)).all())
        await _lock(connection, func.pg_try_advisory_xact_lock(TAKING_LOCK), "another to start")
        await _lock(
            connection,
            func.pg_try_advisory_xact_lock_shared(OWNER_LOCK),
            "a process without PARLOUR_SHARDS to stop, or a migration to end",
        )
        if not await connection.run_sync(schema.is_current):
            raise NotYet("the schema to be brought up to date")
        is_ours = LeaseRow.shard.in_(shards.numbers)
        # The leases of other shards stay unlocked, so that their holders can go on renewing.
        affected = _LEASES.where(is_ours | (LeaseRow.total != shards.total)).with_for_update()
        leases: Leases = (await connection.execute(affected)).all()
        self._check_vacant(leases)
        await _evict(connection, [lease.shard for lease in leases])
        if {lease.total for lease in leases} != {shards.total}:
            await _cut_afresh(connection, shards.total)
            leases = (await connection.execute(affected)).all()
        uptime = await _level(connection, leases)
        taking = update(LeaseRow).where(is_ours)
        await connection.execute(taking.values(holder=self.name, renewed_at=NOW, uptime=uptime))
        await _set_note(connection, OWNER, "shards")

    async def check(self, connection: AsyncConnection) -> None:
        """Raise `LeaseLost` if another process has taken any of the shards."""
        if await connection.scalar(self._count) != len(self.shards.numbers):
            raise LeaseLost

    async def renew(self, connection: AsyncConnection) -> None:
        """Raises `LeaseLost`."""
        renewal = update(LeaseRow).filter_by(holder=self.name).values(renewed_at=NOW)
        if (await connection.execute(renewal)).rowcount != len(self.shards.numbers):
            raise LeaseLost

    async def give_up(self, connection: AsyncConnection) -> None:
        await connection.execute(update(LeaseRow).filter_by(holder=self.name).values(holder=None))

    def _check_vacant(self, leases: Leases) -> None:
        live = [lease for lease in leases if lease.is_live]
        check_total(live, self.shards)
        wanted, held = set(self.shards.numbers), {lease.shard for lease in live}
        if wanted <= held:
            raise NotYet("their holder to stop")
        if wanted & held:
            raise NotYet(
                f"the holder of {spell(wanted & held)} to stop. A process takes all of its shards "
                f"or none, so nobody serves {spell(wanted - held)}",
                is_harmful=True,
            )


async def live_leases(connection: AsyncConnection) -> Leases:
    """Whatever the schema's version."""
    if not await connection.run_sync(lambda it: inspect(it).has_table("leases")):
        return []
    return (await connection.execute(select(LeaseRow.shard, LeaseRow.total).where(_IS_LIVE))).all()


def check_total(live: Leases, shards: Shards) -> None:
    if live and live[0].total != shards.total:
        raise DatabaseProblem(
            f"PARLOUR_SHARDS gives a total of {shards.total}, but a running process "
            f"has {live[0].total}. Give them all the same total. To change it, stop them "
            f"all, and if one was killed, wait {LEASE_SECONDS} seconds."
        )


async def clear_shards(connection: AsyncConnection) -> bool:
    """End the sessions of the shards' last holders. Returns False instead if any lease is live."""
    # After a restart of the server, a process that is running may not have its lock back yet.
    if await live_leases(connection):
        return False
    await connection.execute(_EVICT, {"shards": list(range(MOST_SHARDS))})
    return True


async def lock_to_migrate(connection: AsyncConnection) -> bool:
    """If a migration is due, have the database alone for this transaction. Raises `NotYet`."""
    if await connection.run_sync(schema.is_current):
        return False
    await _lock(connection, func.pg_try_advisory_xact_lock(TAKING_LOCK), "another to start")
    if await connection.run_sync(schema.is_current):
        return False
    older = "every process of the older version to stop"
    if not await clear_shards(connection):
        raise NotYet(older)
    await _lock(connection, func.pg_try_advisory_xact_lock(OWNER_LOCK), older)
    return True


async def migrate(connection: AsyncConnection) -> None:
    """For the caller to commit. Raises `NotYet`."""
    if await lock_to_migrate(connection):
        await connection.run_sync(schema.upgrade)
        # A process of the older version may be running yet, with its lock lost. This stops it.
        await _set_note(connection, OWNER, "migration")
        await _end_all_leases(connection)


async def _evict(connection: AsyncConnection, shards: Sequence[int]) -> None:
    """Whoever has let a lease run out may be frozen in the middle of a transaction."""
    await connection.execute(_EVICT, {"shards": shards})
    locks = (func.pg_try_advisory_xact_lock(SHARD_LOCKS, n) for n in shards)
    await _lock(connection, and_(true(), *locks), "the last holder's connection to close")


async def _lock(connection: AsyncConnection, attempt: ColumnElement[bool], awaited: str) -> None:
    if not await connection.scalar(select(attempt)):
        raise NotYet(awaited)


async def _cut_afresh(connection: AsyncConnection, total: int) -> None:
    await _end_all_leases(connection)
    uptime = float(await connection.scalar(select(NoteRow.value).filter_by(name=UPTIME)) or 0)
    rows = [{"shard": n, "total": total, "renewed_at": 0, "uptime": uptime} for n in range(total)]
    await connection.execute(insert(LeaseRow), rows)


async def _end_all_leases(connection: AsyncConnection) -> None:
    if leases := (await connection.execute(_LEASES)).all():
        await _set_note(connection, UPTIME, repr(await _level(connection, leases)))
        await connection.execute(delete(LeaseRow))


async def _level(connection: AsyncConnection, leases: Leases) -> float:
    """Move these shards' clocks onto one reading of the uptime, with the same time left."""
    latest: float = max(lease.uptime for lease in leases)
    for lease in leases:
        if behind := latest - lease.uptime:
            shard = Shards(lease.shard, lease.shard, lease.total)
            matches = MatchRow.status.in_(UNFINISHED), shard.holding(MATCH_CLUB)
            events = EventRow.round_due.is_not(None), shard.holding(EventRow.guild_id)
            await connection.execute(
                update(MatchRow).where(*matches).values(counted_at=MatchRow.counted_at + behind)
            )
            await connection.execute(
                update(EventRow).where(*events).values(round_due=EventRow.round_due + behind)
            )
    return latest


async def _set_note(connection: AsyncConnection, name: str, value: str) -> None:
    await connection.execute(delete(NoteRow).filter_by(name=name))
    await connection.execute(insert(NoteRow).values(name=name, value=value))
