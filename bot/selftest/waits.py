"""How long the self-test waits."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.01


@dataclass(frozen=True, kw_only=True)
class Waits:
    """In seconds."""

    connection: float = 20
    event: float = 5
    """For the gateway to report something that the bot has done."""
    late_copy: float = 3
    """For a late copy of a post to undo an edit."""
    person: float = 60
    """For a person to do one step."""
    between_edits: float = 1
    rate_limit: float = 10
    """The most for a channel's limit to reset."""
    cleanup: float = 30


async def until(predicate: Callable[[], T | None], seconds: float) -> T | None:
    """The predicate's first true value, or None if it has none in time."""
    clock = asyncio.get_running_loop().time
    deadline = clock() + seconds
    while not (value := predicate()) and clock() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(POLL_SECONDS)
    return value or None
