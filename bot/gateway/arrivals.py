"""Takes in clicks and reactions: drops those that come twice, and measures how late they come."""

from collections import OrderedDict, deque
from collections.abc import Callable
from math import inf
from statistics import median
from weakref import WeakValueDictionary

import discord

from bot.gateway.click import Click, Readers
from bot.gateway.fallback import EmojiFallback
from bot.timing import Scheduler

REMEMBERED = 5000
LAG_SAMPLES = 31
REPEAT_SECONDS = 10


class Arrivals:
    def __init__(
        self,
        scheduler: Scheduler,
        fallback: EmojiFallback,
        readers: Readers,
        is_cut_off: Callable[[int | None], bool],
    ) -> None:
        """`is_cut_off` says whether the link to a server, or for None to the DMs, is down."""
        self._scheduler = scheduler
        self._fallback = fallback
        self._readers = readers
        self._is_cut_off = is_cut_off
        self._clicks: set[int] = set()
        self._clicks_in_order: deque[int] = deque()
        self._in_hand: WeakValueDictionary[int, Click] = WeakValueDictionary()
        self._reactions: OrderedDict[tuple[int, int], tuple[bool, float]] = OrderedDict()
        self._lags: deque[float] = deque(maxlen=LAG_SAMPLES)
        self.lag = 0.0
        """Our clock at an event's arrival, less Discord's at its making. It absorbs clock error."""

    def hear(self, interaction: discord.Interaction) -> Click | None:
        """The click, or None if it has come before. Call it before the first `await`."""
        if interaction.id in self._clicks:
            return None
        self._clicks.add(interaction.id)
        self._clicks_in_order.append(interaction.id)
        if len(self._clicks_in_order) > REMEMBERED:
            self._clicks.remove(self._clicks_in_order.popleft())
        is_replayed = self._is_cut_off(interaction.guild_id)
        click = Click(
            interaction, self._scheduler, self._fallback, self._readers, replayed=is_replayed
        )
        self._in_hand[click.id] = click
        if not is_replayed:
            self._lags.append(click.arrived - click.stamp)
            self.lag = median(self._lags)
        return click

    def has_answered(self, click_id: int) -> bool:
        click = self._in_hand.get(click_id)
        return click.is_answered if click else click_id in self._clicks

    def is_new_reaction(self, message_id: int, user_id: int, *, added: bool) -> bool:
        """Whether a reaction has not come before.

        It has no id, but it is a toggle: the same way twice running is one event.
        """
        now = self._scheduler.now()
        was_added, time = self._reactions.pop((message_id, user_id), (None, -inf))
        self._reactions[message_id, user_id] = added, now
        if len(self._reactions) > REMEMBERED:
            self._reactions.popitem(last=False)
        return added != was_added or now - time >= REPEAT_SECONDS
