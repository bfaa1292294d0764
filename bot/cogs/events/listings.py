"""Keeps each event's entry in the server's own Events list in step with it."""

import logging
from dataclasses import astuple, dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any
from zlib import crc32

import discord

from bot.cogs.events.announcer import RETRY_SECONDS
from bot.cogs.events.screens.lines import event_name
from bot.draw.naming import message_url
from bot.draw.text import one_line
from bot.draw.voice import DisplayPreferences
from bot.gateway.failures import Denied, RequestFailed
from bot.gateway.onlookers import is_open_to_all
from bot.gateway.throttle import Priority, Throttle
from bot.services.preferences import PreferenceCache
from bot.table.waits import DAY, HOUR, MINUTE
from bot.timing import Scheduler
from db.events.store import EventStore
from db.values.events import ROUND_DAYS, Event, Stage
from db.values.matches import Pace
from games.words import joined, say

log = logging.getLogger(__name__)

TRYING = "trying"
"""As `Event.listed_as`: an entry has been asked for, and may or may not exist."""
TOURNAMENT_SECONDS = {Pace.LIVE: 2 * HOUR, Pace.DAILY: ROUND_DAYS * DAY}
"""Discord needs an end, and a tournament has no set one."""


@dataclass(frozen=True, slots=True)
class Listing:
    name: str
    description: str
    starts_at: float
    ends_at: float
    has_begun: bool


class Listings:
    def __init__(
        self,
        client: discord.Client,
        throttle: Throttle,
        store: EventStore,
        preferences: PreferenceCache,
        scheduler: Scheduler,
    ) -> None:
        self._client = client
        self._ask = partial(throttle.run, priority=Priority.LATER)
        self._store = store
        self._preferences = preferences
        self._date = scheduler.date

    async def keep_in_step(self, event: Event) -> float | None:
        """Return in how many seconds to try again, if that is needed."""
        guild = self._client.get_guild(event.guild_id)
        if guild is None or not guild.me or not guild.me.guild_permissions.create_events:
            if event.listed_as and not event.is_unfinished:
                await self._store.note(event.id, listed_as="")
            return None
        if event.is_unfinished and guild.get_channel_or_thread(event.channel_id) is None:
            # An archived thread is not cached, so nothing is known of who can see it.
            return None
        wanted = self._listing(event) if _is_public(guild, event) else None
        digest = f"{crc32(repr(astuple(wanted)).encode()):08x}" if wanted else ""
        if digest == event.listed_as:
            return None
        try:
            await self._write(guild, event, wanted)
        except RequestFailed as error:
            log.warning("Could not update the Events list for event %d: %s", event.id, error)
            if not isinstance(error, Denied):
                return 4 * RETRY_SECONDS
        await self._store.note(event.id, listed_as=digest)
        return None

    def _listing(self, event: Event) -> Listing | None:
        if not event.is_unfinished or event.starts_at is None:
            return None
        said = self._preferences.voice(DisplayPreferences(event.language)).say
        lines = [*event.format.rules, say("To play, press **Join** on its card."), _mark(event)]
        seconds = event.minutes * MINUTE or TOURNAMENT_SECONDS[event.pace]
        return Listing(
            said(event_name(event, one_line))[:100],
            said(joined("\n", lines)),
            event.starts_at,
            event.ends_at or event.starts_at + seconds,
            has_begun=event.stage is Stage.RUNNING,
        )

    async def _write(self, guild: discord.Guild, event: Event, wanted: Listing | None) -> None:
        """The entry is looked for each time, so a crash after making one cannot lead to two."""
        http = self._client.http
        entries = await self._ask(partial(http.get_scheduled_events, guild.id, False))
        entry: Any = next((each for each in entries if _is_for(each, event, guild.me.id)), None)
        if wanted is None:
            if entry:
                await self._ask(partial(http.delete_scheduled_event, guild.id, entry["id"]))
            return
        # Discord takes no start that has passed.
        starts_at = max(wanted.starts_at, self._date() + MINUTE)
        if wanted.ends_at <= starts_at:
            return
        texts = {"name": wanted.name, "description": wanted.description}
        fields: dict[str, Any] = texts | {"scheduled_end_time": _iso(wanted.ends_at)}
        start: dict[str, Any] = {"scheduled_start_time": _iso(starts_at)}
        if entry is None:
            if event.listed_as not in ("", TRYING):
                return  # The staff have deleted it.
            await self._store.note(event.id, listed_as=TRYING)
            new = fields | start | _place_of(event)
            entry = await self._ask(partial(http.create_guild_scheduled_event, guild.id, **new))
            if not wanted.has_begun:
                return
        if entry["status"] == discord.EventStatus.scheduled.value:
            fields |= {"status": discord.EventStatus.active.value} if wanted.has_begun else start
        await self._ask(partial(http.edit_scheduled_event, guild.id, entry["id"], **fields))


def _is_public(guild: discord.Guild, event: Event) -> bool:
    """Every member sees the list, so it names only what is played where all can see."""
    channel = guild.get_channel_or_thread(event.channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    return channel is not None and is_open_to_all(channel)


def _mark(event: Event) -> str:
    return f"`/event show event:{event.id}`"


def _is_for(entry: Any, event: Event, bot_id: int) -> bool:
    is_ours = str(entry.get("creator_id")) == str(bot_id)
    return is_ours and _mark(event) in (entry.get("description") or "")


def _place_of(event: Event) -> dict[str, Any]:
    return {
        "entity_type": discord.EntityType.external.value,
        "privacy_level": discord.PrivacyLevel.guild_only.value,
        "entity_metadata": {"location": message_url(event.guild_id, event.channel_id, None)},
    }


def _iso(date: float) -> str:
    return datetime.fromtimestamp(date, UTC).isoformat()
