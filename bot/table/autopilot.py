"""Makes the moves that no person makes: the computer's, Auto's, an idle player's, the host's."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from random import Random

from bot.refusal import Refusal
from bot.table.deliveries import DeliveryTracker
from bot.table.hooks import GameHooks
from bot.table.presence import seconds_to_idle
from bot.table.referee import Referee
from bot.table.stand_ins import level_of
from bot.table.table import HeldTable, Table
from bot.table.taps import Beaten, CutOff, Source, Tap
from bot.timing import Scheduler, Timer, log_failure
from games.computer.player import Plan
from games.computer.question import Question
from games.errors import RuleError
from games.log import Move
from games.position import Position

log = logging.getLogger(__name__)

# A channel allows about one edit a second, and a flip should be on show long enough to follow.
AUTO_SECONDS = 1.3
FORCED_SECONDS = 2
RETRY_SECONDS = 0.5
HOST = -1


@dataclass(slots=True, eq=False)
class _Task:
    """One move to come. As a tap's `Reply`, it passes a refusal on to `retry`."""

    seat: int
    version: int
    timer: Timer
    retry: Callable[["_Task", Exception], None]
    move: str | None = None
    """None while the computer is still thinking."""
    source: Source = Source.AUTOPILOT

    def entered_race(self) -> None:
        """Nobody is waiting to be told."""

    def made(self) -> None:
        """The redraw that follows prompts the next move."""

    def refused(self, reason: Exception) -> None:
        self.retry(self, reason)


