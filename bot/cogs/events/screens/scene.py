"""All that an event's drawings are made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from bot.draw.text import seat_names
from bot.host.cog import AnyGameCog
from db.values.events import Event
from db.values.matches import Match
from db.values.ratings import Result
from games.game import AnyGame


@dataclass(frozen=True)
class EventScene:
    event: Event
    game: AnyGame
    cog: AnyGameCog
    matches: Mapping[int, Match]
    """Those of the undecided pairings whose tables have opened, by their ids."""
    round_ends: float | None = None
    is_one_at_a_time: bool = False
    """True if its tables must queue for the channel."""
    results: Mapping[int, Result] = field(default_factory=dict)
    """By the match's id, once the event has ended."""
    takes_files: bool = True

    @cached_property
    def names(self) -> list[str]:
        """The entrants', safe in a message."""
        return seat_names([each.seat for each in self.event.entrants])
