"""Plays a lesson by its game's own rules, and judges what the learner tries."""

from dataclasses import dataclass
from functools import reduce
from typing import Any, cast

from games.cards import CARDS
from games.catalogue import game_named
from games.errors import RuleError
from games.lessons.lesson import Lesson, Step, worded
from games.log import Deal, Move
from games.position import Position

LEARNER = 0


@dataclass(frozen=True, slots=True)
class Stage:
    """A step, with the position that it shows."""

    step: Step
    position: Position
    has_news: bool
    """Whether moves have been made since the step before."""

    def objection(self, attempt: str) -> str | None:
        """Why a move, or an answer, is not the one asked for. None if it is."""
        step = self.step
        if step.choices:
            return None if attempt == str(step.answer) else worded(step.why)
        try:
            self.position.after(Move(LEARNER, attempt))
        except RuleError as rule:
            return cast(str, rule.args[0])
        if _is_same_move(attempt, step.move):
            return None
        reasons = (why for words, why in step.why_not.items() if _begins(attempt, words))
        return worded(next(reasons, step.why))

    def figure(self, path: str) -> Any:
        """A part of the learner's view, by a path such as "sides.0.points"."""
        found = reduce(_part, path.split("."), self.position.view(LEARNER))
        return list(found) if isinstance(found, tuple) else found


def stages(lesson: Lesson) -> list[Stage]:
    """One for each step. Raises `RuleError` if the rules refuse a deal or a move."""
    start = position = Position.start(game_named(lesson.game)(lesson.options, lesson.seats))
    found, has_moved = [], False
    for step in lesson.steps:
        if step.deal is not None:
            position, has_moved = start.after(Deal(step.deal)), False
        position = reduce(_after, (*step.skip, *step.before), position)
        found.append(Stage(step, position, has_moved or bool(step.skip or step.before)))
        if has_moved := bool(step.move):
            position = position.after(Move(LEARNER, step.move))
    return found


def _after(position: Position, scripted: str) -> Position:
    """A move is made by the first seat that is awaited, unless it names one, as in "1: slap"."""
    seat, _, move = scripted.rpartition(": ")
    return position.after(Move(int(seat) if seat else min(position.awaited, default=0), move))


def _is_same_move(one: str, other: str) -> bool:
    """Cards may be named in any order. Numbers, such as a slot and a pile, may not."""

    def parts(move: str) -> tuple[list[str], set[str]]:
        words = move.split()
        return [w for w in words if w not in CARDS], {w for w in words if w in CARDS}

    return parts(one) == parts(other)


def _begins(move: str, words: str) -> bool:
    return f"{move} ".startswith(f"{words} ")


def _part(whole: Any, name: str) -> Any:
    return whole[int(name)] if name.isdecimal() else getattr(whole, name)
