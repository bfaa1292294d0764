"""Edits a hand's DM in place. It posts a new one only to notify the player."""

from collections.abc import Awaitable, Callable

from bot.draw.screen import NOBODY, SILENCE, Screen
from bot.gateway.failures import RequestFailed
from bot.gateway.places import Place
from bot.messages.channel import ChannelWriter, StoredMessage
from bot.messages.writer import WriterCallbacks
from bot.table.snapshot import Snapshot
from bot.timing import Scheduler
from db.connection.errors import Unavailable


class HandWriter(ChannelWriter):
    def __init__(
        self,
        callbacks: WriterCallbacks,
        scheduler: Scheduler,
        seat: int,
        place: Place,
        stored: StoredMessage,
        *,
        wants_pings: Callable[[], Awaitable[bool]],
        was_in_play: bool,
    ) -> None:
        """`was_in_play` is False for a table loaded after its end, which notifies nobody."""
        super().__init__(callbacks, scheduler, place, stored)
        self._seat = seat
        self._wants_pings = wants_pings
        self._was_in_play = was_in_play
        self._has_notified = False
        """True from a notifying post until there is nothing more to notify of."""

    def refresh(self) -> None:
        self._has_notified &= self._should_notify(self._callbacks.snapshot())
        super().refresh()

    def _should_notify(self, snapshot: Snapshot) -> bool:
        """Whether its reader is away, and it has become their turn or someone else has ended it."""
        match = snapshot.match
        if not match.seats[self._seat].has_dm:
            return False
        if match.is_unfinished:
            return match.seats[self._seat].is_owed_ping
        return self._was_in_play and not match.is_watched and snapshot.log.last_mover != self._seat

    def _needs_replacing(self, message_id: int, snapshot: Snapshot) -> bool:
        must_notify = self._should_notify(snapshot) and not self._has_notified
        is_old = super()._needs_replacing(message_id, snapshot)
        return must_notify or (is_old and snapshot.match.seats[self._seat].has_dm)

    async def _post(self, screen: Screen, snapshot: Snapshot) -> int:
        match, must_notify = (
            snapshot.match,
            self._should_notify(snapshot) and not self._has_notified,
        )
        is_first = match.is_watched and match.seats[self._seat].hand_id is None
        is_notifying = is_first or (must_notify and await self._may_notify())
        message_id = await self._post_once(screen, NOBODY if is_notifying else SILENCE)
        self._has_notified |= must_notify
        return message_id

    async def _may_notify(self) -> bool:
        try:
            return await self._wants_pings()
        except Unavailable as error:
            raise RequestFailed(error) from error
