"""Turns a long wait for a rate limit into `RateLimited`, for requests that have a better way.

discord.py would sleep through the wait and then send the request again, however stale it has
become. One that ends here was refused and is not repeated, so it can never land late.
"""

from collections.abc import Awaitable
from contextvars import ContextVar
from http import HTTPStatus
from typing import TypeVar

import aiohttp

from bot.gateway.failures import RateLimited

T = TypeVar("T")

LONGEST_WAIT = 1
"""The seconds for which discord.py may still sleep, since no other way would be quicker."""

_is_impatient: ContextVar[bool] = ContextVar("is impatient", default=False)


async def unless_limited(request: Awaitable[T]) -> T:
    """Make one of discord.py's requests. Raises `RateLimited` if Discord asks for a long wait."""
    outer = _is_impatient.set(True)
    try:
        return await request
    finally:
        _is_impatient.reset(outer)


def with_rate_limit_check(trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
    """Add what `unless_limited` needs to the client's `http_trace`."""
    trace.on_request_end.append(_check)
    return trace


async def _check(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
    response = request.response
    if response.status != HTTPStatus.TOO_MANY_REQUESTS or not _is_impatient.get():
        return
    # discord.py must see a global limit, to hold back every other request too.
    is_global = "X-RateLimit-Global" in response.headers
    seconds = float(response.headers.get("Retry-After", 0))
    if seconds > LONGEST_WAIT and not is_global:
        response.release()
        raise RateLimited(seconds)
