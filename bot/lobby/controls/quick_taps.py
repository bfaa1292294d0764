"""Times a quick game's buttons and reactions, and hands them to the referee as taps."""

from collections.abc import Callable
from dataclasses import dataclass

from bot import ids
from bot.draw.footer import version_in
from bot.draw.text import seat_names
from bot.gateway.arrivals import Arrivals
from bot.gateway.click import Click
from bot.lobby.hosted_table import HostedTable
from bot.lobby.router import Router
from bot.refusal import Refusal
from bot.table.taps import Beaten, CutOff, Source, Tap
from bot.timing import Scheduler, log_failure
from db.values.matches import Controls, Status
from games.errors import RuleError
from games.log import Move
from games.margins import dead_heat, margin_words
from games.words import capitalised, say

BUSY_FROM_TABLES = 100
"""From this many tables up, some acknowledgements are skipped. See `GameCog.last_taps`."""


class QuickTaps:
    def __init__(
        self,
        arrivals: Arrivals,
        scheduler: Scheduler,
        *,
        is_cut_off: Callable[[int], bool],
        table_count: Callable[[], int],
    ) -> None:
        self._arrivals = arrivals
        self._scheduler = scheduler
        self._is_cut_off = is_cut_off
        self._table_count = table_count

    def route(self, router: Router) -> None:
        router.add_at_table(ids.QuickTap, self.press)

    async def press(self, table: HostedTable, click: Click, control: ids.QuickTap) -> None:
        if table.match.status is Status.OVER and table.match.seat_of(click.user_id) is not None:
            # The result says enough, and a notice would push Rematch up under this thumb.
            table.messages.answer(click)
            return
        seat, action = table.snapshot.seat_in_play(click.user_id), control.action
        table.messages.close_panels([click.user_id])
        reaction = table.cog.reaction
        if reaction and action == reaction[1] and table.match.controls is Controls.REACTION:
            raise Refusal(say("Use the {emoji} reaction.", emoji=reaction[0]))
        if click.replayed or self._is_cut_off(table.match.guild_id):
            raise CutOff
        can_wait = action in table.cog.last_taps and self._table_count() >= BUSY_FROM_TABLES
        reply = _ClickReply(table, click, self._scheduler, can_wait)
        stamp, shown = click.stamp, version_in(click.footer)
        time = stamp + self._arrivals.lag
        await table.referee.tap(Tap(seat, action, Source.BUTTON, stamp, time, reply, shown))

    async def react(
        self, table: HostedTable, message_id: int, user_id: int, emoji: str, *, added: bool
    ) -> None:
        """Take a reaction on the public table as a tap. Adding and removing count alike."""
        match, reaction, arrived = table.match, table.cog.reaction, self._scheduler.now()
        seat = match.seat_of(user_id)
        if seat is None or match.seats[seat].level or match.status is not Status.PLAYING:
            return
        # A skin tone comes after the emoji itself.
        if not reaction or not emoji.startswith(reaction[0]) or match.controls is Controls.BUTTON:
            return
        is_new = self._arrivals.is_new_reaction(message_id, user_id, added=added)
        if is_new and not self._is_cut_off(match.guild_id):
            stamp = arrived - self._arrivals.lag
            tap = Tap(seat, reaction[1], Source.REACTION, stamp, arrived, _NoReply())
            await table.referee.tap(tap)


@dataclass(frozen=True, slots=True)
class _ClickReply:
    table: HostedTable
    click: Click
    scheduler: Scheduler
    can_wait: bool

    def entered_race(self) -> None:
        # Discord locks a player's buttons until their click is answered.
        if not self.can_wait:
            self.click.acknowledge_soon()

    def made(self) -> None:
        self.table.messages.answer(self.click)

    def refused(self, reason: Exception) -> None:
        has_ended = self.table.match.status is Status.OVER
        if has_ended or (isinstance(reason, Beaten) and self._is_on_the_table(reason)):
            self.table.messages.answer(self.click)
            return
        if isinstance(reason, Beaten):
            reason = Refusal(_defeat(seat_names(self.table.match.seats)[reason.rival], reason))
        self.scheduler.spawn(self.table.messages.refuse(self.click, reason))

    def _is_on_the_table(self, beaten: Beaten) -> bool:
        """Whether the newest move won this race, so that the table gives the margin already."""
        log, match = self.table.snapshot.log, self.table.match
        last = log.entries[-1]
        if not (isinstance(last, Move) and last.race):
            return False
        race = log.races[last.race.prize]
        return (race.rival, race.margin_ms) == (match.seat_of(self.click.user_id), beaten.margin_ms)


def _defeat(rival: str, beaten: Beaten) -> str:
    if beaten.margin_ms < 0:
        return say("Your tap arrived late.")
    if beaten.margin_ms == 0:
        return dead_heat(rival)
    margin = margin_words(beaten.margin_ms, beaten.estimated)
    return capitalised(say("{margin} behind {name}.", name=rival, margin=margin))


class _NoReply:
    """There is no way to answer a reaction in private."""

    def entered_race(self) -> None:
        """Nothing is locked, so there is nothing to acknowledge."""

    def made(self) -> None:
        """The redraw shows it."""

    def refused(self, reason: Exception) -> None:
        if not isinstance(reason, Refusal | RuleError | Beaten):
            log_failure("A reaction could not be dealt with.", reason)
