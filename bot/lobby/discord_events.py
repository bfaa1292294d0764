"""What Discord tells the bot besides clicks: reactions, deletions, and the state of the link."""

from collections.abc import Collection

import discord
from discord.ext import commands

from bot.gateway.health import GatewayHealth
from bot.gateway.payloads import MessageSummary
from bot.ids import TableAction
from bot.lobby.controls.quick_taps import QuickTaps
from bot.lobby.feature_hooks import FeatureHooks
from bot.lobby.tables import Tables
from bot.services.peers import Peers
from db.clubs.store import Clubs
from db.matches.unfinished import UnfinishedMatches
from db.values.matches import StopReason

DELETED = "deleted"

listener = commands.Cog.listener()


class DiscordEvents(commands.Cog):
    """It listens to raw events, since the others fire only for what discord.py has cached."""

    def __init__(
        self,
        bot_id: int,
        tables: Tables,
        unfinished: UnfinishedMatches,
        clubs: Clubs,
        hooks: FeatureHooks,
        health: GatewayHealth,
        quick_taps: QuickTaps,
        peers: Peers,
    ) -> None:
        self._peers = peers
        peers.on(DELETED, self._deleted)
        self._bot_id = bot_id
        self._tables = tables
        self._unfinished = unfinished
        self._clubs = clubs
        self._hooks = hooks
        self._health = health
        self._quick_taps = quick_taps

    @listener
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        await self._reacted(event, added=True)

    @listener
    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        await self._reacted(event, added=False)

    @listener
    async def on_message(self, message: discord.Message) -> None:
        if message.author.id == self._bot_id and not message.flags.ephemeral:
            for match_id in _matches_controlled_by(message):
                if table := self._tables.in_memory(match_id):
                    table.messages.saw_post(message.channel.id, message.id)
        # Our own reposts do not count, or two tables would chase each other down the channel.
        is_repost = message.author.id == self._bot_id and not message.interaction_metadata
        if not is_repost and not message.flags.ephemeral:
            for table in self._tables.in_channel(message.channel.id):
                table.messages.count_message()

    def saw_edit(self, message: MessageSummary) -> None:
        for table in self._tables.in_channel(message.channel_id):
            table.messages.saw_edit(message.id, message.footer, is_suppressed=message.is_suppressed)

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
        await self._channel_lost(channel.guild.id, channel.id, StopReason.CHANNEL_DELETED)
        await self._clubs.forget_channel(channel.guild.id, channel.id)

    @listener
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_lost(event.guild_id, event.thread_id, StopReason.THREAD_DELETED)
        await self._clubs.forget_channel(event.guild_id, event.thread_id)

    @listener
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._channel_lost(event.guild_id, event.thread_id, StopReason.THREAD_LOCKED)

    @listener
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for channel_lost in self._hooks.channel_lost:
            await channel_lost(guild.id, None)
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

    async def _channel_lost(self, guild_id: int, channel_id: int, reason: StopReason) -> None:
        for channel_lost in self._hooks.channel_lost:
            await channel_lost(guild_id, channel_id)
        matches = await self._unfinished.in_channel(guild_id, channel_id)
        await self._tables.lose_place(matches, reason)

    async def _reacted(self, event: discord.RawReactionActionEvent, *, added: bool) -> None:
        for table in self._tables.in_channel(event.channel_id):
            if table.messages.public_id == event.message_id:
                await self._quick_taps.react(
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


def _matches_controlled_by(message: discord.Message) -> set[int]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    controls = (TableAction.parse(each.custom_id or "") for row in rows for each in row.children)
    return {control.match_id for control in controls if control}
