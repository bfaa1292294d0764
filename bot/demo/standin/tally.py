"""A count of the bot's requests."""

from collections import Counter, deque
from fnmatch import fnmatchcase
from typing import NamedTuple


class Entry(NamedTuple):
    # "bot" for the bot's own token, or "interaction".
    token: str
    # Such as "PATCH /channels/{channel}/messages/{message}".
    route: str
    # 0 for a request that got no answer.
    status: int
    # Discord's error code, or 0.
    code: int


class Refused(NamedTuple):
    method: str
    # Such as "/channels/12/messages".
    path: str
    # Discord's error code, or else the HTTP status.
    code: int


class Tally:
    def __init__(self) -> None:
        self.counts: Counter[Entry] = Counter()
        self.last_refusals: deque[str] = deque(maxlen=20)
        # Every request that got a 4xx other than 429.
        self.refused: list[Refused] = []

    def count(
        self,
        route: str = "*",
        *,
        token: str | None = None,
        status: int | None = None,
        code: int | None = None,
    ) -> int:
        """How many requests match all that is given. The route is a glob pattern."""
        return sum(
            count
            for entry, count in self.counts.items()
            if fnmatchcase(entry.route, route)
            and token in (None, entry.token)
            and status in (None, entry.status)
            and code in (None, entry.code)
        )

    def clear(self) -> None:
        self.counts.clear()
        self.last_refusals.clear()
        self.refused.clear()
