"""Changes to stored results: voiding one, and erasing a person."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import replace

from db.clubs.erasure import Erasure, ErasureStep
from db.connection.database import Database, lock_person, upsert
from db.connection.long_reads import LongReads
from db.connection.scrubbing import NOTE, Scrub, empty_log, scrub
from db.matches.results import result_of
from db.models import NoteRow
from db.standings.erasing import erase_player
from db.standings.voiding import amend, unfinished_voids
from db.values.ratings import Result


class Amendments:
    def __init__(
        self, database: Database, long_reads: LongReads | None = None, players_a_write: int = 25
    ) -> None:
        """A void corrects the standings of `players_a_write` people in each transaction."""
        self._players_a_write = players_a_write
        self._database = database
        self._long_reads = long_reads or LongReads(database)
        # A recount reads ids that an erasure would change under it.
        self._one_at_a_time = asyncio.Lock()

    async def void(self, guild_id: int, match_id: int, *, voided: bool = True) -> bool:
        """Void or restore a result, and rate its season afresh. False if that changes nothing."""
        async with self._one_at_a_time:
            await self._finish_voiding()
            async with self._database.read() as connection:
                result = await result_of(connection, match_id)
            if result is None or result.guild_id != guild_id or result.voided == voided:
                return False
            await self._amend(replace(result, voided=voided))
            return True

    async def finish_voiding(self) -> None:
        """Wait for any void on this process's shards, and finish any that was cut off."""
        async with self._one_at_a_time:
            await self._finish_voiding()

    async def erase(
        self,
        user_id: int,
        steps: Sequence[ErasureStep] = (),
        *,
        within: AbstractAsyncContextManager[None] | None = None,
    ) -> None:
        """Replace a person with "a former player", after running the features' own `steps`.

        The old bytes stay in the database's files until `scrub`. `within` is entered only once it
        is this erasure's turn, so that whatever it holds does not wait for a void.
        """
        afterwards: list[Callable[[], None]] = []
        try:
            async with (
                self._one_at_a_time,
                within or nullcontext(),
                self._database.write() as connection,
            ):
                await lock_person(connection, user_id)
                erasure = Erasure(connection, user_id, self._database.shards, afterwards)
                if any([await step(erasure) for step in (*steps, erase_player)]):
                    await upsert(connection, NoteRow, [{"name": NOTE, "value": Scrub.DUE}])
        finally:
            for callback in afterwards:
                callback()

    async def scrub(self, *, is_starting: bool = False) -> Scrub:
        """Rid the files of whoever has been erased. Raises `Unavailable`."""
        async with self._one_at_a_time:
            state = await scrub(self._database, is_starting=is_starting)
            # Someone with no row left may be in the log yet, by a challenge that was closed.
            await empty_log(self._database)
            return state

    async def _finish_voiding(self) -> None:
        for result in await unfinished_voids(self._database):
            await self._amend(result)

    async def _amend(self, result: Result) -> None:
        await amend(self._database, self._long_reads, result, self._players_a_write)
