"""What an opener can do while nobody comes: keep the table, call a role, or play the computer."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot import ids
from bot.draw.screen import Pings
from bot.draw.text import name
from bot.gateway.click import Click
from bot.lobby.controls.seating import waiting
from bot.lobby.hosted_table import HostedTable
from bot.lobby.router import Router
from bot.messages.screens.challenge import call_for_players
from bot.messages.services import MessageServices
from bot.refusal import Refusal
from bot.services.rates import Rates
from bot.table.waits import HOUR, MINUTE
from db.clubs.store import Clubs
from db.values.matches import Match
from games.words import say

MINUTES_BETWEEN_CALLS = 15
HOURS_BETWEEN_ONES_CALLS = 2


class WaitingButtons:
    def __init__(
        self,
        clubs: Clubs,
        message_services: MessageServices,
        rates: Rates,
        play_computer: Callable[[Click, HostedTable], Awaitable[None]],
    ) -> None:
        self._clubs = clubs
        self._message_services = message_services
        self._play_computer = play_computer
        rule = say("The players were called less than {n} minutes ago.", n=MINUTES_BETWEEN_CALLS)
        self._server_calls = rates.limit(
            "call on a server", 1, rule, MINUTES_BETWEEN_CALLS * MINUTE
        )
        rule = say("You called them less than {n} hours ago.", n=HOURS_BETWEEN_ONES_CALLS)
        self._own_calls = rates.limit("call", 1, rule, HOURS_BETWEEN_ONES_CALLS * HOUR)

    def route(self, router: Router) -> None:
        router.add_at_table(ids.Keep, self.keep)
        router.add_at_table(ids.Meanwhile, self.meanwhile)
        router.add_at_table(ids.CallPlayers, self.call)

    async def keep(self, table: HostedTable, click: Click, _: ids.Keep) -> None:
        async with table.held() as held:
            match = _as_opener(held.match, click)
            if not match.is_kept:
                match = replace(match.with_seat(0, ready=False), is_kept=True)
                await held.save(match, restart_clock=True)
        table.messages.answer(click)

    async def meanwhile(self, table: HostedTable, click: Click, _: ids.Meanwhile) -> None:
        async with table.held() as held:
            await held.save(_as_opener(held.match, click).with_seat(0, ready=False))
        await self._play_computer(click, table)

    async def call(self, table: HostedTable, click: Click, _: ids.CallPlayers) -> None:
        role_id = (await self._clubs.get(table.match.club_id)).player_role_id
        async with table.held() as held:
            match = _as_opener(held.match, click)
            if not match.role_to_call:
                raise Refusal(say("The players have been called to this table already."))
            if not role_id:
                raise Refusal(say("The staff no longer have a role for me to call."))
            self._own_calls.check(click.user_id)
            self._server_calls.count(match.club_id)
            self._own_calls.count(click.user_id)
            await held.save(replace(match, role_to_call=None))
        voice = self._message_services.voice(match, table.cog)
        call = call_for_players(match, click.user_name, role_id).said(voice.say)
        await click.post(call, Pings(roles=[role_id]))


def _as_opener(match: Match, click: Click) -> Match:
    if waiting(match).seat_of(click.user_id) != 0:
        opener = name(match.seats[0].name)
        raise Refusal(
            say("That is for {name}, who opened the table. To play, press Join.", name=opener)
        )
    if not match.is_open:
        raise Refusal(say("Someone has joined. Press Accept to play."))
    return match
