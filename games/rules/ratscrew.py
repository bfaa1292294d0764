"""Egyptian Ratscrew: pay cards, and a slap that wins the pile."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from typing import Annotated, Any, Literal, TypeAlias, get_args

from pydantic import Field, model_validator

from games.cards import FULL_PACK, JOKERS, Card, Hand, Rank, spell
from games.deals import Layout, deal_out, read_face_down
from games.errors import IllegalMove, quoted, refuse_if
from games.game import Game, GameOptions, Length, Outcome
from games.log import Move
from games.options import FLIP_LENGTH, JOKERS_WORDS, HouseRule, flip_limit
from games.paycards import GRADED, Debt, PayTable
from games.words import joined, say, say_in, say_n

Pattern: TypeAlias = Literal["double", "sandwich", "top_bottom", "tens", "joker", "run", "marriage"]
PATTERNS: tuple[Pattern, ...] = get_args(Pattern)
PATTERN_NAMES: dict[Pattern, str] = {
    "double": say_in("slap pattern", "double"),
    "sandwich": say_in("slap pattern", "sandwich"),
    "top_bottom": say_in("slap pattern", "top-bottom"),
    "tens": say_in("slap pattern", "tens"),
    "joker": say_in("slap pattern", "joker"),
    "run": say_in("slap pattern", "run"),
    "marriage": say_in("slap pattern", "marriage"),
}
ONE_CHANCE = dict.fromkeys(GRADED, 1)
CLASSIC = {"chances": "graded", "slaps": ("double", "sandwich")}


def _slaps_words(slaps: Iterable[Pattern]) -> str:
    names = joined(", ", (PATTERN_NAMES[pattern] for pattern in slaps))
    return say("patterns: {patterns}", patterns=names or "–")


def _burn_words(cards: int) -> str:
    if not cards:
        return say("a wrong slap costs nothing")
    return say_n("a wrong slap costs {n} card", "a wrong slap costs {n} cards", cards)


class Options(GameOptions):
    rules: Annotated[
        Literal["house", "classic"],
        HouseRule(
            "house: one chance and all seven patterns. classic: graded, doubles and sandwiches",
            {"house": say("the house game"), "classic": say("the classic game")},
        ),
    ] = "house"
    chances: Annotated[
        Literal["one", "graded"],
        HouseRule(
            "Cards owed for a pay card. one: 1. graded: ace 4, king 3, queen 2, jack 1",
            {
                "one": say("an ace, king, queen or jack costs 1 card"),
                "graded": say("an ace costs 4 cards, a king 3, a queen 2 and a jack 1"),
            },
        ),
    ] = "one"
    slaps: Annotated[
        tuple[Pattern, ...],
        Field(strict=False),
        HouseRule("Any of: double, sandwich, top-bottom, tens, joker, run, marriage", _slaps_words),
    ] = PATTERNS
    jokers: Annotated[bool, HouseRule("Add two jokers", JOKERS_WORDS)] = False
    wrap: Annotated[
        bool,
        HouseRule(
            "Let a run go round the corner, as in Q K A 2",
            {
                True: say("a run may pass the ace, as in Q K A 2"),
                False: say("runs stop at the ace"),
            },
        ),
    ] = True
    slap_in: Annotated[
        bool,
        HouseRule(
            "Let a player with no cards slap back in",
            {
                True: say("with no cards, you may still slap"),
                False: say("with no cards, you are out"),
            },
        ),
    ] = True
    burn: Annotated[
        int, Field(ge=0, le=3), HouseRule("Cards lost for a wrong slap", _burn_words)
    ] = 1
    length: Annotated[Length, FLIP_LENGTH] = "short"
    limit: Annotated[int, Field(ge=1), HouseRule("Flips in a short match", flip_limit)] = 150

    @model_validator(mode="before")
    @classmethod
    def _apply_preset(cls, given: dict[str, object]) -> dict[str, object]:
        return {**CLASSIC, **given} if given.get("rules") == "classic" else given


def same_rank(one: Card, other: Card) -> bool:
    return one.rank is other.rank and one.rank is not Rank.JOKER


def is_run(cards: Hand, wrap: bool) -> bool:
    if len(cards) < 4 or any(card.rank is Rank.JOKER for card in cards):
        return False
    if not wrap and Rank.ACE in (cards[1].rank, cards[2].rank):
        return False
    return {(upper.number - lower.number) % 13 for lower, upper in pairwise(cards)} in ({1}, {12})


def pattern_cards(pattern: Pattern, pile: Hand, wrap: bool) -> Hand:
    """The cards that make `pattern` end at the pile's top card, or none."""
    two, three, four = pile[-2:], pile[-3:], pile[-4:]
    match pattern:
        case "joker" if pile[-1].rank is Rank.JOKER:
            return pile[-1:]
        case _ if len(pile) < 2:
            return ()
        case "double" if same_rank(*two):
            return two
        case "sandwich" if len(three) == 3 and same_rank(*three[::2]) and not same_rank(*two):
            return three
        case "top_bottom" if same_rank(pile[0], pile[-1]):
            return pile[0], pile[-1]
        case "tens" if two[0].number + two[1].number == 10 and not set(two) & set(JOKERS):
            return two
        case "run" if is_run(four, wrap):
            return four
        case "marriage" if {two[0].rank, two[1].rank} == {Rank.KING, Rank.QUEEN}:
            return two
    return ()


