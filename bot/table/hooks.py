"""What a table needs to know of a game, beyond its rules. Each game's cog answers it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol

from bot.refusal import Refusal
from games.game import AnyGame, ViewT


class Misfit(Refusal):
    """A tap that was wrong, not merely late. It locks its player out for a second."""


@dataclass(frozen=True, slots=True)
class Sight(Generic[ViewT]):
    """The public table around the time of a tap."""

    seen: ViewT
    """As Discord showed it when the tap was made."""
    now: ViewT
    lately: Sequence[ViewT]
    """Every picture on show in the second before the tap. A slow phone may have had any."""


@dataclass(frozen=True, slots=True)
class Automatic:
    """A move that the host makes for a seat, once the table has been on show for `seconds`."""

    seat: int
    move: str
    seconds: float


class GameHooks(Protocol):
    """`GameCog` says what each of these means."""

    game: ClassVar[type[AnyGame]]
    is_quick: ClassVar[bool]
    has_hands: ClassVar[bool]
    idle_move: ClassVar[str | None]
    reflex_tap: ClassVar[str | None]

    def aim(self, sight: Sight[Any], seat: int, action: str) -> str: ...

    def prize(self, view: Any, seat: int, action: str) -> str | None: ...

    def automatic(self, view: Any) -> Automatic | None: ...
