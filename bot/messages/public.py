"""The writer of the public table, which also comes back when chat has buried it."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.draw.screen import SILENCE, Pings, Screen
from bot.gateway.click import Click
from bot.gateway.failures import RequestFailed
from bot.gateway.places import Place
from bot.messages.placed import PlacedWriter
from bot.messages.writer import Subject
from bot.table.snapshot import Snapshot
from bot.timing import Scheduler
from db.matches import Status
from games.words import joined, say

BURIED_UNDER = 8


class PublicWriter(PlacedWriter):
    _outlasts_denials = True

    def __init__(
        self,
        subject: Subject,
        scheduler: Scheduler,
        message_id: int | None,
        place: Place,
        *,
        on_posted: Callable[[int], None],
        on_failure: Callable[[RequestFailed], None],
        may_move: Callable[[Snapshot], bool],
    ) -> None:
        """`may_move` says whether the table can be posted afresh without spoiling a play."""
        super().__init__(
            subject, scheduler, message_id, place, on_posted=on_posted, on_failure=on_failure
        )
        self._may_move = may_move
        self.pings: Sequence[int] = ()
        """The users whom the next new message notifies."""
        self._opener: Click | None = None
        self._aside = ""
        self._messages_below = 0
        self._posted_at_version = -1

    def answer_opening(self, click: Click, aside: str) -> None:
        """Have the next new message answer a click, if it can. `aside` follows, in private."""
        self._opener, self._aside = click, aside

    def click_came(self, click: Click) -> None:
        """Learn from any click at the table what has become of this message.

        There can be a newer copy, if Discord took a post and yet reported that it failed. And its
        embed can have been suppressed while the bot was away.
        """
        clicked = self._copy_clicked(click)
        if clicked and self.message_id and clicked > self.message_id:
            self.move_to(clicked)
        is_unfinished = self._subject.snapshot().match.is_unfinished
        if click.is_on_suppressed_embed and is_unfinished and clicked == self.message_id:
            self.lost(is_still_there=True)

    def click_handled(self, click: Click) -> None:
        """A message that can be edited at any time has no need to catch up now."""

    def someone_spoke(self, *, is_urgent: bool) -> None:
        """Count a message below the table. If `is_urgent`, do not wait for a move to repost it."""
        self._messages_below += 1
        snapshot = self._subject.snapshot()
        if is_urgent and self.message_id and self._needs_replacing(self.message_id, snapshot):
            self._must_resend = True
            self.refresh()

    def count_as_buried(self) -> None:
        self._messages_below = BURIED_UNDER

    def _is_buried(self, snapshot: Snapshot) -> bool:
        # Once for each position at most, or an idle table would chase a conversation for ever.
        return self._messages_below >= BURIED_UNDER and self._posted_at_version != snapshot.version

    def _needs_replacing(self, message_id: int, snapshot: Snapshot) -> bool:
        is_due = self._is_buried(snapshot) or super()._needs_replacing(message_id, snapshot)
        return is_due and snapshot.match.status is Status.PLAYING and self._may_move(snapshot)

    def _copy_clicked(self, click: Click) -> int | None:
        """The id of the message that was clicked, if it is a copy of the public table."""
        is_here = click.channel_id == self._place.channel_id and not click.is_on_ephemeral
        return click.message_id if is_here else None

    async def _post(self, screen: Screen, snapshot: Snapshot) -> int:
        opener, self._opener = self._opener, None
        self._posted_at_version = snapshot.version
        # Only the table's first message is news.
        pings = SILENCE if snapshot.match.message_id else Pings(self.pings)
        message_id = await self._post_for(opener, screen, pings) if opener else None
        message_id = message_id or await self._place.post(screen, pings)
        self.pings, self._messages_below = (), 0
        return message_id

    async def _post_for(self, opener: Click, screen: Screen, pings: Pings) -> int | None:
        """Post the table as the opener's answer, or else tell them where to look for it."""
        channel_id, message_id = self._place.channel_id, None
        if opener.channel_id == channel_id:
            with suppress(RequestFailed):
                message_id = await opener.announce(screen, pings)
                self._click = self._click or opener
        where = "" if message_id else say("Your table is in {channel}.", channel=f"<#{channel_id}>")
        if where or self._aside:
            self._scheduler.spawn(opener.whisper(joined("\n", [where, self._aside])))
        return message_id
