"""One match in memory. Each change is saved first, and only then kept and announced."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from random import Random
from typing import Protocol

from bot.table import stand_ins
from bot.table.hooks import GameHooks
from bot.table.log import MatchLog, changes_hand
from bot.table.pausing import after_moves
from bot.table.presence import seen
from bot.table.reading import with_readers
from bot.table.result import known_unrated, work_out_result
from bot.table.snapshot import Snapshot
from bot.table.turn_pings import with_pings_owed
from bot.table.waits import TO_READ, allowance
from bot.timing import Scheduler
from db.values.matches import (
    Change,
    Dm,
    Match,
    Pace,
    Reach,
    Status,
    Stop,
    StopReason,
    StoredMatch,
    Wait,
)
from db.values.ratings import Result
from games.log import RESIGN, TIMEOUT, Entry, Move, Race
from games.position import Position


class Storage(Protocol):
    """Each method may raise `Unavailable`."""

    async def save(self, change: Change) -> Result | None: ...

    async def load(self, match_id: int) -> StoredMatch | None: ...

    async def reload(self, match_id: int) -> StoredMatch | None: ...

    async def discard(self, match_id: int) -> None: ...

    async def save_message_ids(self, match: Match) -> None: ...
    async def count_rated(self, match: Match, date: float) -> bool: ...
    async def mark_shown(self, match_id: int) -> None: ...


@dataclass(slots=True)
class _State:
    """The table's mutable state, which may be used only under its lock."""

    snapshot: Snapshot
    is_stored_as_unshown: bool
    hooks: GameHooks
    storage: Storage
    scheduler: Scheduler
    new_wait: Callable[[float], Wait]
    rng: Random
    on_change: Callable[[], None]
    on_failed_save: Callable[[float], None]
    seconds_waited: Callable[[], float]
    needs_reload: bool = False
    """True when storage may hold something else: a commit can land and be reported as failed."""


class Table:
    """Anyone may read its snapshot. To change it, take its lock with `held`."""

    def __init__(
        self,
        stored: StoredMatch,
        hooks: GameHooks,
        storage: Storage,
        scheduler: Scheduler,
        new_wait: Callable[[float], Wait],
        rng: Random,
        *,
        on_change: Callable[[], None],
        on_failed_save: Callable[[float], None],
        seconds_waited: Callable[[], float],
    ) -> None:
        """`on_failed_save` is told for how many seconds the save held the table.

        `seconds_waited` says for how long the clock has run in the present wait.
        """
        snapshot = Snapshot.of(hooks.game, stored)
        self._state = _State(
            snapshot,
            stored.unshown,
            hooks,
            storage,
            scheduler,
            new_wait,
            rng,
            on_change,
            on_failed_save,
            seconds_waited,
        )
        self._lock = asyncio.Lock()

    @property
    def snapshot(self) -> Snapshot:
        return self._state.snapshot

    @property
    def is_held(self) -> bool:
        return self._lock.locked()

    @property
    def needs_reload(self) -> bool:
        """Whether its next holder will first read it back, after a failed save."""
        return self._state.needs_reload

    @property
    def is_stored_as_unshown(self) -> bool:
        return self._state.is_stored_as_unshown

    @asynccontextmanager
    async def held(self) -> AsyncIterator[HeldTable]:
        """Take the table's lock, in order of asking. Never wait for Discord while holding it."""
        async with self._lock:
            held = HeldTable(self._state)
            try:
                if self._state.needs_reload:
                    await held.reload()
                yield held
            finally:
                held.release()


