"""Spaces out logins to the gateway among processes. discord.py does so only within one."""

import asyncio
import logging

from db.connection.database import Database
from db.connection.errors import Unavailable
from db.connection.lease import book_turn

log = logging.getLogger(__name__)

LOGIN_SECONDS = 5.3
"""Discord's 5, and a margin for delays on the way."""


async def wait_for_turn(database: Database, shard: int, max_concurrency: int) -> None:
    try:
        seconds = await book_turn(database, f"login {shard % max_concurrency}", LOGIN_SECONDS)
    except Unavailable as error:
        log.warning("Could not book a turn to log in: %s", error)
        seconds = LOGIN_SECONDS
    await asyncio.sleep(seconds)
