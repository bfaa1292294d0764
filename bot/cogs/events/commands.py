"""/event: creating one, finding one, and its organiser's commands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog, discords_voice, find_game, suggest_games
from bot.cogs.events.creation import EventCreation, Plan
from bot.cogs.events.night.buttons import NightButtons
from bot.cogs.events.organiser_actions import OrganiserActions, Outcome
from bot.cogs.events.player_buttons import PlayerButtons, find_event
from bot.cogs.events.screens.lines import date_of, event_name, event_url, stage_of
from bot.cogs.events.start_questions import StartQuestions
from bot.draw.paging import page_buttons, page_of
from bot.draw.screen import Choice, Menu, Row, Screen
from bot.draw.text import dotted, one_line, when
from bot.gateway.click import Click
from bot.gateway.onlookers import onlooker_of
from bot.host.cog import PACE, PaceChoice
from bot.ids import Control, ShowEvent
from bot.lobby.router import Router
from bot.refusal import Refusal
from db.events.store import EventStore
from db.values.events import Event, Stage
from games.catalogue import preset_meant
from games.events.formats import FORMATS
from games.game import Length
from games.words import joined, marked, say

PAGE = 8
MOST_SUGGESTIONS = 25
FORMAT = "night: drop in. round-robin: all play all. swiss: a few rounds. knockout: losers go out"
WHICH = "Which event. Leave it out if there is only one"


@dataclass(frozen=True)
class EventsPage(Control):
    id_format = "events:{page}"
    page: int


@dataclass(frozen=True)
class PickEvent(Control):
    """A menu, whose value is the event's id."""

    id_format = "events-pick:{page}"
    page: int


async def suggest_rated_games(
    interaction: discord.Interaction, text: str
) -> list[app_commands.Choice[str]]:
    voice, suggested = discords_voice(interaction), await suggest_games(interaction, text)
    return [each for each in suggested if find_game(each.value, voice).has_choices]


