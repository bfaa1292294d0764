"""Asks Discord about a server's members, since only a privileged intent tells of one leaving."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from bot.gateway.failures import NotAMember, RequestFailed
from bot.gateway.throttle import Priority, Throttle

log = logging.getLogger(__name__)

# A click is waiting for the answer.
PATIENCE = 1.2
LOADING_SECONDS = 10


class Members:
    def __init__(self, client: discord.Client, throttle: Throttle) -> None:
        self._client = client
        self._throttle = throttle

    async def may_take_part(self, guild_id: int, channel_id: int, user_id: int) -> bool | None:
        """Whether a user is in the server, sees the channel and is not timed out, or None."""
        # A click in a DM can come before the servers have loaded.
        with suppress(TimeoutError):
            async with asyncio.timeout(LOADING_SECONDS):
                await self._client.wait_until_ready()
        guild = self._client.get_guild(guild_id)
        if guild is None:
            return None
        try:
            asking = partial(guild.fetch_member, user_id)
            member = await self._throttle.run(asking, Priority.FIRST, patience=PATIENCE)
            # An archived thread is not cached.
            channel = guild.get_channel_or_thread(channel_id) or await self._throttle.run(
                partial(guild.fetch_channel, channel_id), Priority.FIRST, patience=PATIENCE
            )
        except NotAMember:
            return False
        except RequestFailed as error:
            log.warning("Could not look up a member: %s", error)
            return None
        seen = channel.parent if isinstance(channel, discord.Thread) else channel
        if seen is None:
            return None
        return seen.permissions_for(member).view_channel and not member.is_timed_out()
