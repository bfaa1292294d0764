"""The input to a computer player. It holds one seat's view, and nothing more."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

import games.computer.players
from games.catalogue import classes_in
from games.computer.player import Level, Plan, Player
from games.computer.values import Values
from games.game import AnyGame
from games.position import Position


@cache
def all_players() -> dict[type[AnyGame], type[Player[Any, Any]]]:
    return {player.plays: player for player in classes_in(games.computer.players, Player)}


def has_values(game: type[AnyGame]) -> bool:
    """Whether the game's player can say what moves are worth, so that a match can be reviewed."""
    return all_players().get(game, Player).values is not Player.values


@dataclass(frozen=True, slots=True)
class Question:
    """It can be pickled, and gets the same answer in any process."""

    game: AnyGame
    seat: int
    view: Any
    legal: tuple[str, ...]
    level: Level = Level.HARD
    seed: str = "hint"
    effort: float = 1.0

    @classmethod
    def about(
        cls, position: Position, seat: int, level: Level = Level.HARD, seed: str = "hint"
    ) -> Question:
        """Only for a seat that has a legal move. With the defaults, it asks for a hint."""
        legal = tuple(position.legal(seat))
        return cls(position.game, seat, position.view(seat), legal, level, seed)

    @property
    def takes_thought(self) -> bool:
        return self._player().thinks

    def rank(self) -> list[str]:
        return self._player().rank(self.view, self.legal)

    def plan(self) -> Plan | None:
        return self._player().plan(self.view, self.legal)

    def values(self, tried: Collection[str] = ()) -> Values | None:
        return self._player().values(self.view, self.legal, tried)

    def solve(self) -> Mapping[str, int] | None:
        return self._player().solve(self.view, self.legal)

    def merits(self, move: str, chances: Mapping[str, float]) -> Mapping[str, str]:
        return self._player().merits(self.view, move, chances)

    def _player(self) -> Player[Any, Any]:
        player = all_players().get(type(self.game), Player)
        return player(self.game, self.seat, self.level, Random(self.seed), self.effort)


def hint(position: Position, seat: int) -> list[str]:
    """The seat's legal moves, best first, as the strongest player ranks them."""
    return Question.about(position, seat).rank() if position.legal(seat) else []
