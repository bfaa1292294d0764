"""Every use of discord.py's private names. Check each of them when upgrading it."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

import discord

Parser: TypeAlias = Callable[[Any], None]


def replace_parser(client: discord.Client, event: str, parser: Parser) -> Parser:
    """Have `parser` be given a gateway event's payload, and return the parser that it replaces."""
    parsers = client._connection.parsers
    earlier, parsers[event] = parsers[event], parser
    return earlier


def interaction_from(client: discord.Client, payload: Any) -> discord.Interaction:
    return discord.Interaction(data=payload, state=client._connection)


def is_gated(client: discord.Client) -> bool:
    """Whether discord.py is holding every request back, after a global 429."""
    # The event is made at the login.
    is_open = client.http._global_over
    return bool(is_open) and not is_open.is_set()


def heartbeat_sender(shard: discord.ShardInfo) -> Callable[[], Awaitable[None]] | None:
    """A function that sends one gateway heartbeat, or None if the socket sends none."""
    socket = shard._parent.ws
    heart = getattr(socket, "_keep_alive", None)
    return (lambda: socket.send_as_json(heart.beat())) if heart else None
