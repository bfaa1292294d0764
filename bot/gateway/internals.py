"""Every use of discord.py's private names. Check each of them when upgrading it.

`Parlour.launch_shard` also overrides a method that is not documented.
"""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

import discord
from discord.http import MultipartParameters, Route, handle_message_parameters
from discord.shard import EventItem, EventType
from discord.webhook.async_ import async_context, interaction_message_response_params

Parser: TypeAlias = Callable[[Any], None]


def replace_parser(client: discord.Client, event: str, parser: Parser) -> Parser:
    """Have `parser` be given a gateway event's payload, and return the parser that it replaces."""
    parsers = client._connection.parsers
    earlier, parsers[event] = parsers[event], parser
    return earlier


def interaction_from(client: discord.Client, payload: Any) -> discord.Interaction:
    return discord.Interaction(data=payload, state=client._connection)


def answer_with_edit(interaction: discord.Interaction, edit: dict[str, Any]) -> Awaitable[object]:
    """As `InteractionResponse.edit_message`, but Discord is not asked to send the message back."""
    body = interaction_message_response_params(
        type=discord.InteractionResponseType.message_update.value,
        previous_allowed_mentions=interaction.client.allowed_mentions,
        **edit,
    )
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    return _request_by_token(interaction, route, body)


def edit_by_token(
    interaction: discord.Interaction, message: int | str, edit: dict[str, Any]
) -> Awaitable[object]:
    """As `Webhook.edit_message`, but no `Message` is built from the response."""
    body = handle_message_parameters(
        previous_allowed_mentions=interaction.client.allowed_mentions, **edit
    )
    route = Route(
        "PATCH",
        f"/webhooks/{{webhook_id}}/{{webhook_token}}/messages/{message}",
        webhook_id=interaction.application_id,
        webhook_token=interaction.token,
    )
    return _request_by_token(interaction, route, body)


def _request_by_token(
    interaction: discord.Interaction, route: Route, body: MultipartParameters
) -> Awaitable[object]:
    http = interaction.client.http
    return async_context.get().request(
        route,
        interaction._session,
        payload=body.payload,
        multipart=body.multipart,
        files=body.files,
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
    )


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


def intercept_new_sessions(
    client: discord.AutoShardedClient, hold: Callable[[Callable[[], None]], None]
) -> None:
    """When a shard must log in afresh, call `hold` with the function that lets it go on.

    `before_identify_hook` cannot wait for long: its socket is open, it is cancelled after a
    minute, and no other shard can resume meanwhile.
    """
    queue = client._AutoShardedClient__queue  # type: ignore[attr-defined]
    put = queue.put_nowait

    def intercept(item: EventItem) -> None:
        if item.shard and item.type in (EventType.identify, EventType.reconnect):
            # discord.py would say so only once the shard goes on.
            client.dispatch("shard_disconnect", item.shard.id)
            hold(lambda: put(item))
        else:
            put(item)

    queue.put_nowait = intercept
