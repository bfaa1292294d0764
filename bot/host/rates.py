"""How often one person may do what is costly, or may annoy others."""

from collections.abc import Hashable

from discord.ext.commands import Cooldown, CooldownMapping

from bot.draw.text import when
from bot.refusal import Refusal
from bot.table.waits import MINUTE
from bot.timing import Scheduler
from games.words import joined, say


class Rate:
    def __init__(self, times: int, rule: str, scheduler: Scheduler, seconds: int = MINUTE) -> None:
        """`rule` states the rate, for the refusal."""
        self._rule = rule
        self._scheduler = scheduler
        self._cooldowns = CooldownMapping[Hashable](Cooldown(times, seconds), lambda user: user)

    def count(self, who: Hashable) -> None:
        """Count one more for this person or server, or raise `Refusal` if that is too many."""
        self.check(who)
        self._cooldowns.update_rate_limit(who, self._scheduler.now())

    def check(self, who: Hashable) -> None:
        """As `count`, but count nothing."""
        now = self._scheduler.now()
        cooldown = self._cooldowns.get_bucket(who, now)
        if cooldown and (seconds := cooldown.get_retry_after(now)):
            again = say("Try again {when}.", when=when(self._scheduler.date() + seconds + 1))
            raise Refusal(joined(" ", [self._rule, again]))
