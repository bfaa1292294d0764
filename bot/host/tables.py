"""The tables in memory: at most one for each unfinished match, found by its id or its channel."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from weakref import WeakValueDictionary

from bot.host.cog import AnyGameCog
from bot.host.wiring import HostedTable, Surroundings
from bot.refusal import Refusal
from bot.table.snapshot import Snapshot
from db.errors import Unavailable
from db.matches import Match, StopReason, StoredMatch
from db.unfinished import UnfinishedMatches
from games.words import say

log = logging.getLogger(__name__)

RETRY_SECONDS = 5


class Tables:
    def __init__(
        self,
        games: Mapping[str, AnyGameCog],
        shared: Surroundings,
        unfinished: UnfinishedMatches,
        is_ours: Callable[[int], bool] = lambda _: True,
    ) -> None:
        """`is_ours` says whether this process holds a club's shard."""
        self._is_ours = is_ours
        self._games = games
        self._shared = shared
        self._storage = shared.storage
        self._now = shared.scheduler.now
        self._unfinished = unfinished
        self._by_id: dict[int, HostedTable] = {}
        self._by_channel: dict[int, list[HostedTable]] = {}
        self._loading: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __iter__(self) -> Iterator[HostedTable]:
        return iter(list(self._by_id.values()))

    def __len__(self) -> int:
        return len(self._by_id)

    def in_channel(self, channel_id: int) -> list[HostedTable]:
        """The channel's unfinished tables that are in memory, as every one at live pace is."""
        return [t for t in self._by_channel.get(channel_id, ()) if t.match.is_unfinished]

    def rivals(self, cog: AnyGameCog, channel_id: int) -> list[HostedTable]:
        """The tables in a server's channel that one of this game could not share its edits with."""
        others = self.in_channel(channel_id) * cog.fills_channel
        return [table for table in others if table.cog.fills_channel and table.match.club_id]

    def in_memory(self, match_id: int) -> HostedTable | None:
        return self._by_id.get(match_id)

    async def get(self, match_id: int) -> HostedTable | None:
        """The match's table, from storage if need be, or None if this process has no such match."""
        if match_id not in self._by_id:
            async with self._loading.setdefault(match_id, asyncio.Lock()):
                if match_id not in self._by_id:
                    return await self._load(match_id)
        self._by_id[match_id].used_at = self._now()
        return self._by_id[match_id]

    async def look_at(self, match_id: int) -> Snapshot | None:
        """How a match stands, whichever process holds it. Only ours have their live clocks."""
        if table := await self.get(match_id):
            return table.snapshot
        stored = await self._storage.load(match_id)
        return Snapshot.of(self._games[stored.match.game].game, stored) if stored else None

    async def wake(self, match_id: int) -> None:
        """Load a table, and end its match if it cannot be loaded."""
        try:
            await self.get(match_id)
        except Unavailable:
            raise
        except Exception:
            log.exception("Match %d cannot be replayed, so it ends with no result.", match_id)
            await self._unfinished.give_up(match_id, StopReason.UNREADABLE)

    def add(self, match: Match) -> HostedTable:
        """Make the table of a match that has not been saved yet. Raises `Refusal`."""
        if not self._is_ours(match.club_id):
            # A rematch can change clubs, where a server has added or removed the bot.
            raise Refusal(
                say("This table has closed. Open another with `/{game}`.", game=match.game)
            )
        return self._keep(self._build(StoredMatch(match, (), unshown=True)))

    def discard(self, table: HostedTable) -> None:
        """Let go of a table whose opening failed, and make sure that it was not stored."""
        self.drop(table)
        self._shared.scheduler.spawn(self._delete(table.match.id))

    def drop(self, table: HostedTable) -> None:
        """Let go of a table. Its match stays in storage."""
        match = table.match
        if self._by_id.get(match.id) is table:
            table.suspend()
            del self._by_id[match.id]
            self._by_channel[table.channel_id].remove(table)
            if not self._by_channel[table.channel_id]:
                del self._by_channel[table.channel_id]

    async def stop(self, match_ids: Iterable[int], reason: StopReason) -> None:
        """End each of these matches with no result."""
        for match_id in match_ids:
            if table := await self.get(match_id):
                async with table.held() as held:
                    await held.stop(reason)

    async def change_seat(self, match_id: int, user_id: int, **changes: object) -> None:
        """Change how a person is known or spoken to at a table, if they are still at it."""
        if table := await self.get(match_id):
            async with table.held() as held:
                seat = held.match.seat_of(user_id)
                if held.match.is_unfinished and seat is not None:
                    await held.save(held.match.with_seat(seat, **changes))

    async def _delete(self, match_id: int) -> None:
        while True:
            try:
                return await self._storage.discard(match_id)
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)

    async def _load(self, match_id: int) -> HostedTable | None:
        stored = await self._storage.load(match_id)
        if stored is None or not self._is_ours(stored.match.club_id):
            return None
        table = self._build(stored)
        if table.match.is_unfinished or stored.unshown:
            self._keep(table).resume()
        return table

    def _build(self, stored: StoredMatch) -> HostedTable:
        channel_id = stored.match.channel_id
        return HostedTable(
            stored,
            self._games[stored.match.game],
            self._shared,
            quick_tables_here=lambda: sum(
                table.cog.is_quick and table.snapshot.position.in_play
                for table in self.in_channel(channel_id)
            ),
            on_idle=self._drop_if_done,
        )

    def _keep(self, table: HostedTable) -> HostedTable:
        self._by_id[table.match.id] = table
        self._by_channel.setdefault(table.channel_id, []).append(table)
        return table

    def _drop_if_done(self, table: HostedTable) -> None:
        if not table.match.is_unfinished and table.messages.is_idle:
            self.drop(table)
