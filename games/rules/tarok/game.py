"""The match: deals, bids and plays, and what each seat sees of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from types import MappingProxyType
from typing import Annotated, Any, Literal

from pydantic import field_validator
from pydantic_core import PydanticKnownError

from games.cards import Card, Hand, without
from games.deals import Layout
from games.errors import IllegalMove, quoted
from games.game import Game, GameOptions, Outcome, sole_leader
from games.log import Move
from games.options import HouseRule
from games.rules.tarok.dealing import DEALINGS
from games.rules.tarok.pack import TRICKS
from games.rules.tarok.scoring import UNDECLARED, score_piles, score_strohmandeln
from games.rules.tarok.tableau import Pickup, Tableau
from games.rules.tarok.telling import tell_play
from games.tricks import Reckoning, Scoresheet, Trick, TrickPlay, check_turn, chosen_card
from games.words import joined, say, say_n

TAKE, PASS = BIDS = "take", "pass"


class Options(GameOptions):
    rules: Annotated[
        Literal["piles", "strohmandeln"],
        HouseRule(
            "piles: score your margin. strohmandeln: bigger hands, a bid and bonuses",
            {
                "piles": say("four piles each"),
                "strohmandeln": say("Strohmandeln, with a bid and bonuses"),
            },
        ),
    ] = "piles"
    deals: Annotated[
        Literal[1, 2, 4, 6],
        HouseRule("Deals in a full match", lambda deals: say_n("{n} deal", "{n} deals", deals)),
    ] = 2

    @field_validator("deals", mode="before")
    @classmethod
    def _whole_number(cls, given: object) -> object:
        # Even a strict Literal takes true for 1, and 2.0 for 2.
        if type(given) is not int:
            raise PydanticKnownError("literal_error", {"expected": "1, 2, 4 or 6"})
        return given

    @property
    def is_strohmandeln(self) -> bool:
        return self.rules == "strohmandeln"


@dataclass(frozen=True, slots=True)
class State:
    tableau: Tableau
    sheet: Scoresheet
    first_leader: int | None = None
    """Of the latest deal. None before any."""
    bidder: int | None = None
    """The seat to speak, until the bidding ends."""
    declarer: int | None = None


@dataclass(frozen=True, slots=True)
class PileView:
    up: Card | None
    down: int


@dataclass(frozen=True, slots=True)
class Side:
    """What everyone sees of one seat."""

    held: int
    shown: Hand
    piles: tuple[PileView, ...]
    points: int

    @property
    def face_up(self) -> Hand:
        return tuple(pile.up for pile in self.piles if pile.up)


@dataclass(frozen=True, slots=True)
class View:
    hand: Hand
    sides: tuple[Side, ...]
    turn: int
    is_bidding: bool
    bids: tuple[str, ...]
    """This deal's, in the order made."""
    declarer: int | None
    leader: int
    lead: Card | None
    tricks: tuple[Trick, ...]
    """For a computer player to remember. Until the deal ends, only the latest is shown."""
    pickups: tuple[Pickup, ...]
    sheet: Scoresheet

    @property
    def last_trick(self) -> Trick | None:
        return self.tricks[-1] if self.tricks else None

    @property
    def in_play(self) -> bool:
        """False once the deal's last trick is complete."""
        return len(self.tricks) < TRICKS


