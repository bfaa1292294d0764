"""What is known of a channel in which a table is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import discord

from db.values.matches import Reach


@dataclass(frozen=True, slots=True)
class Venue:
    guild_id: int
    """0 in a DM."""
    channel_id: int
    channel: object = None
    """discord.py's account of it, if there is one."""
    permissions: discord.Permissions | None = None
    """The bot's own, if they are known."""
    has_bot: bool = True
    """False if the server has added the app's commands, but not its bot."""
    reach: Reach = Reach.SERVER
    allows_public_replies: bool = True
    """False where a server keeps the replies of this person's own apps private."""

    @classmethod
    def of(cls, interaction: discord.Interaction) -> Self:
        guild_id, allowed = interaction.guild_id or 0, interaction.app_permissions
        where = guild_id, interaction.channel_id or 0, interaction.channel, allowed
        if not guild_id:
            return cls(*where, reach=Reach.OWN_DM if is_in_own_dm(interaction) else Reach.CLICKS)
        if interaction.client.get_guild(guild_id):
            return cls(*where)
        if interaction.is_user_integration() and not (
            interaction.is_guild_integration() and allowed.view_channel
        ):
            own, is_thread = (
                interaction.permissions,
                isinstance(interaction.channel, discord.Thread),
            )
            may_send = own.send_messages_in_threads if is_thread else own.send_messages
            is_public = own.use_external_apps and may_send
            return cls(*where, reach=Reach.CLICKS, allows_public_replies=is_public)
        # Added without its bot, an app still gets its commands, but no view of any channel.
        return cls(*where, has_bot=allowed.view_channel)

    @property
    def club_id(self) -> int:
        """As `Match.club_id`."""
        return self.guild_id if self.reach is Reach.SERVER else 0

    @property
    def is_thread(self) -> bool:
        return isinstance(self.channel, discord.Thread)

    @property
    def is_private_thread(self) -> bool:
        return isinstance(self.channel, discord.Thread) and self.channel.is_private()

    @property
    def parent_id(self) -> int | None:
        """Its channel, if it is a thread."""
        return self.channel.parent_id if isinstance(self.channel, discord.Thread) else None

    def still_there(self, channel_ids: Sequence[int]) -> list[int]:
        """Those of its server's channels that have not been deleted, as far as is known."""
        guild: discord.Guild | None = getattr(self.channel, "guild", None)
        return [each for each in channel_ids if not guild or guild.get_channel_or_thread(each)]

    @property
    def is_voice_chat(self) -> bool:
        return isinstance(self.channel, discord.VoiceChannel | discord.StageChannel)

    @property
    def holds_threads(self) -> bool:
        return isinstance(self.channel, discord.TextChannel) and not self.channel.is_news()

    @property
    def within(self) -> set[int]:
        """Its own id, and those of the channel and the category that hold it."""
        channel, found = self.channel, {self.channel_id}
        if isinstance(channel, discord.Thread):
            found.add(channel.parent_id)
            channel = channel.parent
        if isinstance(channel, discord.abc.GuildChannel) and channel.category_id:
            found.add(channel.category_id)
        return found


def is_in_own_dm(interaction: discord.Interaction) -> bool:
    """Friends' DMs have no server either, but others read them."""
    return interaction.guild_id is None and interaction.context.dm_channel
