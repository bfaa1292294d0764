"""Judges the choices of a match, each by what its seat could know when it was made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from games.computer.question import Question, has_values
from games.computer.values import Value, Values, in_ten
from games.game import AnyGame
from games.log import LEAVING, Move
from games.position import Position
from games.record import Step
from games.words import say

SEED = "review"


@dataclass(frozen=True, slots=True)
class Choice:
    """A move that had an alternative. It can be pickled, and holds only its seat's view."""

    entry: int
    question: Question
    move: str

    @classmethod
    def at(cls, position: Position, move: Move) -> Choice:
        return cls(position.version, Question.about(position, move.seat, seed=SEED), move.move)

    def judge(self) -> Verdict:
        values = self.question.values([self.move])
        assert values, "only a game that has values has choices"
        made, top = values.moves[self.move], values.moves[values.best]
        best = self.move if made.worth >= top.worth else values.best
        seat = self.question.seat
        return Verdict(self.entry, seat, self.move, made, best, top, values.lead, values.is_exact)


@dataclass(frozen=True, slots=True)
class Verdict:
    entry: int
    seat: int
    move: str
    value: Value
    best: str
    """The move itself, if none is better."""
    best_value: Value
    lead: float
    """As `Values.lead`."""
    is_exact: bool

    @property
    def loss(self) -> float:
        return self.best_value.worth - self.value.worth

    @property
    def is_mistake(self) -> bool:
        return self.value.is_clearly_below(self.best_value)

    @property
    def values(self) -> Values:
        moves = {self.best: self.best_value, self.move: self.value}
        return Values(moves, self.lead, self.is_exact)


def choices(steps: Iterable[Step]) -> Iterator[Choice]:
    """Those among the steps of a match. A game whose player has no values has none."""
    for step in steps:
        position, move = step.before, step.entry
        if not isinstance(move, Move) or move.move in LEAVING:
            continue
        # A move that is not listed spells out a bare verb, which stands for many.
        if has_values(type(position.game)) and list(position.legal(move.seat)) != [move.move]:
            yield Choice.at(position, move)


@dataclass(frozen=True, slots=True)
class Report:
    """How one seat played a match. The result is luck, less its side's cost, plus the others'."""

    verdicts: Sequence[Verdict]
    """The seat's own."""
    their_cost: float
    """The mean of what each other side's choices cost it."""
    margin: float
    """The seat's final `Game.lead`, or if it did not play the match out, the outlook then."""
    was_left: bool = False
    partners_cost: float = 0

    @classmethod
    def of(
        cls, game: AnyGame, verdicts: Sequence[Verdict], seat: int, margin: float | None
    ) -> Report:
        """`margin` is None for a match that was not played out."""
        mine, opponents = [each for each in verdicts if each.seat == seat], game.opponents(seat)
        their_cost = sum(each.loss for each in verdicts if each.seat in opponents)
        partners_cost = sum(each.loss for each in verdicts if each.seat not in (seat, *opponents))
        outlook = mine[-1].lead + mine[-1].value.worth if mine else 0
        return cls(
            mine,
            their_cost / len(set(map(game.side_of, opponents))),
            outlook if margin is None else margin,
            margin is None,
            partners_cost,
        )

    @property
    def best(self) -> int:
        return sum(verdict.move == verdict.best for verdict in self.verdicts)

    @property
    def mistakes(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.is_mistake]

    @property
    def cost(self) -> float:
        return sum(verdict.loss for verdict in self.verdicts)

    @property
    def luck(self) -> float:
        """The part of the margin that nobody's choices explain."""
        return self.margin + self.cost + self.partners_cost - self.their_cost

    def costliest(self, count: int) -> list[Verdict]:
        """The worst of the choices that were not best, with clear mistakes before the rest."""
        costly = (verdict for verdict in self.verdicts if verdict.move != verdict.best)
        return sorted(costly, key=lambda verdict: (not verdict.is_mistake, -verdict.loss))[:count]


Advice: TypeAlias = tuple[list[str], Values | None]


def advise(question: Question) -> Advice:
    """For a hint: the moves as the computer ranks them, and what the first is worth."""
    ranked = question.rank()
    return ranked, question.values(ranked[:1])


def reason(question: Question, move: str, rivals: Sequence[str], values: Values | None) -> str:
    """Something that is true of a move and not of most of its `rivals`, or else nothing."""
    if list(question.legal) == [move]:
        return say("It is your only move.")
    known = values.moves if values else {}
    compared = [move, *rivals] if len(rivals) == 1 else [move]
    chances = {each: known[each].chance for each in compared if each in known}
    theirs = [question.merits(rival, chances) for rival in rivals]
    for kind, words in question.merits(move, chances).items():
        if not theirs or 2 * sum(kind in merits for merits in theirs) < len(theirs):
            return words
    return _by_chances(chances, move, values.is_exact) if values and len(chances) > 1 else ""


def _by_chances(chances: Mapping[str, float], move: str, is_exact: bool) -> str:
    mine, other = chances[move], min(chances.values())
    if is_exact:
        return say("It wins against any defence.") if mine > other else ""
    if in_ten(mine) == in_ten(other):
        return ""
    return say(
        "It wins the deal about {n} times in 10, and the other move about {other}.",
        n=in_ten(mine),
        other=in_ten(other),
    )


def perfect_move(position: Position, knower: int) -> Move | None:
    """The best move of whoever is on turn, if the seat `knower` can know every card."""
    if not position.in_play:
        return None
    turn = position.awaited[0]
    question = replace(Question.about(position, knower), legal=tuple(position.legal(turn)))
    if not (worths := question.solve()):
        return None
    choose = min if turn in position.game.opponents(knower) else max
    return Move(turn, choose(worths, key=worths.__getitem__))


def perfect_line(position: Position, first: Move) -> list[Move]:
    """A move, and then the rest of the deal by best play, as far as its seat can know it."""
    line, position = [first], position.after(first)
    while move := perfect_move(position, first.seat):
        line.append(move)
        position = position.after(move)
    return line
