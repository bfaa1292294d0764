"""Makes the moves that no person makes: the computer's, Auto's and the host's own."""

from __future__ import annotations

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.click import Refusal
from bot.host.referee import Tap
from bot.timing import Timer, now
from db.database import Unavailable
from db.matches import Status
from games.computer.player import Plan
from games.computer.question import Question
from games.errors import RuleError
from games.log import Move
from games.position import Position

if TYPE_CHECKING:
    from bot.host.table import Table

log = logging.getLogger(__name__)

# A channel allows about one edit a second, and a flip should be on show long enough to follow.
AUTO_SECONDS = 1.3
RETRY_SECONDS = 0.5
HOST = -1


@dataclass(slots=True, eq=False)
class _Errand:
    seat: int
    version: int
    timer: Timer
    tap: Tap | None = None
    """None while the computer is still thinking."""


class Autopilot:
    """In a quick game it acts on each picture as it lands, so it sees no sooner than a person."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._errands: dict[int, _Errand] = {}
        self._shown: Position | None = None
        self._second_thoughts = 0

    def drives(self, seat: int) -> bool:
        sitter = self._table.match.seats[seat]
        return sitter.level is not None or sitter.auto

    def table_changed(self) -> None:
        if not self._table.cog.is_quick:
            self.look_at(self._table.position)
        elif not self._is_running:
            self.cancel()

    def look_at(self, position: Position) -> None:
        if not self._is_running:
            self.cancel()
            return
        self._shown = position
        for actor, errand in list(self._errands.items()):
            if not self._still_stands(actor, errand):
                self._errands.pop(actor).timer.cancel()
        automatic = self._table.cog.automatic(position.view(None))
        if automatic and HOST not in self._errands:
            errand = self._begin(HOST, automatic.seat, position)
            self._schedule(errand, Plan(automatic.move, automatic.seconds))
        for seat in position.seats:
            if self._errands and not position.game.has_choices:
                # One flip at a time, or two seats on Auto would double the edits.
                break
            if self.drives(seat) and seat not in self._errands and position.legal(seat):
                self._table.host.tasks.spawn(
                    self._plan(self._begin(seat, seat, position), position)
                )

    def think_again(self, tap: Tap) -> None:
        """A tap of ours came to nothing, so there may be no new picture to prompt another."""
        for errand in self._errands.values():
            if errand.tap is tap:
                self._retry(errand)

    def cancel(self) -> None:
        while self._errands:
            self._errands.popitem()[1].timer.cancel()

    @property
    def _is_running(self) -> bool:
        return self._table.match.status is Status.PLAYING and not self._table.match.paused

    def _begin(self, actor: int, seat: int, position: Position) -> _Errand:
        self._errands[actor] = _Errand(seat, position.version, Timer(self._table.host.tasks))
        return self._errands[actor]

    def _still_stands(self, actor: int, errand: _Errand) -> bool:
        """A hand already reaching for a card does not start again because something else moved."""
        table = self._table
        if actor != HOST and not self.drives(actor):
            return False
        if errand.version == table.position.version:
            return True
        if errand.tap is None or not errand.timer.is_set or not table.cog.is_quick:
            return False
        try:
            move = table.referee.move_for(errand.tap, table.position).move
        except Refusal:
            return False
        errand.version = errand.tap.version = table.position.version
        return move in table.position.legal(errand.seat)

    async def _plan(self, errand: _Errand, position: Position) -> None:
        table, seat = self._table, errand.seat
        if not position.game.has_choices:
            neighbours = table.host.in_channel(table.match.channel_id)
            sharing = sum(other.cog.is_quick and other.position.in_play for other in neighbours)
            plan: Plan | None = Plan(position.legal(seat)[0], AUTO_SECONDS * max(1, sharing))
        else:
            level = table.match.seats[seat].level
            assert level, "only a game without choices has Auto"
            seed = f"{table.match.id} {position.version} {self._second_thoughts}"
            try:
                plan = await table.host.thinker.plan(Question.about(position, seat, level, seed))
            except Exception:
                log.exception("The computer could not think, so it plays at random.")
                plan = Plan(self._any_move(position, seat), RETRY_SECONDS)
        if plan and errand in self._errands.values():
            self._schedule(errand, plan)

    def _any_move(self, position: Position, seat: int) -> str:
        rng = self._table.host.rng
        return position.game.spelt_out(position.state, seat, rng.choice(position.legal(seat)), rng)

    def _schedule(self, errand: _Errand, plan: Plan) -> None:
        tap = errand.tap = Tap(errand.seat, plan.move, now(), now(), errand.version)
        errand.timer.set(plan.seconds, lambda: self._act(errand, tap))

    async def _act(self, errand: _Errand, tap: Tap) -> None:
        table = self._table
        try:
            if table.cog.is_quick:
                tap.time = now()
                tap.stamp = tap.time - table.host.link.lag
                await table.referee.tap(tap)
                return
            async with table.held():
                if self._is_running and errand.version == table.position.version:
                    await self._play(tap)
        except (Refusal, Unavailable):
            self._retry(errand)

    async def _play(self, tap: Tap) -> None:
        try:
            await self._table.play([Move(tap.seat, tap.action)])
        except RuleError:
            log.exception("The computer chose a move that the rules refuse: %s", tap.action)
            move = self._any_move(self._table.position, tap.seat)
            await self._table.play([Move(tap.seat, move)])

    def _retry(self, errand: _Errand) -> None:
        def look_again() -> None:
            self._errands = {k: v for k, v in self._errands.items() if v is not errand}
            self._second_thoughts += 1
            if self._shown:
                self.look_at(self._shown)

        errand.tap = None
        errand.timer.set(RETRY_SECONDS, look_again)
