"""Rate limits, as fixed windows that open with their first request."""

import math
import time
from dataclasses import dataclass

from bot.demo.standin.entities import Message
from bot.demo.standin.errors import Code, too_fast
from bot.demo.standin.ids import ms_of, now_ms
from bot.demo.standin.options import Options


@dataclass(frozen=True, slots=True)
class Rate:
    name: str
    requests: int
    seconds: float


GLOBAL = Rate("global", 50, 1.0)
WRITES = Rate("writes", 5, 5.0)
REACTIONS = Rate("reactions", 1, 0.25)
WEBHOOK = Rate("webhook", 5, 2.0)
# The stricter of the two that users report. No header tells of it.
OLD_EDITS = Rate("old edits", 3, 20.0)
OLD_AFTER_MS = 60 * 60 * 1000
# Told of no limit at all, discord.py sends a route's requests one at a time.
AMPLE = Rate("ample", 10_000, 1.0)


@dataclass(slots=True)
class Window:
    rate: Rate
    closes_at: float = 0.0
    left: int = 0

    def take(self) -> bool:
        now = time.monotonic()
        if now >= self.closes_at:
            self.closes_at, self.left = now + self.rate.seconds, self.rate.requests
        if not self.left:
            return False
        self.left -= 1
        return True

    def reset_after(self) -> float:
        return math.ceil(max(0.0, self.closes_at - time.monotonic()) * 1000) / 1000

    def headers(self) -> dict[str, str]:
        reset_after = self.reset_after()
        return {
            "X-RateLimit-Bucket": self.rate.name,
            "X-RateLimit-Limit": str(self.rate.requests),
            "X-RateLimit-Remaining": str(self.left),
            "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
            "X-RateLimit-Reset-After": f"{reset_after:.3f}",
        }


class Limits:
    """Each `charge_…` uses up one request, or raises a 429."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._global = Window(GLOBAL)
        self._windows: dict[tuple[Rate, int], Window] = {}

    def charge_bot(self, rate: Rate, channel_id: int) -> dict[str, str]:
        """Charge a request on the bot's own token, and return the headers for its response."""
        if self._options.limits and not self._global.take():
            raise too_fast(self._global.reset_after(), is_global=True)
        return self._charge(self._in_force(rate), channel_id)

    def charge_token(self, interaction_id: int) -> dict[str, str]:
        """Charge a request on an interaction's webhook, and return the headers for its response."""
        return self._charge(WEBHOOK, interaction_id) if self._options.limits else {}

    def charge_redraw(self, message: Message) -> None:
        """Charge an edit made through an interaction, which is free unless answers count."""
        if self._options.answers_count and not message.ephemeral:
            self._charge(self._in_force(WRITES), message.channel.id)

    def charge_age(self, message: Message) -> None:
        """Charge an edit on the bot's own token, which costs extra if the message is old."""
        if self._options.limits and now_ms() > ms_of(message.id) + OLD_AFTER_MS:
            window = self._windows.setdefault((OLD_EDITS, message.channel.id), Window(OLD_EDITS))
            if not window.take():
                raise too_fast(window.reset_after(), code=Code.TOO_MANY_EDITS_TO_AN_OLD_MESSAGE)

    def _in_force(self, rate: Rate) -> Rate:
        if rate is WRITES and self._options.channel_limit:
            return Rate(rate.name, *self._options.channel_limit)
        return rate if self._options.limits else AMPLE

    def _charge(self, rate: Rate, owner_id: int) -> dict[str, str]:
        window = self._windows.setdefault((rate, owner_id), Window(rate))
        if not window.take():
            raise too_fast(window.reset_after(), headers=window.headers())
        return window.headers()
