"""Tells those who have pressed Notify me that a table has been opened."""

import logging
from math import inf

from cachetools import TTLCache

from bot.cogs.club.door import ids
from bot.cogs.club.door.open_tables import free_seats
from bot.draw.naming import table_url
from bot.draw.screen import NOBODY, SILENCE, Button, Screen, link_button
from bot.draw.text import bold, name
from bot.gateway.failures import DmRefused, RequestFailed
from bot.gateway.members import Access, Members
from bot.gateway.throttle import Priority
from bot.lobby.tables import Tables
from bot.messages.services import MessageServices
from bot.table.waits import HOUR, MINUTE
from bot.timing import Scheduler, made_at
from db.clubs.store import Clubs
from db.clubs.subscriptions import Subscription, Subscriptions
from db.values.matches import Match, Pack
from games.catalogue import game_named
from games.words import say

log = logging.getLogger(__name__)

HOURS_BETWEEN_NOTICES = 3
NEWS_SECONDS = 2 * MINUTE
"""For how long a table is news. After that, posting it afresh tells nobody."""
MOST_TOLD = 20
"""Of one table. Discord blocks a bot that opens many DMs quickly."""
MOST_LOOKED_UP = 100


class Notices:
    """Each is counted before it is sent, so a crash can lose one, but never double it."""

    def __init__(
        self,
        subscriptions: Subscriptions,
        clubs: Clubs,
        tables: Tables,
        members: Members,
        message_services: MessageServices,
        scheduler: Scheduler,
    ) -> None:
        self._subscriptions = subscriptions
        self._clubs = clubs
        self._tables = tables
        self._members = members
        self._services = message_services
        self._scheduler = scheduler
        self._announced = TTLCache[int, bool](inf, 2 * NEWS_SECONDS, scheduler.now)

    def match_changed(self, match: Match) -> None:
        is_new = match.rematch_of is None and match.id not in self._announced
        if not (is_new and match.club_id and match.message_id and free_seats(match)):
            return
        if self._scheduler.date() < made_at(match.id) + NEWS_SECONDS:
            self._announced[match.id] = True
            self._scheduler.spawn(self._announce(match))

    async def channel_lost(self, guild_id: int, channel_id: int | None) -> None:
        if channel_id is None:
            await self._subscriptions.forget_server(guild_id)

    async def _announce(self, match: Match) -> None:
        venue = self._services.places.venue(match.guild_id, match.channel_id)
        # Who is in a private thread is not known.
        if venue.channel is None or venue.is_private_thread:
            return
        guild_id, now, told = match.guild_id, self._scheduler.date(), 0
        before = now - HOURS_BETWEEN_NOTICES * HOUR
        for reader in (await self._subscriptions.due(guild_id, match.game, before))[
            :MOST_LOOKED_UP
        ]:
            table = self._tables.in_memory(match.id)
            # A table that has closed is no longer in memory.
            if told == MOST_TOLD or table is None or not free_seats(table.match):
                return
            match = table.match
            if await self._could_join(match, reader.user_id) and await self._subscriptions.claim(
                guild_id, reader.user_id, before, now
            ):
                told += 1
                await self._tell(reader, match)

    async def _could_join(self, match: Match, user_id: int) -> bool:
        if match.seat_of(user_id) is not None:
            return False
        if await self._clubs.barred_among(match.guild_id, [user_id]):
            return False
        access = await self._members.access(match.guild_id, match.channel_id, user_id)
        return access is Access.ALLOWED

    async def _tell(self, reader: Subscription, match: Match) -> None:
        chosen = await self._clubs.preferences(reader.user_id)
        voice = self._services.voices(chosen.language or reader.language, Pack.WORDS)
        dm = self._services.places.dm(reader.user_id, None, Priority.LATER)
        try:
            await dm.post(_notice(match).said(voice.say), NOBODY if chosen.pings else SILENCE)
        except DmRefused:
            await self._subscriptions.note_closed_dms(match.guild_id, reader.user_id)
        except RequestFailed as error:
            log.warning("Could not tell someone of an open table: %s", error)


def _notice(match: Match) -> Screen:
    text = say(
        "🔔 {name} is looking for players of {game} in {channel}.",
        name=name(match.seats[0].name),
        game=bold(game_named(match.game).title),
        channel=f"<#{match.channel_id}>",
    )
    buttons = [
        link_button(table_url(match, match.message_id), say("Table")),
        Button(ids.Unsubscribe(match.guild_id).id, say("Turn off")),
    ]
    return Screen(content=text, rows=[buttons])
