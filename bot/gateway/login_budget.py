"""Keeps the bot under Discord's daily limit on gateway logins, past which its token is reset.

Discord keeps the count, over all shards, processes and restarts, so nothing is stored here.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus

import discord

from bot.gateway.failures import LIBRARY_ERRORS, REQUEST_TIMEOUT

log = logging.getLogger(__name__)

UNPACED_SHARE = 0.5
RESERVED_SHARE = 0.05
"""Kept back for processes that read the count at the same moment."""
RETRY_SECONDS = 5


class LoginBudget:
    def __init__(self, fetch_limits: Callable[[], Awaitable[discord.SessionStartLimits]]) -> None:
        self._fetch_limits = fetch_limits
        self._turn = asyncio.Lock()
        self.max_concurrency = 1
        """How many shards may log in at once, as Discord last said."""

    async def wait(self) -> None:
        """Return when one more login can be afforded.

        The first half of a day's logins go at once. The rest are spread over what is left of it.
        """
        async with self._turn:
            has_waited = False
            while limits := await self._read_limits():
                spare = limits.remaining - round(limits.total * RESERVED_SHARE)
                if limits.remaining > limits.total * UNPACED_SHARE or (has_waited and spare > 0):
                    return
                seconds = max(RETRY_SECONDS, limits.reset_after / 1000 / max(1, spare))
                log.warning(
                    "Only %d of the day's %d logins to Discord are left, so this one waits %.0f s. "
                    "Find out why the bot keeps restarting or reconnecting.",
                    limits.remaining,
                    limits.total,
                    seconds,
                )
                await asyncio.sleep(seconds)
                has_waited = True

    async def _read_limits(self) -> discord.SessionStartLimits | None:
        """Ask until Discord answers. None if it refuses the token, which the login will report."""
        level = logging.WARNING
        while True:
            try:
                async with asyncio.timeout(REQUEST_TIMEOUT):
                    limits = await self._fetch_limits()
            except (*LIBRARY_ERRORS, discord.GatewayNotFound) as error:
                cause = error.__cause__ or error
                if getattr(cause, "status", None) == HTTPStatus.UNAUTHORIZED:
                    return None
                log.log(level, "Waiting to log in until Discord can be reached: %r", cause)
                level = logging.DEBUG
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self.max_concurrency = limits.max_concurrency
                return limits
