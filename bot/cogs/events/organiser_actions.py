"""What an event's organiser, or the staff, can do to it. Each asks first if it cannot be undone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeAlias

import discord

from bot.cogs.events import entries, series, verdicts
from bot.cogs.events.admission import EventAdmission
from bot.cogs.events.announcer import Announcer
from bot.cogs.events.night.queue import check_going_on
from bot.cogs.events.player_buttons import find_event
from bot.cogs.events.powers import (
    check_impartial,
    check_judge,
    check_may_cancel,
    check_may_extend,
    check_organiser,
)
from bot.cogs.events.rounds import RoundsDirector
from bot.cogs.events.runner import EventRunner
from bot.cogs.events.screens.lines import event_name, fixture_line, player_name, start_line
from bot.cogs.events.start_questions import StartQuestions
from bot.cogs.events.tables import EventTables
from bot.draw.naming import match_name, round_name
from bot.draw.screen import RED, Button, Screen
from bot.draw.text import bold, dotted, name, when
from bot.gateway.click import Click
from bot.gateway.failures import best_effort
from bot.ids import EventControl, ShowEvent
from bot.lobby.router import Router
from bot.refusal import Refusal
from bot.services.rates import Rates
from bot.table.waits import DAY, HOUR
from db.events.store import EventStore
from db.values.events import Cancellation, Decision, Event, Stage
from games.events.tournament import Verdict, verdict_for
from games.words import joined, say

RESCHEDULINGS_AN_HOUR = 3
"""Each pings the event's players."""
Outcome: TypeAlias = Literal["win", "draw", "loss", "neither"]


@dataclass(frozen=True)
class Award(EventControl):
    id_format = "event:{event_id}:award:{round}:{player}:{outcome}"
    round: int
    player: int
    outcome: str


@dataclass(frozen=True)
class Remove(EventControl):
    id_format = "event:{event_id}:remove:{user_id}"
    user_id: int


class CallOff(EventControl):
    id_format = "event:{event_id}:cancel"


class EndNight(EventControl):
    id_format = "event:{event_id}:end"


class Skip(EventControl):
    id_format = "event:{event_id}:skip"


class StopSeries(EventControl):
    id_format = "event:{event_id}:stop-series"


