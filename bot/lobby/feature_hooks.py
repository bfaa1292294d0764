"""The lists of callbacks through which features listen to the core, and add to `/profile`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.draw.voice import Voice
from bot.gateway.click import Click
from db.clubs.erasure import ErasureStep
from db.values.matches import Match
from games.log import Move
from games.position import Position


@dataclass(frozen=True, slots=True)
class FeatureHooks:
    """A feature's `setup` appends its own functions to these lists."""

    started: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    """Called once the last run's matches have been taken up."""
    stopping: list[Callable[[], None]] = field(default_factory=list)
    """Called when no more work is to be begun."""
    match_changed: list[Callable[[Match], None]] = field(default_factory=list)
    """Called when a match is posted, dealt or ended, and when its result is voided or restored."""
    coaches: list[Callable[[Position, Move, Voice], Awaitable[str]]] = field(default_factory=list)
    """At a table with the coach on, each says what is wrong with a legal move, or nothing."""
    someone_barred: list[Callable[[int], Awaitable[None]]] = field(default_factory=list)
    """Called with the server's id."""
    channel_lost: list[Callable[[int, int | None], Awaitable[None]]] = field(default_factory=list)
    """Called with a server's id, and that of its deleted or locked channel, or None for all."""
    renamed: list[Callable[[int, int, str], Awaitable[None]]] = field(default_factory=list)
    """Called with the ids of a server and a member, and the member's present name."""
    erasure_steps: list[ErasureStep] = field(default_factory=list)
    """Run in the transaction of `/forget-me`."""
    server_finders: list[Callable[[str], Awaitable[int | None]]] = field(default_factory=list)
    """Given a custom id that was clicked in a DM, each says which server it is for, if it knows."""
    profile_top: list[Callable[[Click, int], Awaitable[list[str]]]] = field(default_factory=list)
    """Each gives lines for the top of this user's `/profile`."""
    profile_bottom: list[Callable[[Click, int], Awaitable[list[str]]]] = field(default_factory=list)
