"""Keeps each person to one private message of a kind at a table. A newer deletes the older."""

from dataclasses import dataclass
from math import inf

from cachetools import TTLCache

from bot.draw.screen import Screen
from bot.gateway.click import TOKEN_LIFE, Click
from bot.gateway.failures import best_effort
from bot.messages.slots import Slot
from bot.timing import Scheduler, Timer

CLICK_DELAY = 60
"""The most seconds by which a click can come after its message has been deleted."""
STILL_IN_SIGHT = 10
"""Seconds for which a notice is edited, not replaced. Later, it may have been dismissed."""


@dataclass(slots=True)
class _Held:
    message_id: int
    click: Click
    """The latest whose token can reach the message."""
    notice: Screen | None = None
    """What a notice says, or is about to."""
    is_changing: bool = False
    is_replaced: bool = False

    async def change(self, notice: Screen) -> None:
        """Send only the newest words, or a run of taps would queue up on the one token."""
        sent, self.notice = self.notice, notice
        if self.is_changing:
            return
        self.is_changing = True
        try:
            while sent != self.notice and not self.is_replaced:
                sent = self.notice
                editing = self.click.edit_patiently(self.message_id, sent)
                await best_effort(editing, "change a notice")
        finally:
            self.is_changing = False


class PrivateMessageRegistry:
    """It is shared by every table, since people go on tapping at one that has ended."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._held = TTLCache[Slot, _Held](inf, TOKEN_LIFE, scheduler.now)
        self._deleted = TTLCache[int, bool](inf, CLICK_DELAY, scheduler.now)
        self._sweeping = Timer(scheduler)

    def fill(self, slot: Slot, click: Click, message_id: int) -> None:
        """Note that this message is now the one in its slot, and delete any other."""
        old = self._held.pop(slot, None)
        self._held[slot] = _Held(message_id, click)
        if old and old.message_id != message_id:
            self._delete(old)
        if not self._sweeping.is_set:
            self._sweeping.set(TOKEN_LIFE, self._expire)

    def is_deleted(self, message_id: int) -> bool:
        """Whether a message has just been replaced, though a click on it may still arrive."""
        return message_id in self._deleted

    def clear(self, slot: Slot) -> None:
        """Delete the message in a slot, if there is one."""
        if old := self._held.pop(slot, None):
            self._delete(old)

    async def notify(self, slot: Slot, click: Click, screen: Screen) -> None:
        """Answer a click with a notice. A run of them shares one message, so that nothing jumps."""
        screen = screen.said((await click.voice()).say)
        old = self._held.get(slot)
        if old and self._scheduler.now() < old.click.arrived + STILL_IN_SIGHT:
            click.acknowledge_soon()
            await old.change(screen)
        elif message_id := await click.send_private(screen):
            self.fill(slot, click, message_id)
            self._held[slot].notice = screen

    def _delete(self, old: _Held) -> None:
        async def delete() -> None:
            await old.click.acknowledge()
            await old.click.delete(old.message_id)

        old.is_replaced = self._deleted[old.message_id] = True
        self._scheduler.spawn(delete())

    def _expire(self) -> None:
        """Drop expired clicks, which the cache would keep until it is next used."""
        self._held.expire()
        if self._held:
            self._sweeping.set(TOKEN_LIFE, self._expire)
