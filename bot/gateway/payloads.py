"""Spares discord.py from building the messages that the bot drew itself.

Discord sends a whole message with every click and every edit. discord.py has no public way to see
an event's payload, or to be handed one, so its parsers are replaced.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import discord

from bot.gateway.internals import Parser, replace_parser

Payload: TypeAlias = dict[str, Any]

_EPHEMERAL = discord.MessageFlags.ephemeral.flag
_SUPPRESS_EMBEDS = discord.MessageFlags.suppress_embeds.flag
_CLICKED = "clicked message"
_BARE: Payload = {
    "content": "",
    "components": [],
    "attachments": [],
    "mentions": [],
    "referenced_message": None,
}


class MessageSummary(NamedTuple):
    """All that the bot reads of a message that was clicked or edited."""

    channel_id: int
    id: int
    footer: str
    is_ephemeral: bool
    is_suppressed: bool


def summarise_clicked_messages(client: discord.Client) -> None:
    """Have each interaction come with a summary in place of its message. See `clicked_message`."""
    parse: Parser = replace_parser(
        client, "INTERACTION_CREATE", lambda interaction: parse(with_summary(interaction))
    )


def listen_for_edits(client: discord.Client, on_edit: Callable[[MessageSummary], None]) -> None:
    """Call `on_edit` in place of discord.py's events for an edit, which each cost a task."""
    replace_parser(client, "MESSAGE_UPDATE", lambda message: on_edit(_summary(message)))


def with_summary(interaction: Payload) -> Payload:
    """An interaction's payload, with its message replaced by a summary."""
    if "message" not in interaction:
        return interaction
    changed = dict(interaction)
    # discord.py passes `data` on as it is, and drops whatever else it does not know.
    changed["data"] = changed["data"] | {_CLICKED: _summary(changed.pop("message"))}
    return changed


def clicked_message(interaction: discord.Interaction) -> MessageSummary | None:
    data: Any = interaction.data or {}
    summary: MessageSummary | None = data.get(_CLICKED)
    return summary


def trimmed(interaction: Payload) -> Payload:
    """An interaction's payload, made small enough to pass to another process."""
    if not (message := interaction.get("message")):
        return interaction
    embeds = [{"footer": {"text": footer}}] if (footer := _footer(message)) else []
    return interaction | {"message": message | _BARE | {"embeds": embeds}}


def _summary(message: Payload) -> MessageSummary:
    flags = message.get("flags", 0)
    return MessageSummary(
        int(message["channel_id"]),
        int(message["id"]),
        _footer(message),
        is_ephemeral=bool(flags & _EPHEMERAL),
        is_suppressed=bool(flags & _SUPPRESS_EMBEDS),
    )


def _footer(message: Payload) -> str:
    embeds = message.get("embeds")
    return str(embeds[0].get("footer", {}).get("text", "")) if embeds else ""
