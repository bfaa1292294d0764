"""Posts and edits an event's message: its card, then its standings, then its podium."""

import logging
from collections.abc import Awaitable, Callable, Sequence

from bot.cogs.events.copies import StrayCopies
from bot.cogs.events.director import DirectorFor
from bot.cogs.events.screens.pages import call, new_start, reminder
from bot.cogs.events.screens.series import with_series
from bot.draw.screen import Pings, Screen
from bot.draw.voice import DisplayPreferences, Voice
from bot.gateway.click import Click
from bot.gateway.failures import (
    ChannelGone,
    Denied,
    MessageGone,
    RateLimited,
    RequestFailed,
    ThreadLocked,
    best_effort,
)
from bot.gateway.places import Place, Places
from bot.gateway.sender import POST_SETTLES
from bot.gateway.throttle import Priority
from bot.services.preferences import PreferenceCache
from bot.timing import made_at
from db.events.store import EventStore
from db.values.events import Event, Stage
from db.values.matches import Pace

log = logging.getLogger(__name__)

RETRY_SECONDS, QUIET_AFTER_DENIAL = 15, 10 * 60
PINGS_A_MESSAGE = 70


class Announcer:
    def __init__(
        self,
        store: EventStore,
        director_for: DirectorFor,
        places: Places,
        preferences: PreferenceCache,
        copies: StrayCopies,
        date: Callable[[], float],
    ) -> None:
        self._store = store
        self._director_for = director_for
        self._places = places
        self._preferences = preferences
        self._copies = copies
        self._date = date
        self._shown: dict[int, Screen] = {}
        self._in_doubt: set[int] = set()

    def doubt(self, event_id: int) -> None:
        """Note that the last run may have posted a message for this event, and not stored that."""
        self._in_doubt.add(event_id)

    async def screen(self, event: Event, voice: Voice) -> Screen:
        return with_series(await self._director_for(event.format).screen(event, voice), event)

    async def public_screen(self, event: Event) -> Screen:
        voice = self._preferences.voice(DisplayPreferences(event.language))
        return (await self.screen(event, voice)).said(voice.say)

    async def show(self, event: Event, on_gone: Callable[[], Awaitable[None]]) -> float | None:
        """Bring the message up to date. Return how soon to do so again, if that is needed."""
        if not event.is_unfinished and event.shown_version == event.version:
            return None
        try:
            await self._write(event)
            if event.id not in self._shown:
                return POST_SETTLES
        except RateLimited as error:
            return error.seconds
        except RequestFailed as error:
            log.warning("Could not show event %d: %s", event.id, error)
            if not isinstance(error, Denied):
                return RETRY_SECONDS
            if event.is_unfinished and isinstance(error, ChannelGone | ThreadLocked):
                await on_gone()
            if event.is_unfinished:
                return QUIET_AFTER_DENIAL
        if not event.is_unfinished:
            self._shown.pop(event.id, None)
            await self._store.note(event.id, shown_version=event.version)
        return None

    async def _write(self, event: Event) -> None:
        place = self._places.channel(event.channel_id, Priority.NOW)
        may_repost = self._director_for(event.format).may_repost(event)
        is_news = event.posted_for != event.chapter and may_repost
        screen = await self.public_screen(event)
        # Each round's is posted afresh, below the chat. So is a podium, for its files.
        if is_news or event.stage is Stage.OVER or not await self._edit(event, place, screen):
            await self._post(event, place, screen, is_news=is_news)
        self._in_doubt.discard(event.id)
        if event.pace is Pace.DAILY and event.undecided and event.pinged_for != event.round:
            await self._ping_players(event)

    async def _edit(self, event: Event, place: Place, screen: Screen) -> bool:
        """Returns whether there was a message to edit."""
        if event.message_id and screen != self._shown.get(event.id):
            self._shown.pop(event.id, None)
            age = self._date() - made_at(event.message_id)
            try:
                await place.edit(event.message_id, screen)
            except MessageGone:
                return False
            # An earlier edit is made again, since a late copy of the post can undo it.
            if abs(age) >= POST_SETTLES:
                self._shown[event.id] = screen
        return event.message_id is not None

    async def _post(self, event: Event, place: Place, screen: Screen, *, is_news: bool) -> None:
        champions = [event.entrants[player].user_id for player in event.champions]
        pings = await self._preferences.who_want_pings(champions[:PINGS_A_MESSAGE] * is_news)
        key = f"event {event.id} after {event.message_id}"
        message_id = await place.post(screen, Pings(pings), key=key)
        self._shown[event.id] = screen
        if event.message_id:
            await best_effort(place.delete(event.message_id), "delete an event's old message")
        if event.id in self._in_doubt:
            await self._copies.remove(event, message_id)
        # In one write, or a crash between two would post a podium again.
        shown_version = event.shown_version if event.is_unfinished else event.version
        await self._store.note(
            event.id, message_id=message_id, posted_for=event.chapter, shown_version=shown_version
        )

    async def _ping_players(self, event: Event) -> None:
        """Ping a daily round's players, once. At live pace, each table pings its own."""
        this_round = event.tournament.in_round(event.round)
        paired = [player for each in this_round if not each.is_bye for player in each.players]
        await self._ping(event, list(dict.fromkeys(paired)), call, f"round {event.round}")
        await self._store.note(event.id, pinged_for=event.round)

    async def ping_new_start(self, event: Event) -> None:
        """Raises `RequestFailed`."""
        await self._ping(event, range(len(event.entrants)), new_start, f"version {event.version}")

    async def remind(self, event: Event, role_id: int | None) -> None:
        """Ping those who have joined, and a role. Raises `RequestFailed`."""
        everyone = range(len(event.entrants))
        await self._ping(event, everyone, reminder, f"reminder {event.starts_at}")
        if role_id:
            voice = self._preferences.voice(DisplayPreferences(event.language))
            await self._places.channel(event.channel_id, Priority.NOW).post(
                reminder(event, (), role_id).said(voice.say),
                Pings(roles=[role_id]),
                key=f"event {event.id} role {event.starts_at}",
            )

    async def _ping(
        self,
        event: Event,
        players: Sequence[int],
        draw: Callable[[Event, Sequence[int]], Screen],
        occasion: str,
    ) -> None:
        place = self._places.channel(event.channel_id, Priority.NOW)
        voice = self._preferences.voice(DisplayPreferences(event.language))
        for start in range(0, len(players), PINGS_A_MESSAGE):
            some = [event.entrants[player] for player in players[start:][:PINGS_A_MESSAGE]]
            staying = [each.user_id for each in some if not each.has_withdrawn]
            if pings := await self._preferences.who_want_pings(staying):
                key = f"event {event.id} {occasion} from {start}"
                await place.post(draw(event, pings).said(voice.say), Pings(pings), key=key)

    async def remove_if_stray(self, event: Event, click: Click) -> None:
        """Delete the clicked message, if it is an old copy of the event's that a crash has left."""
        is_public = click.channel_id == event.channel_id and not click.is_on_ephemeral
        if is_public and click.message_id and click.message_id < (event.message_id or 0):
            place = self._places.channel(event.channel_id, Priority.LATER)
            await best_effort(place.delete(click.message_id), "delete an event's old message")
