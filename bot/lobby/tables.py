"""The tables in memory: at most one for each unfinished match, found by its id or its channel."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from weakref import WeakValueDictionary

from bot.host.cog import AnyGameCog
from bot.lobby.hosted_table import HostedTable, TableServices
from bot.refusal import Refusal
from bot.table.snapshot import Snapshot
from db.connection.errors import Unavailable
from db.connection.persisting import retry_while_unavailable
from db.matches.unfinished import UnfinishedMatches
from db.values.matches import Match, StopReason, StoredMatch
from games.words import say

log = logging.getLogger(__name__)


class Tables:
    def __init__(
        self,
        games: Mapping[str, AnyGameCog],
        shared: TableServices,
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
        others = self.in_channel(channel_id) if cog.fills_channel else []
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
        """Drop a table whose opening failed, and delete it from storage in case it was saved."""
        self.drop(table)
        self._shared.scheduler.spawn(retry_while_unavailable(self._storage.discard)(table.match.id))

    def drop(self, table: HostedTable) -> None:
        """Remove a table from memory. Its match stays in storage."""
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

    async def lose_place(self, match_ids: Iterable[int], reason: StopReason) -> None:
        """As `HeldTable.lose_place`, for each of these matches."""
        for match_id in match_ids:
            if table := await self.get(match_id):
                async with table.held() as held:
                    await held.lose_place(reason)

    async def change_seat(self, match_id: int, user_id: int, **changes: object) -> None:
        """Change a person's name or display preferences in an unfinished match."""
        if table := await self.get(match_id):
            async with table.held() as held:
                seat = held.match.seat_of(user_id)
                if held.match.is_unfinished and seat is not None:
                    await held.save(held.match.with_seat(seat, **changes))

    async def _load(self, match_id: int) -> HostedTable | None:
        stored = await self._storage.load(match_id)
        if stored is None or not self._is_ours(stored.match.club_id):
            return None
        if not (stored.match.is_unfinished or stored.unshown):
            return self._build(stored)
        clicks = await self._shared.message_services.saved_clicks.load(match_id)
        table = self._keep(self._build(stored))
        table.resume(clicks)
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
