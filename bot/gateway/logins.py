"""Spaces out logins to the gateway among processes. discord.py does so only within one."""

import asyncio
import logging

import discord

from db.connection.database import Database
from db.connection.errors import Unavailable
from db.connection.lease import book_turn

log = logging.getLogger(__name__)

LOGIN_SECONDS = 5.3
"""Discord's 5, and a margin for delays on the way."""


class Logins:
    def __init__(self, client: discord.AutoShardedClient, database: Database) -> None:
        self._client = client
        self._database = database
        self._at_once = 0

    async def wait_for_turn(self, shard: int) -> None:
        if not self._at_once:
            self._at_once = (await self._client.fetch_session_start_limits()).max_concurrency
        try:
            seconds = await book_turn(
                self._database, f"login {shard % self._at_once}", LOGIN_SECONDS
            )
        except Unavailable as error:
            log.warning("Could not book a turn to log in: %s", error)
            seconds = LOGIN_SECONDS
        await asyncio.sleep(seconds)
