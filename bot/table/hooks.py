"""What a table needs to know of a game, beyond its rules. Each game's cog answers it."""

from typing import Any, ClassVar, Protocol

from games.game import AnyGame
from games.races.taps import Automatic, Sight


class GameHooks(Protocol):
    """`GameCog` says what each of these means."""

    game: ClassVar[type[AnyGame]]
    is_quick: ClassVar[bool]
    seconds_a_move: ClassVar[int]
    has_hands: ClassVar[bool]
    holds_deals: ClassVar[bool]
    idle_move: ClassVar[str | None]
    reflex_tap: ClassVar[str | None]

    def aim(self, sight: Sight[Any], seat: int, action: str) -> str: ...

    def prize(self, view: Any, seat: int, action: str) -> str | None: ...

    def automatic(self, view: Any) -> Automatic | None: ...
