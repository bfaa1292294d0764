"""A lesson as its file spells it."""

from collections.abc import Iterator
from string import Formatter
from typing import Annotated, Any, Self, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from games.cards import CARDS, SUITS, Rank, read_cards
from games.catalogue import game_named
from games.words import Blank, Words, say_in

CONTEXT = "lesson"
"""What a lesson's sentences are filed under in the catalogues."""
_NAMED: dict[str, Blank] = {each.word: each for each in (*SUITS, *Rank)}


def worded(template: str) -> Words:
    """A lesson's sentence, with its cards, suits and ranks in the reader's pack."""
    names = (name for _, name, _, _ in Formatter().parse(template) if name is not None)
    return say_in(CONTEXT, template, **{name: _blank(name) for name in names})


def _blank(name: str) -> Blank:
    if name in _NAMED:
        return _NAMED[name]
    if not name or not all(code in CARDS for code in name.split()):
        raise ValueError(f"{{{name}}} is not a suit, a rank or cards, as {{hearts}} or {{AS KS}}.")
    return read_cards(name)


def _checked(template: str) -> str:
    worded(template)
    return template


Sentence: TypeAlias = Annotated[str, AfterValidator(_checked)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Step(_Part):
    """One screen. It asks for a `move`, or for an `answer`, or else has only Next."""

    deal: dict[str, Any] | None = None
    """Starts a new match with these cards, spelt as in a record."""
    skip: tuple[str, ...] = ()
    """Moves that are jumped over. The step is marked as later in the deal."""
    before: tuple[str, ...] = ()
    """Moves that the learner sees the result of, made after any `skip`."""
    text: Sentence
    task: Sentence = ""
    move: str = ""
    choices: tuple[int, ...] = Field((), max_length=5)
    answer: int | None = None
    why: Sentence = ""
    """For a wrong answer, or for a legal move that is not `move`."""
    why_not: dict[str, Sentence] = {}
    """In place of `why`, for the moves that begin with these words."""
    check: dict[str, Any] = {}
    """Figures that the sentences rely on, by their dotted paths in the learner's view."""

    @model_validator(mode="after")
    def _asks_one_thing(self) -> Self:
        if self.move and self.choices:
            raise ValueError("A step has a move or choices, not both.")
        if self.answer not in (self.choices or (None,)):
            raise ValueError("The answer must be one of the choices.")
        if not bool(self.move or self.choices) == bool(self.task) == bool(self.why):
            raise ValueError("A move or choices, a task and a why go together.")
        return self


class Lesson(_Part):
    """The learner has seat 0."""

    name: str
    """Its file's name. A game's own lesson has the game's."""
    game: str
    own_title: Sentence = Field("", alias="title")
    summary: Sentence
    builds_on: str = ""
    """Another lesson, which the first step offers."""
    options: dict[str, Any] = {}
    seats: int | None = None
    is_bare: bool = Field(False, alias="bare")
    """True to leave the game's scores, calls and stock out of the picture."""
    steps: tuple[Step, ...] = Field(min_length=2)

    @model_validator(mode="after")
    def _begins_and_ends(self) -> Self:
        if self.steps[0].deal is None:
            raise ValueError("The first step needs a deal.")
        if self.steps[-1].task:
            raise ValueError("The last step ends the lesson, so it can have no task.")
        return self

    @property
    def title(self) -> str:
        return worded(self.own_title) if self.own_title else game_named(self.game).title

    @property
    def last(self) -> int:
        """The number of its last step. They count from 0."""
        return len(self.steps) - 1

    def templates(self) -> Iterator[str]:
        """Every sentence that is to be translated."""
        yield from filter(None, (self.own_title, self.summary))
        for step in self.steps:
            yield from filter(None, (step.text, step.task, step.why, *step.why_not.values()))