class Autopilot:
    """In a quick game it waits for each redraw to arrive, so it sees no sooner than a person."""

    def __init__(
        self,
        table: Table,
        hooks: GameHooks,
        deliveries: DeliveryTracker,
        referee: Referee,
        scheduler: Scheduler,
        rng: Random,
        *,
        think: Callable[[Question], Awaitable[Plan | None]],
        stamp: Callable[[], float | None],
        quick_tables_here: Callable[[], int],
    ) -> None:
        """`stamp` is the time by Discord's clock, or None while the players are cut off.

        `quick_tables_here` counts the quick games in play that share this channel's edits.
        """
        self._table = table
        self._hooks = hooks
        self._deliveries = deliveries
        self._referee = referee
        self._scheduler = scheduler
        self._rng = rng
        self._think = think
        self._stamp = stamp
        self._quick_tables_here = quick_tables_here
        self._tasks: dict[int, _Task] = {}
        """By seat, or `HOST`."""
        self._retries = 0
        self._is_cancelled = False

    def table_changed(self) -> None:
        if not self._hooks.is_quick or not self._table.snapshot.match.is_running:
            self._replan()

    def table_shown(self) -> None:
        if self._hooks.is_quick:
            self._replan()

    def cancel(self) -> None:
        """Cancel all scheduled moves, and schedule no more."""
        self._is_cancelled = True
        self._drop_tasks()

    def _drop_tasks(self) -> None:
        while self._tasks:
            self._tasks.popitem()[1].timer.cancel()

    def _replan(self) -> None:
        """Drop the moves that no longer stand, and plan those that are due."""
        match = self._table.snapshot.match
        position = (
            self._deliveries.position if self._hooks.is_quick else self._table.snapshot.position
        )
        if self._is_cancelled or not match.is_running or position is None:
            self._drop_tasks()
            return
        for actor, task in list(self._tasks.items()):
            if not self._is_still_valid(actor, task):
                self._tasks.pop(actor).timer.cancel()
        automatic = self._hooks.automatic(position.public_view)
        if automatic and HOST not in self._tasks:
            task = self._begin(HOST, automatic.seat, position)
            self._schedule(task, Plan(automatic.move, automatic.seconds))
        for seat in position.seats:
            if self._tasks and not position.game.has_choices:
                # One flip at a time, or two seats on Auto would double the edits.
                break
            if seat in self._tasks:
                continue
            if match.seats[seat].is_automatic:
                if position.legal(seat):
                    self._scheduler.spawn(self._plan(self._begin(seat, seat, position), position))
            elif plan := self._plan_for_person(seat, position):
                task = self._begin(seat, seat, position)
                task.source = Source.IDLE
                self._schedule(task, plan)

    def _plan_for_person(self, seat: int, position: Position) -> Plan | None:
        if position.in_play and (forced := position.game.forced_move(position.state, seat)):
            return Plan(forced, FORCED_SECONDS)
        snapshot, move = self._table.snapshot, self._hooks.idle_move
        seconds = seconds_to_idle(snapshot.match, seat, is_first_move=position.version == 1)
        return Plan(move, seconds) if seconds and move and move in position.legal(seat) else None

    def _begin(self, actor: int, seat: int, position: Position) -> _Task:
        self._tasks[actor] = _Task(seat, position.version, Timer(self._scheduler), self._retry)
        return self._tasks[actor]

    def _is_still_valid(self, actor: int, task: _Task) -> bool:
        """Keep a scheduled move, and its delay, if it is still legal."""
        snapshot = self._table.snapshot
        is_for_a_person = task.source is Source.IDLE
        if actor != HOST and snapshot.match.seats[actor].is_automatic == is_for_a_person:
            return False
        if task.version == snapshot.version:
            return True
        if task.move is None or not task.timer.is_set or not self._hooks.is_quick:
            return False
        try:
            aimed = self._referee.aim(self._tap(task, task.move, 0), snapshot.position)
        except (Refusal, RuleError):
            return False
        task.version = snapshot.version
        return aimed.move in snapshot.position.legal(task.seat)

    async def _plan(self, task: _Task, position: Position) -> None:
        match, seat = self._table.snapshot.match, task.seat
        if not position.game.has_choices:
            seconds = AUTO_SECONDS * max(1, self._quick_tables_here())
            plan: Plan | None = Plan(position.legal(seat)[0], seconds)
        else:
            level = level_of(match.seats[seat])
            seed = f"{match.id} {position.version} {self._retries}"
            try:
                plan = await self._think(Question.about(position, seat, level, seed))
            except Exception:
                log.exception("The computer could not think, so it plays at random.")
                plan = Plan(self._any_move(position, seat), RETRY_SECONDS)
        if plan and task in self._tasks.values():
            self._schedule(task, plan)

    def _any_move(self, position: Position, seat: int) -> str:
        move = self._rng.choice(position.legal(seat))
        return position.game.spelt_out(position.state, seat, move, self._rng)

    def _schedule(self, task: _Task, plan: Plan) -> None:
        task.move = plan.move
        task.timer.set(plan.seconds, lambda: self._act(task, plan.move))

    def _tap(self, task: _Task, move: str, stamp: float) -> Tap:
        now = self._scheduler.now()
        return Tap(task.seat, move, task.source, stamp, now, task, task.version)

    async def _act(self, task: _Task, move: str) -> None:
        if not self._hooks.is_quick:
            try:
                async with self._table.held() as held:
                    # Its player may have come back while this waited for the table.
                    if held.match.is_running and task in self._tasks.values():
                        await self._play(held, task.seat, move)
            except Exception as error:
                task.refused(error)
        elif (stamp := self._stamp()) is None:
            task.refused(CutOff())
        else:
            await self._referee.tap(self._tap(task, move, stamp))

    async def _play(self, held: HeldTable, seat: int, move: str) -> None:
        try:
            await held.play(Move(seat, move))
        except RuleError:
            log.exception("The computer chose a move that the rules refuse: %s", move)
            await held.play(Move(seat, self._any_move(held.snapshot.position, seat)))

    def _retry(self, task: _Task, reason: Exception) -> None:
        """Plan again soon, since a refused move causes no redraw to prompt another."""
        if not isinstance(reason, Refusal | RuleError | Beaten):
            log_failure("An automatic move failed.", reason)

        def plan_again() -> None:
            self._tasks = {actor: each for actor, each in self._tasks.items() if each is not task}
            self._retries += 1
            self._replan()

        if task in self._tasks.values():
            task.move = None
            task.timer.set(RETRY_SECONDS, plan_again)
