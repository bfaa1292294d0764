"""Holds back edits on the bot's own token that Discord would refuse. No header warns of them."""

from collections import deque
from math import inf

from cachetools import TLRUCache, TTLCache

from bot.gateway.failures import RateLimited
from bot.timing import Scheduler, made_at

OLD_AFTER = 59 * 60
"""Discord rations edits to a message from the age of an hour. A request may queue for a while."""
OLD_EDITS, OLD_EDITS_SECONDS = 3, 21
"""The ration in a channel. It is not published, and 3 in 20 s is the least that users report."""


class EditLimits:
    def __init__(self, scheduler: Scheduler) -> None:
        self._now, self._date = scheduler.now, scheduler.date
        self._limited_until = TLRUCache[int, float](inf, lambda _, until, __: until, self._now)
        """By message."""
        self._old_edits = TTLCache[int, deque[float]](inf, OLD_EDITS_SECONDS, self._now)
        """By channel, the times of the latest edits to old messages."""

    def charge(self, channel_id: int, message_id: int) -> None:
        """Count an edit that is about to be made. Raises `RateLimited` if it must wait."""
        now = self._now()
        if until := self._limited_until.get(message_id):
            raise RateLimited(until - now)
        if self._date() > made_at(message_id) + OLD_AFTER:
            times = self._old_edits.get(channel_id) or deque(maxlen=OLD_EDITS)
            if len(times) == OLD_EDITS and now < times[0] + OLD_EDITS_SECONDS:
                raise RateLimited(times[0] + OLD_EDITS_SECONDS - now)
            times.append(now)
            self._old_edits[channel_id] = times

    def note_refusal(self, message_id: int, error: RateLimited) -> None:
        self._limited_until[message_id] = self._now() + error.seconds
