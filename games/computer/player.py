"""The interface that a computer player implements."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from games.computer.values import Values
from games.game import AnyGame, ViewT

GameT = TypeVar("GameT", bound=AnyGame)
Merits: TypeAlias = Iterator[tuple[str, str]]
"""The items of `Player.merits`."""


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Plan:
    move: str
    seconds: float
    """How long after the table is drawn to make it."""


class Player(Generic[GameT, ViewT]):
    """One decision by one seat. This base class plays any game, at random.

    A player keeps nothing between moves: what it remembers is in its view. All its chance comes
    from `rng`, and its work is counted, never timed, so the same question gets the same answer.
    """

    plays: ClassVar[type[Any]]
    """The game's class."""
    thinks: ClassVar[bool] = False
    """True if a decision takes long enough to need another process."""

    def __init__(
        self, game: GameT, seat: int, level: Level, rng: Random, effort: float = 1.0
    ) -> None:
        self.game = game
        self.seat = seat
        self.level = level
        self.rng = rng
        self.effort = effort

    def budget(self, work: int) -> int:
        """As much of `work` as the machine can spare: `effort` falls below 1 under overload."""
        return max(1, round(work * self.effort))

    def rank(self, view: ViewT, legal: Sequence[str]) -> list[str]:
        """Every move of `legal`, best first, with a bare verb spelt out."""
        return self.rng.sample(legal, len(legal))

    def hint(self, view: ViewT, legal: Sequence[str]) -> list[str]:
        """As `rank`, for a person to follow. Override it if play is varied on purpose."""
        return self.rank(view, legal)

    def plan(self, view: ViewT, legal: Sequence[str]) -> Plan | None:
        """What to do and when, or None to sit still. Override it where reactions count."""
        return Plan(self.rank(view, legal)[0], seconds=0.9)

    def values(self, view: ViewT, legal: Sequence[str], tried: Collection[str]) -> Values | None:
        """What each move is worth, whatever the level, or None if this player cannot say.

        It covers every move in `tried`, and those with most care. It is exact only where `solve`
        has an answer.
        """
        return None

    def solve(self, view: ViewT, legal: Sequence[str]) -> Mapping[str, int] | None:
        """Each move's exact worth to this seat, if its view fixes every card and the rest is short.

        `legal` are the moves of whoever is on turn, who may be the opponent.
        """
        return None

    def merits(self, view: ViewT, move: str, chances: Mapping[str, float]) -> Mapping[str, str]:
        """True things to say for a move, the weightiest first, each under a name for its kind.

        Two moves share a merit if they have its name in common. `chances` holds some moves'
        chances of winning the deal, where those are known.
        """
        return {}

    def contrast(self, view: ViewT, move: str, rival: str) -> str:
        """Why `move` is better than `rival`, where one of its merits would not say enough."""
        return ""