@dataclass(frozen=True, slots=True)
class Slap:
    """A right slap."""

    seat: int
    pattern: Pattern
    cards: Hand
    flips: int = 0
    """How many there had been in the match by then."""


@dataclass(frozen=True, slots=True)
class Event:
    """What a seat just did, and how many cards it won or burnt by it."""

    seat: int
    kind: Literal["flip", "slap", "miss", "take", "leave"]
    cards: int = 0


@dataclass(frozen=True, slots=True)
class State:
    table: PayTable
    dealt: bool = False
    burnt: Hand = ()
    missed: frozenset[int] = frozenset()
    """The seats that have already slapped this top card."""
    barred: frozenset[int] = frozenset()
    since_slap: frozenset[str] = frozenset()
    """The positions reached since the last slap. Reaching one again is a draw."""
    event: Event | None = None
    last_slap: Slap | None = None
    slappers: tuple[int, ...] = ()
    """Who made each right slap so far."""
    leavers: tuple[int, ...] = ()
    """The seats whose cards go to the pile's next winner."""
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class View:
    """Nobody knows their own hand, so everyone has the same view."""

    counts: tuple[int, ...]
    pile: Hand
    burnt: int
    pattern: Pattern | None
    turn: int | None
    debt: Debt | None
    claimant: int | None
    out: frozenset[int]
    barred: frozenset[int]
    flips: int
    piles_won: int
    event: Event | None
    last_slap: Slap | None
    slappers: tuple[int, ...]
    leavers: tuple[int, ...]
    left_behind: int
    """How many cards those had."""


