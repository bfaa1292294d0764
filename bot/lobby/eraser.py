"""Erases a person who may be sitting at tables."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from bot.lobby.admission import Admission
from bot.lobby.tables import Tables
from bot.services.peers import Peers
from bot.services.preferences import PreferenceCache
from bot.table.table import HeldTable
from db.clubs.erasure import ErasureStep
from db.connection.errors import Unavailable
from db.matches.unfinished import UnfinishedMatches
from db.standings.amendments import Amendments
from db.values.matches import Status, StopReason

ERASE = "erase"
ERASE_TIMEOUT = 15


class Eraser:
    def __init__(
        self,
        tables: Tables,
        unfinished: UnfinishedMatches,
        amendments: Amendments,
        admission: Admission,
        steps: Sequence[ErasureStep],
        on_erased: Callable[[], None],
        preferences: PreferenceCache,
        peers: Peers,
    ) -> None:
        self._preferences = preferences
        self._peers = peers
        peers.on(ERASE, self._erase_here)
        self._tables = tables
        self._unfinished = unfinished
        self._amendments = amendments
        self._admission = admission
        self._steps = steps
        self._on_erased = on_erased

    async def erase(self, user_id: int) -> None:
        """Take a person out of their tables, and their id and name out of storage.

        Each process does so on its own shards. Raises `NoAnswer` if one has not said that it has.
        """
        shards = self._peers.shards
        done = set(await self._erase_here(user_id))
        for shard in range(shards.total):
            if shard not in done:
                done.update(await self._peers.ask(shard, ERASE, user_id, seconds=ERASE_TIMEOUT))

    async def _erase_here(self, user_id: int) -> list[int]:
        """Return the shards that this has covered."""
        self._admission.note_erasure(user_id, is_done=False)
        try:
            await self._amendments.erase(
                user_id, self._steps, within=self._away_from_tables(user_id)
            )
        finally:
            self._admission.note_erasure(user_id, is_done=True)
        self._preferences.forget(user_id)
        self._on_erased()
        return list(self._peers.shards.numbers)

    @asynccontextmanager
    async def _away_from_tables(self, user_id: int) -> AsyncIterator[None]:
        """Take a person out of their tables, and hold those, or one could save the name again."""
        seated = {t.match.id for t in self._tables if t.match.seat_of(user_id) is not None}
        async with AsyncExitStack() as holding:
            held = []
            for match_id in sorted(seated.union(await self._unfinished.of(user_id))):
                if table := await self._tables.get(match_id):
                    held.append(await holding.enter_async_context(table.held()))
                    await _walk_out(held[-1], user_id)
            for each in held:
                each.mark_for_reload()
            yield
            # If this fails, each table is read back by its next holder.
            with suppress(Unavailable):
                for each in held:
                    await each.reload()


async def _walk_out(held: HeldTable, user_id: int) -> None:
    seat = held.match.seat_of(user_id)
    if seat is None:
        return
    if held.match.status is Status.WAITING:
        await held.leave(seat, StopReason.PLAYER_LEFT)
    elif held.match.is_unfinished and seat in held.snapshot.players:
        await held.resign(seat)
