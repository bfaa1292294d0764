"""What a route is, and what its handler is given."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from bot.demo.standin.entities import Channel
from bot.demo.standin.errors import Code, refusal
from bot.demo.standin.interactions import Interaction
from bot.demo.standin.limits import AMPLE, Limits, Rate
from bot.demo.standin.payload import Payload
from bot.demo.standin.versions import File
from bot.demo.standin.world import World

Reply: TypeAlias = Payload | list[Payload] | None
"""The JSON of a response, or None for a 204."""


@dataclass(slots=True)
class Call:
    world: World
    # Those that have been delivered, by token.
    interactions: Mapping[str, Interaction]
    limits: Limits
    # The values of the placeholders in the route's path.
    path: Mapping[str, str]
    body: Any
    uploads: Sequence[File]
    query: Mapping[str, str]
    # For the response.
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Route:
    """Its handler may raise a Refusal."""

    method: str
    path: str
    handler: Callable[[Call], Reply]
    rate: Rate = AMPLE
    token: str = "bot"

    @property
    def name(self) -> str:
        return f"{self.method} {self.path}"


def check_reachable(channel: Channel | None, *, by_user_install: bool = False) -> Channel:
    """The channel, unless it is gone, or neither the bot nor a user's install is there."""
    if channel is None or channel.deleted:
        raise refusal(Code.UNKNOWN_CHANNEL)
    if not (channel.has_bot or by_user_install):
        raise refusal(Code.MISSING_ACCESS)
    return channel