class Ratscrew(Game[Options, State, View]):
    name = "ratscrew"
    title = say("Egyptian Ratscrew")
    other_names = ("Egyptian Rat Poker", "Egyptian Rat Slap", "ERS", "Slaps")
    players = range(2, 7)
    options_model = Options

    @property
    def pack(self) -> Hand:
        return FULL_PACK + JOKERS if self.options.jokers else FULL_PACK

    def start(self) -> State:
        return State(PayTable(((),) * self.seats))

    def deal_is_due(self, state: State) -> bool:
        return not state.dealt

    def shuffle(self, state: State, rng: Random) -> Layout:
        return deal_out(self.pack, self.seats, rng)

    def deal(self, state: State, layout: Layout) -> State:
        table = state.table.dealt(read_face_down(layout, self.seats, self.pack))
        return State(table, dealt=True, since_slap=frozenset({_signature(table)}))

    def legal(self, state: State, seat: int) -> list[str]:
        allowed = {
            "flip": seat == state.table.turn,
            "slap": self._why_not_slap(state, seat) is None,
            "take": seat == state.table.claimant,
        }
        return [move for move in allowed if allowed[move]]

    def is_awaited(self, state: State, seat: int) -> bool:
        return seat in (state.table.turn, state.table.claimant)

    def is_playing(self, state: State, seat: int) -> bool:
        return seat not in state.table.out

    def is_sidelined(self, state: State, seat: int) -> bool:
        return not state.table.hands[seat]

    def play(self, state: State, seat: int, move: str) -> State:
        if move == "flip":
            table = state.table.flip(
                seat, GRADED if self.options.chances == "graded" else ONE_CHANCE
            )
            return replace(state, table=table, missed=frozenset(), event=Event(seat, "flip"))
        if move == "slap":
            return self._slap(state, seat)
        if move != "take":
            raise IllegalMove(f"{quoted(move)} is not a move. Ratscrew has flip, slap and take.")
        if seat != state.table.claimant:
            raise IllegalMove(say("You have no claim to the pile."))
        return self._win_pile(replace(state, barred=state.barred - {seat}), seat, "take")

    def leave(self, state: State, seat: int) -> State:
        leavers = (*state.leavers, seat) if state.table.hands[seat] else state.leavers
        table = state.table.without(seat)
        return replace(state, table=table, leavers=leavers, event=Event(seat, "leave"))

    def _why_not_slap(self, state: State, seat: int) -> str | None:
        if seat in state.table.out:
            return say("You are out of this match.")
        if not state.table.pile:
            return say("Nothing to slap yet.")
        if seat in state.barred:
            return say("You have no slaps left.")
        if seat in state.missed:
            return say("One slap to a card.")
        return None

    def _right_slap(self, pile: Hand, seat: int = 0) -> Slap | None:
        for pattern in PATTERNS if pile else ():
            if pattern in self.options.slaps and (
                cards := pattern_cards(pattern, pile, self.options.wrap)
            ):
                return Slap(seat, pattern, cards)
        return None

    def _slap(self, state: State, seat: int) -> State:
        refuse_if(self._why_not_slap(state, seat))
        state = replace(state, since_slap=frozenset())
        if slap := self._right_slap(state.table.pile, seat):
            slap = replace(slap, flips=state.table.flips)
            state = replace(state, last_slap=slap, slappers=(*state.slappers, seat))
            return self._win_pile(state, seat, "slap")
        hand = state.table.hands[seat]
        fine = hand[: self.options.burn]
        return replace(
            state,
            table=state.table.forfeit(seat, len(fine)),
            burnt=state.burnt + fine,
            missed=state.missed | {seat},
            barred=state.barred if hand else state.barred | {seat},
            event=Event(seat, "miss", len(fine)),
        )

    def _win_pile(self, state: State, seat: int, how: Literal["slap", "take"]) -> State:
        table = state.table.won_by(seat, state.burnt)
        if not self.options.slap_in:
            table = table.without_the_empty()
        outcome = table.outcome(self.options.limit if self.options.length == "short" else None)
        signature = _signature(table)
        if outcome is None and signature in state.since_slap:
            outcome = Outcome((), say("The same hands came round again, with no slap."))
        return replace(
            state,
            table=table,
            burnt=(),
            leavers=(),
            missed=frozenset(),
            since_slap=state.since_slap | {signature},
            event=Event(seat, how, table.counts[seat] - state.table.counts[seat]),
            outcome=outcome,
        )

    def view(self, state: State, seat: int | None) -> View:
        table = state.table
        slap = self._right_slap(table.pile)
        return View(
            counts=table.counts,
            pile=table.pile,
            burnt=len(state.burnt),
            pattern=slap.pattern if slap else None,
            turn=table.turn,
            debt=table.debt,
            claimant=table.claimant,
            out=table.out,
            barred=state.barred,
            flips=table.flips,
            piles_won=table.piles_won,
            event=state.event,
            last_slap=state.last_slap,
            slappers=state.slappers,
            leavers=state.leavers,
            left_behind=len(table.apart),
        )

    def hidden(self, state: State, seat: int | None) -> Iterable[Card]:
        slapped = state.last_slap.cards if state.last_slap else ()
        return [card for card in state.table.face_down + state.burnt if card not in slapped]

    def held(self, state: State, seat: int) -> Sequence[Hand]:
        return [state.table.hands[seat]]

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def scores(self, state: State) -> Sequence[int]:
        return state.table.counts

    def facts(self, state: State) -> dict[str, Any]:
        return {
            "flips": state.table.flips,
            "hands": [spell(hand) for hand in state.table.hands],
            "pile": spell(reversed(state.table.pile)),
            "burnt": len(state.burnt),
            "slappable": self._right_slap(state.table.pile) is not None,
        }

    def cards(self, state: State) -> Iterable[Card]:
        return state.table.face_down + state.table.pile + state.burnt

    def tell(self, before: State, move: Move, after: State, names: Sequence[str]) -> str:
        name = names[move.seat]
        match after.event, after.last_slap:
            case Event(kind="slap", cards=won), Slap(pattern=pattern):
                return say_n(
                    "{name} slaps ({pattern}) and wins {n} card.",
                    "{name} slaps ({pattern}) and wins {n} cards.",
                    won,
                    name=name,
                    pattern=PATTERN_NAMES[pattern],
                )
            case Event(kind="miss", cards=burnt), _:
                return say_n(
                    "{name} slaps wrongly and loses {n} card.",
                    "{name} slaps wrongly and loses {n} cards.",
                    burnt,
                    name=name,
                )
            case Event(kind="take", cards=won), _:
                return say_n(
                    "{name} takes the pile of {n} card.",
                    "{name} takes the pile of {n} cards.",
                    won,
                    name=name,
                )
        return say("{name} flips {card}.", name=name, card=after.table.pile[-1])


def _signature(table: PayTable) -> str:
    return table.signature(lambda card: card.rank)
