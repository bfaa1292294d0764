"""Frees the lock of a sole owner whose machine has died, while PostgreSQL keeps its session.

An owner uses its session every few seconds, and the server notes when. If one that was only frozen
is evicted, it finds another name in the claim before it writes again, and stops.
"""

from datetime import datetime

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from db.connection.claims import PULSE_LOCK

LONGEST_SILENCE = 30
PULSES = 10
"""How often an owner uses its session within the longest silence."""

_OWNER = (
    "FROM pg_locks JOIN pg_stat_activity USING (pid)"
    " WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 1"
    f" AND (classid::bigint << 32 | objid::bigint) = {PULSE_LOCK}"
)
_LAST_HEARD = text(f"SELECT state_change {_OWNER}")
# An active session may be in a long migration, unless it is waiting for its client.
_EVICT = text(
    f"SELECT pg_terminate_backend(pid) {_OWNER}"
    " AND (state <> 'active' OR wait_event_type = 'Client')"
    " AND state_change < clock_timestamp() - make_interval(secs => :seconds)"
)


async def owner_last_heard(connection: AsyncConnection) -> datetime | None:
    """None if there is no sole owner, or none that can be judged by its silence."""
    heard: datetime | None = await connection.scalar(_LAST_HEARD)
    return heard


async def evict_silent_owner(connection: AsyncConnection, seconds: float) -> bool:
    """End the owner's session if it has been silent for `seconds`. Returns whether it was."""
    return bool(await connection.scalar(_EVICT, {"seconds": seconds}))
