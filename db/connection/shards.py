"""Which of Discord's shards a process holds. A server belongs to its shard, and all else to 0."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, SQLColumnExpression, true

TIME_SHIFT = 22
MOST_SHARDS = 4096
_SPELLING = re.compile(r"([0-9]{1,9})(?:[-–]([0-9]{1,9}))?/([0-9]{1,9})")


@dataclass(frozen=True, slots=True)
class Shards:
    first: int = 0
    last: int = 0
    total: int = 1

    @classmethod
    def parse(cls, text: str) -> Shards:
        """As in "0/2" or "0-3/8". Raises `ValueError`."""
        found = _SPELLING.fullmatch("".join(text.split()))
        if found is None:
            raise ValueError(
                "should be one shard or one range, and then the total, like 0/2 or 0-3/8"
            )
        shards = cls(int(found[1]), int(found[2] or found[1]), int(found[3]))
        if not 1 <= shards.total <= MOST_SHARDS:
            raise ValueError(f"should have a total from 1 to {MOST_SHARDS}")
        if not shards.first <= shards.last < shards.total:
            raise ValueError(f"should name shards from 0 to {shards.total - 1}, the lower first")
        return shards

    def __str__(self) -> str:
        last = f"-{self.last}" if self.last > self.first else ""
        return f"{self.first}{last}/{self.total}"

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)

    def shard_of(self, club_id: int) -> int:
        return (club_id >> TIME_SHIFT) % self.total

    def hold(self, club_id: int) -> bool:
        return self.shard_of(club_id) in self.numbers

    def holding(self, club_id: SQLColumnExpression[int]) -> ColumnElement[bool]:
        """As `hold`, for a query."""
        if len(self.numbers) == self.total:
            return true()
        shard: ColumnElement[int] = club_id // 2**TIME_SHIFT % self.total
        return shard.between(self.first, self.last)


def spell(shards: Iterable[int]) -> str:
    return ", ".join(map(str, sorted(shards)))