class Events(FeatureCog):
    event = app_commands.Group(
        name="event",
        description="Games nights, tournaments and leagues that run themselves",
        guild_only=True,
    )

    def __init__(
        self,
        store: EventStore,
        creation: EventCreation,
        actions: OrganiserActions,
        buttons: PlayerButtons,
        night_buttons: NightButtons,
        start_times: StartQuestions,
    ) -> None:
        self._start_times = start_times
        self._store = store
        self._creation = creation
        self._actions = actions
        self._buttons = buttons
        self._night_buttons = night_buttons

    def route(self, router: Router) -> None:
        self._buttons.route(router)
        self._night_buttons.route(router)
        self._actions.route(router)
        self._start_times.route(router)
        router.add(EventsPage, self._turn_to)
        router.add(PickEvent, self._picked)

    @event.command(description="Open a games night, a tournament or a league, for anyone to join")
    @app_commands.describe(
        game="Which game. A night has them all, and offers this one first",
        format=FORMAT,
        length="How long each match is",
        pace=PACE,
        rounds="For a Swiss. Leave it out to suit the number of players",
        starts="Such as: Friday 19:30, or: in 2h. Leave it out to press Start yourself",
        name="What to call it",
        role="A role for the champion",
        rated="False to leave ratings as they are",
        minutes="How long a night lasts. Leave it out for 2 hours",
        repeat="Hold it every week, at the same local time",
        ping="True for its reminder to ping the role in /settings role",
    )
    @app_commands.choices(format=[app_commands.Choice(name=name, value=name) for name in FORMATS])
    @app_commands.autocomplete(game=suggest_rated_games)
    async def create(
        self,
        interaction: discord.Interaction,
        format: str,
        game: str | None = None,
        length: Length | None = None,
        pace: PaceChoice | None = None,
        rounds: app_commands.Range[int, 1, 12] | None = None,
        starts: app_commands.Range[str, 1, 100] | None = None,
        name: app_commands.Range[str, 1, 50] | None = None,
        role: discord.Role | None = None,
        rated: bool = True,
        minutes: app_commands.Range[int, 10, 720] | None = None,
        repeat: Literal["weekly"] | None = None,
        ping: bool = False,
    ) -> None:
        click = Click.of(interaction)
        chosen = find_game(game, await click.voice()) if game else None
        plan = Plan(
            chosen.name if chosen else "",
            preset_meant(chosen, game) if chosen and game else {},
            FORMATS[format],
            length=length,
            pace=pace,
            rounds=rounds,
            starts=starts,
            name=name,
            role=role,
            rated=rated,
            minutes=minutes,
            is_weekly=repeat is not None,
            pings_role=ping,
        )
        await self._creation.create(click, plan)

    @event.command(name="list", description="This server's events, old ones too")
    async def list_(self, interaction: discord.Interaction) -> None:
        await self._turn_to(Click.of(interaction), EventsPage(0))

    @event.command(description="An event's standings and results")
    @app_commands.describe(event="Which event. Leave it out for the latest")
    async def show(self, interaction: discord.Interaction, event: str | None = None) -> None:
        click = Click.of(interaction)
        found = await self._called(click, event or "")
        await self._buttons.show(click, ShowEvent(found[0].id))

    @event.command(description="As organiser, award or correct a result")
    @app_commands.describe(
        player="Either player of the match",
        result="For that player. neither: nobody scores",
        round="Leave it out for their latest match",
        event=WHICH,
    )
    async def award(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        result: Outcome,
        round: app_commands.Range[int, 1] | None = None,
        event: str | None = None,
    ) -> None:
        click = Click.of(interaction)
        found = await self._to_organise(click, event, player, has_begun=True)
        await self._actions.ask_to_award(click, found, player, result, round)

    @event.command(description="As organiser, give the round more time")
    @app_commands.describe(
        days="At daily pace. At live pace, Ready waits 5 minutes more", event=WHICH
    )
    async def extend(
        self,
        interaction: discord.Interaction,
        days: app_commands.Range[int, 1, 30] = 1,
        event: str | None = None,
    ) -> None:
        click = Click.of(interaction)
        await self._actions.extend(
            click, await self._to_organise(click, event, has_begun=True), days
        )

    @event.command(description="As organiser, change when an event starts")
    @app_commands.describe(
        starts="Such as: Friday 19:30, or: in 2h",
        every_week="True to move a weekly series for good, and not just this once",
        event=WHICH,
    )
    async def reschedule(
        self,
        interaction: discord.Interaction,
        starts: app_commands.Range[str, 1, 100],
        every_week: bool = False,
        event: str | None = None,
    ) -> None:
        click = Click.of(interaction)
        found = await self._to_organise(click, event, has_begun=False)
        await self._actions.reschedule(click, found, starts, every_week=every_week)

    @event.command(description="As organiser, take a player out")
    @app_commands.describe(player="Who to take out", event=WHICH)
    async def withdraw(
        self, interaction: discord.Interaction, player: discord.User, event: str | None = None
    ) -> None:
        click = Click.of(interaction)
        await self._actions.ask_to_remove(
            click, await self._to_organise(click, event, player), player
        )

    @event.command(description="As organiser, call an event off")
    @app_commands.describe(event=WHICH)
    async def cancel(self, interaction: discord.Interaction, event: str | None = None) -> None:
        click = Click.of(interaction)
        await self._actions.ask_to_cancel(click, await self._to_organise(click, event))

    @event.command(description="As organiser, end a games night early, with its podium")
    @app_commands.describe(event=WHICH)
    async def end(self, interaction: discord.Interaction, event: str | None = None) -> None:
        click = Click.of(interaction)
        await self._actions.ask_to_end(click, await self._to_organise(click, event, has_begun=True))

    @event.command(description="As organiser, skip one week of a weekly series")
    @app_commands.describe(event=WHICH)
    async def skip(self, interaction: discord.Interaction, event: str | None = None) -> None:
        click = Click.of(interaction)
        await self._actions.ask_to_skip(click, await self._to_organise(click, event, repeats=True))

    @event.command(description="As organiser, stop a weekly series")
    @app_commands.describe(event=WHICH)
    async def stop(self, interaction: discord.Interaction, event: str | None = None) -> None:
        click = Click.of(interaction)
        await self._actions.ask_to_stop(click, await self._to_organise(click, event, repeats=True))

    @create.autocomplete("starts")
    @reschedule.autocomplete("starts")
    async def _suggest_times(
        self, interaction: discord.Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        return await self._start_times.suggest(interaction, text, discords_voice(interaction))

    @show.autocomplete("event")
    @reschedule.autocomplete("event")
    @award.autocomplete("event")
    @extend.autocomplete("event")
    @withdraw.autocomplete("event")
    @cancel.autocomplete("event")
    @end.autocomplete("event")
    @skip.autocomplete("event")
    @stop.autocomplete("event")
    async def _suggest(
        self, interaction: discord.Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        voice = discords_voice(interaction)
        seen = await self._store.in_guild(interaction.guild_id or 0, onlooker_of(interaction))
        events = _matching(seen, text, voice.say)
        return [
            app_commands.Choice(name=voice.say(_label(event))[:100], value=str(event.id))
            for event in events[:MOST_SUGGESTIONS]
        ]

    async def _called(self, click: Click, text: str) -> list[Event]:
        """The unfinished first, and then the newest. Raises `Refusal` if there is none."""
        events = await self._store.in_guild(click.guild_id, click.onlooker)
        if found := _matching(events, text, (await click.voice()).say):
            return found
        if events:
            raise Refusal(say("I can't find that event. `/event list` shows them all."))
        raise Refusal(
            say(
                "There is no event in the channels that you can see. Open one with `/event create`."
            )
        )

    async def _to_organise(
        self,
        click: Click,
        text: str | None,
        player: discord.User | None = None,
        *,
        has_begun: bool | None = None,
        repeats: bool = False,
    ) -> Event:
        """The event that a command applies to. If there is none, the likeliest, for the refusal."""
        found = await self._called(click, text or "")
        theirs = {each.id for each in await self._store.involving(player.id)} if player else None
        fitting = [
            each
            for each in found
            if (click.is_by_staff or each.organiser_id == click.user_id)
            and has_begun in (None, each.stage is not Stage.OPEN)
            and (each.series_id or not repeats)
            and (theirs is None or each.id in theirs or not each.is_unfinished)
        ]
        if sum(each.is_unfinished for each in fitting) > 1:
            raise Refusal(say("That could be several events. Pick one under `event`."))
        return await find_event(self._store, click, (fitting or found)[0].id)

    async def _turn_to(self, click: Click, wanted: EventsPage) -> None:
        events = await self._called(click, "")
        page, pages = page_of(wanted.page, len(events), PAGE)
        shown = events[page * PAGE :][:PAGE]
        choices = [Choice(str(event.id), _label(event)) for event in shown]
        rows: list[Row] = [
            Menu(PickEvent(page).id, say("Choose an event"), choices),
            page_buttons(page, pages, lambda number: EventsPage(number).id),
        ]
        await click.show(Screen(say("Events"), [_entry(event) for event in shown], rows))

    async def _picked(self, click: Click, _: PickEvent) -> None:
        await self._buttons.show(click, ShowEvent(int(click.choice or 0)))


def _matching(events: Sequence[Event], text: str, said: Callable[[str], str]) -> list[Event]:
    wanted = one_line(text).casefold()
    exact = [each for each in events if wanted and wanted in (str(each.id), each.name.casefold())]
    found = exact or [each for each in events if wanted in said(_label(each)).casefold()]
    return sorted(found, key=lambda event: not event.is_unfinished)


def _label(event: Event) -> str:
    day = datetime.fromtimestamp(date_of(event), UTC)
    return dotted(event_name(event, one_line), stage_of(event), f"{day:%Y-%m-%d %H:%M} UTC")


def _entry(event: Event) -> str:
    link = marked(f"[{{}}]({event_url(event)})", stage_of(event))
    return joined(
        "\n",
        [
            marked("**{}**", event_name(event)),
            dotted(link, when(date_of(event))),
        ],
    )
