"""The interface that a game's rules implement. All other code knows games only through it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar, cast

from pydantic import BaseModel, ConfigDict, ValidationError

from games.cards import Card, Hand, without
from games.deals import Layout
from games.errors import BadOptions, quoted
from games.log import Deal, Move
from games.options import HouseRule
from games.words import say

Length: TypeAlias = Literal["short", "full"]


class GameOptions(BaseModel):
    """A game's house rules, spelt as in the record. A field named `rules` is its preset."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    @classmethod
    def house_rules(cls) -> dict[str, HouseRule]:
        """The fields that are annotated as such, by name."""
        return {
            name: each
            for name, field in cls.model_fields.items()
            for each in field.metadata
            if isinstance(each, HouseRule)
        }


@dataclass(frozen=True, slots=True)
class Outcome:
    winners: tuple[int, ...]
    """Empty for a draw."""
    reason: str
    """A sentence that names no seat, such as "Took every card.". Make it with `say`."""


def sole_leader(scores: Sequence[int]) -> tuple[int, ...]:
    """The one seat with the highest score, or nobody if the top is shared."""
    best = max(scores)
    return (scores.index(best),) if scores.count(best) == 1 else ()


T = TypeVar("T")


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """`items` with one of them replaced."""
    return (*items[:index], item, *items[index + 1 :])


OptionsT = TypeVar("OptionsT", bound=GameOptions)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")


