"""The buttons of a lesson. They hold all its state, and an id's format must never change."""

from dataclasses import dataclass

from bot.ids import Control


@dataclass(frozen=True)
class StepControl(Control):
    lesson: str
    step: int


@dataclass(frozen=True)
class GoToStep(StepControl):
    """The key keeps two buttons that lead to one step from sharing an id."""

    id_format = "lesson:{lesson}:{step}:go:{key}"
    key: str


@dataclass(frozen=True)
class Tick(StepControl):
    """Shows the step again, with these things ticked."""

    id_format = "lesson:{lesson}:{step}:tick:{picks}"
    picks: str


@dataclass(frozen=True)
class Attempt(StepControl):
    """A move, a tap in a quick game, or an answer. On a menu, it is the value chosen."""

    id_format = "lesson:{lesson}:{step}:try:{picks}:{action}"
    picks: str
    action: str
