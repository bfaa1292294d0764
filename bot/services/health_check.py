"""Whether this process is healthy, and telling an outside service so."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NoReturn

import aiohttp

from bot.gateway.health import GatewayHealth
from db.connection.database import Database
from db.connection.errors import Unavailable

log = logging.getLogger(__name__)

PING_SECONDS = 60


async def health_problem(database: Database, gateway: GatewayHealth) -> str | None:
    """What is wrong, in a sentence for the operator, or None if nothing is."""
    try:
        await database.check()
    except Unavailable:
        return "The database is unavailable."
    return None if gateway.is_whole else "Not connected to Discord."


async def ping_while_healthy(
    url: str,
    problem: Callable[[], Awaitable[str | None]],
    seconds: float,
    proxy_options: Mapping[str, Any],
) -> NoReturn:
    """Fetch the URL every `seconds`, unless there is a problem. The URL is never logged."""
    last_failure: str | None = None
    timeout = aiohttp.ClientTimeout(total=seconds / 4)
    async with aiohttp.ClientSession(timeout=timeout, **proxy_options) as session:
        while True:
            # The wait comes first, so that a bot that crashes soon after each start looks down.
            await asyncio.sleep(seconds)
            if await problem():
                continue
            failure = await _fetch(session, url)
            if failure and failure != last_failure:
                log.warning("Could not fetch PARLOUR_HEARTBEAT_URL: %s.", failure)
            elif last_failure and not failure:
                log.info("PARLOUR_HEARTBEAT_URL answers again.")
            last_failure = failure


async def _fetch(session: aiohttp.ClientSession, url: str) -> str | None:
    """The kind of failure, if any. An error's own text may quote the URL."""
    try:
        async with session.get(url) as response:
            return None if response.ok else f"status {response.status}"
    except (aiohttp.ClientError, OSError, ValueError) as error:
        return type(error).__name__