class HeldTable:
    """The only way to change a table. A method that raises has changed nothing in memory."""

    __slots__ = ("_state",)

    def __init__(self, state: _State) -> None:
        self._state = state

    def release(self) -> None:
        """Invalidate this handle when the lock is released."""
        del self._state

    @property
    def snapshot(self) -> Snapshot:
        return self._state.snapshot

    @property
    def match(self) -> Match:
        return self._state.snapshot.match

    def seconds_used(self) -> list[float]:
        """Each seat's `Seat.seconds_used`, with the present wait added."""
        awaited = self.snapshot.position.awaited if self.match.is_running else []
        waited = self._state.seconds_waited()
        return [
            seat.seconds_used + waited * (number in awaited)
            for number, seat in enumerate(self.match.seats)
        ]

    async def save(self, match: Match, *, restart_clock: bool = False) -> None:
        """Make a change that is not a move. One that alters the allowance restarts the clock."""
        position = self.snapshot.position
        before, after = (allowance(m, self._state.hooks, position) for m in (self.match, match))
        if restart_clock or before != after:
            match = self._with_new_wait(self._with_time_charged(match), position)
        await self._commit(Change(match, first_number=self.snapshot.version), self.snapshot.log)

    async def stop_reading(self, seat: int) -> None:
        """Take a seat on to the next deal. Any reading beyond `TO_READ` comes out of its move."""
        match = seen(self.match, seat).with_seat(seat, is_reading=False)
        position = self.snapshot.position
        seconds = allowance(match, self._state.hooks, position)
        if seconds < allowance(self.match, self._state.hooks, position):
            overtime = max(0, self._state.seconds_waited() - TO_READ)
            wait = self._state.new_wait(seconds).shortened(overtime)
            match = replace(
                match, wait=replace(wait, is_past_half_time=match.wait.is_past_half_time)
            )
        await self._commit(Change(match, first_number=self.snapshot.version), self.snapshot.log)

    async def set_wait(self, wait: Wait) -> None:
        """Correct the clock. At live pace that is not stored, since a restart starts it afresh."""
        match = replace(self.match, wait=wait)
        if match.pace is Pace.DAILY:
            change = Change(match, first_number=self.snapshot.version, only_moves=True)
            await self._commit(change, self.snapshot.log)
        else:
            self._keep(replace(self.snapshot, match=match), is_unshown=False)

    async def deal(self, match: Match) -> None:
        """Begin play, with the seats of `match`, and settle for good whether it is rated."""
        log = Snapshot.of(self._state.hooks.game, StoredMatch(match, ())).log
        match = replace(match, is_repeat=False)
        if known_unrated(match, log.position) is None:
            is_rated = await self._state.storage.count_rated(match, self._state.scheduler.date())
            match = replace(match, is_repeat=not is_rated)
        deal = log.position.game.first_deal(self._state.rng, [seat.wishes for seat in match.seats])
        dm = Dm.OPEN if match.reach is Reach.SERVER else Dm.NONE
        playing = replace(
            match.with_every_seat(wishes=(), is_owed_ping=False, dm=dm), status=Status.PLAYING
        )
        for number, seat in enumerate(match.seats):
            if (seat.dm is Dm.RESTING or not seat.ready) and dm is Dm.OPEN:
                # Whoever may not be there must ask for their cards, and from then on is playing.
                playing = playing.with_seat(number, dm=Dm.RESTING)
        await self._advance(playing, log, [deal], log.position.after(deal))

    async def play(self, move: Move) -> None:
        """Make a move, and any deal that it calls for. Raises `RuleError`."""
        await self.play_checked([move], self.snapshot.position.after(move), self.match)

    async def play_checked(self, moves: Sequence[Move], position: Position, match: Match) -> None:
        """As `play`, for moves that the rules have taken to `position`. `match` is saved too."""
        await self._advance(match, self.snapshot.log, list(moves), position)

    async def resign(self, seat: int) -> None:
        """A seat's player leaves a match in play."""
        if self.snapshot.position.game.needs_stand_ins:
            match = stand_ins.taken_over(self.match, seat, self.snapshot.version, RESIGN)
            await self._play_on_without(match, Move(seat, RESIGN))
        else:
            await self.play(Move(seat, RESIGN))

    async def time_out(self, late: Sequence[int]) -> None:
        """These seats' time has run out. The one that has been idle longest comes first."""
        if self.snapshot.position.game.needs_stand_ins:
            match = stand_ins.after_missed_turns(self.match, late, self.snapshot.version)
            await self._play_on_without(match, Move(late[0], TIMEOUT))
        else:
            await self.play(Move(late[0], TIMEOUT))

    async def _play_on_without(self, match: Match, leaving: Move) -> None:
        """Save a match that the computer has stepped into, or end it if no person is left."""
        if stand_ins.is_deserted(match):
            await self.play_checked([leaving], self.snapshot.position.after(leaving), match)
        else:
            await self.save(match, restart_clock=leaving.seat in self.snapshot.position.awaited)

    def show_race(self, race: Race) -> None:
        """Show a margin that came after its race was judged. It is not stored."""
        log = self.snapshot.log
        log = replace(log, races={**log.races, race.prize: race})
        self._keep(replace(self.snapshot, log=log), is_unshown=self._state.is_stored_as_unshown)

    async def stop(self, reason: StopReason, seat: int | None = None) -> None:
        """End with no result, unless it has ended already."""
        if self.match.is_unfinished:
            await self.save(replace(self.match, status=Status.STOPPED, stop=Stop(reason, seat)))

    async def lose_place(self, reason: StopReason) -> None:
        """Stop a match whose channel is gone or shut, unless it is rated and can go on by DM.

        Otherwise whoever may delete or lock a thread could escape any loss.
        """
        match, position = self.match, self.snapshot.position
        for number, seat in enumerate(match.seats):
            if seat.dm is Dm.RESTING:
                match = match.with_seat(number, dm=Dm.OPEN)
        has_dms = all(seat.has_dm for seat in match.seats if seat.is_seated)
        is_rated = match.status is Status.PLAYING and not known_unrated(match, position)
        if not (is_rated and has_dms and self._state.hooks.has_hands):
            await self.stop(reason)
        elif match != self.match:
            await self.save(match, restart_clock=True)

    async def leave(self, seat: int, reason: StopReason) -> None:
        """Before the deal, free a seat, or close the table if it cannot go on without that one."""
        match = self.match
        if match.status is not Status.WAITING:
            return
        staying = match.seats[:seat] + match.seats[seat + 1 :]
        if match.is_party_rematch:
            if self.snapshot.position.game.has_partners:
                # The free seat is the last, so turn the table until that is the leaver's.
                staying = match.seats[seat + 1 :] + match.seats[:seat]
            goes_on = any(each.ready and each.is_person for each in staying)
        else:
            goes_on = seat != 0 and (match.is_open or match.is_unattended)
        if goes_on:
            match = replace(match, seats=staying, is_open=True)
            await self.save(match.with_every_seat(is_owed_ping=False))
        else:
            await self.stop(reason, seat)

    async def save_message_ids(self, match: Match) -> None:
        """As `save`, if only the places of its messages have changed. It may have ended."""
        try:
            await self._state.storage.save_message_ids(match)
        except Exception:
            self._state.needs_reload = True
            raise
        self._keep(replace(self.snapshot, match=match), is_unshown=self._state.is_stored_as_unshown)

    async def mark_shown(self) -> None:
        """Store that every message is up to date, so that a restart need not redraw them."""
        await self._state.storage.mark_shown(self.match.id)
        self._state.is_stored_as_unshown = False

    def mark_for_reload(self) -> None:
        """Have the next holder reload the match, since storage is about to be changed directly."""
        self._state.needs_reload = True

    async def reload(self) -> None:
        """Take the match as storage has it. If play has moved on, the clock starts afresh."""
        stored = await self._state.storage.reload(self.match.id)
        self._state.needs_reload = False
        if stored is None:
            return
        found, known = stored.match, self.match
        has_moved_on = len(stored.log) != self.snapshot.version or found.paused != known.paused
        snapshot = Snapshot.of(self._state.hooks.game, stored)
        match = replace(found, wait=known.wait)
        if has_moved_on:
            match = self._with_new_wait(found, snapshot.position)
        self._keep(replace(snapshot, match=match), is_unshown=stored.unshown)

    async def _advance(
        self, match: Match, log: MatchLog, entries: list[Entry], position: Position
    ) -> None:
        has_deal_ended = position.is_between_deals and isinstance(entries[-1], Move)
        deal_end = position if has_deal_ended else None
        while position.deal_is_due:
            entries.append(position.shuffle(self._state.rng))
            position = position.after(entries[-1])
        longer = log.extended(entries, position, deal_end)
        date, movers = (
            self._state.scheduler.date(),
            [e.seat for e in entries if isinstance(e, Move)],
        )
        match = after_moves(_without_spent_picks(match, entries), position, movers, date)
        match = with_pings_owed(match, log.position, position, movers)
        match = stand_ins.with_covers_ended(match, [] if has_deal_ended else position.awaited)
        if self._state.hooks.holds_deals:
            match = with_readers(match, movers, has_deal_ended=has_deal_ended)
        if result := work_out_result(match, longer, date):
            match = replace(match, status=Status.OVER, paused=False)
        match = self._with_time_charged(match)
        only_moves = match == self.match
        match = self._with_new_wait(match, position)
        await self._commit(Change(match, entries, len(log.entries), only_moves, result), longer)

    async def _commit(self, change: Change, log: MatchLog) -> None:
        # A start redraws every table in play at live pace, but others only if they are marked.
        if change.match.pace is Pace.DAILY or not change.match.is_unfinished:
            change = replace(change, unshown=True)
        began = self._state.scheduler.now()
        try:
            result = await self._state.storage.save(change)
        except Exception:
            self._state.needs_reload = True
            self._state.on_failed_save(self._state.scheduler.now() - began)
            raise
        snapshot = Snapshot(change.match, log, result or self.snapshot.result)
        self._keep(snapshot, is_unshown=change.unshown)

    def _keep(self, snapshot: Snapshot, *, is_unshown: bool) -> None:
        self._state.snapshot = snapshot
        self._state.is_stored_as_unshown = is_unshown
        self._state.on_change()

    def _with_time_charged(self, match: Match) -> Match:
        """Add the wait that is ending to the time used by each seat that it was for."""
        if not (match.event_id and match.pace is Pace.DAILY):
            return match
        for seat, seconds in enumerate(self.seconds_used()):
            match = match.with_seat(seat, seconds_used=seconds)
        return match

    def _with_new_wait(self, match: Match, position: Position) -> Match:
        seconds = allowance(match, self._state.hooks, position)
        return replace(match, wait=self._state.new_wait(seconds))


def _without_spent_picks(match: Match, entries: Sequence[Entry]) -> Match:
    for number, seat in enumerate(match.seats):
        if seat.picks and any(changes_hand(entry, number) for entry in entries):
            match = match.with_seat(number, picks=())
    return match
