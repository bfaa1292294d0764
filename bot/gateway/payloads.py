"""Spares discord.py from building every button and embed of messages that the bot drew itself.

It has no public way to see an event's payload, or to be handed one, so its parsers are replaced.
"""

from typing import Any, NamedTuple, TypeAlias

import discord

from bot.gateway.internals import Parser, replace_parser

Payload: TypeAlias = dict[str, Any]

_SUPPRESS_EMBEDS = discord.MessageFlags.suppress_embeds.flag
_BARE: Payload = {
    "content": "",
    "components": [],
    "attachments": [],
    "mentions": [],
    "referenced_message": None,
}


class Edit(NamedTuple):
    """The argument of an `on_edit` event."""

    channel_id: int
    message_id: int
    footer: str
    is_suppressed: bool


def patch_parsers(client: discord.Client) -> None:
    """Trim each interaction, and send `on_edit` in place of discord.py's events for an edit."""
    parse: Parser = replace_parser(client, "INTERACTION_CREATE", lambda each: parse(trimmed(each)))
    replace_parser(
        client, "MESSAGE_UPDATE", lambda message: client.dispatch("edit", _edit(message))
    )


def trimmed(interaction: Payload) -> Payload:
    """With little of the clicked message but its footer, which is all that is read of it."""
    if not (message := interaction.get("message")):
        return interaction
    embeds = [{"footer": {"text": footer}}] if (footer := _footer(message)) else []
    return interaction | {"message": message | _BARE | {"embeds": embeds}}


def _edit(message: Payload) -> Edit:
    is_suppressed = bool(message.get("flags", 0) & _SUPPRESS_EMBEDS)
    return Edit(int(message["channel_id"]), int(message["id"]), _footer(message), is_suppressed)


def _footer(message: Payload) -> str:
    embeds = message.get("embeds")
    return str(embeds[0].get("footer", {}).get("text", "")) if embeds else ""
