"""Checks that moves can be taken: Discord, the database, and the shard that gets DM clicks."""

import asyncio
import logging

from bot.gateway.health import GatewayHealth
from bot.services.peers import NoAnswer, Peers
from db.connection.database import Database
from db.connection.errors import Unavailable

log = logging.getLogger(__name__)

LINK = "link"
ASK_TIMEOUT = 4


class Heartbeat:
    def __init__(self, health: GatewayHealth, database: Database, peers: Peers) -> None:
        self._health = health
        self._database = database
        self._peers = peers
        self._last_link: str | None = None
        self._misses = 0
        peers.on(LINK, self._describe_link)

    async def beat(self, uptime: float) -> bool:
        """Store the uptime if all is well, and return whether it is."""
        try:
            if is_heard := all(await asyncio.gather(self._health.answers(), self._hears_dms())):
                await self._database.set_uptime(uptime)
        except Unavailable as error:
            log.warning("The clocks are stopped, since the database is unavailable: %s", error)
            return False
        return is_heard

    async def _hears_dms(self) -> bool:
        """Whether shard 0, which hears every click in a DM, has been up since it was last asked."""
        if self._peers.shards.hold(0):
            return True
        try:
            link = await self._peers.ask(0, LINK, seconds=ASK_TIMEOUT)
        except NoAnswer:
            link = None
        self._misses = 0 if link else self._misses + 1
        # One miss is usual at a start, or while a standby logs in.
        if self._misses == 2:
            log.warning("The clocks are stopped until shard 0, which hears all DMs, is back.")
        last, self._last_link = self._last_link, link
        return link is not None and last in (None, link)

    async def _describe_link(self) -> str | None:
        """An id that changes at each reconnection of this process, or None while it is down."""
        is_up = await self._health.shards_answer()
        return f"{self._peers.name} {self._health.changes}" if is_up else None
