"""Whom a new message notifies."""

import re
from collections.abc import Mapping

from discord import Permissions

from bot.demo.standin.entities import Guild, Message, User
from bot.demo.standin.payload import Payload
from bot.demo.standin.versions import Version

# What is parsed in a message that has no allowed_mentions.
REPLY_DEFAULT: Payload = {"parse": ["users"]}
ORDINARY_DEFAULT: Payload = {"parse": ["users", "roles", "everyone"]}


def notified_by(message: Message, version: Version, users: Mapping[int, User]) -> set[User]:
    """In a guild, those who are mentioned. In a DM or a group, everyone. Never the author."""
    channel = message.channel
    if message.silent or message.ephemeral:
        return set()
    if channel.guild:
        reached = _mentioned(message, version, channel.guild, users)
    else:
        reached = {channel.recipient} if channel.recipient else set(channel.people)
    return {
        user
        for user in reached
        if channel.admits(user) and not user.is_bot and user is not message.author
    }


def _mentioned(
    message: Message, version: Version, guild: Guild, users: Mapping[int, User]
) -> set[User]:
    allowed = version.allowed_mentions
    if allowed is None:
        allowed = REPLY_DEFAULT if message.origin else ORDINARY_DEFAULT
    parsed = allowed.get("parse", ())
    author = message.author
    permissions = message.channel.app_permissions if author is guild.bot else author.permissions
    may_mention_all = Permissions(permissions).mention_everyone
    if may_mention_all and "everyone" in parsed and re.search("@(everyone|here)", version.content):
        return set(users.values())

    mentioned = {users[user_id] for user_id in version.pinged if user_id in users}
    listed = {int(role_id) for role_id in allowed.get("roles", ())}
    for role in guild.roles:
        is_allowed = "roles" in parsed or role.id in listed
        if role.mention in version.content and is_allowed and (role.mentionable or may_mention_all):
            mentioned |= role.members
    return mentioned
