"""The buttons and menus of a night's board."""

import asyncio
from functools import partial

from bot.cogs.events import ids
from bot.cogs.events.admission import EventAdmission
from bot.cogs.events.night import queue, screens
from bot.cogs.events.night.tables import NightHost
from bot.cogs.events.player_buttons import find_event
from bot.cogs.events.runner import EventRunner
from bot.draw.naming import table_url
from bot.draw.screen import Screen
from bot.gateway.click import Click
from bot.lobby.router import Router
from bot.refusal import Refusal
from bot.services.preferences import PreferenceCache
from db.events.store import EventStore
from db.values.events import Entrant, Event
from games.events.seating import IN_A_GROUP, IN_TWOS
from games.words import say


class NightButtons:
    def __init__(
        self,
        store: EventStore,
        runner: EventRunner,
        host: NightHost,
        admission: EventAdmission,
        preferences: PreferenceCache,
    ) -> None:
        self._store = store
        self._runner = runner
        self._host = host
        self._admission = admission
        self._preferences = preferences

    def route(self, router: Router) -> None:
        router.add(ids.OpenTable, self._open_table)
        router.add(ids.SeatMe, self._ask_what)
        router.add(ids.WaitFor, self._wait)
        router.add(ids.WithComputers, self._with_computers)
        router.add(ids.StopWaiting, self._stop_waiting)
        router.add(ids.NightPage, self._turn_to)
        router.add(ids.NightSheet, self._download)

    async def _open_table(self, click: Click, control: ids.OpenTable) -> None:
        event = await self._going_on_here(click, control.event_id)
        await self._host.open_for(click, event, self._chosen(click))

    async def _ask_what(self, click: Click, control: ids.SeatMe) -> None:
        event = await self._going_on_here(click, control.event_id)
        await self._check_not_seated(click, event)
        await self._show_wait(click, event)

    async def _wait(self, click: Click, control: ids.WaitFor) -> None:
        event = await self._going_on_here(click, control.event_id)
        wish = self._chosen(click, IN_TWOS, IN_A_GROUP)
        cog = self._host.games.get(wish)
        await self._check_not_seated(click, event)
        await self._admission.check_waiter(click, event, reacts=bool(cog and cog.reaction))
        entrant = Entrant(click.user_id, click.user_name, (await click.display()).language)

        def waiting(event: Event) -> Event:
            self._admission.check_not_erased(click)
            return queue.waiting(event, entrant, wish, click.stamp)

        await self._show_wait(click, await self._runner.change(event.id, waiting))

    async def _with_computers(self, click: Click, control: ids.WithComputers) -> None:
        event = await self._going_on_here(click, control.event_id)
        await self._check_not_seated(click, event)
        await self._runner.change(event.id, partial(queue.with_computers, user_id=click.user_id))
        await click.show(Screen(content=say("Your table is about to open. I'll ping you there.")))

    async def _stop_waiting(self, click: Click, control: ids.StopWaiting) -> None:
        event = await find_event(self._store, click, control.event_id)
        if event.is_unfinished:
            await self._runner.change(event.id, partial(queue.not_waiting, user_id=click.user_id))
        await click.show(Screen(content=say("You are not waiting for a seat. Your points stay.")))

    async def _turn_to(self, click: Click, control: ids.NightPage) -> None:
        event = await find_event(self._store, click, control.event_id)
        await click.show(screens.all_results(event, control.page))

    async def _download(self, click: Click, control: ids.NightSheet) -> None:
        event = await find_event(self._store, click, control.event_id)
        file = await asyncio.to_thread(screens.spreadsheet, event, await click.voice())
        await click.send_private(Screen(file=file))

    async def _show_wait(self, click: Click, event: Event) -> None:
        has_pings = await self._preferences.wants_pings(click.user_id)
        await click.show(screens.waiting_page(event, click.user_id, has_pings=has_pings))

    async def _going_on_here(self, click: Click, event_id: int) -> Event:
        event = await find_event(self._store, click, event_id)
        queue.check_going_on(event)
        if click.channel_id != event.channel_id:
            channel = f"<#{event.channel_id}>"
            raise Refusal(say("The night is in {channel}. Ask there.", channel=channel))
        return event

    async def _check_not_seated(self, click: Click, event: Event) -> None:
        if match := queue.tables_by_player(await self._host.tables(event)).get(click.user_id):
            link = table_url(match, match.message_id)
            raise Refusal(say("You have a table already, [here]({link}).", link=link))

    def _chosen(self, click: Click, *other_choices: str) -> str:
        if click.choice is None or click.choice not in (*self._host.games, *other_choices):
            raise Refusal(say("That button no longer does anything. Try `/help`."))
        return click.choice
