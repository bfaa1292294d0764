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
    ) -> None:
        hand_id = subject.snapshot().match.seats[seat].hand_id
        super().__init__(
            subject, scheduler, hand_id, place, on_posted=on_posted, on_failure=on_failure
        )
        self._seat = seat
        self._wants_pings = wants_pings
        self._has_told_of_turn = False
        """True from the post until the seat is no longer stored as being owed one."""

    def refresh(self) -> None:
        if not self._subject.snapshot().match.seats[self._seat].is_owed_ping:
            self._has_told_of_turn = False
        super().refresh()

    def _is_new_turn(self, snapshot: Snapshot) -> bool:
        return snapshot.match.seats[self._seat].is_owed_ping and not self._has_told_of_turn

    def _needs_replacing(self, message_id: int, snapshot: Snapshot) -> bool:
        return self._is_new_turn(snapshot) or super()._needs_replacing(message_id, snapshot)

    async def _post(self, screen: Screen, snapshot: Snapshot) -> int:
        match, is_new_turn = snapshot.match, self._is_new_turn(snapshot)
        is_first = match.is_watched and match.seats[self._seat].hand_id is None
        is_news = is_new_turn or not match.is_unfinished
        is_aloud = is_first or (is_news and await self._may_notify())
        message_id = await self._place.post(screen, NOBODY if is_aloud else SILENCE)
        self._has_told_of_turn |= is_new_turn
        return message_id

    async def _may_notify(self) -> bool:
        try:
            return await self._wants_pings()
        except Unavailable as error:
            raise RequestFailed(error) from error
