"""How a games night's matches become points.

A match is worth the same at any size of table: a player gets its worth if they finish ahead of
every person against them, and otherwise their share of it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor

WIN, LONG_WIN = 10, 20
LONG_MINUTES = 15
"""From this usual length on, a match is worth `LONG_WIN`. The time that it took plays no part."""
MOST_BETWEEN_TWO = 40
"""Once two people have played for this many points, more matches only change how they split."""


@dataclass(frozen=True, slots=True)
class Finish:
    """One person's part in a match. Computers have none."""

    player: int
    order: int
    """The lower finished ahead."""
    side: int
    """Shared by partners."""
    has_left: bool = False


@dataclass(frozen=True, slots=True)
class NightMatch:
    match_id: int
    game: str
    worth: int
    is_luck: bool = False
    is_in_play: bool = True
    finishes: tuple[Finish, ...] = ()
    """None while it is in play, or if it was stopped or voided."""

    def meetings(self) -> Iterator[tuple[Finish, Finish, Fraction]]:
        """Each person with each opponent, and how much of the match's worth rests on that one."""
        for one in self.finishes:
            opponents = [other for other in self.finishes if other.side != one.side]
            for other in opponents:
                yield one, other, Fraction(self.worth, len(opponents))


@dataclass(frozen=True, slots=True)
class Record:
    played: int = 0
    won: int = 0
    """Matches finished ahead of every person on another side."""


def worth_of(usual_minutes: int | None, *, is_luck: bool) -> int:
    return LONG_WIN if not is_luck and (usual_minutes or 0) >= LONG_MINUTES else WIN


def points(matches: Sequence[NightMatch]) -> dict[int, int]:
    """Of everyone who has played, to the nearest whole point. Matches come oldest first."""
    staked: defaultdict[tuple[int, int], Fraction] = defaultdict(Fraction)
    taken: defaultdict[tuple[int, int], Fraction] = defaultdict(Fraction)
    met_by_luck = set()
    for match in matches:
        for one, other, stake in match.meetings():
            pair = one.player, other.player
            if match.is_luck and pair in met_by_luck:
                continue
            if match.is_luck:
                met_by_luck.add(pair)
            staked[pair] += stake
            taken[pair] += stake * _share(one, other)
    totals: defaultdict[int, Fraction] = defaultdict(Fraction)
    for pair, stake in staked.items():
        totals[pair[0]] += taken[pair] / stake * min(stake, Fraction(MOST_BETWEEN_TWO))
    return {player: floor(total + Fraction(1, 2)) for player, total in totals.items()}


def records(matches: Sequence[NightMatch]) -> dict[int, Record]:
    """Of everyone who has played."""
    found: dict[int, Record] = {}
    for match in matches:
        has_won: dict[int, bool] = {}
        for one, other, _ in match.meetings():
            has_won[one.player] = has_won.get(one.player, True) and _share(one, other) == 1
        for player, is_win in has_won.items():
            old = found.get(player, Record())
            found[player] = Record(old.played + 1, old.won + is_win)
    return found


def _share(one: Finish, other: Finish) -> Fraction:
    if one.has_left or one.order > other.order:
        return Fraction(0)
    return Fraction(1, 2) if one.order == other.order else Fraction(1)
