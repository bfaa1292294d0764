"""War: the higher card takes both, and a tie raises the stakes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from games.cards import FULL_PACK, JOKERS, Card, Hand, Rank, spell
from games.deals import Layout, deal_out, read_face_down
from games.errors import IllegalMove, quoted
from games.game import Game, GameOptions, Length, Outcome, sole_leader, with_item
from games.log import Move
from games.options import FLIP_LENGTH, JOKERS_WORDS, HouseRule, flip_limit
from games.paycards import most_cards_after
from games.words import joined, say, say_n

STRENGTH = {Rank(rank): strength for strength, rank in enumerate("23456789TJQKAX")}
BOTH = frozenset({0, 1})

Shown: TypeAlias = tuple[Card | None, ...]
"""A seat's cards on the table in the order laid, with None for each that is face down."""


def _down_words(cards: int) -> str:
    return say_n("{n} card face down in a war", "{n} cards face down in a war", cards)


class Options(GameOptions):
    down: Annotated[
        int, Field(ge=1, le=3), HouseRule("Cards laid face down in a war", _down_words)
    ] = 3
    jokers: Annotated[bool, HouseRule("Add two jokers, which beat aces", JOKERS_WORDS)] = False
    length: Annotated[Length, FLIP_LENGTH] = "short"
    limit: Annotated[
        int, Field(ge=1), HouseRule("Flips by both players together in a short match", flip_limit)
    ] = 200


@dataclass(frozen=True, slots=True)
class Side:
    hand: Hand = ()
    laid: Hand = ()
    """Its cards on the table, in the order laid. The last is the one that fights."""
    face_up: frozenset[Card] = frozenset()

    @property
    def shown(self) -> Shown:
        return tuple(card if card in self.face_up else None for card in self.laid)

    def after_laying(self, count: int) -> "Side":
        """With too few cards it lays all it has. Either way, the last is face up."""
        cards = self.hand[:count]
        return Side(self.hand[count:], self.laid + cards, self.face_up | {cards[-1]})


@dataclass(frozen=True, slots=True)
class Battle:
    winner: int
    shown: tuple[Shown, ...]


@dataclass(frozen=True, slots=True)
class Event:
    """Who flipped last, and whether that made a tie, won the battle, or neither."""

    seat: int
    kind: Literal["flip", "tie", "win"]


@dataclass(frozen=True, slots=True)
class State:
    sides: tuple[Side, ...] = (Side(), Side())
    due: frozenset[int] = frozenset()
    """The seats that have yet to lay before the cards are compared."""
    flips: int = 0
    battles: int = 0
    wars: int = 0
    positions: frozenset[str] = frozenset()
    """Those at the deal and after each battle. Reaching one again is a draw."""
    event: Event | None = None
    last_battle: Battle | None = None
    outcome: Outcome | None = None

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(len(side.hand) for side in self.sides)


@dataclass(frozen=True, slots=True)
class View:
    """Nobody knows their own hand or their face-down cards, so everyone has the same view."""

    counts: tuple[int, ...]
    shown: tuple[Shown, ...]
    due: frozenset[int]
    flips: int
    battles: int
    wars: int
    event: Event | None
    last_battle: Battle | None

    @property
    def is_at_war(self) -> bool:
        return sum(map(len, self.shown)) > 1


