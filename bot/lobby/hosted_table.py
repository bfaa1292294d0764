"""Builds the parts of one table, and connects the callbacks between them."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from random import Random

from bot.host.cog import AnyGameCog
from bot.lobby.feature_hooks import FeatureHooks
from bot.messages.messages import TableMessages
from bot.messages.saved_clicks import SavedClick
from bot.messages.services import MessageServices
from bot.table import double_taps
from bot.table.autopilot import Autopilot
from bot.table.clock import Clock
from bot.table.deliveries import Delivery, DeliveryTracker, Viewer
from bot.table.double_taps import DoubleTaps
from bot.table.referee import Referee
from bot.table.snapshot import Snapshot
from bot.table.table import HeldTable, Storage, Table
from bot.table.uptime import Uptime
from bot.timing import Scheduler
from db.values.matches import Match, Pace, StoredMatch
from games.computer.player import Plan
from games.computer.question import Question


@dataclass(frozen=True, slots=True)
class TableServices:
    """What every table shares. Each part is handed only its own share of it."""

    storage: Storage
    scheduler: Scheduler
    rng: Random
    uptime: Uptime
    message_services: MessageServices
    race_window: float
    think: Callable[[Question], Awaitable[Plan | None]]
    stamp: Callable[[int], float | None]
    """The time by Discord's clock, or None while this server is cut off."""
    on_failed_draw: Callable[[], None]
    hooks: FeatureHooks


class HostedTable:
    """A table with all its parts. Controls hold it to change it, and answer through `messages`."""

    def __init__(
        self,
        stored: StoredMatch,
        cog: AnyGameCog,
        shared: TableServices,
        *,
        quick_tables_here: Callable[[], int],
        on_idle: Callable[["HostedTable"], None],
    ) -> None:
        """Raises `RuleError` if the log cannot be replayed."""
        scheduler, guild_id = shared.scheduler, stored.match.guild_id
        self._last_announced = stored.match.status, stored.match.message_id

        def table_changed() -> None:
            self.used_at = scheduler.now()
            clock.table_changed()
            messages.table_changed()
            autopilot.table_changed()
            match = table.snapshot.match
            if (match.status, match.message_id) != self._last_announced:
                self._last_announced = match.status, match.message_id
                for match_changed in shared.hooks.match_changed:
                    match_changed(match)

        def writer_reported(viewer: Viewer, delivery: Delivery) -> None:
            clock.update()
            if viewer is None and delivery is Delivery.SHOWN:
                autopilot.table_shown()

        table = Table(
            stored,
            cog,
            shared.storage,
            scheduler,
            shared.uptime.new_wait,
            shared.rng,
            on_change=table_changed,
            on_failed_save=lambda seconds: clock.save_failed(seconds),
            seconds_waited=lambda: clock.seconds_waited,
        )
        # The last move may never have been drawn, and a live clock on show is out of date.
        is_live = stored.match.pace is Pace.LIVE and stored.match.is_unfinished
        self._needs_drawing = is_live or stored.unshown
        assumed = None if self._needs_drawing else table.snapshot
        deliveries = DeliveryTracker(
            scheduler.now, assumed, has_hands=cog.has_hands, on_report=writer_reported
        )
        self.double_taps = DoubleTaps(double_taps.SAME_BUTTON)
        referee = Referee(table, cog, deliveries, scheduler, shared.race_window, self.double_taps)
        messages: TableMessages = TableMessages(
            table,
            cog,
            deliveries,
            shared.message_services,
            scheduler,
            is_racing=lambda: referee.is_racing,
            is_clock_saved=lambda: clock.is_saved,
            on_failed_draw=shared.on_failed_draw,
            on_idle=lambda: on_idle(self),
        )
        clock: Clock = Clock(
            table,
            cog,
            deliveries,
            shared.uptime,
            scheduler,
            is_racing=lambda: referee.is_racing,
            is_place_open=messages.is_place_open,
            on_half_time=messages.remind,
        )
        autopilot = Autopilot(
            table,
            cog,
            deliveries,
            referee,
            scheduler,
            shared.rng,
            think=shared.think,
            stamp=lambda: shared.stamp(guild_id),
            quick_tables_here=quick_tables_here,
        )
        self.cog, self.referee, self.channel_id = cog, referee, stored.match.channel_id
        self.messages, self.personal = messages, messages.personal
        self._table, self._clock, self._autopilot = table, clock, autopilot
        self.used_at = scheduler.now()

    @property
    def snapshot(self) -> Snapshot:
        return self._table.snapshot

    @property
    def match(self) -> Match:
        return self._table.snapshot.match

    @property
    def is_all_in_storage(self) -> bool:
        """Whether it can be dropped from memory: all is saved, shown and idle."""
        is_stored = not (self._table.needs_reload or self._table.is_stored_as_unshown)
        return (
            is_stored
            and self._clock.is_saved
            and self.messages.is_all_shown
            and not self._table.is_held
        )

    def held(self) -> AbstractAsyncContextManager[HeldTable]:
        return self._table.held()

    def resume(self, clicks: Sequence[SavedClick]) -> None:
        """Start the clock, the computer and the redraws of a match that has just been loaded."""
        self.messages.resume(clicks)
        self._clock.update()
        self._autopilot.table_changed()
        if self._needs_drawing:
            self.messages.table_changed()

    def suspend(self) -> None:
        """Cancel the clock and any automatic moves, and start no new race."""
        self.referee.close()
        if self.match.is_unfinished:
            self.messages.stop_retrying()
        self._clock.cancel()
        self._autopilot.cancel()