class OrganiserActions:
    def __init__(
        self,
        store: EventStore,
        runner: EventRunner,
        tables: EventTables,
        announcer: Announcer,
        rounds: RoundsDirector,
        admission: EventAdmission,
        start_times: StartQuestions,
        rates: Rates,
    ) -> None:
        rule = say("That's {n} changes in an hour, the most allowed.", n=RESCHEDULINGS_AN_HOUR)
        self._reschedulings = rates.limit("reschedule", RESCHEDULINGS_AN_HOUR, rule, HOUR)
        self._store = store
        self._runner = runner
        self._tables = tables
        self._announcer = announcer
        self._rounds = rounds
        self._admission = admission
        self._start_times = start_times

    def route(self, router: Router) -> None:
        router.add(Award, self._award)
        router.add(Remove, self._remove)
        router.add(CallOff, self._cancel)
        router.add(EndNight, self._end)
        router.add(Skip, self._skip)
        router.add(StopSeries, self._stop_series)

    async def ask_to_award(
        self, click: Click, event: Event, user: discord.User, outcome: Outcome, round: int | None
    ) -> None:
        await check_judge(click, event, self._admission)
        player = _player_of(event, user)
        number, verdict = _find(event, player, round, outcome)
        # Tried now, so that nobody is asked to confirm what would then be refused.
        after = verdicts.awarded(event, number, verdict)
        check_impartial(click, event, after)
        kept = {fixture.match_id for fixture in after.undecided}
        closing = [m for m in (await self._tables.matches(event)).values() if m.id not in kept]
        scene, old = await self._rounds.scene(event), event.fixtures[number]
        lines = [
            dotted(bold(event_name(event)), round_name(old.pairing.round)),
            say("So far: {result}", result=fixture_line(scene, old)),
            say(
                "After this: {result}",
                result=fixture_line(scene, old.decided(verdict, Decision.AWARDED)),
            ),
            *(
                say("This closes {match}, which will not be rated.", match=match_name(each))
                for each in closing
            ),
            say("No rating changes."),
        ]
        award = Award(event.id, old.pairing.round, player, outcome)
        await _ask(click, joined("\n", lines), award, say("Award it"))

    async def extend(self, click: Click, event: Event, days: int) -> None:
        def later(event: Event) -> Event:
            return replace(event, round_due=event.round_due and event.round_due + days * DAY)

        await check_organiser(click, event, self._admission)
        if event.format.is_drop_in:
            raise Refusal(say("A night has no rounds, and keeps the length that it was given."))
        check_may_extend(click, event, (await self._tables.matches(event)).values())
        if entries.unfinished(event).stage is Stage.OPEN:
            raise Refusal(say("That event has not begun, so it has no round to extend."))
        scene = await self._rounds.scene(await self._runner.change(event.id, later))
        if scene.round_ends:
            await click.send_private(say("⏱️ The round ends {when}", when=when(scene.round_ends)))
        elif await self._tables.wait_afresh(event):
            await click.send_private(say("Every table that is waiting has 5 minutes from now."))
        else:
            await click.send_private(
                say("No table is waiting. A live round lasts as long as its matches.")
            )

    async def reschedule(self, click: Click, event: Event, text: str, *, every_week: bool) -> None:
        async def move(click: Click, starts_at: float) -> None:
            await check_organiser(click, event, self._admission)
            self._reschedulings.count(event.id)
            change = partial(
                series.moved_for_good if every_week else entries.rescheduled, starts_at=starts_at
            )
            moved = await self._runner.change(event.id, change)
            await click.show(
                Screen(content=joined("\n", [bold(event_name(event)), start_line(starts_at)]))
            )
            await best_effort(self._announcer.ping_new_start(moved), "tell of a new start time")

        await check_organiser(click, event, self._admission)
        entries.check_open(event)
        if every_week:
            series.check_repeats(event)
        await self._start_times.settle(click, text, move)

    async def ask_to_remove(self, click: Click, event: Event, user: discord.User) -> None:
        await check_judge(click, event, self._admission)
        player = _player_of(entries.unfinished(event), user)
        if event.entrants[player].has_withdrawn:
            raise Refusal(say("{name} has withdrawn already.", name=player_name(event, player)))
        _without(click, user.id, event)
        text = say(
            "Take {name} out of {event}? A match that has been dealt is still played out.",
            name=player_name(event, player),
            event=bold(event_name(event)),
        )
        await _ask(click, text, Remove(event.id, user.id), say("Withdraw them"))

    async def ask_to_cancel(self, click: Click, event: Event) -> None:
        await self._check_cancelling(click, event)
        text = say(
            "Cancel {event}? Its tables close with no result, and it has no champion.",
            event=bold(event_name(event)),
        )
        if event.format.is_drop_in:
            text = say(
                "Cancel {event}? It has no champion, but its tables play on.",
                event=bold(event_name(event)),
            )
        if event.series_id and not event.series_end:
            text = joined(" ", [text, say("The weekly series goes on, until `/event stop`.")])
        await _ask(click, text, CallOff(event.id), say("Cancel the event"))

    async def ask_to_end(self, click: Click, event: Event) -> None:
        await check_organiser(click, event, self._admission)
        _ended(click, event)
        text = say(
            "End {event} now? Matches in play are played out, and then comes the podium.",
            event=bold(event_name(event)),
        )
        await _ask(click, text, EndNight(event.id), say("End the night"))

    async def ask_to_skip(self, click: Click, event: Event) -> None:
        await check_organiser(click, event, self._admission)
        series.skipped(event)
        text = say(
            "Skip {event} on {date}? The card for the week after takes its place.",
            event=bold(event_name(event)),
            date=f"<t:{int(event.starts_at or 0)}:F>",
        )
        await _ask(click, text, Skip(event.id), say("Skip it"))

    async def ask_to_stop(self, click: Click, event: Event) -> None:
        await check_organiser(click, event, self._admission)
        series.stopped(event)
        text = say(
            "Stop repeating {event}? One that has begun is played to its end.",
            event=bold(event_name(event)),
        )
        await _ask(click, text, StopSeries(event.id), say("Stop the series"))

    async def _end(self, click: Click, control: EndNight) -> None:
        await self._change(click, control, partial(_ended, click))
        await _done(
            click, control, say("The night's time is up. The podium follows its last match.")
        )

    async def _skip(self, click: Click, control: Skip) -> None:
        await self._change(click, control, series.skipped)
        await click.show(Screen(content=say("This week is skipped.")))

    async def _stop_series(self, click: Click, control: StopSeries) -> None:
        await self._change(click, control, series.stopped)
        await click.show(Screen(content=say("The weekly series has stopped.")))

    async def _change(
        self, click: Click, control: EventControl, change: Callable[[Event], Event]
    ) -> None:
        event = await find_event(self._store, click, control.event_id)
        await check_organiser(click, event, self._admission)
        await self._runner.change(event.id, change)

    async def _award(self, click: Click, award: Award) -> None:
        def change(unfit: set[int], before: Event) -> Event:
            found = _find(before, award.player, award.round, award.outcome)
            after = entries.without(verdicts.awarded(before, *found), unfit)
            check_impartial(click, before, after)
            return after

        event = await find_event(self._store, click, award.event_id)
        await check_judge(click, event, self._admission)
        unfit = await self._runner.unfit_champions(event, change(set(), event))
        await self._runner.change(event.id, partial(change, unfit))
        await _done(click, award, say("The result is recorded."))

    async def _remove(self, click: Click, remove: Remove) -> None:
        event = await find_event(self._store, click, remove.event_id)
        await check_judge(click, event, self._admission)
        await self._runner.change(event.id, partial(_without, click, remove.user_id))
        await _done(click, remove, say("They have been withdrawn."))

    async def _cancel(self, click: Click, control: CallOff) -> None:
        event = await find_event(self._store, click, control.event_id)
        await self._check_cancelling(click, event)
        await self._runner.change(event.id, _called_off)
        await _done(click, control, say("The event is cancelled."))

    async def _check_cancelling(self, click: Click, event: Event) -> None:
        await check_organiser(click, event, self._admission)
        tables = await self._tables.matches(entries.unfinished(event))
        check_may_cancel(click, event, tables.values())


