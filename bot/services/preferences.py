"""Each person's preferences, and the language and pack that follow from them."""

import logging
from collections.abc import Callable, Iterable

from cachetools import LRUCache

from bot.draw.language import spoken
from bot.draw.voice import DisplayPreferences, Voice
from bot.services.peers import RECONNECTED, Peers
from db.clubs.store import Clubs, Preferences
from db.connection.errors import Unavailable
from db.values.matches import Pack

log = logging.getLogger(__name__)

REMEMBERED = 10_000
CHANGED = "preferences"


class PreferenceCache:
    def __init__(self, clubs: Clubs, voices: Callable[[str, Pack], Voice], peers: Peers) -> None:
        self._peers = peers
        self._clubs = clubs
        self._voices = voices
        self._known = LRUCache[int, Preferences](REMEMBERED)
        peers.on(CHANGED, self.forget)
        peers.on(RECONNECTED, self._known.clear)

    async def preferences(self, user_id: int) -> Preferences:
        """Raises `Unavailable`, unless they have been read lately."""
        if user_id not in self._known:
            stored = await self._clubs.preferences(user_id)
            self._known.setdefault(user_id, stored)
        return self._known[user_id]

    async def set_preferences(self, user_id: int, preferences: Preferences) -> None:
        await self._clubs.set_preferences(user_id, preferences)
        self._known[user_id] = preferences
        self._peers.tell(CHANGED, user_id)

    def forget(self, user_id: int) -> None:
        self._known.pop(user_id, None)

    async def wants_pings(self, user_id: int) -> bool:
        return (await self.preferences(user_id)).pings

    async def who_want_pings(self, user_ids: Iterable[int]) -> list[int]:
        return [each for each in user_ids if each > 0 and await self.wants_pings(each)]

    async def display_for(self, user_id: int, locale: str) -> DisplayPreferences:
        """`locale` is that of their Discord, which serves even if the database does not."""
        try:
            chosen = await self.preferences(user_id)
        except Unavailable as error:
            log.warning("Could not read someone's preferences: %s", error)
            chosen = Preferences()
        return DisplayPreferences(chosen.language or spoken(locale), chosen.cards, chosen.pictures)

    def voice(self, display: DisplayPreferences, pack: Pack = Pack.WORDS) -> Voice:
        """Most screens away from a table show no card, so by default no pack need be uploaded."""
        return self._voices(display.language, pack)
