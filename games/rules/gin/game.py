"""A match of Gin Rummy: its deals, its moves, and what each seat knows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from random import Random
from types import MappingProxyType
from typing import Annotated, Any, Literal

from games.cards import FULL_PACK, Card, Hand, Rank, shuffled, spell, without
from games.deals import Layout, check_from_pack, check_size, read_field, read_hands, read_leader
from games.errors import IllegalMove, quoted, refuse_if
from games.game import Game, GameOptions, Length, Outcome
from games.log import Move
from games.options import HouseRule, length_rule
from games.rules.gin.melds import deadwood, value_of
from games.rules.gin.scoring import VOID, Showdown, showdown
from games.rules.gin.table import (
    HAND_SIZE,
    LAST_STOCK,
    STOCK_SIZE,
    USUAL_LIMIT,
    Action,
    Phase,
    Table,
    Verb,
    phase_after,
)
from games.rules.gin.telling import tell_action, tell_hands
from games.tricks import Scoresheet, check_turn, chosen_card
from games.words import by_name, joined, say

MATCH_GOAL = 100

RULES = HouseRule(
    "standard: knock with 10 or less. oklahoma: the first face-up card sets the limit",
    {"standard": say("standard knocking"), "oklahoma": say("Oklahoma knocking")},
)


class Options(GameOptions):
    rules: Annotated[Literal["standard", "oklahoma"], RULES] = "standard"
    length: Annotated[Length, length_rule("short: one deal. full: first to 100 points")] = "full"

    def limit(self, upcard: Card) -> int:
        """The most deadwood with which a seat may knock, in a deal that began with `upcard`."""
        if self.rules == "standard":
            return USUAL_LIMIT
        return 0 if upcard.rank is Rank.ACE else value_of(upcard)


@dataclass(frozen=True, slots=True)
class State:
    table: Table = field(default_factory=Table)
    """The deal in play, or the one that has just ended."""
    in_play: bool = False
    leader: int | None = None
    """Who begins the deal in play, or the one that is due."""
    sheet: Scoresheet = field(default_factory=Scoresheet)


@dataclass(frozen=True, slots=True)
class View:
    """All that a perfect memory would hold. Of `discards`, only the top card may be shown."""

    hand: Hand
    """With its newest card last."""
    hand_sizes: tuple[int, ...]
    taken: tuple[Hand, ...]
    """By seat, the cards in its hand that came from the discards."""
    discards: Hand
    stock: int
    turn: int
    limit: int
    actions: tuple[Action, ...]
    in_play: bool
    sheet: Scoresheet

    @property
    def phase(self) -> Phase:
        return phase_after(self.actions)

    @property
    def showdown(self) -> Showdown | None:
        """The one that has just ended this deal."""
        last = self.sheet.last
        return last if isinstance(last, Showdown) and not self.in_play else None


class Gin(Game[Options, State, View]):
    name = "gin"
    title = say("Gin Rummy")
    other_names = ("Rummy", "Gin-Rommé", "Gin-rami", "Oklahoma Gin")
    preset_names = MappingProxyType({"Oklahoma Gin": "oklahoma"})
    options_model = Options

    def start(self) -> State:
        return State()

    def deal_is_due(self, state: State) -> bool:
        return not state.in_play

    def shuffle(self, state: State, rng: Random) -> Layout:
        upcard, *cards = shuffled(FULL_PACK, rng)
        return {
            "hands": [spell(cards[:HAND_SIZE]), spell(cards[HAND_SIZE : 2 * HAND_SIZE])],
            "upcard": upcard.code,
            "stock": spell(cards[2 * HAND_SIZE :]),
            "leader": rng.randrange(2) if state.leader is None else state.leader,
        }

    def deal(self, state: State, layout: Layout) -> State:
        hands = read_hands(layout, self.seats)
        upcard, stock = read_field(layout, "upcard"), read_field(layout, "stock")
        for hand in hands:
            check_size(hand, HAND_SIZE, "A hand")
        check_size(upcard, 1, '"upcard"')
        check_size(stock, STOCK_SIZE, "The stock")
        check_from_pack((*hands, upcard, stock), FULL_PACK)
        leader = read_leader(layout, "leader", state.leader)
        table = Table(hands, stock, upcard, leader, self.options.limit(upcard[0]))
        return State(table, True, leader, state.sheet)

    def legal(self, state: State, seat: int) -> list[str]:
        table = state.table
        if seat != table.turn:
            return []
        if table.phase is Phase.DISCARD:
            return [
                *(f"knock {card.code}" for card in table.hand if not table.why_not_knock(card)),
                *(f"discard {card.code}" for card in table.hand if not table.why_not_discard(card)),
            ]
        forbidden = {
            "draw": table.why_not_draw(),
            "pass": table.why_not_pass(),
            "take": table.why_not_take(),
        }
        return [move for move in forbidden if not forbidden[move]]

    def play(self, state: State, seat: int, move: str) -> State:
        table = state.table
        check_turn(seat, table.turn)
        match move.split(" "):
            case ["pass"]:
                refuse_if(table.why_not_pass())
                return replace(state, table=table.after_pass())
            case ["take"]:
                refuse_if(table.why_not_take())
                return replace(state, table=table.after_take())
            case ["draw"]:
                refuse_if(table.why_not_draw())
                return replace(state, table=table.after_draw())
            case ["discard", code]:
                return _after_discard(state, chosen_card(code, table.hand))
            case ["knock", code]:
                return _after_knock(state, chosen_card(code, table.hand))
        raise IllegalMove(
            f"{quoted(move)} is not a move. Gin has take, pass, draw, discard KS and knock KS."
        )

    def view(self, state: State, seat: int | None) -> View:
        table = state.table
        return View(
            hand=() if seat is None else table.hands[seat],
            hand_sizes=tuple(map(len, table.hands)),
            taken=(table.taken_by(0), table.taken_by(1)),
            discards=table.discards,
            stock=len(table.stock),
            turn=table.turn,
            limit=table.limit,
            actions=table.actions,
            in_play=state.in_play,
            sheet=state.sheet,
        )

    def hidden(self, state: State, seat: int | None) -> Iterable[Card]:
        table = state.table
        if not state.in_play and isinstance(state.sheet.last, Showdown):
            return table.stock
        others = (other for other in (0, 1) if other != seat)
        unseen = (without(table.hands[other], *table.taken_by(other)) for other in others)
        return (*chain(*unseen), *table.stock)

    def held(self, state: State, seat: int) -> Sequence[Hand]:
        return [state.table.hands[seat]]

    def outcome(self, state: State) -> Outcome | None:
        sheet = state.sheet
        if max(sheet.totals) >= MATCH_GOAL or (self.options.length == "short" and sheet.deals):
            return sheet.higher_score_wins()
        return None

    def scores(self, state: State) -> Sequence[int]:
        return state.sheet.totals

    def standing(self, state: State) -> Sequence[tuple[float, ...]]:
        """With equal scores, less deadwood in the deal in play is ahead."""
        hands = state.table.hands if state.in_play else ((), ())
        # A card that has been picked up counts only once another has been discarded.
        return [(state.sheet.totals[n], -deadwood(hands[n][:HAND_SIZE])) for n in (0, 1)]

    def facts(self, state: State) -> dict[str, Any]:
        return {"stock": len(state.table.stock)}

    def cards(self, state: State) -> Iterable[Card]:
        table = state.table
        return chain(*table.hands, table.stock, table.discards)

    def tell(self, before: State, move: Move, after: State, names: Sequence[str]) -> str:
        lines, reckoning = [tell_action(after.table, names[move.seat])], after.sheet.last
        if reckoning and not after.in_play:
            lines += tell_hands(reckoning, names) if isinstance(reckoning, Showdown) else []
            score = say("Points: {scores}.", scores=by_name(names, after.sheet.totals))
            lines += [*reckoning.told(names), score]
        return joined("\n", lines)


def _after_discard(state: State, card: Card) -> State:
    refuse_if(state.table.why_not_discard(card))
    table = state.table.after_discard(card)
    if len(table.stock) > LAST_STOCK:
        return replace(state, table=table)
    return State(table, False, state.leader, state.sheet.after(VOID, counts=False))


def _after_knock(state: State, card: Card) -> State:
    refuse_if(state.table.why_not_knock(card))
    table = state.table.after_discard(card, Verb.KNOCK)
    shown = showdown(table.hands, knocker=state.table.turn)
    return State(table, False, 1 - shown.winner, state.sheet.after(shown))
