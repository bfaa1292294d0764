"""Keeps stored names up to date. A new nickname comes only with its owner's next click."""

import logging
from collections.abc import Callable

from cachetools import TTLCache

from bot.lobby.feature_hooks import FeatureHooks
from bot.lobby.tables import Tables
from db.clubs.store import Clubs
from db.connection.errors import Unavailable
from db.matches.unfinished import UnfinishedMatches

log = logging.getLogger(__name__)

REMEMBERED = 10_000
TRUSTED_FOR = 10 * 60


class NicknameUpdater:
    def __init__(
        self,
        clubs: Clubs,
        tables: Tables,
        unfinished: UnfinishedMatches,
        hooks: FeatureHooks,
        now: Callable[[], float],
    ) -> None:
        self._clubs = clubs
        self._tables = tables
        self._unfinished = unfinished
        self._hooks = hooks
        self._checked = TTLCache[tuple[int, int], str](REMEMBERED, TRUSTED_FOR, now)

    def needs_check(self, guild_id: int, user_id: int, name: str) -> bool:
        """Whether storage has not lately been checked for this name. If so, call `store`."""
        if self._checked.get((guild_id, user_id)) == name:
            return False
        self._checked[guild_id, user_id] = name
        return True

    async def store(self, guild_id: int, user_id: int, name: str) -> None:
        """Rename someone on the leaderboard, and in all that they have not finished playing."""
        try:
            await self._clubs.rename(guild_id, user_id, name)
            for renamed in self._hooks.renamed:
                await renamed(guild_id, user_id, name)
            for match_id in await self._unfinished.naming_otherwise(guild_id, user_id, name):
                await self._tables.change_seat(match_id, user_id, name=name)
        except Unavailable as error:
            log.warning("Could not store a new name: %s", error)
