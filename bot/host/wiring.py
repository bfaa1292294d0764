"""Builds the parts of one table, and joins them. No part knows of another's news but by this."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from random import Random

from bot.host.cog import AnyGameCog
from bot.messages.messages import TableMessages
from bot.messages.outlet import Outlet
from bot.table.autopilot import Autopilot
from bot.table.clock import Clock
from bot.table.on_show import Delivery, OnShow, Viewer
from bot.table.referee import Referee
from bot.table.snapshot import Snapshot
from bot.table.table import HeldTable, Storage, Table
from bot.table.uptime import Uptime
from bot.timing import Scheduler
from db.matches import Match, Pace, StoredMatch
from games.computer.player import Plan
from games.computer.question import Question


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What every table shares. Each part is handed only its own share of it."""

    storage: Storage
    scheduler: Scheduler
    rng: Random
    uptime: Uptime
    outlet: Outlet
    race_window: float
    think: Callable[[Question], Awaitable[Plan | None]]
    stamp: Callable[[int], float | None]
    """The time by Discord's clock, or None while this server is cut off."""
    on_failed_draw: Callable[[], None]
    on_event_news: Callable[[int], None]
    """Told an event's id when one of its tables is posted, dealt or ended."""


class HostedTable:
    """A table with all its parts. Controls hold it to change it, and answer through `messages`."""

    def __init__(
        self,
        stored: StoredMatch,
        cog: AnyGameCog,
        shared: Surroundings,
        *,
        quick_tables_here: Callable[[], int],
        on_idle: Callable[["HostedTable"], None],
    ) -> None:
        """Raises `RuleError` if the log cannot be replayed."""
        scheduler, guild_id = shared.scheduler, stored.match.guild_id
        self._event_was_told = stored.match.status, stored.match.message_id

        def table_changed() -> None:
            self.used_at = scheduler.now()
            clock.table_changed()
            messages.table_changed()
            autopilot.table_changed()
            match = table.snapshot.match
            if match.event_id and (match.status, match.message_id) != self._event_was_told:
                self._event_was_told = match.status, match.message_id
                shared.on_event_news(match.event_id)

        def writer_reported(viewer: Viewer, delivery: Delivery) -> None:
            clock.look()
            if viewer is None and delivery is Delivery.SHOWN:
                autopilot.picture_landed()

        table = Table(
            stored,
            cog,
            shared.storage,
            scheduler,
            shared.uptime.new_wait,
            shared.rng,
            on_change=table_changed,
            on_failed_save=lambda seconds: clock.save_failed(seconds),
        )
        # The last move may never have been drawn, and a live clock on show is out of date.
        is_live = stored.match.pace is Pace.LIVE and stored.match.is_unfinished
        self._needs_drawing = is_live or stored.unshown
        assumed = None if self._needs_drawing else table.snapshot
        on_show = OnShow(scheduler.now, assumed, has_hands=cog.has_hands, on_report=writer_reported)
        referee = Referee(table, cog, on_show, scheduler, shared.race_window)
        messages: TableMessages = TableMessages(
            table,
            cog,
            on_show,
            shared.outlet,
            scheduler,
            is_racing=lambda: referee.is_racing,
            is_clock_saved=lambda: clock.is_saved,
            on_failed_draw=shared.on_failed_draw,
            on_idle=lambda: on_idle(self),
        )
        clock: Clock = Clock(
            table,
            cog,
            on_show,
            shared.uptime,
            scheduler,
            is_racing=lambda: referee.is_racing,
            is_place_open=messages.is_place_open,
            on_half_time=messages.remind,
        )
        autopilot = Autopilot(
            table,
            cog,
            on_show,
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
        """Whether loading it again would lose nothing, since it has no work in hand."""
        is_stored = not (self._table.is_in_doubt or self._table.is_stored_as_unshown)
        return (
            is_stored
            and self._clock.is_saved
            and self.messages.is_all_shown
            and not self._table.is_held
        )

    def held(self) -> AbstractAsyncContextManager[HeldTable]:
        return self._table.held()

    def resume(self) -> None:
        """Take up a match that has just been loaded."""
        self._clock.look()
        self._autopilot.table_changed()
        if self._needs_drawing:
            self.messages.table_changed()

    def suspend(self) -> None:
        """Begin nothing more: no alarm, no move of the autopilot's and no race."""
        self.referee.close()
        if self.match.is_unfinished:
            self.messages.stop_retrying()
        self._clock.cancel()
        self._autopilot.cancel()
