"""Channels and DMs behind one interface, `Place`, for posting, editing and deleting."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from typing import Protocol, TypeVar

import discord

from bot.draw.screen import NOBODY, Pings, Screen
from bot.gateway.edit_limits import EditLimits
from bot.gateway.failures import (
    ChannelGone,
    MessageGone,
    RateLimited,
    RequestFailed,
    ThreadLocked,
)
from bot.gateway.rate_limits import unless_limited
from bot.gateway.sender import Draft, Sender
from bot.gateway.throttle import Priority, Throttle, Ticket
from bot.gateway.uploads import unless_slow
from bot.gateway.venue import Venue
from bot.timing import Scheduler

T = TypeVar("T")

NONCE_LENGTH = 25


class Place(Protocol):
    """Each request may raise `RequestFailed`."""

    channel_id: int | None
    """None for a DM that has not been opened yet."""

    async def post(self, screen: Screen, pings: Pings = NOBODY, *, key: str | None = None) -> int:
        """Send a new message, and return its id.

        Posts with the same `key` make one message, if they are within a few minutes.
        """

    async def edit(self, message_id: int, screen: Screen, *, ticket: Ticket | None = None) -> None:
        """Raises `RateLimited` rather than wait long for a rate limit.

        Raises `Withdrawn` if `ticket` is withdrawn while the request still waits for its turn.
        """

    async def delete(self, message_id: int) -> None: ...

    async def react(self, message_id: int, emoji: str) -> None: ...

    async def check(self) -> None:
        """Ask Discord whether people can still play here. If not, raise a `Denied`."""


class Places:
    def __init__(
        self,
        client: discord.Client,
        throttle: Throttle,
        sender: Sender,
        scheduler: Scheduler,
    ) -> None:
        self._client = client
        self._throttle = throttle
        self._shared = client, throttle, sender, EditLimits(scheduler)

    def channel(self, channel_id: int, priority: Priority) -> Place:
        return _Channel(*self._shared, priority, channel_id)

    def dm(self, user_id: int, channel_id: int | None, priority: Priority) -> Place:
        return _Dm(*self._shared, priority, channel_id, user_id)

    def venue(self, guild_id: int, channel_id: int) -> Venue:
        """Describe a channel from discord.py's cache, without an interaction."""
        channel = self._client.get_channel(channel_id)
        return Venue(guild_id, channel_id, channel, _permissions_in(channel))

    async def own_buttons(self, channel_id: int, since: float) -> set[str]:
        """The custom ids on the bot's posts, of the first 100 since. Raises `RequestFailed`."""
        channel = self._client.get_partial_messageable(channel_id)

        async def read() -> list[discord.Message]:
            after = datetime.fromtimestamp(since, UTC)
            return [message async for message in channel.history(limit=100, after=after)]

        return {
            control.custom_id or ""
            for message in await self._throttle.run(read, Priority.LATER)
            if message.author == self._client.user
            for row in message.components
            if isinstance(row, discord.ActionRow)
            for control in row.children
        }


def _permissions_in(channel: object) -> discord.Permissions | None:
    """The bot's own, in a server's channel or thread that discord.py has cached."""
    # A thread's are not its parent's, which lose Embed Links and Attach Files with Send Messages.
    if isinstance(channel, discord.Thread):
        return channel.permissions_for(channel.guild.me) if channel.parent else None
    if isinstance(channel, discord.abc.GuildChannel):
        return channel.permissions_for(channel.guild.me)
    return None


@dataclass
class _Channel:
    """A server's channel or thread, which the bot's own token reaches."""

    _client: discord.Client
    _throttle: Throttle
    _sender: Sender
    _edit_limits: EditLimits
    _priority: Priority
    channel_id: int | None

    async def post(self, screen: Screen, pings: Pings = NOBODY, *, key: str | None = None) -> int:
        async def request(screen: Screen) -> int:
            if key:
                # Discord refuses the nonce of a message that has since been deleted.
                with suppress(MessageGone):
                    return await self._post_once(screen, pings, key)
            return (await self._send(screen, lambda: self._channel.send(**screen.as_new(pings)))).id

        return await self._sender.post(request, await self._draft(screen))

    async def edit(self, message_id: int, screen: Screen, *, ticket: Ticket | None = None) -> None:
        message = self._channel.get_partial_message(message_id)

        async def request(screen: Screen) -> None:
            await self._send(
                screen, lambda: unless_limited(message.edit(**screen.as_edit())), ticket
            )

        self._edit_limits.charge(self._channel.id, message_id)
        try:
            await self._sender.edit(request, await self._draft(screen), message_id)
        except RateLimited as error:
            self._edit_limits.note_refusal(message_id, error)
            raise

    async def delete(self, message_id: int) -> None:
        await self._throttle.run(
            self._channel.get_partial_message(message_id).delete, Priority.LATER
        )

    async def react(self, message_id: int, emoji: str) -> None:
        await self._run(partial(self._channel.get_partial_message(message_id).add_reaction, emoji))

    async def check(self) -> None:
        guild = getattr(self._client.get_channel(self._channel.id), "guild", None)
        if guild and guild.unavailable:
            raise RequestFailed("its server is having an outage")
        channel = await self._run(partial(self._client.fetch_channel, self._channel.id))
        if isinstance(channel, discord.Thread) and channel.locked:
            raise ThreadLocked("the thread is locked")

    @property
    def _channel(self) -> discord.PartialMessageable:
        assert self.channel_id, "a DM is opened before anything else is asked of it"
        return self._client.get_partial_messageable(self.channel_id)

    async def _run(self, request: Callable[[], Awaitable[T]], ticket: Ticket | None = None) -> T:
        return await self._throttle.run(request, ticket or self._priority)

    async def _draft(self, screen: Screen) -> Draft:
        channel = self._client.get_channel(self._channel.id) if screen.illustration else None
        allowed = _permissions_in(channel)
        may_attach = allowed is None or allowed.attach_files
        return await self._sender.draft(screen, self._channel.id, may_attach=may_attach)

    async def _send(
        self,
        screen: Screen,
        request: Callable[[], Awaitable[T]],
        ticket: Ticket | None = None,
    ) -> T:
        """As `_run`, for a request that sends `screen`."""
        limited = (lambda: unless_slow(request())) if screen.is_painted else request
        return await self._run(limited, ticket)

    async def _post_once(self, screen: Screen, pings: Pings, key: str) -> int:
        nonce = sha256(key.encode()).hexdigest()[:NONCE_LENGTH]
        message = await self._send(
            screen, lambda: self._channel.send(**screen.as_new(pings), nonce=nonce)
        )
        if not screen.has_text_of(message):
            # Discord has returned the message of an earlier try, as it was then.
            await self._send(screen, lambda: message.edit(**screen.as_edit()))
        return message.id


@dataclass
class _Dm(_Channel):
    """The bot's DM with one user. It is opened when first needed, and again if its id is stale."""

    _user_id: int

    async def post(self, screen: Screen, pings: Pings = NOBODY, *, key: str | None = None) -> int:
        if self.channel_id is not None:
            with suppress(ChannelGone):
                return await super().post(screen, pings, key=key)
        opening = partial(self._client.create_dm, discord.Object(self._user_id))
        self.channel_id = (await self._run(opening)).id
        return await super().post(screen, pings, key=key)

    async def edit(self, message_id: int, screen: Screen, *, ticket: Ticket | None = None) -> None:
        try:
            await super().edit(message_id, screen, ticket=ticket)
        except ChannelGone as error:
            raise MessageGone(error) from error
