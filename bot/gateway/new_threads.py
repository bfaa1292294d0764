"""Opens threads for tables. Discord can take minutes over one, and still makes it in the end."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from math import inf
from typing import Literal

import discord
from cachetools import TLRUCache, TTLCache

from bot.gateway.failures import RateLimited, RequestFailed, TimedOut
from bot.gateway.rate_limits import unless_limited
from bot.gateway.throttle import Priority, Throttle
from bot.gateway.venue import Venue
from bot.table.waits import HOUR
from bot.timing import Scheduler, made_at

THREAD_SECONDS = 5
SPARE_AFTER = 60
"""Seconds after which an empty thread is no longer about to get its table."""


class ThreadDelayed(RequestFailed):
    """Discord is slow to make threads in this channel, and has been for `seconds_so_far`."""

    def __init__(self, seconds_so_far: float) -> None:
        super().__init__("Discord is slow to make threads")
        self.seconds_so_far = seconds_so_far


class NewThreads:
    """It asks for no thread while one is overdue in the channel. The next table gets that one."""

    def __init__(self, throttle: Throttle, scheduler: Scheduler) -> None:
        self._throttle = throttle
        self._now, self._date = scheduler.now, scheduler.date
        self._taken = TTLCache[int, bool](inf, HOUR, self._now)
        self._came_late = TTLCache[int, bool](inf, SPARE_AFTER, self._now)
        self._overdue: defaultdict[int, set[asyncio.Future[discord.Thread]]] = defaultdict(set)
        """By channel, as are the next two."""
        self._limited_until = TLRUCache[int, float](inf, lambda _, until, __: until, self._now)
        self._slow_since = TTLCache[int, float](inf, SPARE_AFTER, self._now)

    async def open(self, venue: Venue, name: str, *, stays_a_week: bool) -> int:
        """An empty thread in a venue that `holds_threads`.

        Raises `ThreadDelayed` if it is worth asking again soon, or another `RequestFailed`.
        """
        channel = venue.channel
        assert isinstance(channel, discord.TextChannel)
        minutes: Literal[60, 10080] = 10080 if stays_a_week else 60
        if spare := self._take_spare(channel, name):
            renaming = partial(spare.edit, name=name, auto_archive_duration=minutes)
            return await self._ask(channel.id, renaming)
        if channel.id in self._overdue or channel.id in self._limited_until:
            raise self._delayed(channel.id)
        creating = partial(
            channel.create_thread,
            name=name,
            type=discord.ChannelType.public_thread,
            auto_archive_duration=minutes,
        )
        thread_id = await self._ask(channel.id, creating)
        self._slow_since.pop(channel.id, None)
        return thread_id

    async def _ask(self, channel_id: int, request: Callable[[], Awaitable[discord.Thread]]) -> int:
        try:
            thread = await self._throttle.run(
                lambda: unless_limited(request()), Priority.FIRST, seconds_allowed=THREAD_SECONDS
            )
        except RateLimited as error:
            self._limited_until[channel_id] = self._now() + error.seconds
            raise self._delayed(channel_id) from error
        except TimedOut as error:
            self._overdue[channel_id].add(error.request)
            error.request.add_done_callback(partial(self._ended_late, channel_id))
            raise self._delayed(channel_id) from error
        self._taken[thread.id] = True
        return thread.id

    def _delayed(self, channel_id: int) -> ThreadDelayed:
        # Stored again each time, so that it is forgotten only once nobody is asking.
        since = self._slow_since[channel_id] = self._slow_since.get(channel_id, self._now())
        return ThreadDelayed(self._now() - since)

    def _ended_late(self, channel_id: int, request: asyncio.Future[discord.Thread]) -> None:
        self._overdue[channel_id].remove(request)
        if not self._overdue[channel_id]:
            del self._overdue[channel_id]
        if not request.cancelled() and not request.exception():
            self._came_late[request.result().id] = True

    def _take_spare(self, channel: discord.TextChannel, name: str) -> discord.Thread | None:
        """One of the bot's own that a crash, or a late or lost answer, has left empty."""
        for thread in channel.threads:
            is_ours = thread.owner_id == channel.guild.me.id and not thread.archived
            is_empty = thread.last_message_id is None and thread.id not in self._taken
            is_old = self._date() > made_at(thread.id) + SPARE_AFTER
            is_abandoned = is_old or thread.name == name or thread.id in self._came_late
            if is_ours and is_empty and is_abandoned and not thread.locked:
                self._taken[thread.id] = True
                return thread
        return None
