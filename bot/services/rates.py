"""Rate limits on what is costly, or may annoy others."""

from collections.abc import Callable
from functools import partial

from discord.ext.commands import Cooldown, CooldownMapping

from bot.draw.text import when
from bot.refusal import Refusal
from bot.services.peers import Peers
from bot.table.waits import MINUTE
from bot.timing import Scheduler
from games.words import joined, say


class Rate:
    """`who` is a person's id, or whatever else is counted apart."""

    def __init__(
        self, cooldown: Cooldown, rule: str, scheduler: Scheduler, on_count: Callable[[str], None]
    ) -> None:
        self._rule = rule
        self._scheduler = scheduler
        self._on_count = on_count
        self._cooldowns = CooldownMapping[object](cooldown, str)

    def count(self, who: object) -> None:
        """Count one more, or raise `Refusal` if that is too many."""
        self.check(who)
        self.note(who)
        self._on_count(str(who))

    def check(self, who: object) -> None:
        """As `count`, but count nothing."""
        now = self._scheduler.now()
        cooldown = self._cooldowns.get_bucket(who, now)
        if cooldown and (seconds := cooldown.get_retry_after(now)):
            again = say("Try again {when}.", when=when(self._scheduler.date() + seconds + 1))
            raise Refusal(joined(" ", [self._rule, again]))

    def note(self, who: object) -> None:
        self._cooldowns.update_rate_limit(who, self._scheduler.now())


class Rates:
    """Makes rates that every process counts together."""

    def __init__(self, scheduler: Scheduler, peers: Peers) -> None:
        self._scheduler = scheduler
        self._peers = peers

    def limit(self, name: str, times: int, rule: str, seconds: int = MINUTE) -> Rate:
        """`rule` states the rate, for the refusal."""
        on_count = partial(self._peers.tell, name)
        rate = Rate(Cooldown(times, seconds), rule, self._scheduler, on_count)
        self._peers.on(name, rate.note)
        return rate
