"""Whether the bot's link to Discord is up."""

import asyncio
from collections.abc import Callable, Sequence

import discord

from bot.gateway.failures import RequestFailed
from bot.gateway.internals import heartbeat_sender
from bot.gateway.throttle import Priority, Throttle
from db.connection.shards import Shards

ECHO_WAITS = (0.05, 0.2, 0.75, 2)
PROBE_SECONDS = 1


class GatewayHealth:
    def __init__(
        self, client: discord.AutoShardedClient, throttle: Throttle, on_change: Callable[[], None]
    ) -> None:
        self._client = client
        self._throttle = throttle
        self._on_change = on_change
        self._connected: set[int] = set()
        self._probe: asyncio.Future[list[bool]] | None = None
        self._probed_at = 0.0
        self.changes = 0
        """How often a shard has been lost or found."""

    @property
    def is_whole(self) -> bool:
        return len(self._connected) == len(self._shards)

    def shard_of(self, guild_id: int | None) -> int:
        return Shards(total=self._client.shard_count or 1).shard_of(guild_id or 0)

    def is_down(self, guild_id: int | None) -> bool:
        """True before the first connection, and from a disconnect until it has caught up.

        Of another process's shard nothing is known, so that is False.
        """
        shard = self.shard_of(guild_id)
        return shard not in self._connected and shard in self._shards

    def lost(self, shard: int) -> None:
        self._connected.discard(shard)
        self.changes, self._probe = self.changes + 1, None
        self._on_change()

    def found(self, shard: int) -> None:
        self._connected.add(shard)
        self.changes, self._probe = self.changes + 1, None
        self._on_change()

    async def answers(self) -> bool:
        """Whether every shard, and Discord's API, answers this moment.

        A dead link can go unnoticed for a minute, and the API can be down while the link is up.
        """
        return self.is_whole and all(
            await asyncio.gather(self._api_answers(), self.shards_answer())
        )

    async def shards_answer(self) -> bool:
        """However many ask, it sends few heartbeats, since Discord allows 120 sends a minute."""
        if not self.is_whole:
            return False
        now = asyncio.get_running_loop().time()
        if self._probe is None or now >= self._probed_at + PROBE_SECONDS:
            self._probe, self._probed_at = asyncio.gather(*map(self._echoes, self._connected)), now
        return all(await asyncio.shield(self._probe))

    @property
    def _shards(self) -> Sequence[int]:
        return self._client.shard_ids or range(self._client.shard_count or 1)

    async def _api_answers(self) -> bool:
        try:
            await self._throttle.run(self._client.application_info, Priority.FIRST)
        except RequestFailed:
            return False
        return True

    async def _echoes(self, shard_id: int) -> bool:
        shard = self._client.get_shard(shard_id)
        if shard is None:
            return False
        send_heartbeat = heartbeat_sender(shard)
        if send_heartbeat is None:
            return not shard.is_closed()
        before = shard.latency
        try:
            await send_heartbeat()
        except (discord.ConnectionClosed, OSError):
            return False
        for seconds in ECHO_WAITS:
            await asyncio.sleep(seconds)
            if shard.latency != before:
                return True
        return False
