"""Catches up on the threads of matches from before schema 0009.

Their channels were not stored, so nobody but their players may see those matches until they have
been looked up. They were also named after their players, who may since have been erased.
"""

import logging
from collections.abc import Callable

from bot.draw.naming import thread_name
from bot.draw.voice import Voice
from bot.gateway.failures import Denied, RequestFailed
from bot.gateway.threads import Threads
from db.matches.unfinished import UnfinishedMatches
from db.matches.visibility import Visibility
from db.values.matches import Pack

log = logging.getLogger(__name__)

# Some are refused, and too many refusals in a short time get the bot's address banned.
PAUSE_SECONDS = 0.2
RETRY_SECONDS = 60


class OldThreads:
    def __init__(
        self,
        visibility: Visibility,
        threads: Threads,
        matches: UnfinishedMatches,
        voices: Callable[[str, Pack], Voice],
    ) -> None:
        self._visibility = visibility
        self._threads = threads
        self._matches = matches
        self._voices = voices

    async def do_next(self, _: int) -> float | None:
        """Look up or rename one. Returns how soon to do the next, or None if none is left."""
        try:
            if named := await self._visibility.thread_to_rename():
                await self._rename(*named)
            elif channel_id := await self._visibility.unknown_channel():
                await self._look_up(channel_id)
            else:
                return None
        except RequestFailed as error:
            log.warning("Could not see to an old thread: %s", error)
            return RETRY_SECONDS
        return PAUSE_SECONDS

    async def _look_up(self, channel_id: int) -> None:
        try:
            thread = await self._threads.find(channel_id)
        except Denied:
            thread = None
        if thread is None:
            await self._visibility.forget_thread(channel_id)
            return
        is_ours = thread.owner_id == self._threads.bot_id
        await self._visibility.change_thread(
            channel_id,
            parent_id=thread.parent_id,
            is_private=thread.is_private(),
            has_names=is_ours,
        )

    async def _rename(self, thread_id: int, match_id: int) -> None:
        (match,) = await self._matches.load([match_id])
        try:
            name = self._voices(match.language, Pack.WORDS).say(thread_name(match))
            await self._threads.rename(thread_id, name)
        except Denied as error:
            log.warning("Thread %d keeps the name of someone erased: %s", thread_id, error)
        await self._visibility.change_thread(thread_id, has_names=False)