class Tarok(Game[Options, State, View]):
    name = "tarok"
    title = say("Tarok")
    other_names = ("Tarock", "Taroky", "Tarok for two", "Strohmandeln", "Strawman Tarock")
    preset_names = MappingProxyType(
        dict.fromkeys(("Strohmandeln", "Strawman Tarock"), "strohmandeln")
    )
    options_model = Options

    def start(self) -> State:
        return State(Tableau(TrickPlay(((), ()), 0), ((), ())), Scoresheet())

    def deal_is_due(self, state: State) -> bool:
        return state.first_leader is None or state.tableau.is_played_out

    def shuffle(self, state: State, rng: Random) -> Layout:
        leader = _next_leader(state)
        dealing = DEALINGS[self.options.rules]
        return dealing.shuffle(rng.randrange(2) if leader is None else leader, rng)

    def deal(self, state: State, layout: Layout) -> State:
        tableau = DEALINGS[self.options.rules].read(layout, _next_leader(state))
        leader = tableau.play.leader
        if self.options.is_strohmandeln:
            return State(tableau, state.sheet, leader, bidder=leader)
        return State(tableau.turned(leader, blind_bottoms=False), state.sheet, leader)

    def legal(self, state: State, seat: int) -> Sequence[str]:
        if seat != _turn(state):
            return ()
        if state.bidder is not None:
            return BIDS
        return [f"play {card.code}" for card in state.tableau.duty.cards]

    def play(self, state: State, seat: int, move: str) -> State:
        verb, _, code = move.partition(" ")
        if move not in BIDS and not (verb == "play" and code):
            known = "take, pass, or play" if self.options.is_strohmandeln else "play"
            raise IllegalMove(f"{quoted(move)} is not a move. Write {known} and a card.")
        check_turn(seat, _turn(state))
        return self._bid(state, seat, move) if move in BIDS else self._play_card(state, seat, code)

    def _bid(self, state: State, seat: int, bid: str) -> State:
        if not self.options.is_strohmandeln:
            raise IllegalMove(say("There is no bidding at this table."))
        if state.bidder is None:
            raise IllegalMove(say("The bidding is over."))
        leader = state.tableau.play.leader
        if bid == PASS and seat == leader:
            return replace(state, bidder=1 - seat)
        tableau = state.tableau.turned(leader, blind_bottoms=True)
        return replace(state, tableau=tableau, bidder=None, declarer=seat if bid == TAKE else None)

    def _play_card(self, state: State, seat: int, code: str) -> State:
        if state.bidder is not None:
            raise IllegalMove(say("The bidding comes first: take or pass."))
        card = chosen_card(code, state.tableau.playable(seat), state.tableau.duty)
        tableau = state.tableau.after(card, blind_bottoms=self.options.is_strohmandeln)
        if not tableau.is_played_out:
            return replace(state, tableau=tableau)
        play = tableau.play
        if self.options.is_strohmandeln:
            lines = score_strohmandeln(play, state.declarer)
        else:
            lines = score_piles(play)
        sheet = state.sheet.after(Reckoning(lines, play.last_trick))
        return replace(state, tableau=tableau, sheet=sheet)

    def view(self, state: State, seat: int | None) -> View:
        tableau, play = state.tableau, state.tableau.play
        sides = tuple(
            Side(
                held=len(play.hands[owner]),
                shown=tableau.shown(owner),
                piles=tuple(PileView(pile.up, len(pile.down)) for pile in tableau.piles[owner]),
                points=points,
            )
            for owner, points in enumerate(tableau.points)
        )
        return View(
            hand=() if seat is None else play.hands[seat],
            sides=sides,
            turn=_turn(state),
            is_bidding=state.bidder is not None,
            bids=_bids(state) if self.options.is_strohmandeln else (),
            declarer=state.declarer,
            leader=play.leader,
            lead=play.lead,
            tricks=play.tricks,
            pickups=tableau.pickups,
            sheet=state.sheet,
        )

    def hidden(self, state: State, seat: int | None) -> Iterator[Card]:
        tableau = state.tableau
        yield from tableau.face_down
        for owner, hand in enumerate(tableau.play.hands):
            if owner != seat:
                yield from without(hand, *tableau.shown(owner))

    def held(self, state: State, seat: int) -> Sequence[Hand]:
        piles = (
            (pile.up, *pile.down) if pile.up else pile.down for pile in state.tableau.piles[seat]
        )
        return [state.tableau.play.hands[seat], *piles]

    def outcome(self, state: State) -> Outcome | None:
        is_over = state.sheet.deals == self.options.deals
        return state.sheet.higher_score_wins(in_game_points=True) if is_over else None

    def scores(self, state: State) -> Sequence[int]:
        return state.sheet.totals

    def standing(self, state: State) -> Sequence[tuple[float, ...]]:
        """The deal in play counts as if it ended with the present lead in card points."""
        totals, points = state.sheet.totals, state.tableau.points
        lead = UNDECLARED if self.options.is_strohmandeln else abs(points[0] - points[1]) / 2
        return [(totals[n] + lead * (n in sole_leader(points)), points[n]) for n in (0, 1)]

    def facts(self, state: State) -> dict[str, Any]:
        return {"points": list(state.tableau.points)}

    def cards(self, state: State) -> Hand:
        tableau = state.tableau
        return tableau.play.cards + tableau.face_up(0) + tableau.face_up(1) + tableau.face_down

    def tell(self, before: State, move: Move, after: State, names: Sequence[str]) -> str:
        if move.move == TAKE:
            return say("{name} takes the game, promising 36 points.", name=names[move.seat])
        if move.move == PASS:
            return say("{name} passes.", name=names[move.seat])
        lines = list(tell_play(before.tableau, after.tableau, names))
        if after.tableau.is_played_out and after.sheet.last:
            lines += after.sheet.last.told(names)
        return joined("\n", lines)


def _turn(state: State) -> int:
    return state.tableau.play.turn if state.bidder is None else state.bidder


def _bids(state: State) -> tuple[str, ...]:
    if state.bidder is not None:
        return () if state.bidder == state.first_leader else (PASS,)
    if state.declarer is None:
        return PASS, PASS
    return (TAKE,) if state.declarer == state.first_leader else (PASS, TAKE)


def _next_leader(state: State) -> int | None:
    return None if state.first_leader is None else 1 - state.first_leader
