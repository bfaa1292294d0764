"""What an event's organiser, or the staff, can do to it. Each asks first if it cannot be undone."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import discord

from bot import ids
from bot.controls.events import check_organiser, find_event
from bot.controls.router import Router
from bot.draw.events.lines import event_name, fixture_line, player_name
from bot.draw.naming import match_name, round_name
from bot.draw.screen import RED, Button, Screen
from bot.draw.text import bold, dotted, name, when
from bot.gateway.click import Click
from bot.gateway.roles import may_give
from bot.host.events import entries, verdicts
from bot.host.events.announcer import Announcer
from bot.host.events.runner import EventRunner
from bot.host.events.tables import EventTables
from bot.refusal import Refusal
from bot.table.waits import DAY
from db.event_store import EventStore
from db.events import Cancellation, Decision, Event, Stage
from db.matches import Match, Status
from games.events.tournament import Verdict, verdict_for
from games.words import joined, say

Outcome: TypeAlias = Literal["win", "draw", "loss", "neither"]


@dataclass(frozen=True)
class Award(ids.EventControl):
    spelling = "event:{event_id}:award:{round}:{player}:{outcome}"
    round: int
    player: int
    outcome: str


@dataclass(frozen=True)
class Remove(ids.EventControl):
    spelling = "event:{event_id}:remove:{user_id}"
    user_id: int


class CallOff(ids.EventControl):
    spelling = "event:{event_id}:cancel"


class Organising:
    def __init__(
        self,
        store: EventStore,
        runner: EventRunner,
        tables: EventTables,
        announcer: Announcer,
    ) -> None:
        self._store = store
        self._runner = runner
        self._tables = tables
        self._announcer = announcer

    def route(self, router: Router) -> None:
        router.add(Award, self._award)
        router.add(Remove, self._remove)
        router.add(CallOff, self._cancel)

    async def ask_to_award(
        self, click: Click, event: Event, user: discord.User, outcome: Outcome, round: int | None
    ) -> None:
        player = _player_of(_check_judge(click, event), user)
        number, verdict = _find(event, player, round, outcome)
        # Tried now, so that nobody is asked to confirm what would then be refused.
        closing = await self._check_closing(click, event, verdicts.awarded(event, number, verdict))
        scene, old = await self._announcer.scene(event), event.fixtures[number]
        lines = [
            dotted(bold(event_name(event)), round_name(old.pairing.round)),
            say("Now: {result}", result=fixture_line(scene, old)),
            say(
                "New: {result}", result=fixture_line(scene, old.decided(verdict, Decision.AWARDED))
            ),
            *(say("This closes {match}, unrated.", match=match_name(each)) for each in closing),
            say("No rating changes."),
        ]
        award = Award(event.id, old.pairing.round, player, outcome)
        await _ask(click, joined("\n", lines), award, say("Award it"))

    async def extend(self, click: Click, event: Event, days: int) -> None:
        def later(event: Event) -> Event:
            return replace(event, round_due=event.round_due and event.round_due + days * DAY)

        if entries.unfinished(check_organiser(click, event)).stage is Stage.OPEN:
            raise Refusal(say("That event has not begun, so it has no round to extend."))
        scene = await self._announcer.scene(await self._runner.change(event.id, later))
        if scene.round_ends:
            await click.whisper(say("⏱️ The round ends {when}", when=when(scene.round_ends)))
        elif await self._tables.wait_afresh(event):
            await click.whisper(say("Every table that is waiting has 5 minutes from now."))
        else:
            await click.whisper(
                say("No table is waiting. A live round lasts as long as its matches.")
            )

    async def ask_to_remove(self, click: Click, event: Event, user: discord.User) -> None:
        player = _player_of(entries.unfinished(_check_judge(click, event)), user)
        if event.entrants[player].has_withdrawn:
            raise Refusal(say("{name} has withdrawn already.", name=player_name(event, player)))
        text = say(
            "Take {name} out of {event}? A match that has been dealt is still played out.",
            name=player_name(event, player),
            event=bold(event_name(event)),
        )
        await _ask(click, text, Remove(event.id, user.id), say("Withdraw them"))

    async def ask_to_cancel(self, click: Click, event: Event) -> None:
        await self._check_closing(click, event, _called_off(check_organiser(click, event)))
        text = say(
            "Cancel {event}? Its tables close with no result, and it has no champion.",
            event=bold(event_name(event)),
        )
        await _ask(click, text, CallOff(event.id), say("Cancel the event"))

    async def _award(self, click: Click, award: Award) -> None:
        def change(event: Event) -> Event:
            return verdicts.awarded(event, *_find(event, award.player, award.round, award.outcome))

        event = _check_judge(click, await find_event(self._store, award.event_id))
        await self._check_closing(click, event, change(event))
        await self._runner.change(award.event_id, change)
        await _done(click, award, say("The result is recorded."))

    async def _remove(self, click: Click, remove: Remove) -> None:
        _check_judge(click, await find_event(self._store, remove.event_id))
        await self._runner.change(
            remove.event_id,
            lambda event: entries.without(entries.unfinished(event), [remove.user_id]),
        )
        await _done(click, remove, say("They have been withdrawn."))

    async def _cancel(self, click: Click, control: CallOff) -> None:
        event = check_organiser(click, await find_event(self._store, control.event_id))
        await self._check_closing(click, event, _called_off(event))
        await self._runner.change(event.id, _called_off)
        await _done(click, control, say("The event is cancelled."))

    async def _check_closing(self, click: Click, before: Event, after: Event) -> list[Match]:
        """The tables that a change would close. No member may escape a rated loss that way."""
        kept = {fixture.match_id for fixture in after.undecided}
        closing = [
            each for each in (await self._tables.matches(before)).values() if each.id not in kept
        ]
        for match in closing:
            is_at_stake = match.rated and match.status is Status.PLAYING
            if is_at_stake and match.seat_of(click.user_id) is not None and not click.is_by_staff:
                raise Refusal(
                    say("That would stop your own rated match. Finish it, or ask the staff.")
                )
        return closing


def _check_judge(click: Click, event: Event) -> Event:
    """Whoever can decide the title can hand out its role."""
    check_organiser(click, event)
    member, guild = click.interaction.user, click.interaction.guild
    role = guild.get_role(event.role_id or 0) if guild else None
    if role and not (isinstance(member, discord.Member) and may_give(member, role)):
        raise Refusal(
            say("This event's prize is a role, so only someone who can give it may do that.")
        )
    return event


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


async def _ask(click: Click, text: str, control: ids.EventControl, label: str) -> None:
    back = Button(ids.ShowEvent(control.event_id).id, say("Back"))
    await click.whisper(Screen(content=text, rows=[[back, Button(control.id, label, RED)]]))


async def _done(click: Click, control: ids.EventControl, text: str) -> None:
    standings = Button(ids.ShowEvent(control.event_id).id, say("Standings"))
    await click.show(Screen(content=text, rows=[[standings]]))
