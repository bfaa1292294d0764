"""Buttons and menus as typed values, which spell and parse their own custom ids.

Old messages keep their ids, so a spelling must never change.
"""

import re
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import ClassVar, Self

_SUBJECT = re.compile(r"(?:table|rules:[^:]*):([0-9]+):|event:([0-9]+):")


@dataclass(frozen=True)
class Control:
    """Subclass it as a frozen dataclass of `int` and `str` fields, and set `spelling`."""

    spelling: ClassVar[str]
    """The custom id, with each field's name in braces."""

    @property
    def id(self) -> str:
        return self.spelling.format_map(vars(self))

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        """The control that has this id, or None if the id is of another kind."""
        kind: type = cls
        found = _pattern(kind).fullmatch(custom_id)
        if found is None:
            return None
        return cls(*(int(found[f.name]) if f.type is int else found[f.name] for f in fields(cls)))


@cache
def _pattern(kind: type[Control]) -> re.Pattern[str]:
    groups = {
        field.name: f"(?P<{field.name}>{'-?[0-9]+' if field.type is int else '.*?'})"
        for field in fields(kind)
    }
    return re.compile(kind.spelling.format_map(groups))


@dataclass(frozen=True)
class TableControl(Control):
    """A control that acts on one match's table."""

    match_id: int


class Accept(TableControl):
    spelling = "table:{match_id}:accept"


class Ready(TableControl):
    spelling = "table:{match_id}:ready"


class Decline(TableControl):
    spelling = "table:{match_id}:decline"


class Cancel(TableControl):
    spelling = "table:{match_id}:cancel"


class Join(TableControl):
    spelling = "table:{match_id}:join"


class Start(TableControl):
    spelling = "table:{match_id}:start"


class Keep(TableControl):
    spelling = "table:{match_id}:keep"


class CallPlayers(TableControl):
    spelling = "table:{match_id}:call"


class Meanwhile(TableControl):
    spelling = "table:{match_id}:meanwhile"


@dataclass(frozen=True)
class Wish(TableControl):
    spelling = "table:{match_id}:wish:{word}"
    word: str


class Rematch(TableControl):
    spelling = "table:{match_id}:rematch"


@dataclass(frozen=True)
class Play(TableControl):
    """Makes a move in one position only. On a menu, the value chosen is the move."""

    spelling = "table:{match_id}:move:{version}:{move}"
    version: int
    move: str


@dataclass(frozen=True)
class QuickTap(TableControl):
    """Stands for whatever `action` means when it is tapped, so that a redraw loses no click."""

    spelling = "table:{match_id}:tap:{action}"
    action: str


@dataclass(frozen=True)
class Pick(TableControl):
    spelling = "table:{match_id}:pick:{version}:{item}"
    version: int
    item: str


@dataclass(frozen=True)
class Unpick(TableControl):
    spelling = "table:{match_id}:unpick:{version}:{item}"
    version: int
    item: str


class Auto(TableControl):
    spelling = "table:{match_id}:auto"


class MyHand(TableControl):
    spelling = "table:{match_id}:hand"


class Details(TableControl):
    spelling = "table:{match_id}:details"


class More(TableControl):
    spelling = "table:{match_id}:more"


class BackToMore(TableControl):
    spelling = "table:{match_id}:more:again"


class Hint(TableControl):
    spelling = "table:{match_id}:hint"


class Pause(TableControl):
    spelling = "table:{match_id}:pause"


class Resume(TableControl):
    spelling = "table:{match_id}:resume"


class AskToResign(TableControl):
    spelling = "table:{match_id}:ask-resign"


class Resign(TableControl):
    spelling = "table:{match_id}:resign"


@dataclass(frozen=True)
class RulesPage(Control):
    """With no match, the rules are those that the server plays by."""

    spelling = "rules:{game}:{match_id}:{page}"
    game: str
    match_id: int = 0
    page: int = 0


@dataclass(frozen=True)
class OpenReplay(Control):
    spelling = "replay:{match_id}"
    match_id: int


@dataclass(frozen=True)
class ReplayStep(Control):
    """The key keeps two buttons that lead to one step from sharing an id."""

    spelling = "replay:{match_id}:{step}:{key}"
    match_id: int
    step: int
    key: str


@dataclass(frozen=True)
class Download(Control):
    spelling = "record:{match_id}"
    match_id: int


@dataclass(frozen=True)
class ReviewControl(Control):
    match_id: int


class OpenReview(ReviewControl):
    spelling = "review:{match_id}"


class ReviewSummary(ReviewControl):
    spelling = "review:{match_id}:summary"


@dataclass(frozen=True)
class Lesson(ReviewControl):
    """Shows one choice of a match again, with these things ticked."""

    spelling = "review:{match_id}:at:{entry}:{picks}"
    entry: int
    picks: str = ""


@dataclass(frozen=True)
class LessonDetails(ReviewControl):
    spelling = "review:{match_id}:details:{entry}"
    entry: int


@dataclass(frozen=True)
class ChooseAgain(ReviewControl):
    """With no move, it only asks for the answer. On a menu, the value chosen is the move."""

    spelling = "review:{match_id}:try:{entry}:{move}"
    entry: int
    move: str = ""


@dataclass(frozen=True)
class PuzzleControl(Control):
    game: str
    day: int
    """Counted from 1970. A puzzle for practice has a negative number."""


class OpenPuzzle(PuzzleControl):
    spelling = "puzzle:{game}:{day}:open"


class AnotherPuzzle(PuzzleControl):
    spelling = "puzzle:{game}:{day}:another"


class ShowSolution(PuzzleControl):
    spelling = "puzzle:{game}:{day}:solution"


class SharePuzzle(PuzzleControl):
    spelling = "puzzle:{game}:{day}:share"


@dataclass(frozen=True)
class PuzzleMoves(PuzzleControl):
    """It holds all the solver's moves so far, so that no attempt need be stored."""

    spelling = "puzzle:{game}:{day}:moves:{path}"
    path: str = ""

    @property
    def moves(self) -> list[str]:
        return list(filter(None, self.path.split(",")))

    def then(self, move: str) -> Self:
        return replace(self, path=",".join([*self.moves, move]))


@dataclass(frozen=True)
class HelpPage(Control):
    """With no game, the first page of /help."""

    spelling = "start:{game}"
    game: str = ""


@dataclass(frozen=True)
class QuickStart(Control):
    """Opens a table, against "computer" or "open" to anyone. `game` is any of its names."""

    spelling = "play:{game}:{against}"
    game: str
    against: str


@dataclass(frozen=True)
class EventControl(Control):
    event_id: int


class JoinEvent(EventControl):
    spelling = "event:{event_id}:join"


class AskToWithdraw(EventControl):
    spelling = "event:{event_id}:ask-withdraw"


class Withdraw(EventControl):
    spelling = "event:{event_id}:withdraw"


class StartEvent(EventControl):
    spelling = "event:{event_id}:start"


class StartEarly(EventControl):
    spelling = "event:{event_id}:start-early"


class ShowEvent(EventControl):
    spelling = "event:{event_id}:show"


class MyTable(EventControl):
    spelling = "event:{event_id}:mine"


class EventSheet(EventControl):
    spelling = "event:{event_id}:csv"


@dataclass(frozen=True)
class EventPage(EventControl):
    spelling = "event:{event_id}:page:{page}"
    page: int = 0


def subjects_of(custom_id: str) -> tuple[int, int]:
    """The ids of the table and of the event that a control acts on, each 0 if there is none."""
    found = _SUBJECT.match(custom_id)
    return (int(found[1] or 0), int(found[2] or 0)) if found else (0, 0)