class War(Game[Options, State, View]):
    name = "war"
    title = say("War")
    other_names = ("Battle", "Bataille")
    has_choices = False
    options_model = Options

    @property
    def pack(self) -> Hand:
        return FULL_PACK + JOKERS if self.options.jokers else FULL_PACK

    def start(self) -> State:
        return State()

    def deal_is_due(self, state: State) -> bool:
        return not state.positions

    def shuffle(self, state: State, rng: Random) -> Layout:
        return deal_out(self.pack, self.seats, rng)

    def deal(self, state: State, layout: Layout) -> State:
        sides = tuple(map(Side, read_face_down(layout, self.seats, self.pack)))
        return State(sides, BOTH, positions=frozenset({_signature(sides)}))

    def legal(self, state: State, seat: int) -> list[str]:
        return ["flip"] if seat in state.due else []

    def play(self, state: State, seat: int, move: str) -> State:
        side = state.sides[seat]
        if move != "flip":
            raise IllegalMove(f"{quoted(move)} is not a move. The only move is flip.")
        if seat not in state.due:
            raise IllegalMove(
                say("You already flipped.") if side.hand else say("No cards left to flip.")
            )
        side = side.after_laying(self.options.down + 1 if side.laid else 1)
        state = replace(
            state,
            sides=with_item(state.sides, seat, side),
            due=state.due - {seat},
            flips=state.flips + 1,
            event=Event(seat, "flip"),
        )
        if state.due:
            return state
        if winners := sole_leader([STRENGTH[side.laid[-1].rank] for side in state.sides]):
            return self._won(replace(state, event=Event(seat, "win")), winners[0])
        return _tied(replace(state, event=Event(seat, "tie")))

    def _won(self, state: State, winner: int) -> State:
        # With the cards always in seat order instead, about half of all games would never end.
        mine, theirs = state.sides[winner], state.sides[1 - winner]
        sides = with_item(
            (Side(theirs.hand),) * 2, winner, Side(mine.hand + mine.laid + theirs.laid)
        )
        won = replace(
            state,
            sides=sides,
            due=BOTH,
            battles=state.battles + 1,
            last_battle=Battle(winner, tuple(side.shown for side in state.sides)),
        )
        return replace(
            won, positions=won.positions | {_signature(sides)}, outcome=self._ending(won)
        )

    def _ending(self, state: State) -> Outcome | None:
        leader = sole_leader(state.counts)
        if not all(state.counts):
            return Outcome(leader, say("Took every card."))
        if self.options.length == "short" and state.flips >= self.options.limit and leader:
            return Outcome(leader, most_cards_after(state.flips))
        if _signature(state.sides) in state.positions:
            return Outcome((), say("The same hands came round again, so it would never end."))
        return None

    def view(self, state: State, seat: int | None) -> View:
        return View(
            counts=state.counts,
            shown=tuple(side.shown for side in state.sides),
            due=state.due,
            flips=state.flips,
            battles=state.battles,
            wars=state.wars,
            event=state.event,
            last_battle=state.last_battle,
        )

    def hidden(self, state: State, seat: int | None) -> Iterable[Card]:
        fought = state.last_battle.shown if state.last_battle else ()
        seen = set().union(*fought, *(side.face_up for side in state.sides))
        return [card for card in self.cards(state) if card not in seen]

    def held(self, state: State, seat: int) -> Sequence[Hand]:
        return [state.sides[seat].hand]

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def scores(self, state: State) -> Sequence[int]:
        return state.counts

    def facts(self, state: State) -> dict[str, Any]:
        return {
            "flips": state.flips,
            "battles": state.battles,
            "wars": state.wars,
            "hands": [spell(side.hand) for side in state.sides],
        }

    def cards(self, state: State) -> Iterable[Card]:
        return [card for side in state.sides for card in side.hand + side.laid]

    def tell(self, before: State, move: Move, after: State, names: Sequence[str]) -> str:
        side = before.sides[move.seat]
        *down, up = side.hand[: self.options.down + 1 if side.laid else 1]
        name = names[move.seat]
        told = say("{name} flips {card}.", name=name, card=up)
        if down:
            told = say(
                "{name} lays {down} face down and flips {card}.",
                name=name,
                down=tuple(down),
                card=up,
            )
        if after.last_battle and after.battles > before.battles:
            winner, spoils = after.last_battle.winner, sum(map(len, after.last_battle.shown))
            won = say(
                "{name} wins {n} cards, and now has {held}.",
                name=names[winner],
                n=spoils,
                held=after.counts[winner],
            )
            return joined(" ", [told, won])
        return joined(" ", [told, say("War!")]) if after.wars > before.wars else told


def _tied(state: State) -> State:
    """A seat with no cards lays none, and its face-up card fights again."""
    armed = frozenset(seat for seat in BOTH if state.sides[seat].hand)
    if not armed:
        return replace(state, outcome=Outcome((), say("A tie, with no cards left to break it.")))
    return replace(state, due=armed, wars=state.wars + 1)


def _signature(sides: tuple[Side, ...]) -> str:
    return "/".join("".join(card.rank for card in side.hand) for side in sides)
