"""Finds the channel that the operator names, and knows what the bot needs there."""

import re
from collections.abc import Iterable
from typing import TypeAlias

import discord

from bot.lobby.venues import FOR_THREADS, PERMISSIONS

Channel: TypeAlias = (
    discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
)

COPY_THE_LINK = "In Discord, right-click or hold a text channel, choose Copy Link, and give that."

_ID = "([0-9]{17,20})"
_SPELLINGS = (_ID, f"<?#{_ID}>?", rf"<?\S*discord\S*/channels/(?:[0-9]+|@me)/{_ID}(?:[/?#]\S*)?>?")


class WrongChannel(Exception):
    """The message says what to do."""


def read_channel_id(text: str) -> int:
    """Read an id, a mention, or a link to a channel or a message in it. Raises `WrongChannel`."""
    for spelling in _SPELLINGS:
        found = re.fullmatch(spelling, text.strip().strip("\"'"), re.IGNORECASE)
        if found and int(found[1]) < 2**63:
            return int(found[1])
    # The text is not quoted, since it may be a token that was pasted by mistake.
    raise WrongChannel(f"--channel takes a channel's link or its id. {COPY_THE_LINK}")


async def find_channel(client: discord.Client, channel_id: int) -> Channel:
    """Raises `WrongChannel`, or discord.py's errors if Discord cannot be reached."""
    try:
        channel: object = await client.fetch_channel(channel_id)
    except discord.NotFound:
        raise WrongChannel(
            f"Discord has no channel with that id. Is it the id of a server? {COPY_THE_LINK}"
        ) from None
    except discord.Forbidden:
        raise WrongChannel(
            "The bot cannot see that channel. Add it to the server with the invite link that "
            "`parlour check` prints, and allow it View Channel. In a private thread, mention it."
        ) from None
    except discord.InvalidData:
        channel = None
    if isinstance(channel, discord.ForumChannel):
        raise WrongChannel("That is a forum. Give the link of one of its posts, or a text channel.")
    if isinstance(channel, discord.CategoryChannel):
        raise WrongChannel(f"That is a category. {COPY_THE_LINK}")
    if not isinstance(channel, Channel):
        raise WrongChannel(f"That is not a channel of a server. {COPY_THE_LINK}")
    if isinstance(channel, discord.Thread) and channel.locked:
        raise WrongChannel("That thread is locked. Unlock it, or give another channel.")
    return channel


def needed_to_post(channel: Channel) -> list[str]:
    if isinstance(channel, discord.Thread):
        return ["view_channel", "send_messages_in_threads", "embed_links"]
    is_voice_chat = not isinstance(channel, discord.TextChannel)
    return ["view_channel", "send_messages", "embed_links", *["connect"] * is_voice_chat]


def needed_to_play(channel: Channel) -> list[str]:
    extras = ["attach_files", "read_message_history", "add_reactions"]
    return [*needed_to_post(channel), *extras, *FOR_THREADS * holds_threads(channel)]


def holds_threads(channel: Channel) -> bool:
    return isinstance(channel, discord.TextChannel) and not channel.is_news()


def missing(channel: Channel, permissions: Iterable[str]) -> str:
    """The permissions that the bot lacks, as Discord names them, or an empty string."""
    allowed = channel.permissions_for(channel.guild.me)
    return ", ".join(
        PERMISSIONS.get(each, each.replace("_", " ").title())
        for each in permissions
        if not getattr(allowed, each)
    )
