"""Works out which channels someone can see, from what Discord has told the bot."""

import discord

from db.matches.visibility import Onlooker


def onlooker_of(interaction: discord.Interaction) -> Onlooker:
    """Whoever made this interaction. Outside the bot's servers, they see only their own play."""
    member, guild = interaction.user, interaction.client.get_guild(interaction.guild_id or 0)
    if guild is None or not isinstance(member, discord.Member):
        return Onlooker(member.id)
    channels = [each for each in guild.channels if each.permissions_for(member).view_channel]
    # Who is in a private thread is not known without asking, but its moderators all see it.
    moderated = (each.id for each in channels if each.permissions_for(member).manage_threads)
    seen = frozenset([*(each.id for each in channels), interaction.channel_id or 0])
    return Onlooker(member.id, seen, frozenset(moderated), interaction.permissions.administrator)


def public_of(interaction: discord.Interaction) -> Onlooker:
    """All who will read a public answer to this interaction."""
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    seen = [each.id for each in guild.channels if is_open_to_all(each)] if guild else []
    return Onlooker(0, frozenset([*seen, interaction.channel_id or 0]))


def is_open_to_all(channel: discord.abc.GuildChannel) -> bool:
    is_denied_to_some = any(each.view_channel is False for each in channel.overwrites.values())
    everyone = channel.permissions_for(channel.guild.default_role)
    return everyone.view_channel and not is_denied_to_some
