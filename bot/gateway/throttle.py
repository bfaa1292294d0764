"""Keeps requests on the bot's own token under Discord's global limit.

discord.py learns of that limit only by being refused, and refusals bring a ban. Answers to clicks
are outside the limit, and do not come this way.
"""

import asyncio
import heapq
from collections.abc import Awaitable, Callable
from enum import IntEnum, auto
from itertools import count
from typing import TypeVar

from bot.gateway.failures import REQUEST_TIMEOUT, TimedOut, translating_errors

T = TypeVar("T")

# A request that takes longer than this has reached Discord, or is waiting for its own channel.
LONGEST_FLIGHT = 2
LATER_BY = 30
"""For how many seconds `LATER` gives way to `SOON`. Under load there is no end of the latter."""


class Priority(IntEnum):
    FIRST = auto()
    """An answer to a click, or every clock, is waiting for it."""
    NOW = auto()
    """A player needs it in order to move."""
    SOON = auto()
    """Someone is watching, but play goes on without it."""
    LATER = auto()


class Withdrawn(Exception):
    """The request was taken out of the queue, and never made."""


class Ticket:
    """Lets a request be taken out of the queue, and a newer one take its place there."""

    def __init__(self, priority: Priority, replacing: "Ticket | None" = None) -> None:
        self.priority = priority
        self.queued_at: float | None = replacing.queued_at if replacing else None
        """When it, or the first that it replaces, began to wait. None once it has had its turn."""
        self.withdrawal: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def withdraw(self) -> None:
        """Have the request raise `Withdrawn` rather than wait. It is harmless once that is made."""
        if not self.withdrawal.done():
            self.withdrawal.set_result(None)


class Throttle:
    """Each request takes a slot, and keeps it until a second after its answer.

    So however they bunch up on the way, Discord counts no more in a second than there are slots.
    """

    def __init__(
        self,
        requests_a_second: int,
        is_gated: Callable[[], bool] = lambda: False,
        lease_is_valid: asyncio.Event | None = None,
    ) -> None:
        """`is_gated` says whether discord.py is holding every request back, after a global 429."""
        self._lease_is_valid = lease_is_valid
        self._is_gated = is_gated
        self._free = requests_a_second
        self._queue: list[tuple[Priority, float, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._keepers: set[asyncio.Task[None]] = set()

    async def run(
        self,
        request: Callable[[], Awaitable[T]],
        priority: Priority | Ticket,
        *,
        seconds_allowed: float | None = None,
    ) -> T:
        """Make a request in its turn, and wait up to `seconds_allowed` seconds for the answer.

        Raises `RequestFailed`, or `Withdrawn` if its ticket is withdrawn before its turn has come.
        """
        ticket = priority if isinstance(priority, Ticket) else Ticket(priority)
        await self._take_slot(ticket)
        ticket.queued_at = None
        if self._lease_is_valid:
            await self._lease_is_valid.wait()
        running = asyncio.ensure_future(request())
        keeper = asyncio.create_task(self._keep_slot(running))
        self._keepers.add(keeper)
        keeper.add_done_callback(self._keepers.discard)
        running.add_done_callback(_retrieve_error)
        # It is never cancelled. If it were sleeping out a global 429 at the time, discord.py
        # would leave its gate shut, and no request would ever be made again.
        await asyncio.wait([running], timeout=seconds_allowed or REQUEST_TIMEOUT)
        if not running.done():
            raise TimedOut(running)
        with translating_errors():
            return running.result()

    async def _take_slot(self, ticket: Ticket) -> None:
        if self._free:
            self._free -= 1
            return
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[None] = loop.create_future()
        if ticket.queued_at is None:
            ticket.queued_at = loop.time()
        rank = ticket.priority, ticket.queued_at
        if ticket.priority is Priority.LATER:
            rank = Priority.SOON, ticket.queued_at + LATER_BY
        heapq.heappush(self._queue, (*rank, next(self._arrivals), turn))
        try:
            await asyncio.wait([turn, ticket.withdrawal], return_when=asyncio.FIRST_COMPLETED)
        except asyncio.CancelledError:
            if not turn.cancel():
                self._free_slot()
            raise
        if turn.cancel():
            raise Withdrawn

    async def _keep_slot(self, request: asyncio.Future[T]) -> None:
        is_parked = True
        while is_parked and not request.done():
            # All that are parked at the gate leave together, so they must keep their slots.
            is_parked = self._is_gated()
            await asyncio.wait([request], timeout=LONGEST_FLIGHT)
            is_parked = is_parked or self._is_gated()
        asyncio.get_running_loop().call_later(1, self._free_slot)

    def _free_slot(self) -> None:
        while self._queue:
            *_, turn = heapq.heappop(self._queue)
            if not turn.done():
                turn.set_result(None)
                return
        self._free += 1


def _retrieve_error(request: asyncio.Future[T]) -> None:
    """Stop asyncio from logging the failure of a request that nobody waits for any more."""
    if not request.cancelled():
        request.exception()
