"""The writer of a public table in a `Chat`, which lives on the tokens of its players' clicks."""

from collections.abc import Callable
from dataclasses import replace

from bot.draw.match import version_in
from bot.draw.screen import Pings, Screen
from bot.gateway.chat import Chat
from bot.gateway.click import Click
from bot.gateway.failures import RequestFailed
from bot.messages.private import LAST_WORDS_SECONDS
from bot.messages.public import PublicWriter
from bot.messages.writer import Subject
from bot.table.on_show import Delivery
from bot.table.snapshot import Snapshot
from bot.timing import Scheduler, Timer
from games.words import say


class BorrowingWriter(PublicWriter):
    """Before its token dies, it moves to a later click's, or else says that it is asleep."""

    def __init__(
        self,
        subject: Subject,
        scheduler: Scheduler,
        message_id: int | None,
        chat: Chat,
        *,
        on_posted: Callable[[int], None],
        on_failure: Callable[[RequestFailed], None],
        asleep: Callable[[Screen], Screen],
    ) -> None:
        def draw(snapshot: Snapshot) -> Screen:
            is_asleep = self._is_fading() and not self._can_move()
            screen = subject.draw(snapshot)
            return asleep(screen) if is_asleep and snapshot.match.is_unfinished else screen

        super().__init__(
            replace(subject, draw=draw),
            scheduler,
            message_id,
            chat,
            on_posted=on_posted,
            on_failure=on_failure,
            may_move=lambda _: True,
        )
        self._chat = chat
        self._fading = Timer(scheduler)

    def answer_opening(self, click: Click, aside: str) -> None:
        self._chat.lend(click)
        super().answer_opening(click, aside)

    def click_came(self, click: Click) -> None:
        clicked = self._copy_clicked(click)
        self._chat.lend(click, clicked)
        if clicked and not self._subject.snapshot().match.is_unfinished:
            # Where a match's last copy went is not stored.
            self.message_id = clicked
        super().click_came(click)
        self._watch_token()

    def click_handled(self, click: Click) -> None:
        """Catch up on all that could not be shown, and clear away an old copy that was clicked."""
        clicked, snapshot = self._copy_clicked(click), self._subject.snapshot()
        if clicked and self.message_id and clicked < self.message_id:
            self._delete(clicked)
        is_behind = clicked and version_in(click.footer) != snapshot.version
        if is_behind or snapshot.match.is_unfinished:
            self.refresh()

    def stop_retrying(self) -> None:
        super().stop_retrying()
        self._fading.cancel()

    def _is_fading(self) -> bool:
        return self._chat.seconds_left(self.message_id or 0) < 2 * LAST_WORDS_SECONDS

    def _can_move(self) -> bool:
        return self._chat.seconds_left(None) > 2 * LAST_WORDS_SECONDS

    def _watch_token(self) -> None:
        seconds = self._chat.seconds_left(self.message_id or 0) - LAST_WORDS_SECONDS
        if seconds > 0 and self._subject.snapshot().match.is_unfinished:
            self._fading.set(seconds, self._speak_last_words)
        else:
            self._fading.cancel()

    def _speak_last_words(self) -> None:
        self._must_resend = True
        self.refresh()

    def _needs_replacing(self, message_id: int, snapshot: Snapshot) -> bool:
        is_due = self._is_fading() or self._is_buried(snapshot)
        return is_due and snapshot.match.is_unfinished and self._can_move()

    async def _deliver(self, screen: Screen, snapshot: Snapshot) -> Delivery:
        delivery = await super()._deliver(screen, snapshot)
        self._watch_token()
        return delivery

    async def _post_for(self, opener: Click, screen: Screen, pings: Pings) -> int:
        if opener.is_thinking:
            await opener.whisper(say("Your table is below."))
        message_id = await self._chat.post(screen, pings)
        if self._aside:
            self._scheduler.spawn(opener.whisper(self._aside))
        return message_id
