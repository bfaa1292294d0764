"""Turns taps into moves, and ranks those that race by Discord's clock. See docs/fairness.md."""

from dataclasses import dataclass, replace
from math import inf
from typing import Any

from bot.refusal import Refusal
from bot.table import presence
from bot.table.deliveries import DeliveryTracker
from bot.table.double_taps import DoubleTap, DoubleTaps
from bot.table.handicap import Lateness, head_start
from bot.table.hooks import GameHooks
from bot.table.snapshot import Snapshot
from bot.table.table import HeldTable, Table
from bot.table.taps import Beaten, CutOff, Source, Tap
from bot.timing import Scheduler, Timer
from db.values.matches import Match
from games.errors import RuleError
from games.log import Move, Race
from games.position import Position
from games.races.taps import LOCKED_OUT, Misfit, Sight
from games.words import say

GRACE = 1.0
LOCKOUT = 1.0
LATE_MS = 2000
"""A tap this long after a prize was won still hears who won it."""


@dataclass(slots=True, eq=False)
class _Entrant:
    """A tap in a race, with the move that it was last checked as."""

    tap: Tap
    prize: str | None
    move: Move | None = None
    leads_to: Position | None = None


@dataclass(frozen=True, slots=True)
class _Win:
    tap: Tap
    prize: str
    view: Any
    """The table just before."""
    verdicts: dict[int, Beaten]
    """For each seat that lost it, by how much. Tapping again does not widen the margin."""


