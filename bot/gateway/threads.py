"""Looks up and renames threads, archived ones too."""

from functools import partial

import discord

from bot.gateway.throttle import Priority, Throttle


class Threads:
    """Each request may raise `RequestFailed`."""

    def __init__(self, client: discord.Client, throttle: Throttle) -> None:
        self._client = client
        self._throttle = throttle

    @property
    def bot_id(self) -> int | None:
        return self._client.user.id if self._client.user else None

    async def find(self, channel_id: int) -> discord.Thread | None:
        """The thread with this id, or None if it is any other kind of channel."""
        await self._client.wait_until_ready()
        channel = self._client.get_channel(channel_id) or await self._throttle.run(
            partial(self._client.fetch_channel, channel_id), Priority.LATER
        )
        return channel if isinstance(channel, discord.Thread) else None

    async def rename(self, thread_id: int, name: str) -> None:
        """Discord changes no archived thread, so one is reopened for this and archived again."""
        if thread := await self.find(thread_id):
            was_archived = thread.archived
            renaming = partial(thread.edit, name=name, archived=False)
            await self._throttle.run(renaming, Priority.LATER)
            if was_archived:
                await self._throttle.run(partial(thread.edit, archived=True), Priority.LATER)
