"""Turns `/event create` into an event, or says what is wrong with it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.cogs.events.admission import EventAdmission
from bot.cogs.events.announcer import Announcer
from bot.cogs.events.roles import check_prize
from bot.cogs.events.runner import EventRunner
from bot.cogs.events.start_questions import StartQuestions
from bot.draw.screen import Screen
from bot.draw.text import one_line
from bot.gateway.click import Click
from bot.gateway.failures import RequestFailed
from bot.gateway.places import Places
from bot.gateway.throttle import Priority
from bot.host.cog import AnyGameCog
from bot.lobby.venues import check_private_thread, check_venue
from bot.refusal import Refusal
from db.clubs.store import Club, Clubs
from db.events.store import EventStore
from db.matches.visibility import Visibility
from db.values.events import Event
from db.values.matches import Pace
from games.catalogue import with_house_rules
from games.events.tournament import Format
from games.game import Length
from games.words import joined, say

NIGHT_MINUTES = 120


@dataclass(frozen=True, slots=True)
class Plan:
    """The command's options. None means the default."""

    game: str
    """Empty if none was named."""
    preset: Mapping[str, object]
    format: Format
    length: Length | None
    pace: str | None
    rounds: int | None
    starts: str | None
    name: str | None
    role: discord.Role | None
    rated: bool
    minutes: int | None = None
    is_weekly: bool = False
    pings_role: bool = False


class EventCreation:
    def __init__(
        self,
        games: Mapping[str, AnyGameCog],
        store: EventStore,
        runner: EventRunner,
        announcer: Announcer,
        clubs: Clubs,
        admission: EventAdmission,
        places: Places,
        visibility: Visibility,
        start_times: StartQuestions,
    ) -> None:
        self._games = games
        self._store = store
        self._runner = runner
        self._announcer = announcer
        self._clubs = clubs
        self._admission = admission
        self._places = places
        self._visibility = visibility
        self._start_times = start_times

    async def create(self, click: Click, plan: Plan) -> None:
        """Raises `Refusal` or `BadOptions`."""
        await self._check(click, plan)
        if plan.starts:
            times = self._start_times
            settle = times.settle_weekly if plan.is_weekly else times.settle
            await settle(click, plan.starts, partial(self._create_at, plan))
        else:
            await self._open(click, plan, None)

    async def _create_at(self, plan: Plan, click: Click, starts_at: float) -> None:
        if click.message_id:
            # This answers a question, and much can have changed since the command.
            await self._check(click, plan)
        await self._open(click, plan, starts_at)

    async def _check(self, click: Click, plan: Plan) -> None:
        cog, club = self._games.get(plan.game), await self._clubs.get(click.guild_id)
        await self._admission.check_creator(click, club)
        (_check_night if plan.format.is_drop_in else _check_tournament)(cog, plan)
        _check_extras(click, club, plan)
        check_venue(
            club, click.venue, click.interaction.application_id, reacts=bool(cog and cog.reaction)
        )
        if click.venue.is_private_thread:
            await check_private_thread(self._places.channel(click.channel_id, Priority.FIRST))

    async def _open(self, click: Click, plan: Plan, starts_at: float | None) -> None:
        club = await self._clubs.get(click.guild_id)
        if parent_id := click.venue.parent_id:
            await self._visibility.add_thread(
                club.guild_id, click.channel_id, parent_id, is_private=click.venue.is_private_thread
            )
        event = Event(
            click.id,
            click.guild_id,
            click.channel_id,
            click.user_id,
            plan.game,
            {},
            plan.format,
            name=one_line(plan.name or ""),
            rated=plan.rated,
            rounds_wanted=plan.rounds or 0,
            starts_at=starts_at,
            role_id=plan.role.id if plan.role else None,
            language=club.language or (await click.display()).language,
            pings_role=plan.pings_role,
        )
        idle: Sequence[str] = ()
        if plan.format.is_drop_in:
            options = {"length": plan.length or "short"}
            event = replace(event, options=options, minutes=plan.minutes or NIGHT_MINUTES)
        else:
            event, idle = _with_rules(event, self._games[plan.game], club, plan)
        if plan.is_weekly:
            event = replace(
                event,
                series_id=event.id,
                weekly_from=starts_at,
                slot_at=starts_at,
                time_zone=club.time_zone,
            )
        try:
            await self._store.add(event)
            await self._post_card(click, event)
        finally:
            self._runner.update(event.id)
        if idle:
            await click.send_private(joined("\n", idle))

    async def _post_card(self, click: Click, event: Event) -> None:
        """As the command's answer. If it is too late for that, the runner posts it."""
        card, message_id = await self._announcer.public_screen(event), None
        # An answer to a question replaces that question instead.
        if click.message_id is None:
            with suppress(RequestFailed):
                message_id = await click.answer_publicly(card)
        if message_id:
            await self._store.note(event.id, message_id=message_id)
        else:
            text = say("Your event is open. To play in it yourself, press **Join**.")
            await click.show(Screen(content=text))


def _with_rules(
    event: Event, cog: AnyGameCog, club: Club, plan: Plan
) -> tuple[Event, Sequence[str]]:
    """A tournament with its game's options and pace, and a sentence for each idle option."""
    chosen = {**plan.preset, **(cog.options_for(plan.length) if plan.length else {})}
    game = with_house_rules(cog.game, club.house_rules.get(plan.game, {}), chosen)
    pace = Pace.LIVE if cog.is_quick else Pace(plan.pace or club.pace)
    event = replace(event, options=game.spelt_options, pace=pace)
    return event, cog.idle_options(game.options, chosen)


def _check_night(_: AnyGameCog | None, plan: Plan) -> None:
    if plan.pace == Pace.DAILY:
        raise Refusal(say("A night is always played live. Leave out `pace`."))


def _check_tournament(cog: AnyGameCog | None, plan: Plan) -> None:
    if cog is None:
        raise Refusal(say("A tournament needs a `game`. For every game, pick `format: night`."))
    if plan.minutes:
        raise Refusal(say("Only a night has a length in `minutes`. Leave it out."))
    title = cog.game.title
    if 2 not in cog.game.players:
        raise Refusal(say("A tournament pairs two players, and {game} needs more.", game=title))
    if not cog.game.has_choices:
        raise Refusal(say("A tournament needs a rated game, and {game} is not one.", game=title))
    if cog.is_quick and plan.pace == Pace.DAILY:
        raise Refusal(say("{game} is always played live. Leave out `pace`.", game=title))


def _check_extras(click: Click, club: Club, plan: Plan) -> None:
    if (plan.is_weekly or plan.pings_role) and not click.is_by_staff:
        raise Refusal(say("`repeat` and `ping` need the **Manage Server** permission."))
    if (plan.is_weekly or plan.pings_role) and not plan.starts:
        raise Refusal(say("`repeat` and `ping` need a time. Add `starts`, such as Friday 19:30."))
    if plan.pings_role and not club.player_role_id:
        raise Refusal(say("There is no role to ping yet. Choose one with `/settings role`."))
    if plan.pings_role and click.venue.is_private_thread:
        raise Refusal(
            say("A ping would bring the role into this private thread. Leave out `ping`.")
        )
    if plan.rounds and not plan.format.is_flexible:
        raise Refusal(say("Only a Swiss has a choice of `rounds`. Leave it out."))
    if plan.role and isinstance(organiser := click.interaction.user, discord.Member):
        check_prize(plan.role, organiser)
