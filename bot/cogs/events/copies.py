"""Deletes the copy of an event's message that a crash can leave, between posting and storing it."""

from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.cogs.events.ids import EventAction
from bot.gateway.failures import RequestFailed
from bot.gateway.throttle import Priority, Throttle
from bot.ids import ShowEvent
from db.values.events import Event

MESSAGES_SEARCHED = 100


class StrayCopies:
    def __init__(self, client: discord.Client, throttle: Throttle) -> None:
        self._client = client
        self._ask = partial(throttle.run, priority=Priority.LATER)

    async def remove(self, event: Event, kept_id: int) -> None:
        """Look among the latest messages, if the bot may read them."""
        http, bot = self._client.http, self._client.user
        with suppress(RequestFailed):
            reading = partial(http.logs_from, event.channel_id, MESSAGES_SEARCHED)
            for message in await self._ask(reading):
                rows: Any = message.get("components", ()) if message["embeds"] else ()
                controls = [each for row in rows for each in row.get("components", ())]
                is_ours = bot is not None and int(message["author"]["id"]) == bot.id
                is_copy = any(_is_its_own(event, each.get("custom_id")) for each in controls)
                if is_ours and is_copy and int(message["id"]) != kept_id:
                    await self._ask(partial(http.delete_message, event.channel_id, message["id"]))


def _is_its_own(event: Event, custom_id: str | None) -> bool:
    """Its tables have a Standings button too."""
    control = EventAction.parse(custom_id or "")
    return bool(control and control.event_id == event.id and custom_id != ShowEvent(event.id).id)