def _without(click: Click, user_id: int, event: Event) -> Event:
    after = entries.without(entries.unfinished(event), [user_id])
    if user_id != click.user_id:
        check_impartial(click, event, after)
    return after


def _ended(click: Click, event: Event) -> Event:
    if not event.format.is_drop_in:
        raise Refusal(say("A tournament ends with its last round. Only a night can end early."))
    check_going_on(event)
    check_may_cancel(click, event, ())
    return replace(event, ends_at=click.stamp)


def _called_off(event: Event) -> Event:
    return entries.cancelled(entries.unfinished(event), Cancellation.CALLED_OFF)


def _player_of(event: Event, user: discord.User) -> int:
    if (player := event.player_of(user.id)) is None:
        raise Refusal(
            say(
                "{name} is not in {event}. Pick another `player`, or another `event`.",
                name=name(user.display_name),
                event=bold(event_name(event)),
            )
        )
    return player


def _find(event: Event, player: int, round: int | None, outcome: str) -> tuple[int, Verdict]:
    """A player's latest fixture, in one round or in any, and the verdict that gives them this."""
    for number, fixture in reversed(list(enumerate(event.fixtures))):
        pairing = fixture.pairing
        if player in pairing.players and not pairing.is_bye and round in (None, pairing.round):
            scoring = outcome in ("win", "draw"), outcome in ("loss", "draw")
            return number, verdict_for(*scoring[:: 1 if player == pairing.first else -1])
    raise Refusal(
        say("{name} has no such match. See `/event show`.", name=player_name(event, player))
    )


async def _ask(click: Click, text: str, control: EventControl, label: str) -> None:
    back = Button(ShowEvent(control.event_id).id, say("Back"))
    await click.send_private(Screen(content=text, rows=[[back, Button(control.id, label, RED)]]))


async def _done(click: Click, control: EventControl, text: str) -> None:
    standings = Button(ShowEvent(control.event_id).id, say("Standings"))
    await click.show(Screen(content=text, rows=[[standings]]))
