"""Judges the choices of a match, each by what its seat could know when it was made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeAlias

from games.computer.question import Question, has_values, hint
from games.computer.values import Value, Values
from games.game import AnyGame
from games.log import LEAVING, Move
from games.position import Position
from games.record import Step
from games.words import say

MOST_RIVALS = 16
"""With how many of the next best moves a hint is compared. An exchange has hundreds."""
MOST_LISTED = 12


@dataclass(frozen=True, slots=True)
class Choice:
    """A move that had an alternative. It can be pickled, and holds only its seat's view."""

    entry: int
    question: Question
    move: str

    @classmethod
    def at(cls, position: Position, move: Move) -> Choice:
        return cls(position.version, Question.about(position, move.seat), move.move)

    def judge(self) -> Verdict:
        """Measure the move against the one that a hint would have named."""
        question = self.question
        best = question.hint()[0]
        move = best if question.is_same(self.move, best) else self.move
        values = values_against(question, best, [move])
        made, top = values.moves[move], values.moves[best]
        return Verdict(
            self.entry, question.seat, self.move, made, best, top, values.lead, values.is_exact
        )


def values_against(question: Question, best: str, tried: Iterable[str]) -> Values:
    """The moves' values, with none above that of `best`."""
    values = question.values(list(dict.fromkeys([best, *tried])))
    assert values, "only a game that has values has choices"
    return values.headed_by(best)


@dataclass(frozen=True, slots=True)
class Verdict:
    entry: int
    seat: int
    move: str
    value: Value
    best: str
    """The move that a hint names. Others may be worth as much."""
    best_value: Value
    lead: float
    """As `Values.lead`."""
    is_exact: bool

    @property
    def loss(self) -> float:
        return self.best_value.worth - self.value.worth

    @property
    def is_best(self) -> bool:
        """Whether no move is better."""
        return self.loss <= 0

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
        return sum(verdict.is_best for verdict in self.verdicts)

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
        costly = (verdict for verdict in self.verdicts if not verdict.is_best)
        return sorted(costly, key=lambda verdict: (not verdict.is_mistake, -verdict.loss))[:count]


def losses(question: Question, verdict: Verdict) -> dict[str, float]:
    """What the likeliest moves cost, cheapest first. The verdict's two keep its figures."""
    judged = {verdict.best: 0, verdict.move: verdict.loss}
    others = [
        move
        for move in values_against(question, verdict.best, ()).moves
        if not any(question.is_same(move, each) for each in judged)
    ][: MOST_LISTED - len(judged)]
    # A move that dropped out early has had few guesses, so each is measured again.
    values = values_against(question, verdict.best, others).moves
    found = judged | {move: values[verdict.best].worth - values[move].worth for move in others}
    return dict(sorted(found.items(), key=lambda item: item[1]))


Advice: TypeAlias = tuple[list[str], Values | None]


def advise(question: Question) -> Advice:
    """For a hint: the moves, best first, and what they are worth."""
    ranked = question.hint()
    values = question.values(ranked[:1])
    return ranked, values and values.headed_by(ranked[0])


def hint_reason(question: Question, ranked: Sequence[str], values: Values | None) -> str:
    """The reason for the first of `ranked`, against the worse moves, or else the rest."""
    rivals = (values.worse_than(ranked[0]) if values else []) or ranked[1:]
    return reason(question, ranked[0], rivals[:MOST_RIVALS], values)


def reason(question: Question, move: str, rivals: Sequence[str], values: Values | None) -> str:
    """Something that is true of a move and sets it apart from its `rivals`, or else nothing."""
    if list(question.legal) == [move]:
        return say("It is your only move.")
    contrast = question.contrast(move, rivals[0]) if len(rivals) == 1 else ""
    return contrast or telling_merit(question, move, rivals, values)


def telling_merit(
    question: Question, move: str, rivals: Sequence[str], values: Values | None
) -> str:
    """A move's first merit that most `rivals` lack, or else that the first and best one lacks."""
    known = values.moves if values else {}
    compared = [move, *rivals] if len(rivals) == 1 else [move]
    chances = {each: known[each].chance for each in compared if each in known}
    mine = question.merits(move, chances)
    theirs = [question.merits(rival, chances) for rival in rivals]
    rare = (kind for kind in mine if 2 * sum(kind in each for each in theirs) < max(1, len(theirs)))
    telling = (kind for kind in mine if kind not in theirs[0])
    return next((mine[kind] for kind in chain(rare, telling)), "")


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


def hinted_line(position: Position, first: Move) -> list[Move]:
    """As `perfect_line`, but of equally good moves its seat makes the one that a hint names."""
    line, position = [first], position.after(first)
    while move := perfect_move(position, first.seat):
        if move.seat == first.seat:
            move = Move(move.seat, hint(position, move.seat)[0])
        line.append(move)
        position = position.after(move)
    return line
