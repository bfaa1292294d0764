"""Places to post in. A place decides how a message is sent, so nothing else asks which it is."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeVar

import discord

from bot.draw.screen import NOBODY, Pings, Screen
from bot.gateway.failures import (
    ChannelGone,
    MessageGone,
    RequestFailed,
    ThreadLocked,
    TimedOut,
    best_effort,
)
from bot.gateway.fallback import EmojiFallback
from bot.gateway.throttle import Priority, Throttle
from bot.gateway.venue import Venue
from bot.timing import Scheduler

T = TypeVar("T")

# Making a thread has been seen to wait for minutes.
THREAD_SECONDS = 5


class Place(Protocol):
    """Each request may raise `RequestFailed`."""

    channel_id: int | None
    """None for a DM that has not been opened yet."""

    async def post(self, screen: Screen, pings: Pings = NOBODY) -> int:
        """Send a new message, and return its id."""

    async def edit(
        self, message_id: int, screen: Screen, *, unless: asyncio.Future[None] | None = None
    ) -> None:
        """Raises `Withdrawn` if `unless` is done while the request still waits for its turn."""

    async def delete(self, message_id: int) -> None: ...

    async def react(self, message_id: int, emoji: str) -> None: ...

    async def check(self) -> None:
        """Ask Discord whether people can still play here. If not, raise a `Denied`."""


class Places:
    def __init__(
        self,
        client: discord.Client,
        throttle: Throttle,
        fallback: EmojiFallback,
        scheduler: Scheduler,
    ) -> None:
        self._client = client
        self._throttle = throttle
        self._shared = client, throttle, fallback, scheduler

    def channel(self, channel_id: int, priority: Priority) -> Place:
        return _Channel(*self._shared, priority, channel_id)

    def dm(self, user_id: int, channel_id: int | None, priority: Priority) -> Place:
        return _Dm(*self._shared, priority, channel_id, user_id)

    def venue(self, guild_id: int, channel_id: int) -> Venue:
        """A channel that no click has come from."""
        channel = self._client.get_channel(channel_id)
        holder = channel.parent if isinstance(channel, discord.Thread) else channel
        if not isinstance(holder, discord.abc.GuildChannel):
            return Venue(guild_id, channel_id, channel)
        return Venue(guild_id, channel_id, channel, holder.permissions_for(holder.guild.me))

    async def open_thread(self, venue: Venue, name: str, *, stays_a_week: bool) -> int:
        """Make a thread in a venue that `holds_threads`. Raises `RequestFailed`."""
        assert isinstance(venue.channel, discord.TextChannel)
        request = partial(
            venue.channel.create_thread,
            name=name,
            type=discord.ChannelType.public_thread,
            auto_archive_duration=10080 if stays_a_week else 60,
        )
        return (await self._throttle.run(request, Priority.FIRST, patience=THREAD_SECONDS)).id


@dataclass
class _Channel:
    """A server's channel or thread, which the bot's own token reaches."""

    _client: discord.Client
    _throttle: Throttle
    _fallback: EmojiFallback
    _scheduler: Scheduler
    _priority: Priority
    channel_id: int | None

    async def post(self, screen: Screen, pings: Pings = NOBODY) -> int:
        async def request(screen: Screen) -> discord.Message:
            return await self._run(lambda: self._chat.send(**screen.as_new(pings)))

        try:
            return (await self._fallback.send(request, screen)).id
        except TimedOut as timeout:
            timeout.request.add_done_callback(self._delete_latecomer)
            raise

    async def edit(
        self, message_id: int, screen: Screen, *, unless: asyncio.Future[None] | None = None
    ) -> None:
        message = self._chat.get_partial_message(message_id)

        async def request(screen: Screen) -> None:
            await self._run(lambda: message.edit(**screen.as_edit()), unless)

        await self._fallback.send(request, screen)

    async def delete(self, message_id: int) -> None:
        await self._throttle.run(self._chat.get_partial_message(message_id).delete, Priority.LATER)

    async def react(self, message_id: int, emoji: str) -> None:
        await self._run(partial(self._chat.get_partial_message(message_id).add_reaction, emoji))

    async def check(self) -> None:
        guild = getattr(self._client.get_channel(self._chat.id), "guild", None)
        if guild and guild.unavailable:
            raise RequestFailed("its server is having an outage")
        channel = await self._run(partial(self._client.fetch_channel, self._chat.id))
        if isinstance(channel, discord.Thread) and channel.locked:
            raise ThreadLocked("the thread is locked")

    @property
    def _chat(self) -> discord.PartialMessageable:
        assert self.channel_id, "a DM is opened before anything else is asked of it"
        return self._client.get_partial_messageable(self.channel_id)

    async def _run(
        self, request: Callable[[], Awaitable[T]], unless: asyncio.Future[None] | None = None
    ) -> T:
        return await self._throttle.run(request, self._priority, unless=unless)

    def _delete_latecomer(self, request: asyncio.Future[discord.Message]) -> None:
        """Delete a message that landed after it was given up, since nobody would keep it fresh."""
        if not request.cancelled() and not request.exception():
            deleting = self.delete(request.result().id)
            self._scheduler.spawn(best_effort(deleting, "delete a message that came late"))


@dataclass
class _Dm(_Channel):
    """The bot's DM with one user. It is opened when first needed, and again if its id is stale."""

    _user_id: int

    async def post(self, screen: Screen, pings: Pings = NOBODY) -> int:
        if self.channel_id is not None:
            with suppress(ChannelGone):
                return await super().post(screen, pings)
        opening = partial(self._client.create_dm, discord.Object(self._user_id))
        self.channel_id = (await self._run(opening)).id
        return await super().post(screen, pings)

    async def edit(
        self, message_id: int, screen: Screen, *, unless: asyncio.Future[None] | None = None
    ) -> None:
        try:
            await super().edit(message_id, screen, unless=unless)
        except ChannelGone as error:
            raise MessageGone(error) from error
