"""The writer of a hand in the DMs. A new one notifies its reader, so that is kept for news."""

from collections.abc import Awaitable, Callable

from bot.draw.screen import NOBODY, SILENCE, Screen
from bot.gateway.failures import RequestFailed
from bot.gateway.places import Place
from bot.messages.placed import PlacedWriter
from bot.messages.writer import Subject
from bot.table.snapshot import Snapshot
from bot.timing import Scheduler
from db.errors import Unavailable


class HandWriter(PlacedWriter):
    def __init__(
        self,
        subject: Subject,
        scheduler: Scheduler,
        seat: int,
        place: Place,
        *,
        on_posted: Callable[[int], None],
        on_failure: Callable[[RequestFailed], None],
        wants_pings: Callable[[], Awaitable[bool]],
        was_in_play: bool,
    ) -> None:
        """`was_in_play` is False for a table that was loaded after its end, which is no news."""
        hand_id = subject.snapshot().match.seats[seat].hand_id
        super().__init__(
            subject, scheduler, hand_id, place, on_posted=on_posted, on_failure=on_failure
        )
        self._seat = seat
        self._wants_pings = wants_pings
        self._was_in_play = was_in_play
        self._has_told = False
        """True from the post that brings some news, until there is no news to bring."""

    def refresh(self) -> None:
        self._has_told &= self._has_news(self._subject.snapshot())
        super().refresh()

    def _has_news(self, snapshot: Snapshot) -> bool:
        """Whether its reader is away, and it has become their turn or someone else has ended it."""
        match = snapshot.match
        if match.is_unfinished:
            return match.seats[self._seat].is_owed_ping
        return self._was_in_play and not match.is_watched and snapshot.log.last_mover != self._seat

    def _needs_replacing(self, message_id: int, snapshot: Snapshot) -> bool:
        is_untold = self._has_news(snapshot) and not self._has_told
        return is_untold or super()._needs_replacing(message_id, snapshot)

    async def _post(self, screen: Screen, snapshot: Snapshot) -> int:
        match, is_untold = snapshot.match, self._has_news(snapshot) and not self._has_told
        is_first = match.is_watched and match.seats[self._seat].hand_id is None
        is_aloud = is_first or (is_untold and await self._may_notify())
        message_id = await self._place.post(screen, NOBODY if is_aloud else SILENCE)
        self._has_told |= is_untold
        return message_id

    async def _may_notify(self) -> bool:
        try:
            return await self._wants_pings()
        except Unavailable as error:
            raise RequestFailed(error) from error
