"""The buttons of an event's message."""

import asyncio
from dataclasses import replace

from bot.cogs.base import show_with_cards
from bot.cogs.events import entries, ids
from bot.cogs.events.admission import EventAdmission
from bot.cogs.events.announcer import Announcer
from bot.cogs.events.powers import check_may_join, check_organiser
from bot.cogs.events.rounds import RoundsDirector
from bot.cogs.events.runner import EventRunner
from bot.cogs.events.screens import pages as screens
from bot.cogs.events.screens.files import spreadsheet
from bot.cogs.events.screens.lines import event_name
from bot.cogs.events.screens.series import season_table
from bot.draw.screen import Button, Screen
from bot.draw.text import bold
from bot.gateway.click import Click
from bot.ids import ShowEvent
from bot.lobby.router import Router
from bot.messages.screens.rules import rules_page
from bot.refusal import Refusal
from bot.services.preferences import PreferenceCache
from db.clubs.store import Clubs
from db.events.store import EventStore
from db.values.events import Entrant, Event, Stage
from games.words import joined, say


class PlayerButtons:
    def __init__(
        self,
        store: EventStore,
        runner: EventRunner,
        announcer: Announcer,
        rounds: RoundsDirector,
        clubs: Clubs,
        admission: EventAdmission,
        preferences: PreferenceCache,
    ) -> None:
        self._store = store
        self._runner = runner
        self._announcer = announcer
        self._rounds = rounds
        self._clubs = clubs
        self._admission = admission
        self._preferences = preferences

    def route(self, router: Router) -> None:
        router.add(ids.JoinEvent, self.join)
        router.add(ids.AskToWithdraw, self.ask_to_withdraw)
        router.add(ids.Withdraw, self.withdraw)
        router.add(ids.StartEvent, self.start)
        router.add(ids.StartEarly, self.start_early)
        router.add(ShowEvent, self.show)
        router.add(ids.SeasonPage, self.season)
        router.add(ids.MyTable, self.my_table)
        router.add(ids.EventPage, self.turn_to)
        router.add(ids.EventSheet, self.download)
        router.add(ids.EventRules, self.rules)

    async def join(self, click: Click, control: ids.JoinEvent) -> None:
        event, display = (
            await find_event(self._store, click, control.event_id),
            await click.display(),
        )
        await self._admission.check_entrant(click, event)

        def entered(event: Event) -> Event:
            self._admission.check_not_erased(click)
            check_may_join(click, event)
            name = click.user_name
            return entries.entered(event, Entrant(click.user_id, name, display.language))

        event = await self._runner.change(event.id, entered)
        lines: list[str] = [say("You have joined {event}.", event=bold(event_name(event)))]
        lines += _what_follows(event, has_pings=await self._preferences.wants_pings(click.user_id))
        await click.send_private(joined(" ", lines))
        await self._announcer.remove_if_stray(event, click)

    async def ask_to_withdraw(self, click: Click, control: ids.AskToWithdraw) -> None:
        event = _with_clicker(click, await find_event(self._store, click, control.event_id))
        if event.stage is Stage.OPEN:
            await self.withdraw(click, ids.Withdraw(event.id))
        elif event.format.is_drop_in:
            raise Refusal(say("At a night you may come and go as you like. Your points stay."))
        else:
            await click.send_private(screens.withdrawal_question(event))

    async def withdraw(self, click: Click, control: ids.Withdraw) -> None:
        event = await self._runner.change(
            (await find_event(self._store, click, control.event_id)).id,
            lambda event: entries.without(_with_clicker(click, event), [click.user_id]),
        )
        await click.show(
            Screen(content=say("You have left {event}.", event=bold(event_name(event))))
        )

    async def start(self, click: Click, control: ids.StartEvent) -> None:
        event = await find_event(self._store, click, control.event_id)
        await check_organiser(click, event, self._admission)
        if event.stage is Stage.OPEN and event.starts_at:
            await click.send_private(screens.early_start_question(event))
        else:
            await self._runner.begin(event)
            await click.acknowledge()

    async def start_early(self, click: Click, control: ids.StartEarly) -> None:
        event = await find_event(self._store, click, control.event_id)
        await check_organiser(click, event, self._admission)
        await self._runner.begin(event)
        await click.show(Screen(content=say("{event} has begun.", event=bold(event_name(event)))))

    async def show(self, click: Click, control: ShowEvent) -> None:
        event = await find_event(self._store, click, control.event_id)
        await click.show(await self._announcer.screen(event, await click.voice()))

    async def season(self, click: Click, control: ids.SeasonPage) -> None:
        event = await find_event(self._store, click, control.event_id)
        season = event.season or (await self._clubs.get(event.guild_id)).season
        played = await self._store.of_season(event.series_id or 0, season, click.onlooker)
        await click.show(season_table(event, season, played, control.page))

    async def my_table(self, click: Click, control: ids.MyTable) -> None:
        scene = await self._rounds.scene(await find_event(self._store, click, control.event_id))
        await click.show(screens.my_table(scene, click.user_id))

    async def turn_to(self, click: Click, control: ids.EventPage) -> None:
        scene = await self._rounds.scene(await find_event(self._store, click, control.event_id))
        await click.show(screens.all_results(scene, control.page))

    async def rules(self, click: Click, control: ids.EventRules) -> None:
        scene = await self._rounds.scene(await find_event(self._store, click, control.event_id))
        back = Button(ShowEvent(control.event_id).id, say("Back"))
        screen = rules_page(
            scene.game, scene.cog, control.page, lambda page: replace(control, page=page).id, [back]
        )
        await show_with_cards(click, screen, scene.cog)

    async def download(self, click: Click, control: ids.EventSheet) -> None:
        event = await find_event(self._store, click, control.event_id)
        results, voice = await self._store.results_of(event), await click.voice()
        file = await asyncio.to_thread(spreadsheet, event, results, voice)
        await click.send_private(Screen(content=bold(event_name(event)), file=file))


async def find_event(store: EventStore, click: Click, event_id: int) -> Event:
    """An event that the clicker may see. Raises `Refusal`."""
    event = await store.get(event_id)
    if event and (
        click.channel_id == event.channel_id or await store.is_seen(event_id, click.onlooker)
    ):
        return event
    raise Refusal(say("I can't find that event. `/event list` shows them all."))


def _what_follows(event: Event, *, has_pings: bool) -> list[str]:
    is_late = event.stage is Stage.RUNNING
    if event.format.is_drop_in and is_late:
        return [say("Press **Seat me** on its board to play.")]
    ping = say("I'll ping you for each match.")
    if event.format.is_drop_in:
        ping = say("It is about to start.") if event.is_reminded else say("I'll remind you.")
    if not has_pings:
        ping = say("Your pings are off, so keep an eye on it, or see `/preferences`.")
    return [*[say("You play from the next round.")] * is_late, ping]


def _with_clicker(click: Click, event: Event) -> Event:
    if not entries.is_in(entries.unfinished(event), click.user_id):
        raise Refusal(say("You are not in this event."))
    return event
