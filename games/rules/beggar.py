"""Beggar-my-neighbour: pay cards and nothing else, so the deal decides it all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Any

from pydantic import Field

from games.cards import FULL_PACK, Card, Hand
from games.deals import Layout, deal_out, read_face_down
from games.errors import IllegalMove, quoted
from games.game import Game, GameOptions, Length, Outcome
from games.log import Move
from games.options import FLIP_LENGTH, HouseRule, flip_limit
from games.paycards import GRADED, Debt, PayTable
from games.words import joined, say, say_n

LONGEST_PAYMENT = 1 + max(GRADED.values())
"""An ace, and the four cards that pay for it."""


class Options(GameOptions):
    length: Annotated[Length, FLIP_LENGTH] = "short"
    limit: Annotated[int, Field(ge=1), HouseRule("Flips in a short match", flip_limit)] = 200


def deciding_cards(pile: Hand) -> Hand:
    """The latest pay card and what has been paid for it, or else the pile's last few."""
    last = pile[-LONGEST_PAYMENT:]
    return last[max((n for n, card in enumerate(last) if card.rank in GRADED), default=0) :]


@dataclass(frozen=True, slots=True)
class Trick:
    taker: int
    size: int
    decided_by: Hand


@dataclass(frozen=True, slots=True)
class State:
    table: PayTable
    positions: frozenset[str] = frozenset()
    """Those at the deal and after each trick. Reaching one again is a draw."""
    last_trick: Trick | None = None
    leaver: int | None = None
    """The seat that has left since the last flip, if any."""
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class View:
    """Nobody knows their own hand, so everyone has the same view."""

    counts: tuple[int, ...]
    pile: Hand
    turn: int | None
    debt: Debt | None
    out: frozenset[int]
    flips: int
    tricks: int
    flipper: int | None
    """Who flipped the pile's top card."""
    leaver: int | None
    last_trick: Trick | None


class Beggar(Game[Options, State, View]):
    name = "beggar"
    title = say("Beggar-my-neighbour")
    other_names = ("Beggar-my-neighbor", "Strip Jack Naked", "Beat Your Neighbour Out of Doors")
    players = range(2, 7)
    has_choices = False
    options_model = Options

    def start(self) -> State:
        return State(PayTable(((),) * self.seats))

    def deal_is_due(self, state: State) -> bool:
        return not state.positions

    def shuffle(self, state: State, rng: Random) -> Layout:
        return deal_out(FULL_PACK, self.seats, rng)

    def deal(self, state: State, layout: Layout) -> State:
        table = state.table.dealt(read_face_down(layout, self.seats, FULL_PACK))
        return State(table, frozenset({_signature(table)}))

    def legal(self, state: State, seat: int) -> list[str]:
        return ["flip"] if seat == state.table.turn else []

    def is_playing(self, state: State, seat: int) -> bool:
        return seat not in state.table.out

    def play(self, state: State, seat: int, move: str) -> State:
        if move != "flip":
            raise IllegalMove(f"{quoted(move)} is not a move. The only move is flip.")
        return self._settled(replace(state, table=state.table.flip(seat, GRADED), leaver=None))

    def leave(self, state: State, seat: int) -> State:
        return self._settled(replace(state, table=state.table.without(seat), leaver=seat))

    def _settled(self, state: State) -> State:
        """Nobody can slap here, so a pile that is claimed is taken at once."""
        before, taker = state.table, state.table.claimant
        if taker is None:
            return state
        table = before.won_by(taker).without_the_empty()
        outcome = table.outcome(self.options.limit if self.options.length == "short" else None)
        signature = _signature(table)
        if outcome is None and signature in state.positions:
            outcome = Outcome((), say("The same hands came round again, so it would never end."))
        trick = Trick(taker, len(before.pile + before.apart), deciding_cards(before.pile))
        return State(table, state.positions | {signature}, trick, state.leaver, outcome)

    def view(self, state: State, seat: int | None) -> View:
        table = state.table
        return View(
            counts=table.counts,
            pile=table.pile,
            turn=table.turn,
            debt=table.debt,
            out=table.out,
            flips=table.flips,
            tricks=table.piles_won,
            flipper=table.last_flipper,
            leaver=state.leaver,
            last_trick=state.last_trick,
        )

    def hidden(self, state: State, seat: int | None) -> Iterable[Card]:
        shown = state.last_trick.decided_by if state.last_trick else ()
        return [card for card in state.table.face_down if card not in shown]

    def held(self, state: State, seat: int) -> Sequence[Hand]:
        return [state.table.hands[seat]]

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def scores(self, state: State) -> Sequence[int]:
        return state.table.counts

    def facts(self, state: State) -> dict[str, Any]:
        return {"cards": state.table.flips, "tricks": state.table.piles_won}

    def cards(self, state: State) -> Iterable[Card]:
        return state.table.face_down + state.table.pile

    def tell(self, before: State, move: Move, after: State, names: Sequence[str]) -> str:
        card, table, trick = before.table.hands[move.seat][0], after.table, after.last_trick
        name, sequel = names[move.seat], ""
        told = say("{name} flips {card}.", name=name, card=card)
        if before.table.debt:
            told = say("{name} pays {card}.", name=name, card=card)
        if trick and not table.pile:
            sequel = say_n(
                "{name} takes {n} card, and now has {held}.",
                "{name} takes {n} cards, and now has {held}.",
                trick.size,
                name=names[trick.taker],
                held=table.counts[trick.taker],
            )
        elif table.debt and table.turn is not None and card.rank in GRADED:
            sequel = say_n(
                "{name} owes {n} card.",
                "{name} owes {n} cards.",
                table.debt.cards,
                name=names[table.turn],
            )
        return joined(" ", [told, sequel])


def _signature(table: PayTable) -> str:
    # Ordinary cards all play alike, so which of them lies where cannot change the game.
    return table.signature(lambda card: card.rank if card.rank in GRADED else "-")
