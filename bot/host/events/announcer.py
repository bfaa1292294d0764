"""The one writer of an event's message: its card, then its standings, and at last its podium."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from bot.draw.events.scene import EventScene
from bot.draw.events.screens import call, event_screen
from bot.draw.screen import Pings, Screen
from bot.draw.voice import Look
from bot.gateway.failures import (
    ChannelGone,
    Denied,
    MessageGone,
    RequestFailed,
    ThreadLocked,
    best_effort,
)
from bot.gateway.places import Place, Places
from bot.gateway.throttle import Priority
from bot.host.cog import AnyGameCog
from bot.host.events.tables import EventTables
from bot.host.readers import Readers
from bot.host.venues import allows_threads
from db.event_store import EventStore
from db.events import Event, Stage
from db.matches import Pace

log = logging.getLogger(__name__)

RETRY_SECONDS, QUIET_AFTER_DENIAL = 15, 10 * 60
PINGS_A_MESSAGE = 70


class Announcer:
    def __init__(
        self,
        store: EventStore,
        tables: EventTables,
        games: Mapping[str, AnyGameCog],
        places: Places,
        readers: Readers,
        date_of: Callable[[float], float],
    ) -> None:
        """`date_of` says when a reading of the uptime will be reached."""
        self._store = store
        self._tables = tables
        self._games = games
        self._places = places
        self._readers = readers
        self._date_of = date_of
        self._on_show: dict[int, Screen] = {}

    async def scene(self, event: Event) -> EventScene:
        cog, venue = self._games[event.game], self._places.venue(event.guild_id, event.channel_id)
        game, minutes = cog.game(event.options), None
        # A game may give its length only in words.
        with suppress(NotImplementedError):
            minutes = cog.minutes(game.options)
        return EventScene(
            event,
            game,
            cog,
            minutes,
            await self._tables.matches(event),
            round_ends=event.round_due and 60 * round(self._date_of(event.round_due) / 60),
            is_one_at_a_time=cog.fills_channel and not allows_threads(venue),
            takes_files=venue.permissions is None or venue.permissions.attach_files,
        )

    async def public_screen(self, event: Event) -> Screen:
        scene = await self.scene(event)
        voice = self._readers.voice(Look(event.language))
        return (await asyncio.to_thread(event_screen, scene, voice)).said(voice.say)

    async def show(self, event: Event, on_gone: Callable[[], Awaitable[None]]) -> float | None:
        """Bring the message up to date. If that fails, return how soon to try again."""
        if not event.is_unfinished and event.shown_version == event.version:
            return None
        try:
            await self._write(event)
        except RequestFailed as error:
            log.warning("Could not show event %d: %s", event.id, error)
            if not isinstance(error, Denied):
                return RETRY_SECONDS
            if event.is_unfinished and isinstance(error, ChannelGone | ThreadLocked):
                await on_gone()
            if event.is_unfinished:
                return QUIET_AFTER_DENIAL
        if not event.is_unfinished:
            self._on_show.pop(event.id, None)
            await self._store.note(event.id, shown_version=event.version)
        return None

    async def _write(self, event: Event) -> None:
        place = self._places.channel(event.channel_id, Priority.NOW)
        is_news = event.posted_for != event.chapter
        screen = await self.public_screen(event)
        # Each round's is posted afresh, below the chat. So is a podium, for its files.
        if event.message_id and not is_news and event.stage is not Stage.OVER:
            with suppress(MessageGone):
                if screen != self._on_show.get(event.id):
                    self._on_show.pop(event.id, None)
                    await place.edit(event.message_id, screen)
                    self._on_show[event.id] = screen
                return
        champions = [event.entrants[player].user_id for player in event.champions]
        pings = await self._readers.who_want_pings(champions[:PINGS_A_MESSAGE] * is_news)
        message_id = await place.post(screen, Pings(pings))
        self._on_show[event.id] = screen
        if event.message_id:
            await best_effort(place.delete(event.message_id), "delete an event's old message")
        await self._store.note(event.id, message_id=message_id, posted_for=event.chapter)
        # Last, and only once, so that no retry can ping anyone again.
        if is_news and event.pace is Pace.DAILY:
            await best_effort(self._call_players(event, place), "ping a round's players")

    async def _call_players(self, event: Event, place: Place) -> None:
        """Ping a daily round's players. At live pace, each table pings its own."""
        voice = self._readers.voice(Look(event.language))
        paired = [player for fixture in event.undecided for player in fixture.pairing.players]
        pings = await self._readers.who_want_pings(
            [event.entrants[player].user_id for player in paired]
        )
        for start in range(0, len(pings), PINGS_A_MESSAGE):
            some = pings[start:][:PINGS_A_MESSAGE]
            await place.post(call(event, some).said(voice.say), Pings(some))
