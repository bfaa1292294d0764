"""Turns taps into moves, and ranks those that race by Discord's clock. See docs/fairness.md."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, replace
from math import inf
from typing import TYPE_CHECKING, Any

from bot.click import Click, Refusal
from bot.draw.text import name
from bot.host.cog import Misfit, Sight
from bot.timing import Timer, now
from games.errors import RuleError
from games.log import Move, Race
from games.position import Position

if TYPE_CHECKING:
    from bot.host.table import Table

GRACE = 1.0
LOCKOUT = 1.0
PICTURES_KEPT = 12
REPEAT_SECONDS = 10
CUT_OFF = "I was cut off from Discord just then, so that doesn't count, for you or against you."


@dataclass(slots=True, eq=False)
class Tap:
    seat: int
    action: str
    stamp: float
    """By Discord's clock."""
    time: float
    """The same moment by ours."""
    version: int = 0
    """The position that the tapped message showed, or 0 if that is not known."""
    click: Click | None = None
    estimated: bool = False
    prize: str | None = None


@dataclass(slots=True)
class _Picture:
    version: int
    view: Any
    landed: float = inf


class Referee:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._pictures: deque[_Picture] = deque(maxlen=PICTURES_KEPT)
        self._race: list[Tap] = []
        self._window = Timer(table.host.tasks)
        self._locked_until: dict[int, float] = {}
        self._reactions: dict[int, tuple[object, float]] = {}

    @property
    def is_racing(self) -> bool:
        return bool(self._race)

    def sending(self, position: Position) -> None:
        if not self._pictures or self._pictures[-1].version != position.version:
            self._pictures.append(_Picture(position.version, position.view(None)))

    def landed(self, version: int) -> None:
        for picture in self._pictures:
            if picture.version == version:
                picture.landed = min(picture.landed, now())

    def is_repeat(self, seat: int, added: bool) -> bool:
        """A reaction has no id, but it is a toggle: the same way twice running is one event."""
        event = added, self._table.display.table.message_id
        last, time = self._reactions.get(seat, (None, -inf))
        self._reactions[seat] = event, now()
        return last == event and now() - time < REPEAT_SECONDS

    async def tap(self, tap: Tap) -> None:
        """Judge a tap now, or enter it in a race. Its click is answered either way."""
        table = self._table
        async with table.held():
            table.check_in_play()
            if (tap.click and tap.click.replayed) or table.host.link.is_down(table.match.guild_id):
                raise Refusal(CUT_OFF)
            tap.prize = table.cog.prize(table.position.view(None), tap.seat, tap.action)
            if not self._race and not (tap.prize and self._would_stand(tap)):
                await self._judge([tap])
                return
            if any((tap.seat, tap.action) == (other.seat, other.action) for other in self._race):
                raise Refusal("Your first tap is already in this race.")
            if not self._race:
                self._window.set(table.host.settings.race_window_ms / 1000, self._close_window)
            self._race.append(tap)
            # Discord locks a player's buttons until their click is answered.
            can_wait = table.host.is_crowded and tap.action in table.cog.last_taps
            if tap.click and not can_wait:
                tap.click.acknowledge_soon()

    def void(self) -> None:
        """Some of the race's taps may never have reached us."""
        self._window.cancel()
        race, self._race = self._race, []
        for tap in race:
            self._refuse(tap, Refusal(CUT_OFF))

    def move_for(self, tap: Tap, position: Position) -> Move:
        """The move that a tap would make in `position`. Raises `Refusal`."""
        view = position.view(None)
        version = self._version_seen(tap)
        views = {picture.version: picture.view for picture in self._pictures}
        views[position.version] = view
        if version not in views:
            raise Refusal("The table had moved on. Here it is again.")
        sight = Sight(views[version], view, self._lately(tap))
        return Move(tap.seat, self._table.cog.aim(sight, tap.seat, tap.action))

    def _would_stand(self, tap: Tap) -> bool:
        """A stray tap must not open the window, or it would close early on the real ones."""
        try:
            self._table.position.after(self.move_for(tap, self._table.position))
        except (Refusal, RuleError):
            return False
        return True

    async def _close_window(self) -> None:
        race = self._race
        try:
            async with self._table.held():
                race, self._race = self._race, []
                self._table.check_in_play()
                # The sort is stable, so equal milliseconds stay in their order of arrival.
                await self._judge(sorted(race, key=lambda tap: round(tap.stamp * 1000)))
        except Exception as error:
            if self._race is race:
                self._race = []
            for tap in race:
                self._refuse(tap, error)
            if not isinstance(error, Refusal):
                raise

    async def _judge(self, taps: list[Tap]) -> None:
        position = self._table.position
        made: dict[Tap, Move] = {}
        refused: dict[Tap, Exception] = {}
        for tap in taps:
            try:
                if tap.click and tap.time < self._locked_until.get(tap.seat, -inf):
                    raise Refusal("That card didn't fit, so you wait a second.")
                move = self.move_for(tap, position)
                position = position.after(move)
                made[tap] = replace(move, race=Race(tap.prize)) if tap.prize else move
            except (Refusal, RuleError) as error:
                if isinstance(error, Misfit):
                    self._locked_until[tap.seat] = tap.time + LOCKOUT
                    refused[tap] = error
                else:
                    refused[tap] = self._beaten(tap, made) or error
        if made:
            click = next((tap.click for tap in made if tap.click), None)
            await self._table.play(list(made.values()), click)
        for tap, reason in refused.items():
            self._refuse(tap, reason)

    def _beaten(self, loser: Tap, made: dict[Tap, Move]) -> Refusal | None:
        """If a rival took what this tap was after, note the margin on the rival's move."""
        for winner, move in reversed(made.items()):
            if move.race and winner.prize == loser.prize and winner.seat != loser.seat:
                margin = round(loser.stamp * 1000) - round(winner.stamp * 1000)
                estimated = winner.estimated or loser.estimated
                if move.race.margin_ms is None:
                    made[winner] = replace(move, race=Race(move.race.prize, margin, estimated))
                rival = name(self._table.match.seats[winner.seat].name)
                return Refusal(f"{rival} got there first, by {'about ' * estimated}{margin} ms.")
        return None

    def _refuse(self, tap: Tap, reason: Exception) -> None:
        if tap.click:
            self._table.host.tasks.spawn(self._table.display.refuse(tap.click, reason))
        else:
            self._table.autopilot.think_again(tap)

    def _version_seen(self, tap: Tap) -> int:
        """A click carries its message. A reaction does not, so it has only the time to go by."""
        if tap.version and tap.click is None:
            return tap.version
        landed = [picture.version for picture in self._pictures if picture.landed <= tap.time]
        return max([*landed, tap.version])

    def _lately(self, tap: Tap) -> list[Any]:
        views = []
        for picture in reversed(self._pictures):
            views.append(picture.view)
            if picture.landed <= tap.time - GRACE:
                break
        return views
