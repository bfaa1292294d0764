"""One match in memory. Every change to it is saved here first, and shown only afterwards."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.click import Click, Refusal
from bot.host.autopilot import Autopilot
from bot.host.clock import Clock
from bot.host.display import Display
from bot.host.ending import work_out_result
from bot.host.referee import Referee
from bot.host.story import Story
from bot.timing import Timer, now
from db.journal import Change
from db.matches import Match, Pace, Status
from db.ratings import Result
from games.log import Deal, Entry
from games.position import Position

if TYPE_CHECKING:
    from bot.host.host import Host

CONFIRM_SECONDS = 1


class Table:
    """Hold it with `held` to change it. Nothing that holds it may wait for Discord."""

    def __init__(
        self, host: Host, match: Match, log: Sequence[Entry] = (), result: Result | None = None
    ) -> None:
        self.host = host
        self.cog = host.cogs[match.game]
        self.match = match
        self.story = self._story(match, log)
        self.result = result
        self.used_at = now()
        self._lock = asyncio.Lock()
        self._in_doubt = False
        self._is_unshown = False
        self._confirming = Timer(host.tasks)
        self.clock = Clock(self)
        self.referee = Referee(self)
        self.autopilot = Autopilot(self)
        self.display = Display(self)

    @property
    def position(self) -> Position:
        return self.story.position

    @property
    def is_all_in_storage(self) -> bool:
        """Whether loading it again would lose nothing: no work in hand, and no trouble in mind."""
        is_busy = self._lock.locked() or not self.display.is_idle
        return not (is_busy or self.display.is_behind or self.clock.is_excused)

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        """Holders take turns in the order in which they asked."""
        async with self._lock:
            if self._in_doubt:
                await self._reload()
            yield

    def player(self, user_id: int) -> int:
        """The user's seat in a match that is being played. Raises `Refusal`."""
        seat = self.match.seat_of(user_id)
        if not self.match.is_live:
            raise Refusal("This match is over.")
        if seat is None:
            raise Refusal(
                f"You're watching this one. Start a table of your own with `/{self.match.game}`."
            )
        if self.match.status is Status.WAITING:
            raise Refusal("The cards have not been dealt yet.")
        if seat not in self.position.playing:
            raise Refusal("You are out of this match.")
        return seat

    def check_in_play(self) -> None:
        if not self.match.is_live:
            raise Refusal("This match is over.")
        if self.match.paused:
            raise Refusal("The match is paused. Press Resume on the table to go on.")

    async def change(self, match: Match, click: Click | None = None) -> None:
        """Save and show a change that is not a move."""
        await self.note(match)
        self._changed(click)

    async def note(self, match: Match) -> None:
        """Save a change that nobody sees."""
        await self._save(Change(match, first_number=self.position.version))
        self.match = match

    async def start(self, match: Match, click: Click | None = None) -> None:
        """Deal to these seats."""
        story = self._story(match, ())
        wishes = [seat.picks for seat in match.seats]
        deal = story.position.game.first_deal(self.host.rng, wishes)
        await self._advance(replace(match, status=Status.PLAYING), story, [deal], click)

    async def play(self, moves: Sequence[Entry], click: Click | None = None) -> None:
        """Make moves, and any deal that they call for. Raises `RuleError`, changing nothing."""
        await self._advance(self.match, self.story, list(moves), click)

    async def stop(self, reason: str, click: Click | None = None) -> None:
        """End with no result, unless it has ended already."""
        if self.match.is_live:
            await self.change(replace(self.match, status=Status.STOPPED, stop_reason=reason), click)

    async def _advance(
        self, match: Match, story: Story, entries: list[Entry], click: Click | None
    ) -> None:
        position = story.position
        for entry in entries:
            position = position.after(entry)
        while position.deal_is_due:
            entries.append(position.shuffle(self.host.rng))
            position = position.after(entries[-1])
        match = _without_spent_picks(match, entries)
        result = None
        if position.outcome:
            result = work_out_result(match, [*story.log, *entries], position)
            match = replace(match, status=Status.OVER, paused=False)
        only_moves = match is self.match
        match = self.clock.restarted(match)
        change = Change(match, entries, story.position.version, only_moves, result)
        self.result = await self._save(change)
        story.extend(entries, position)
        self.match, self.story = match, story
        self.host.counts["entries"] += len(entries)
        self.clock.begin_afresh()
        self._changed(click)

    def await_showing(self) -> None:
        """The match is stored as unshown. Clear that once every message is up to date."""
        self._is_unshown = True
        self._confirming.set(CONFIRM_SECONDS, self._confirm_shown)

    def writer_finished(self) -> None:
        self.host.put_away(self)
        if self._is_unshown:
            self.await_showing()

    async def _confirm_shown(self) -> None:
        async with self._lock:
            if self.match.is_live and self.display.is_idle and not self.display.is_behind:
                await self.host.live.mark_shown(self.match.id)
                self._is_unshown = False

    async def _save(self, change: Change) -> Result | None:
        # A start redraws every live table, but a daily one only if it may be out of date.
        if change.match.pace is Pace.DAILY:
            change = replace(change, unshown=True)
            self.await_showing()
        try:
            return await self.host.journal.save(change)
        except Exception:
            # A commit can reach the disk and still be reported as failed.
            self._in_doubt = True
            self.clock.excuse()
            self.host.counts["failed_saves"] += 1
            raise

    async def _reload(self) -> None:
        stored = await self.host.read(self.match.id)
        self._in_doubt = False
        if stored is None:
            return
        match, log, self.result = stored
        if replace(match, wait=self.match.wait) != self.match or len(log) != self.position.version:
            self.match, self.story = self.clock.restarted(match), self._story(match, log)
            self._changed(None)

    def _changed(self, click: Click | None) -> None:
        self.clock.set()
        self.display.refresh(click)
        self.autopilot.table_changed()

    def _story(self, match: Match, log: Sequence[Entry]) -> Story:
        seats = max(len(match.seats), self.cog.game.players[0])
        return Story(self.cog.game(match.options, seats), log)


def _without_spent_picks(match: Match, entries: Sequence[Entry]) -> Match:
    for number, seat in enumerate(match.seats):
        if seat.picks and any(isinstance(e, Deal) or e.seat == number for e in entries):
            match = match.with_seat(number, picks=())
    return match
