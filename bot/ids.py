"""Buttons and menus as typed values, which format and parse their own custom ids.

These are the ones that a table draws, or that one feature draws for another. Old messages keep
their ids, so a format must never change.
"""

import re
from dataclasses import dataclass, fields
from functools import cache
from typing import ClassVar, Self

_MATCH = re.compile(r"(?:table|rules:[^:]*):([0-9]+):")


@dataclass(frozen=True)
class Control:
    """Subclass it as a frozen dataclass of `int` and `str` fields, and set `id_format`."""

    id_format: ClassVar[str]
    """The custom id, with each field's name in braces."""

    @property
    def id(self) -> str:
        return self.id_format.format_map(vars(self))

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
    return re.compile(kind.id_format.format_map(groups))


@dataclass(frozen=True)
class TableControl(Control):
    """A control that acts on one match's table."""

    match_id: int


@dataclass(frozen=True)
class TableAction(TableControl):
    """Parses any control of a table."""

    id_format = "table:{match_id}:{action}"
    action: str


class Accept(TableControl):
    id_format = "table:{match_id}:accept"


class Ready(TableControl):
    id_format = "table:{match_id}:ready"


class Decline(TableControl):
    id_format = "table:{match_id}:decline"


class Cancel(TableControl):
    id_format = "table:{match_id}:cancel"


class Join(TableControl):
    id_format = "table:{match_id}:join"


class Start(TableControl):
    id_format = "table:{match_id}:start"


class ChooseComputer(TableControl):
    """A menu, whose value is the level of a computer to add, or "remove"."""

    id_format = "table:{match_id}:computer"


class ChangeSeats(TableControl):
    id_format = "table:{match_id}:seats"


class Keep(TableControl):
    id_format = "table:{match_id}:keep"


class CallPlayers(TableControl):
    id_format = "table:{match_id}:call"


class Meanwhile(TableControl):
    id_format = "table:{match_id}:meanwhile"


@dataclass(frozen=True)
class Wish(TableControl):
    id_format = "table:{match_id}:wish:{word}"
    word: str


class Rematch(TableControl):
    id_format = "table:{match_id}:rematch"


@dataclass(frozen=True)
class Play(TableControl):
    """Makes a move in one position only. On a menu, the value chosen is the move."""

    id_format = "table:{match_id}:move:{version}:{move}"
    version: int
    move: str


class PlayAnyway(Play):
    """Makes a move that the coach has questioned."""

    id_format = "table:{match_id}:anyway:{version}:{move}"


class TakeBack(TableControl):
    id_format = "table:{match_id}:take-back"


@dataclass(frozen=True)
class SetCoach(TableControl):
    id_format = "table:{match_id}:coach:{is_on}"
    is_on: int


@dataclass(frozen=True)
class QuickTap(TableControl):
    """Stands for whatever `action` means when it is tapped, so that a redraw loses no click."""

    id_format = "table:{match_id}:tap:{action}"
    action: str


@dataclass(frozen=True)
class Pick(TableControl):
    id_format = "table:{match_id}:pick:{version}:{item}"
    version: int
    item: str


@dataclass(frozen=True)
class Unpick(TableControl):
    id_format = "table:{match_id}:unpick:{version}:{item}"
    version: int
    item: str


@dataclass(frozen=True)
class NextDeal(TableControl):
    """Leaves the end of the deal that ended at `version`."""

    id_format = "table:{match_id}:next:{version}"
    version: int


class Auto(TableControl):
    id_format = "table:{match_id}:auto"


class MyHand(TableControl):
    id_format = "table:{match_id}:hand"


class Details(TableControl):
    id_format = "table:{match_id}:details"


class More(TableControl):
    id_format = "table:{match_id}:more"


class BackToMore(TableControl):
    id_format = "table:{match_id}:more:again"


class Hint(TableControl):
    id_format = "table:{match_id}:hint"


class Pause(TableControl):
    id_format = "table:{match_id}:pause"


class Resume(TableControl):
    id_format = "table:{match_id}:resume"


class AskToResign(TableControl):
    id_format = "table:{match_id}:ask-resign"


class Resign(TableControl):
    id_format = "table:{match_id}:resign"


@dataclass(frozen=True)
class RulesPage(Control):
    """With no match, the rules are those that the server plays by."""

    id_format = "rules:{game}:{match_id}:{page}"
    game: str
    match_id: int = 0
    page: int = 0


@dataclass(frozen=True)
class Learn(Control):
    """Opens a lesson, or with none their list. On a menu, the value chosen is the lesson."""

    id_format = "learn:{lesson}"
    lesson: str = ""


class LearnAside(Learn):
    """For a message that a table goes on redrawing, which the lesson must not replace."""

    id_format = "learn-aside:{lesson}"


@dataclass(frozen=True)
class OpenReplay(Control):
    id_format = "replay:{match_id}"
    match_id: int


@dataclass(frozen=True)
class ReviewControl(Control):
    match_id: int


class OpenReview(ReviewControl):
    id_format = "review:{match_id}"


@dataclass(frozen=True)
class HelpPage(Control):
    """With no game, the first page of /help."""

    id_format = "start:{game}"
    game: str = ""


@dataclass(frozen=True)
class QuickStart(Control):
    """Opens a table: "open" to anyone, against the "computer", or against it with the "coach".

    `game` is any of its names.
    """

    id_format = "play:{game}:{against}"
    game: str
    against: str


@dataclass(frozen=True)
class EventControl(Control):
    event_id: int


class ShowEvent(EventControl):
    id_format = "event:{event_id}:show"


@dataclass(frozen=True)
class SelfTestButton(Control):
    """A button of `parlour check --channel`, which answers it from a process of its own."""

    id_format = "selftest:{run}:{name}"
    run: str
    name: str


def match_of(custom_id: str) -> int:
    """The id of the match whose table a control acts on, or 0."""
    found = _MATCH.match(custom_id)
    return int(found[1]) if found else 0
