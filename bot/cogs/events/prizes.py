"""Gives each champion of an event its role, once."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bot.cogs.events.roles import Roles
from db.events.store import EventStore
from db.values.events import Event


class Prizes:
    def __init__(self, store: EventStore, roles: Roles) -> None:
        self._store = store
        self._roles = roles

    async def hand_out(self, event: Event) -> Event:
        outcomes = {}
        for player in event.champions:
            champion = event.entrants[player]
            if event.role_id and champion.got_prize is None:
                outcomes[player] = await self._roles.give(
                    event.guild_id, event.role_id, champion.user_id, on_behalf_of=event.organiser_id
                )
        return await self._store.change(event.id, partial(_noted, outcomes)) if outcomes else event


def _noted(outcomes: Mapping[int, bool], event: Event) -> Event:
    entrants = (
        replace(each, got_prize=outcomes.get(player, each.got_prize))
        for player, each in enumerate(event.entrants)
    )
    return replace(event, entrants=tuple(entrants))
