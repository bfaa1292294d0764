"""Asks Discord about a server's members, since only a privileged intent tells of one leaving."""

import asyncio
import logging
from contextlib import suppress
from enum import Enum, auto
from functools import partial

import discord

from bot.gateway.failures import NotAMember, RequestFailed
from bot.gateway.throttle import Priority, Throttle

log = logging.getLogger(__name__)

# A click is waiting for the answer.
LOOKUP_TIMEOUT = 1.2
LOADING_SECONDS = 10


class Access(Enum):
    """Whether someone can play in a channel."""

    ALLOWED = auto()
    TIMED_OUT = auto()
    GONE = auto()
    """They are not in the server, or cannot see the channel."""
    UNKNOWN = auto()


class Members:
    def __init__(self, client: discord.Client, throttle: Throttle) -> None:
        self._client = client
        self._throttle = throttle

    async def find(self, guild: discord.Guild, user_id: int) -> discord.Member | None:
        """None if they have left. Raises `RequestFailed`."""
        with suppress(NotAMember):
            return await self._throttle.run(partial(guild.fetch_member, user_id), Priority.FIRST)
        return None

    async def access(self, guild_id: int, channel_id: int, user_id: int) -> Access:
        # A click in a DM can come before the servers have loaded.
        with suppress(TimeoutError):
            async with asyncio.timeout(LOADING_SECONDS):
                await self._client.wait_until_ready()
        guild = self._client.get_guild(guild_id)
        if guild is None:
            return Access.UNKNOWN
        try:
            asking = partial(guild.fetch_member, user_id)
            member = await self._throttle.run(
                asking, Priority.FIRST, seconds_allowed=LOOKUP_TIMEOUT
            )
            # An archived thread is not cached.
            channel = guild.get_channel_or_thread(channel_id) or await self._throttle.run(
                partial(guild.fetch_channel, channel_id),
                Priority.FIRST,
                seconds_allowed=LOOKUP_TIMEOUT,
            )
        except NotAMember:
            return Access.GONE
        except RequestFailed as error:
            log.warning("Could not look up a member: %s", error)
            return Access.UNKNOWN
        seen = channel.parent if isinstance(channel, discord.Thread) else channel
        if seen is None:
            return Access.UNKNOWN
        if not seen.permissions_for(member).view_channel:
            return Access.GONE
        return Access.TIMED_OUT if member.is_timed_out() else Access.ALLOWED
