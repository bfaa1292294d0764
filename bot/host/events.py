"""What Discord tells the host besides clicks: reactions, deletions, and the state of the link."""

from collections.abc import Collection

import discord
from discord.ext import commands

from bot.host import playing, screens
from bot.host.host import Host

listener = commands.Cog.listener()


class Events(commands.Cog):
    """It listens to raw events, since the others fire only for what discord.py has cached."""

    def __init__(self, host: Host) -> None:
        self._host = host

    @listener
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        await self._reacted(event, added=True)

    @listener
    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        await self._reacted(event, added=False)

    @listener
    async def on_message(self, message: discord.Message) -> None:
        # Our own reposts do not count, or two tables would chase each other down the channel.
        is_repost = message.author.id == self._host.user_id and not message.interaction_metadata
        if not is_repost and not message.flags.ephemeral:
            for table in self._host.in_channel(message.channel.id):
                table.display.table.someone_spoke()

    @listener
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        # Near a rate limit, discord.py sleeps after an edit, so this can be the first word of it.
        for table in self._host.in_channel(event.channel_id):
            if table.display.table.message_id == event.message_id:
                table.referee.landed(screens.version_shown(event.message))

    @listener
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._deleted({event.message_id}, in_guild=event.guild_id is not None)

    @listener
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._deleted(event.message_ids, in_guild=True)

    @listener
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        matches = await self._host.live.in_channel(channel.guild.id, channel.id)
        await self._host.stop_all(matches, "Its channel was deleted.")

    @listener
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        matches = await self._host.live.in_channel(event.guild_id, event.thread_id)
        await self._host.stop_all(matches, "Its thread was deleted.")

    @listener
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        matches = await self._host.live.in_guild(guild.id)
        await self._host.stop_all(matches, "I was removed from its server.")

    @listener
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self._permissions_changed(channel.guild)

    @listener
    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self._permissions_changed(role.guild)

    @listener
    async def on_shard_disconnect(self, shard: int) -> None:
        self._host.link.lost(shard)
        for table in self._host.tables:
            if self._host.link.shard_of(table.match.guild_id) == shard:
                table.referee.void()

    @listener
    async def on_shard_connect(self, shard: int) -> None:
        self._host.link.found(shard)

    @listener
    async def on_shard_resumed(self, shard: int) -> None:
        self._host.link.found(shard)

    async def _reacted(self, event: discord.RawReactionActionEvent, *, added: bool) -> None:
        for table in self._host.in_channel(event.channel_id):
            if table.display.table.message_id == event.message_id:
                await playing.react(table, event.user_id, event.emoji.name, added=added)

    async def _deleted(self, message_ids: Collection[int], *, in_guild: bool) -> None:
        if in_guild:
            for match_id in await self._host.live.shown_in(message_ids):
                await self._host.wake(match_id)
        for table in self._host.tables:
            for message_id in message_ids:
                table.display.message_deleted(message_id)

    def _permissions_changed(self, guild: discord.Guild) -> None:
        for table in self._host.tables:
            if table.match.guild_id == guild.id:
                table.display.table.try_again()
