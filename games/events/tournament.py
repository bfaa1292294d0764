"""A tournament so far: who has been paired with whom, and how each pairing went."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Literal

from games.events.night_scoring import NightMatch


class Verdict(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    NEITHER = "neither"
    """Nobody scores."""


POINTS = {
    Verdict.FIRST: (1.0, 0.0),
    Verdict.SECOND: (0.0, 1.0),
    Verdict.DRAW: (0.5, 0.5),
    Verdict.NEITHER: (0.0, 0.0),
    None: (0.0, 0.0),
}


def verdict_for(first: bool, second: bool) -> Verdict:
    """From whether each of the two players scores."""
    if first:
        return Verdict.DRAW if second else Verdict.FIRST
    return Verdict.SECOND if second else Verdict.NEITHER


@dataclass(frozen=True, slots=True)
class Pairing:
    round: int
    """From 1."""
    board: int
    """From 0. In a knockout, its place in the bracket."""
    first: int
    """Who has seat 0."""
    second: int | None
    """None for a bye."""
    verdict: Verdict | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def is_bye(self) -> bool:
        return self.second is None

    @property
    def winner(self) -> int | None:
        return next((player for player in self.players if self.points_of(player) == 1), None)

    def points_of(self, player: int) -> float:
        return POINTS[self.verdict][self.players.index(player)]

    def opponent_of(self, player: int) -> int | None:
        return self.second if player == self.first else self.first


def bye(round: int, board: int, player: int) -> Pairing:
    return Pairing(round, board, player, None, Verdict.FIRST)


@dataclass(frozen=True)
class Format(ABC):
    """How an event pairs and ranks its players. Add one to `games.events.formats.FORMATS`."""

    name: ClassVar[str]
    """As typed in `/event create`, and as stored."""
    title: ClassVar[str]
    rules: ClassVar[tuple[str, ...]]
    """Sentences for the event's card."""
    chart: ClassVar[Literal["opponents", "rounds", "bracket", "podium"]]
    """Which picture its podium has."""
    fewest_entrants: ClassVar[int] = 2
    most_entrants: ClassVar[int] = 128
    is_drop_in: ClassVar[bool] = False
    """True if it has no rounds, and lasts a set time in which people play whom they like."""
    is_elimination: ClassVar[bool] = False
    """True if each pairing needs a winner, on whom the next round's pairings depend."""
    is_flexible: ClassVar[bool] = False
    """True if the organiser may choose the number of rounds, and players may join late."""
    is_slow_to_pair: ClassVar[bool] = False

    @abstractmethod
    def rounds_for(self, size: int, wanted: int = 0) -> int: ...

    def matches_for(self, size: int, rounds: int) -> int:
        return rounds * (size // 2)

    @abstractmethod
    def pair(self, tournament: Tournament) -> list[Pairing]:
        """The next round, or nothing if none can be made."""

    def replays(self, tournament: Tournament) -> list[Pairing]:
        """What must be played again before the round can end."""
        return []

    def points(self, tournament: Tournament) -> dict[int, float]:
        totals = dict.fromkeys(range(tournament.size), 0.0)
        for pairing in tournament.pairings:
            for player in pairing.players:
                totals[player] += pairing.points_of(player)
        return totals

    def scorers(self, tournament: Tournament) -> set[int]:
        """Those who have scored by play, as a title requires."""
        met = [pairing for pairing in tournament.pairings if not pairing.is_bye]
        if not tournament.has_old_scoring:
            met = [pairing for pairing in met if pairing not in tournament.forfeits]
        return {player for each in met for player in each.players if each.points_of(player)}

    def tie_breaks(self, tournament: Tournament) -> dict[int, float]:
        """The figure shown beside each player's points, if there is one."""
        return {}

    @abstractmethod
    def merits(self, tournament: Tournament) -> dict[int, tuple[float, ...]]:
        """What each player is ranked by. The greater is ahead."""


@dataclass(frozen=True, slots=True)
class Tournament:
    format: Format
    size: int
    """How many have entered, with latecomers and those who have withdrawn."""
    rounds: int
    pairings: tuple[Pairing, ...] = ()
    withdrawn: frozenset[int] = frozenset()
    forfeits: frozenset[Pairing] = frozenset()
    """The pairings that were settled by someone's absence."""
    has_old_scoring: bool = False
    """True if it ended under release 1.1.0, whose standings must not change.

    A bye then added nothing to the tie-break, and withdrawing or forfeits lost nobody a title.
    """
    night_matches: tuple[NightMatch, ...] = ()
    """What a drop-in format counts, in place of pairings."""

    @property
    def round(self) -> int:
        """The latest to have begun, or 0."""
        return max((pairing.round for pairing in self.pairings), default=0)

    @property
    def active(self) -> list[int]:
        return [player for player in range(self.size) if player not in self.withdrawn]

    @property
    def takes_latecomers(self) -> bool:
        return self.format.is_drop_in or (self.format.is_flexible and 2 * self.round < self.rounds)

    def next_round(self) -> list[Pairing]:
        """Once every pairing has its verdict. With nothing to come, the tournament is over."""
        return self.format.pair(self) if self.round < self.rounds else []

    def points(self) -> dict[int, float]:
        return self.format.points(self)

    def in_round(self, number: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == number]

    def deciders(self, number: int) -> dict[int, Pairing]:
        """The latest pairing at each board of a round. Only a knockout has more than one."""
        return {pairing.board: pairing for pairing in self.in_round(number)}

    def first_seats(self) -> Counter[int]:
        """For each player, how many more times they have had seat 0 than seat 1."""
        balance: Counter[int] = Counter()
        for pairing in self.pairings:
            if pairing.second is not None:
                balance[pairing.first] += 1
                balance[pairing.second] -= 1
        return balance


def seated(round: int, board: int, players: tuple[int, int], first_seats: Counter[int]) -> Pairing:
    """Seat 0 goes to whoever has had it less. If they are level, the boards take turns."""
    in_turn = players if (round + board) % 2 else players[::-1]
    first, second = sorted(in_turn, key=first_seats.__getitem__)
    return Pairing(round, board, first, second)
