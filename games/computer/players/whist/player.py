"""The three levels: a glance, rules of thumb, and a search that checks those rules."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from operator import add
from random import Random
from typing import Any, ClassVar, TypeVar

from games.computer.player import Level, Plan, Player
from games.computer.players.whist.cardsets import set_of
from games.computer.players.whist.decision import Decision, Ending, move_of
from games.computer.search import best_first, by_halving, even_rounds
from games.computer.values import Sampling, Values, estimate
from games.tricks import Scoresheet
from games.whist import SEATS, WhistGame, WhistView

WhistGameT = TypeVar("WhistGameT", bound=WhistGame[Any, Any, Any])
WhistViewT = TypeVar("WhistViewT", bound=WhistView)

# A lead waits longer, so that the trick just won can be read first.
LEAD_SECONDS, OTHER_SECONDS = 2.0, 1.0
MOST_GUESSES = 120
"""For each line. Near a deal's end there are few different guesses to make."""


class WhistPlayer(Player[WhistGameT, WhistViewT], ABC):
    thinks = True
    match_worth: ClassVar[float]
    """What winning the match is worth beside losing it, in the points of a deal."""
    sampling: ClassVar[Sampling]

    @abstractmethod
    def decision(self, view: WhistViewT, rng: Random) -> Decision: ...

    def plan(self, view: WhistViewT, legal: Sequence[str]) -> Plan:
        move = self.rank(view, legal)[0]
        is_lead = move.startswith("play") and not view.laid
        return Plan(move, LEAD_SECONDS if is_lead else OTHER_SECONDS)

    def rank(self, view: WhistViewT, legal: Sequence[str]) -> list[str]:
        if self.level is Level.HARD:
            return self._by_search(view, legal)
        decision = self.decision(view, self.rng)
        glance = [decision.at_a_glance(legal, self.rng)] if self.level is Level.EASY else []
        return list(dict.fromkeys([*glance, *decision.by_habit(legal)]))

    def values(self, view: WhistViewT, legal: Sequence[str], tried: Collection[str]) -> Values:
        decision = self._seeded_decision(view)
        usual = decision.by_habit(legal)
        plans = [
            line for line in decision.lines(_distinct(decision, usual)) if line != move_of(line)
        ]
        firsts = _firsts(decision, [*usual, *map(move_of, plans), *tried])
        lines = {move: [move] for move in firsts.values()}
        for plan in plans:
            lines[firsts[move_of(plan)]].append(plan)
        lead = cache(self._lead)
        found = estimate(
            lines,
            decision.imagine,
            lambda hands, line: lead(decision.ending(hands, line).points),
            self.sampling.scaled(self.budget),
            list(dict.fromkeys(firsts[move] for move in tried)),
            lead(view.sheet.totals),
        )
        order = best_first({move: found.moves[first].worth for move, first in firsts.items()})
        return Values({move: found.moves[firsts[move]] for move in order}, found.lead)

    def merits(
        self, view: WhistViewT, move: str, chances: Mapping[str, float]
    ) -> Mapping[str, str]:
        return dict(self.decision(view, self.rng).merits(move))

    def _seeded_decision(self, view: WhistViewT) -> Decision:
        """The cards seed its guesses, so that a hint is the very move that the hard level makes."""
        return self.decision(view, Random(f"{set_of(view.hand)} {set_of(view.played)}"))

    def _by_search(self, view: WhistViewT, legal: Sequence[str]) -> list[str]:
        decision = self._seeded_decision(view)
        moves = decision.by_habit(legal)
        lines = decision.lines(_distinct(decision, moves))
        playouts = min(decision.work // sum(view.hand_sizes), MOST_GUESSES * len(lines))
        worth = cache(lambda ending: self._worth(view, ending))
        searched = by_halving(
            dict.fromkeys(lines, 0.0) | {lines[0]: decision.head_start},
            decision.imagine,
            lambda hands, line: worth(decision.ending(hands, line)),
            even_rounds(len(lines), self.budget(playouts)),
        )
        return list(dict.fromkeys([*map(move_of, searched), *moves]))

    def _lead(self, by_side: tuple[int, ...]) -> float:
        by_seat = [by_side[self.game.side_of(seat)] for seat in range(SEATS)]
        return self.game.lead(by_seat, self.seat)

    def _worth(self, view: WhistViewT, ending: Ending) -> float:
        sheet = Scoresheet(tuple(map(add, view.sheet.totals, ending.points)), view.sheet.deals + 1)
        winners = self.game.winners(sheet)
        if not winners:
            return self._lead(ending.points) + ending.outlook
        return self._lead(ending.points) + self.match_worth * ((self.seat in winners) - 0.5)


def _firsts(decision: Decision, moves: Iterable[str]) -> dict[str, str]:
    """For each move, the first of those that come to the same."""
    firsts: dict[object, str] = {}
    return {move: firsts.setdefault(decision.alike(move), move) for move in moves}


def _distinct(decision: Decision, moves: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(_firsts(decision, moves).values()))
