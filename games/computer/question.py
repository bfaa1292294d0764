"""The input to a computer player. It holds one seat's view, and nothing more."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any

import games.computer.players
from games.catalogue import classes_in
from games.computer.player import Level, Plan, Player
from games.computer.values import Values
from games.game import AnyGame
from games.position import Position

HINT_SEED = "hint"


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
    seed: str = HINT_SEED
    effort: float = 1.0

    @classmethod
    def about(
        cls, position: Position, seat: int, level: Level = Level.HARD, seed: str = HINT_SEED
    ) -> Question:
        """Only for a seat that has a legal move. With the defaults, it asks for a hint."""
        legal = tuple(position.legal(seat))
        return cls(position.game, seat, position.view(seat), legal, level, seed)

    @property
    def takes_thought(self) -> bool:
        return self._player().thinks

    def rank(self) -> list[str]:
        return self._player().rank(self.view, self.legal)

    def hint(self) -> list[str]:
        """The moves, best first, as the strongest player ranks them with its full effort.

        This is the only source of a best move for hints and reviews, so the two always agree.
        """
        expert = replace(self, level=Level.HARD, seed=HINT_SEED, effort=1.0)
        ranked = expert._player().hint(self.view, self.legal)
        worths = expert.solve() if len(ranked) > 1 else None
        # Play may pass over points that the match does not need, but a review counts them.
        return sorted(ranked, key=lambda move: -worths[move]) if worths else ranked

    def is_same(self, move: str, other: str) -> bool:
        """Whether two spellings are one move. The cards of an exchange may come in any order."""
        return move == other or (move not in self.legal and {*move.split()} == {*other.split()})

    def plan(self) -> Plan | None:
        return self._player().plan(self.view, self.legal)

    def values(self, tried: Collection[str] = ()) -> Values | None:
        return self._player().values(self.view, self.legal, tried)

    def solve(self) -> Mapping[str, int] | None:
        return self._player().solve(self.view, self.legal)

    def merits(self, move: str, chances: Mapping[str, float]) -> Mapping[str, str]:
        return self._player().merits(self.view, move, chances)

    def contrast(self, move: str, rival: str) -> str:
        return self._player().contrast(self.view, move, rival)

    def _player(self) -> Player[Any, Any]:
        player = all_players().get(type(self.game), Player)
        return player(self.game, self.seat, self.level, Random(self.seed), self.effort)


def hint(position: Position, seat: int) -> list[str]:
    """The seat's legal moves, best first, as the strongest player ranks them."""
    return Question.about(position, seat).hint() if position.legal(seat) else []
