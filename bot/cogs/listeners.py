"""What Discord tells the bot besides clicks: reactions, deletions, and the state of the link."""

from collections.abc import Collection

import discord
from discord.ext import commands

from bot.controls.tapping import Tapping
from bot.gateway.health import GatewayHealth
from bot.gateway.payloads import Edit
from bot.host.events.runner import EventRunner
from bot.host.peers import Peers
from bot.host.tables import Tables
from db.clubs import Clubs
from db.matches import StopReason
from db.unfinished import UnfinishedMatches

DELETED = "deleted"

listener = commands.Cog.listener()


class Listeners(commands.Cog):
    """It listens to raw events, since the others fire only for what discord.py has cached."""

    def __init__(
        self,
        bot_id: int,
        tables: Tables,
        unfinished: UnfinishedMatches,
        clubs: Clubs,
        events: EventRunner,
        health: GatewayHealth,
        tapping: Tapping,
        peers: Peers,
    ) -> None:
        self._peers = peers
        peers.on(DELETED, self._deleted)
        self._bot_id = bot_id
        self._tables = tables
        self._unfinished = unfinished
        self._clubs = clubs
        self._events = events
        self._health = health
        self._tapping = tapping

    @listener
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        await self._reacted(event, added=True)

    @listener
    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        await self._reacted(event, added=False)

    @listener
    async def on_message(self, message: discord.Message) -> None:
        # Our own reposts do not count, or two tables would chase each other down the channel.
        is_repost = message.author.id == self._bot_id and not message.interaction_metadata
        if not is_repost and not message.flags.ephemeral:
            for table in self._tables.in_channel(message.channel.id):
                table.messages.someone_spoke()

    @listener
    async def on_edit(self, edit: Edit) -> None:
        for table in self._tables.in_channel(edit.channel_id):
            table.messages.saw_edit(edit.message_id, edit.footer, is_suppressed=edit.is_suppressed)

    @listener
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if event.guild_id is None:
            self._peers.tell(DELETED, [event.message_id])
        await self._deleted({event.message_id})

    @listener
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._deleted(event.message_ids)

    @listener
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._events.give_up_in(channel.guild.id, channel.id)
        matches = await self._unfinished.in_channel(channel.guild.id, channel.id)
        await self._tables.stop(matches, StopReason.CHANNEL_DELETED)
        await self._clubs.forget_channel(channel.guild.id, channel.id)

    @listener
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._events.give_up_in(event.guild_id, event.thread_id)
        matches = await self._unfinished.in_channel(event.guild_id, event.thread_id)
        await self._tables.stop(matches, StopReason.THREAD_DELETED)
        await self._clubs.forget_channel(event.guild_id, event.thread_id)

    @listener
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._events.give_up_in(event.guild_id, event.thread_id)
            matches = await self._unfinished.in_channel(event.guild_id, event.thread_id)
            await self._tables.stop(matches, StopReason.THREAD_LOCKED)

    @listener
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._events.give_up_in(guild.id)
        await self._tables.stop(await self._unfinished.in_guild(guild.id), StopReason.BOT_REMOVED)

    @listener
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self._permissions_changed(channel.guild)

    @listener
    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self._permissions_changed(role.guild)

    @listener
    async def on_member_update(self, _: object, member: discord.Member) -> None:
        if member.id == self._bot_id:
            self._permissions_changed(member.guild)

    @listener
    async def on_shard_disconnect(self, shard: int) -> None:
        self._health.lost(shard)
        for table in self._tables:
            if self._health.shard_of(table.match.guild_id) == shard:
                table.referee.cancel_race()

    @listener
    async def on_shard_connect(self, shard: int) -> None:
        self._health.found(shard)

    @listener
    async def on_shard_resumed(self, shard: int) -> None:
        self._health.found(shard)

    async def _reacted(self, event: discord.RawReactionActionEvent, *, added: bool) -> None:
        for table in self._tables.in_channel(event.channel_id):
            if table.messages.public_id == event.message_id:
                await self._tapping.react(
                    table, event.message_id, event.user_id, event.emoji.name, added=added
                )

    async def _deleted(self, message_ids: Collection[int]) -> None:
        # The tables in memory come first, since they need no database, and it may be down.
        for table in self._tables:
            table.messages.saw_deletion(message_ids)
        for match_id in await self._unfinished.shown_in(message_ids):
            await self._tables.wake(match_id)
            if woken := self._tables.in_memory(match_id):
                woken.messages.saw_deletion(message_ids)

    def _permissions_changed(self, guild: discord.Guild) -> None:
        for table in self._tables:
            if table.match.guild_id == guild.id:
                table.messages.permissions_changed()
