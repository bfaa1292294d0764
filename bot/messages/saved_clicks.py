"""Saves the click that each private or token-only message is edited through, for a restart."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

from cachetools import TTLCache

from bot.gateway.click import TOKEN_LIFE, Click
from bot.messages.slots import Kind, Slot
from bot.timing import Scheduler
from db.matches.tokens import SavedToken, TokenStore

WORTH_SAVING = 2 * 60
"""How many seconds longer than the saved token a new one must last, to be saved too."""


class SavedClick(NamedTuple):
    slot: Slot
    message_id: int
    click: Click


class SavedClicks:
    def __init__(
        self,
        store: TokenStore,
        scheduler: Scheduler,
        restore: Callable[[dict[str, Any], int], Click],
    ) -> None:
        self._store = store
        self._scheduler = scheduler
        self._restore = restore
        self._saved = TTLCache[Slot, SavedToken](inf, TOKEN_LIFE, scheduler.now)

    def save(self, slot: Slot, click: Click, message_id: int) -> None:
        """In the background. If that fails, a restart only leaves the message as it was."""
        old, expiry = self._saved.get(slot), self._scheduler.date() + click.seconds_left
        if not old or old.message_id != message_id or expiry > old.expires_at + WORTH_SAVING:
            self._saved[slot] = SavedToken(*slot, message_id, click.as_stored(message_id), expiry)
            self._scheduler.spawn(self._store.save(self._saved[slot]))

    def forget(self, slot: Slot) -> None:
        """For a message that is gone, or will stay true with no more edits."""
        self._saved.pop(slot, None)
        self._scheduler.spawn(self._store.delete(*slot))

    async def load(self, match_id: int) -> list[SavedClick]:
        """Oldest first. Raises `Unavailable`."""
        return [
            SavedClick(
                Slot(match_id, each.user_id, Kind(each.kind)),
                each.message_id,
                self._restore(each.click, each.message_id),
            )
            for each in await self._store.load(match_id)
        ]