class Referee:
    def __init__(
        self,
        table: Table,
        hooks: GameHooks,
        deliveries: DeliveryTracker,
        scheduler: Scheduler,
        window: float,
        double_taps: DoubleTaps,
    ) -> None:
        """`window` is how many seconds a race stays open."""
        self._table = table
        self._hooks = hooks
        self._deliveries = deliveries
        self._window = window
        self._double_taps = double_taps
        self._now = scheduler.now
        self._timer = Timer(scheduler)
        self._lateness = Lateness()
        self._opened_at = 0.0
        self._race: list[_Entrant] = []
        self._last_win: _Win | None = None
        self._is_closed = False
        self._locked_until: dict[int, float] = {}

    @property
    def is_racing(self) -> bool:
        return bool(self._race)

    async def tap(self, tap: Tap) -> None:
        """Judge a tap now, or enter it in a race. The verdict goes to `tap.reply`."""
        try:
            async with self._table.held() as held:
                await self._enter(held, tap)
        except Exception as error:
            tap.reply.refused(error)

    def cancel_race(self) -> None:
        """Cancel the race and refuse its taps, since some others may never have reached us."""
        self._timer.cancel()
        race, self._race = self._race, []
        for entrant in race:
            entrant.tap.reply.refused(CutOff())

    def close(self) -> None:
        """Take no more taps, except into a race that has begun."""
        self._is_closed = True

    def aim(self, tap: Tap, position: Position) -> Move:
        """The move that a tap stands for in `position`. Raises `Refusal`."""
        view = position.public_view
        views = {frame.version: frame.view for frame in self._deliveries.frames}
        views[position.version] = view
        version = self._version_seen(tap)
        if version not in views:
            raise Refusal(say("Play had moved on."))
        sight = Sight(views[version], view, self._lately(tap))
        return Move(tap.seat, self._hooks.aim(sight, tap.seat, tap.action))

    async def _enter(self, held: HeldTable, tap: Tap) -> None:
        snapshot = held.snapshot
        snapshot.check_running()
        if tap.action == self._hooks.reflex_tap and tap.source.is_person:
            tap = self._with_head_start(snapshot.match, tap)
        if tap.source.is_person:
            self._double_taps.check(tap.seat, tap.action, tap.stamp)
        entrant = _Entrant(
            tap, self._hooks.prize(snapshot.position.public_view, tap.seat, tap.action)
        )
        if not self._race:
            if self._is_closed:
                raise CutOff
            if entrant.prize is None:
                await self._judge(held, [entrant])
                return
            # A stray tap must not open the window, or it would close early on the real ones.
            try:
                self._check(entrant, snapshot.position)
            except (Refusal, RuleError) as error:
                raise self._too_late(held, tap) or error from None
            self._opened_at = self._now()
        elif any((tap.seat, tap.action) == (e.tap.seat, e.tap.action) for e in self._race):
            raise DoubleTap
        self._race.append(entrant)
        self._timer.set(self._closes_at(snapshot) - self._now(), self._close_window)
        tap.reply.entered_race()

    def _with_head_start(self, match: Match, tap: Tap) -> Tap:
        """Move a tap earlier by its seat's head start, and then update that head start."""
        self._lateness.note(
            tap,
            self._deliveries.frames,
            lambda view: self._hooks.prize(view, tap.seat, tap.action) is not None,
        )
        seconds = head_start(match, tap.seat)
        version = self._version_seen(tap)
        return replace(tap, stamp=tap.stamp - seconds, time=tap.time - seconds, version=version)

    def _closes_at(self, snapshot: Snapshot) -> float:
        """A window after the race opened, or after the last moment when a head start could win."""
        match, taps = snapshot.match, [entrant.tap for entrant in self._race]
        if not match.has_handicap:
            return self._opened_at + self._window
        entered = {tap.seat for tap in taps if tap.action == self._hooks.reflex_tap}
        starts = [head_start(match, n) for n in snapshot.position.playing if n not in entered]
        last_moment = min(tap.time for tap in taps) + max(starts, default=0)
        return max(self._opened_at, last_moment) + self._window

    async def _close_window(self) -> None:
        # Taps that are waiting for the table join this list until we hold it.
        race = self._race
        try:
            async with self._table.held() as held:
                if race and self._race is race:
                    self._timer.cancel()
                    self._race = []
                    held.snapshot.check_running()
                    await self._judge(held, race)
        except Exception as error:
            if self._race is race:
                self._race = []
            for entrant in race:
                entrant.tap.reply.refused(error)

    async def _judge(self, held: HeldTable, race: list[_Entrant]) -> None:
        """Rank the taps, and make each move that still stands after those before it."""
        position = held.snapshot.position
        made: dict[_Entrant, Move] = {}
        refused: dict[_Entrant, Exception] = {}
        # The sort is stable, so equal milliseconds stay in their order of arrival.
        for entrant in sorted(race, key=lambda entrant: entrant.tap.milliseconds):
            try:
                move, position = self._check(entrant, position)
                made[entrant] = replace(move, race=Race(entrant.prize)) if entrant.prize else move
            except Misfit as misfit:
                refused[entrant] = misfit
            except (Refusal, RuleError) as error:
                refused[entrant] = (
                    _beaten(entrant, made) or self._too_late(held, entrant.tap) or error
                )
        view, match = held.snapshot.position.public_view, self._lateness.applied_to(held.match)
        for entrant in race:
            if entrant.tap.source.is_person:
                match = presence.seen(match, entrant.tap.seat)
            elif entrant.tap.source is Source.IDLE and entrant in made:
                match = presence.played_for(match, entrant.tap.seat, held.snapshot.log.last_mover)
        if made:
            await held.play_checked(list(made.values()), position, match)
        elif match != held.match:
            await held.save(match)
        for entrant in made:
            self._double_taps.note(entrant.tap.seat, entrant.tap.action, entrant.tap.stamp)
            if entrant.prize:
                verdicts = {
                    loser.tap.seat: reason
                    for loser, reason in refused.items()
                    if isinstance(reason, Beaten) and loser.prize == entrant.prize
                }
                self._last_win = _Win(entrant.tap, entrant.prize, view, verdicts)
            entrant.tap.reply.made()
        for entrant, reason in refused.items():
            entrant.tap.reply.refused(reason)

    def _too_late(self, held: HeldTable, tap: Tap) -> Beaten | DoubleTap | None:
        """If a tap was after a prize that had just been won, say so and show the margin."""
        win = self._last_win
        if win is None:
            return None
        beaten = _margin(win.tap, tap)
        if (
            beaten.margin_ms > LATE_MS
            or self._hooks.prize(win.view, tap.seat, tap.action) != win.prize
        ):
            return None
        if win.tap.seat == tap.seat:
            return DoubleTap() if win.tap.action == tap.action else None
        beaten = win.verdicts.setdefault(tap.seat, beaten)
        shown = held.snapshot.log.races.get(win.prize)
        if beaten.margin_ms >= 0 and shown and shown.margin_ms is None:
            held.show_race(Race(win.prize, beaten.margin_ms, beaten.estimated, tap.seat))
        return beaten

    def _check(self, entrant: _Entrant, position: Position) -> tuple[Move, Position]:
        """A tap's move and where it leads. The rules are asked once for each position."""
        tap, move, after = entrant.tap, entrant.move, entrant.leads_to
        if move and after and after.version == position.version + 1:
            return move, after
        if tap.source is Source.BUTTON and tap.time < self._locked_until.get(tap.seat, -inf):
            raise Refusal(LOCKED_OUT)
        try:
            move = self.aim(tap, position)
        except Misfit:
            self._locked_until[tap.seat] = tap.time + LOCKOUT
            raise
        entrant.move, entrant.leads_to = move, position.after(move)
        return move, entrant.leads_to

    def _version_seen(self, tap: Tap) -> int:
        """Which position was on show when the tap was made."""
        if not tap.source.is_person:
            return tap.version
        landed = [shown.version for shown in self._deliveries.frames if shown.landed <= tap.time]
        return max([*landed, tap.version])

    def _lately(self, tap: Tap) -> list[Any]:
        views = []
        for frame in reversed(self._deliveries.frames):
            views.append(frame.view)
            if frame.landed <= tap.time - GRACE:
                break
        return views


def _beaten(loser: _Entrant, made: dict[_Entrant, Move]) -> Beaten | None:
    """If a rival took what this tap was after, note the margin on the rival's move."""
    for winner, move in reversed(made.items()):
        if move.race and winner.prize == loser.prize and winner.tap.seat != loser.tap.seat:
            beaten = _margin(winner.tap, loser.tap)
            if move.race.margin_ms is None:
                race = Race(move.race.prize, beaten.margin_ms, beaten.estimated, loser.tap.seat)
                made[winner] = replace(move, race=race)
            return beaten
    return None


def _margin(winner: Tap, loser: Tap) -> Beaten:
    estimated = Source.REACTION in (winner.source, loser.source)
    return Beaten(winner.seat, loser.milliseconds - winner.milliseconds, estimated)
