"""What each step of erasing a person is given."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from sqlalchemy.ext.asyncio import AsyncConnection

from db.connection.shards import Shards


@dataclass(slots=True)
class Erasure:
    connection: AsyncConnection
    user_id: int
    shards: Shards
    """This process's. Each other process erases on its own."""
    afterwards: list[Callable[[], None]] = field(default_factory=list)
    """Called once the transaction has ended."""
    _aliases: dict[int, int] = field(default_factory=dict)

    def alias_in(self, guild_id: int) -> int:
        """The random id that takes the person's place on one server."""
        return self._aliases.setdefault(guild_id, -1 - secrets.randbelow(2**62))


ErasureStep: TypeAlias = Callable[[Erasure], Awaitable[bool]]
"""Returns whether it found anything to erase."""
