"""The limit on how fast gateway sessions may begin, which all of a bot's processes share."""

import time
from dataclasses import dataclass

from bot.demo.standin.options import Options


@dataclass(frozen=True, slots=True)
class Identify:
    """One IDENTIFY, made at the moment `at` on the clock of `time.monotonic`."""

    at: float
    shard: int
    shard_count: int
    refused: bool
    # The `name` of the BotProcess that sent it, if one did.
    process: str


class IdentifyLimit:
    """Allows one IDENTIFY at a time in each of `max_concurrency` buckets of shards."""

    def __init__(self, options: Options) -> None:
        self.log: list[Identify] = []
        self._options = options
        self._last_accepted: dict[int, float] = {}

    def attempt(self, shard: int, shard_count: int, process: str) -> Identify:
        """Judge an IDENTIFY and log it. A refused one does not put off the next."""
        now, bucket = time.monotonic(), shard % self._options.max_concurrency
        last = self._last_accepted.get(bucket)
        refused = last is not None and now - last < self._options.identify_seconds
        if not refused:
            self._last_accepted[bucket] = now
        self.log.append(Identify(now, shard, shard_count, refused, process))
        return self.log[-1]
