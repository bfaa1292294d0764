"""The buttons of replays, reviews and puzzles. An id's format must never change."""

from dataclasses import dataclass, replace
from typing import Self

from bot.ids import Control, ReviewControl


@dataclass(frozen=True)
class ReplayStep(Control):
    """The key keeps two buttons that lead to one step from sharing an id."""

    id_format = "replay:{match_id}:{step}:{key}"
    match_id: int
    step: int
    key: str


@dataclass(frozen=True)
class Download(Control):
    id_format = "record:{match_id}"
    match_id: int


class ReviewSummary(ReviewControl):
    id_format = "review:{match_id}:summary"


@dataclass(frozen=True)
class RetryChoice(ReviewControl):
    """Shows one choice of a match again, with these things ticked."""

    id_format = "review:{match_id}:at:{entry}:{picks}"
    entry: int
    picks: str = ""


@dataclass(frozen=True)
class ChoiceDetails(ReviewControl):
    id_format = "review:{match_id}:details:{entry}"
    entry: int


@dataclass(frozen=True)
class ChooseAgain(ReviewControl):
    """With no move, it only asks for the answer. On a menu, the value chosen is the move."""

    id_format = "review:{match_id}:try:{entry}:{move}"
    entry: int
    move: str = ""


@dataclass(frozen=True)
class MoveCosts(ReviewControl):
    id_format = "review:{match_id}:costs:{entry}"
    entry: int


@dataclass(frozen=True)
class BestLineStep(ReviewControl):
    """Shows the table after this many moves of best play from a choice."""

    id_format = "review:{match_id}:line:{entry}:{step}"
    entry: int
    step: int


@dataclass(frozen=True)
class PuzzleControl(Control):
    game: str
    day: int
    """Counted from 1970. A puzzle for practice has a negative number."""


class OpenPuzzle(PuzzleControl):
    id_format = "puzzle:{game}:{day}:open"


class AnotherPuzzle(PuzzleControl):
    id_format = "puzzle:{game}:{day}:another"


class ShowSolution(PuzzleControl):
    id_format = "puzzle:{game}:{day}:solution"


class GiveUp(PuzzleControl):
    id_format = "puzzle:{game}:{day}:give-up"


class SharePuzzle(PuzzleControl):
    id_format = "puzzle:{game}:{day}:share"


@dataclass(frozen=True)
class PuzzleMoves(PuzzleControl):
    """It holds all the solver's moves so far, so that no attempt need be stored."""

    id_format = "puzzle:{game}:{day}:moves:{path}"
    path: str = ""

    @property
    def moves(self) -> list[str]:
        return list(filter(None, self.path.split(",")))

    def then(self, move: str) -> Self:
        return replace(self, path=",".join([*self.moves, move]))
