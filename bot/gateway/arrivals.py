"""Takes in clicks and reactions: drops those that come twice, and measures how late they come."""

from collections import deque
from collections.abc import Callable
from statistics import median
from typing import Any
from weakref import WeakValueDictionary

import discord
from cachetools import FIFOCache, TTLCache

from bot.gateway.click import Click, PreferenceCache
from bot.gateway.internals import interaction_from
from bot.gateway.sender import Sender
from bot.timing import Scheduler

REMEMBERED = 5000
LAG_SAMPLES = 31
REPEAT_SECONDS = 10


class Arrivals:
    def __init__(
        self,
        scheduler: Scheduler,
        sender: Sender,
        preferences: PreferenceCache,
        is_cut_off: Callable[[int | None], bool],
    ) -> None:
        """`is_cut_off` says whether the link to a server, or for None to the DMs, is down."""
        self._scheduler = scheduler
        self._sender = sender
        self._preferences = preferences
        self._is_cut_off = is_cut_off
        self._clicks = FIFOCache[int, None](REMEMBERED)
        self._recent: WeakValueDictionary[int, Click] = WeakValueDictionary()
        self._reactions = TTLCache[tuple[int, int], bool](REMEMBERED, REPEAT_SECONDS, scheduler.now)
        """Whether each person's latest reaction on each message was added."""
        self._lags: deque[float] = deque(maxlen=LAG_SAMPLES)
        self.lag = 0.0
        """The median delay from an event's creation to its arrival, including any clock error."""

    def receive(self, interaction: discord.Interaction) -> Click | None:
        """Make a `Click`, or None for a duplicate. Call it before the first `await`."""
        if interaction.id in self._clicks:
            return None
        self._clicks[interaction.id] = None
        is_replayed = self._is_cut_off(interaction.guild_id)
        click = Click(
            interaction, self._scheduler, self._sender, self._preferences, replayed=is_replayed
        )
        self._recent[click.id] = click
        if not is_replayed:
            self._lags.append(click.arrived - click.stamp)
            self.lag = median(self._lags)
        return click

    def restore(self, client: discord.Client, stored: dict[str, Any], message_id: int) -> Click:
        """A click from before a restart, as `Click.as_stored` gave it."""
        interaction = interaction_from(client, stored)
        click = Click(interaction, self._scheduler, self._sender, self._preferences, replayed=False)
        click.resume(stored, message_id)
        return click

    def has_answered(self, click_id: int) -> bool:
        click = self._recent.get(click_id)
        return click.is_answered if click else click_id in self._clicks

    def is_new_reaction(self, message_id: int, user_id: int, *, added: bool) -> bool:
        """Whether a reaction has not come before.

        It has no id, but it is a toggle: the same way twice running is one event.
        """
        was_added = self._reactions.get((message_id, user_id))
        self._reactions[message_id, user_id] = added
        return added != was_added