class Game(ABC, Generic[OptionsT, StateT, ViewT]):
    """One game under one set of house rules. States and views are immutable.

    Call it through `Position`, which ensures that `legal` and `play` are asked only about a real
    seat in a dealt match that is not over, and that `deal` is called only when one is due.
    """

    name: ClassVar[str]
    """As in the record and the slash command."""
    title: ClassVar[str]
    other_names: ClassVar[tuple[str, ...]] = ()
    preset_names: ClassVar[Mapping[str, str]] = {}
    """Those of `other_names` that mean one preset, each with that preset."""
    players: ClassVar[range] = range(2, 3)
    has_choices: ClassVar[bool] = True
    """False for a game of pure chance, which is never rated and can play itself out."""
    has_partners: ClassVar[bool] = False
    """True if those who sit opposite each other play as one side."""
    lower_is_better: ClassVar[bool] = False
    """True if `scores` are penalties."""
    options_model: ClassVar[type[GameOptions]]
    """The class of `OptionsT`."""

    def __init__(self, options: Mapping[str, object], seats: int | None = None) -> None:
        """`seats` is by default the fewest that can play. Raises `BadOptions`."""
        seats = self.players[0] if seats is None else seats
        if seats not in self.players:
            fewest, most = self.players[0], self.players[-1]
            allowed = f"{fewest}" if fewest == most else f"{fewest} to {most}"
            raise BadOptions(f"{self.title} takes {allowed} seats, not {quoted(seats)}.")
        self.seats = seats
        try:
            self.options = cast(OptionsT, self.options_model.model_validate(options))
        except ValidationError as error:
            raise self._explained(error) from None

    def _explained(self, error: ValidationError) -> BadOptions:
        fault = error.errors()[0]
        option = str(fault["loc"][0]) if fault["loc"] else "options"
        if fault["type"] in ("extra_forbidden", "string_unicode"):
            known = ", ".join(self.options_model.model_fields)
            return BadOptions(
                say(
                    "{game} has no option {option}. It has: {known}.",
                    game=self.title,
                    option=quoted(option),
                    known=known,
                )
            )
        should = fault["msg"].replace("Input should", "should").replace("tuple", "list")
        given = quoted(fault["input"])
        for_players = say(
            "The option {option} can't be {given}. It takes: {allowed}.",
            option=option,
            given=given,
            allowed=_allowed(self.options_model.model_json_schema()["properties"].get(option, {})),
        )
        return BadOptions(f"The option {option} {should}, not {given}.", for_players=for_players)

    @property
    def spelt_options(self) -> dict[str, Any]:
        """Every option with its value, as a record spells them."""
        return self.options.model_dump(mode="json")

    # Who plays with whom

    def side_of(self, seat: int) -> int:
        """The number of a seat's side, which is that of the first seat in it."""
        return seat % (self.seats // 2) if self.has_partners else seat

    def opponents(self, seat: int) -> list[int]:
        """The seats of every other side."""
        return [other for other in range(self.seats) if self.side_of(other) != self.side_of(seat)]

    def lead(self, scores: Sequence[float], seat: int) -> float:
        """By how much a seat is ahead of its opponents' mean, given a score for each seat."""
        gap = scores[seat] - fmean(scores[other] for other in self.opponents(seat))
        return -gap if self.lower_is_better else gap

    # How it starts

    @abstractmethod
    def start(self) -> StateT:
        """The state before the first deal."""

    @abstractmethod
    def deal_is_due(self, state: StateT) -> bool: ...

    def is_reshuffle(self, state: StateT) -> bool:
        """Whether the deal that is due only refills the stock, in the middle of play."""
        return False

    @abstractmethod
    def shuffle(self, state: StateT, rng: Random) -> Layout:
        """A fair deal for this state, which `deal` will accept."""

    def first_deal(self, rng: Random, wishes: Sequence[Collection[str]]) -> Deal:
        """The match's first deal. Override it for a cut, whose winner's `wishes` count."""
        return Deal(self.shuffle(self.start(), rng))

    @abstractmethod
    def deal(self, state: StateT, layout: Layout) -> StateT:
        """Lay the cards out. Raises `BadDeal`."""

    # What each seat may do

    @abstractmethod
    def legal(self, state: StateT, seat: int) -> Sequence[str]: ...

    def spelt_out(self, state: StateT, seat: int, move: str, rng: Random) -> str:
        """A playable move for one of `legal`, where a bare verb stands for many."""
        return move

    def forced_move(self, state: StateT, seat: int) -> str | None:
        """A move that the host may make for a player, since it is no choice at all."""
        return None

    def is_awaited(self, state: StateT, seat: int) -> bool:
        """Whether play waits for this seat, so that its clock runs."""
        return bool(self.legal(state, seat))

    def is_playing(self, state: StateT, seat: int) -> bool:
        """False once a seat is out of a match that goes on."""
        return True

    def is_sidelined(self, state: StateT, seat: int) -> bool:
        """Whether a seat is still in the match, but has no turns for now."""
        return False

    # What a move leads to

    @abstractmethod
    def play(self, state: StateT, seat: int, move: str) -> StateT:
        """`move` may be any text. Raises `IllegalMove`, naming the rule that forbids it."""

    def leave(self, state: StateT, seat: int) -> StateT | None:
        """Go on without a seat that resigned. Asked only if two or more others are playing.

        None if the game needs every seat. The host then has a computer take the seat over.
        """
        return None

    @property
    def needs_stand_ins(self) -> bool:
        """Whether three or more are playing, and it cannot go on without one of their seats."""
        return self.seats > 2 and type(self).leave is Game.leave

    def abandoned(self, state: StateT) -> StateT:
        """The state once leaving has ended the match. Its scores and facts must stay."""
        return state

    # What a seat or a spectator sees

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """All that `seat` may know, or a spectator if it is None. Asked only after a deal."""

    @abstractmethod
    def hidden(self, state: StateT, seat: int | None) -> Iterable[Card]:
        """The cards whose places `seat` may not know.

        This is the claim that `view` is checked against: swap these cards about, and nothing that
        the seat is sent may change. Write it from the rule book, not from `view`.
        """

    def held(self, state: StateT, seat: int) -> Sequence[Hand]:
        """All of a seat's cards, seen or not, for a replay: its hand, and then any piles.

        By default, those that this seat can see and a spectator cannot.
        """
        return [without(tuple(self.hidden(state, None)), *self.hidden(state, seat))]

    # How it ended

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None: ...

    @abstractmethod
    def scores(self, state: StateT) -> Sequence[int]: ...

    def standing(self, state: StateT) -> Sequence[tuple[float, ...]]:
        """How each seat stands. The greater is ahead.

        It decides a match that is cut short, and the order of finishing in a group. Override it if
        `scores` leaves out the deal in play.
        """
        return [(-score if self.lower_is_better else score,) for score in self.scores(state)]

    @abstractmethod
    def facts(self, state: StateT) -> dict[str, Any]:
        """The `facts` of `parlour replay --json`."""

    @abstractmethod
    def cards(self, state: StateT) -> Iterable[Card]:
        """Every card of the latest deal, wherever it lies now, so that none can go missing."""

    @abstractmethod
    def tell(self, before: StateT, move: Move, after: StateT, names: Sequence[str]) -> str:
        """A move and what it led to, for a replay. It may show any card.

        The first line is the move itself, since only that is shown under a picture.
        """


def _allowed(schema: Mapping[str, Any]) -> str:
    """The values that an option takes, from its JSON schema."""
    if values := schema.get("items", schema).get("enum"):
        return ", ".join(map(str, values))
    if schema.get("type") == "boolean":
        return "on, off"
    least = schema.get("minimum", 0)
    return f"{least}–{schema['maximum']}" if "maximum" in schema else f"{least}, {least + 1}, …"


AnyGame: TypeAlias = Game[Any, Any, Any]
