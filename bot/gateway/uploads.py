"""Gives up on an upload that is slow, without counting the time spent on a rate limit.

A plain timeout will not do. discord.py sleeps out rate limits inside a request, and cancelling it
during a global one would stop every later request.
"""

import asyncio
from collections.abc import Awaitable
from contextvars import ContextVar
from typing import TypeVar

import aiohttp

T = TypeVar("T")

UPLOAD_SECONDS = 2.5

_timeout: ContextVar[asyncio.Timeout | None] = ContextVar("upload timeout", default=None)


async def unless_slow(upload: Awaitable[T]) -> T:
    """Make one of discord.py's requests. Raises `TimeoutError` if Discord is slow to take it."""
    async with asyncio.timeout(None) as timeout:
        outer = _timeout.set(timeout)
        try:
            return await upload
        finally:
            _timeout.reset(outer)


def upload_timer() -> aiohttp.TraceConfig:
    """For the client's `http_trace`. It runs the timeout only while a request is on the wire."""

    async def started(*_: object) -> None:
        if (timeout := _timeout.get()) and timeout.when() is None:
            timeout.reschedule(asyncio.get_running_loop().time() + UPLOAD_SECONDS)

    async def ended(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        # After a server error discord.py tries again for 25 s, so the timeout runs on.
        if (timeout := _timeout.get()) and not timeout.expired() and request.response.status < 500:
            timeout.reschedule(None)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(started)
    trace.on_request_end.append(ended)
    return trace
