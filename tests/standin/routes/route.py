"""What a route is, and what its handler is given."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..errors import Code, refusal
from ..limits import AMPLE, Limits, Rate
from ..world import World


@dataclass(slots=True)
class Call:
    world: World
    limits: Limits
    # The values of the placeholders in the route's path.
    path: Mapping
    body: dict | list
    uploads: Sequence
    # For the response.
    headers: dict = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Route:
    """The handler returns the response's JSON, or None for a 204, or raises a Refusal."""

    method: str
    path: str
    handler: Callable
    rate: Rate = AMPLE
    token: str = "bot"

    @property
    def name(self):
        return f"{self.method} {self.path}"


def check_reachable(channel):
    """Refuse a channel that is gone, or whose guild no longer has the bot."""
    if channel is None or channel.deleted:
        raise refusal(Code.UNKNOWN_CHANNEL)
    if channel.guild and not channel.guild.has_bot:
        raise refusal(Code.MISSING_ACCESS)
