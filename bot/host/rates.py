"""How often one person may do what is costly, or may annoy others."""

from discord.ext.commands import Cooldown, CooldownMapping

from bot.draw.text import when
from bot.refusal import Refusal
from bot.timing import Scheduler
from games.words import joined, say

MINUTE, HOUR = 60, 60 * 60


class Rate:
    def __init__(self, times: int, rule: str, scheduler: Scheduler, seconds: int = MINUTE) -> None:
        """`rule` states the rate, for the refusal."""
        self._rule = rule
        self._scheduler = scheduler
        self._cooldowns = CooldownMapping[int](Cooldown(times, seconds), lambda user: user)

    def count(self, user_id: int) -> None:
        """Count one more for this person, or raise `Refusal` if they have had their fill."""
        if seconds := self._cooldowns.update_rate_limit(user_id, self._scheduler.now()):
            again = say("Try again {when}.", when=when(self._scheduler.date() + seconds + 1))
            raise Refusal(joined(" ", [self._rule, again]))
