"""Which of the people waiting at a games night sit down together, and to what."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

IN_TWOS, IN_A_GROUP = "any-two", "any-group"
GOOD_GROUP = 4
SECONDS_TO_GATHER = 60
"""How long a group that is large enough to play waits to become a `GOOD_GROUP`."""


@dataclass(frozen=True, slots=True)
class Waiter:
    player: int
    wish: str
    """A game's name, `IN_TWOS` or `IN_A_GROUP`."""
    seconds_waited: float
    takes_computers: bool = False


@dataclass(frozen=True, slots=True)
class Sitting:
    game: str
    players: tuple[int, ...]


def suits(wish: str, game: str, sizes: range) -> bool:
    return wish in (game, IN_A_GROUP if sizes[-1] > 2 else IN_TWOS)


def next_sitting(waiters: Sequence[Waiter], games: Mapping[str, range]) -> Sitting | None:
    """The table that can begin now, for whoever has waited longest.

    `games` has each game's numbers of players, with those to offer first at the front.
    """
    queue = sorted(waiters, key=lambda each: -each.seconds_waited)
    for first in queue:
        fitting = [game for game in games if suits(first.wish, game, games[game])]
        # Someone who would play anything goes along with whoever has asked for a game.
        named = [each.wish for each in queue if each.wish in fitting]
        for game in [*named, *fitting[:1]]:
            sizes = games[game]
            others = [each for each in queue if each != first and suits(each.wish, game, sizes)]
            party = [first, *others][: sizes[-1]]
            if _can_begin(party, sizes):
                return Sitting(game, tuple(each.player for each in party))
    return None


def _can_begin(party: Sequence[Waiter], sizes: range) -> bool:
    if len(party) >= min(GOOD_GROUP, sizes[-1]) or any(each.takes_computers for each in party):
        return True
    has_gathered = max(each.seconds_waited for each in party) >= SECONDS_TO_GATHER
    return has_gathered and len(party) >= sizes[0]
