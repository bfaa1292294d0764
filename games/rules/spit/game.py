"""Spit's moves, rounds and endings."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import Annotated, Any, Literal

from pydantic import Field

from games.cards import FULL_PACK, Card, Hand, shuffled, spell
from games.deals import (
    Layout,
    check_from_pack,
    check_not_empty,
    deal_out,
    read_face_down,
    read_hands,
)
from games.errors import BadDeal, IllegalMove, quoted
from games.game import Game, GameOptions, Length, Outcome, sole_leader, with_item
from games.log import Move
from games.options import HouseRule, length_rule
from games.rules.spit.side import Side
from games.rules.spit.state import State
from games.rules.spit.telling import tell
from games.rules.spit.view import SEATS, Moved, Played, Shared, Spat, View
from games.words import say, say_n

CLEARED = say("Got rid of every card.")


def _limit_words(rounds: int) -> str:
    return say_n("a limit of {n} round", "a limit of {n} rounds", rounds)


class Options(GameOptions):
    rules: Annotated[
        Literal["house", "stacks"],
        HouseRule(
            "house: a pack each and a row of four. stacks: one pack, five stacks, several rounds",
            {
                "house": say("the house game"),
                "stacks": say("one pack, five stacks and several rounds"),
            },
        ),
    ] = "house"
    length: Annotated[
        Length,
        length_rule(
            "For stacks. short: fewer cards after the round limit. full: until one has none"
        ),
    ] = "short"
    limit: Annotated[
        int, Field(ge=1), HouseRule("Rounds in a short match of stacks", _limit_words)
    ] = 3


class Spit(Game[Options, State, View]):
    name = "spit"
    title = say("Spit")
    other_names = ("Speed", "Slam")
    options_model = Options

    def start(self) -> State:
        return State((Side.gathered((), self.options.rules),) * 2)

    def deal_is_due(self, state: State) -> bool:
        return not state.dealt

    def shuffle(self, state: State, rng: Random) -> Layout:
        if self.options.rules == "stacks" and not state.rounds:
            return deal_out(FULL_PACK, self.seats, rng)
        packs = [side.cards if state.rounds else FULL_PACK for side in state.sides]
        return {"hands": [spell(shuffled(pack, rng)) for pack in packs]}

    def deal(self, state: State, layout: Layout) -> State:
        if self.options.rules == "house":
            hands = _read_two_packs(layout)
        else:
            hands = read_face_down(layout, self.seats, FULL_PACK)
        if state.rounds and [set(hand) for hand in hands] != [set(s.cards) for s in state.sides]:
            raise BadDeal("Each seat must be dealt exactly the cards that it gathered last round.")
        sides = tuple(Side.laid_out(hand, self.options.rules) for hand in hands)
        return self._settled(replace(state, sides=sides, dealt=True))

    def legal(self, state: State, seat: int) -> list[str]:
        if state.chooser is not None:
            return ["take 0", "take 1"] if seat == state.chooser else []
        view = state.view
        return ["spit"] if view.is_stuck else view.moves(seat)

    def play(self, state: State, seat: int, move: str) -> State:
        slots = len(state.sides[seat].slots)
        state = replace(state, last_mover=seat)
        match move.split(" "):
            case ["take", pile]:
                return self._take(state, seat, _read_place(pile, "pile", 2))
            case ["spit"] | ["play" | "move", _, _] if state.chooser is not None:
                raise IllegalMove(say("Play has stopped."))
            case ["spit"]:
                state = _spit(state)
            case ["play", slot, pile]:
                places = _read_place(slot, "slot", slots), _read_place(pile, "pile", 2)
                state = self._play_card(state, seat, *places)
            case ["move", slot, gap]:
                places = _read_place(slot, "slot", slots), _read_place(gap, "slot", slots)
                state = _move_card(state, seat, *places)
            case _:
                raise IllegalMove(
                    f"{quoted(move)} is not a move. "
                    "Spit has spit, play SLOT PILE, move FROM TO and take PILE."
                )
        return self._settled(state)

    def _play_card(self, state: State, seat: int, slot: int, pile: int) -> State:
        side = state.sides[seat]
        if not side.slots[slot]:
            raise IllegalMove(say("That slot is empty."))
        if not state.piles[pile]:
            raise IllegalMove(say("Nothing can be played on an empty pile."))
        card, top = side.slots[slot][0], state.piles[pile][0]
        if pile not in state.view.piles_for(seat, slot):
            raise IllegalMove(
                say("{card} is not one rank above or below {top}.", card=card, top=top)
            )
        side = side.without_top(slot)
        if self.options.rules == "house":
            side = side.fed_from_stock(slot)
        return replace(
            state,
            sides=with_item(state.sides, seat, side),
            piles=with_item(state.piles, pile, (card, *state.piles[pile])),
            event=Played(seat, pile),
        )

    def _settled(self, state: State) -> State:
        """Stop play if a seat has cleared its slots, or if the table is blocked."""
        in_slots = [len(side.in_slots) for side in state.sides]
        is_cleared = not all(in_slots)
        if not is_cleared and (any(side.stock for side in state.sides) or not state.view.is_stuck):
            return state
        ahead = _fewest(in_slots)
        if self.options.rules == "house":
            blocked = (
                say("Fewer cards left when nobody could move.")
                if ahead
                else say("Level on cards when nobody could move.")
            )
            return replace(
                state, rounds=1, outcome=Outcome(ahead, CLEARED if is_cleared else blocked)
            )
        return replace(state, chooser=ahead[0]) if ahead else self._end_round(state, state.piles)

    def _take(self, state: State, seat: int, pile: int) -> State:
        if state.chooser is None:
            raise IllegalMove(say("A pile is taken only at the end of a round of stacks."))
        if seat != state.chooser:
            raise IllegalMove(say("Not yours to choose."))
        return self._end_round(state, state.piles if pile == seat else state.piles[::-1])

    def _end_round(self, state: State, taken: tuple[Hand, ...]) -> State:
        hands = [side.cards + pile for side, pile in zip(state.sides, taken, strict=True)]
        rounds = state.rounds + 1
        return State(
            tuple(Side.gathered(hand, self.options.rules) for hand in hands),
            rounds=rounds,
            event=Shared(tuple(map(len, taken))),
            last_mover=state.last_mover,
            outcome=self._ending([len(hand) for hand in hands], rounds),
        )

    def _ending(self, counts: Sequence[int], rounds: int) -> Outcome | None:
        ahead = _fewest(counts)
        if not all(counts):
            return Outcome(ahead, CLEARED)
        if self.options.length == "short" and rounds >= self.options.limit:
            if ahead:
                return Outcome(ahead, say("Fewer cards after round {n}.", n=rounds))
            return Outcome(ahead, say("Level on cards after round {n}.", n=rounds))
        return None

    def view(self, state: State, seat: int | None) -> View:
        return state.view

    def hidden(self, state: State, seat: int | None) -> Iterable[Card]:
        # With two packs, a face-down card may have a twin that is on show.
        view = state.view
        on_show = {*view.piles, *(card for row in view.rows for card in row.tops)}
        return [card for side in state.sides for card in side.cards if card not in on_show]

    def held(self, state: State, seat: int) -> Sequence[Hand]:
        return [state.sides[seat].stock, *state.sides[seat].slots]

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def scores(self, state: State) -> Sequence[int]:
        return [len(side.cards) for side in state.sides]

    def facts(self, state: State) -> dict[str, Any]:
        view = state.view
        return {
            "rounds": state.rounds,
            "piles": [card and card.code for card in view.piles],
            "slots": [[card and card.code for card in row.tops] for row in view.rows],
            "stock": [row.stock for row in view.rows],
        }

    def cards(self, state: State) -> Iterable[Card]:
        return sum((*state.piles, *(side.cards for side in state.sides)), ())

    def tell(self, before: State, move: Move, after: State, names: Sequence[str]) -> str:
        return tell(before, move, after, names)


def _read_two_packs(layout: Layout) -> tuple[Hand, ...]:
    hands = read_hands(layout, len(SEATS))
    check_not_empty(hands)
    for hand in hands:
        check_from_pack([hand], FULL_PACK)
    return hands


def _read_place(word: str, place: str, count: int) -> int:
    if word not in map(str, range(count)):
        raise IllegalMove(f"There is no {place} {quoted(word)}. They go from 0 to {count - 1}.")
    return int(word)


def _fewest(counts: Sequence[int]) -> tuple[int, ...]:
    return sole_leader([-count for count in counts])


def _spit(state: State) -> State:
    if not state.view.is_stuck:
        raise IllegalMove(say("Nobody may spit while either player can play or move a card."))
    return replace(
        state,
        sides=tuple(replace(side, stock=side.stock[1:]) for side in state.sides),
        piles=tuple(state.sides[seat].stock[:1] + state.piles[seat] for seat in SEATS),
        event=Spat(tuple(seat for seat in SEATS if state.sides[seat].stock)),
    )


def _move_card(state: State, seat: int, slot: int, gap: int) -> State:
    if gap not in state.view.gaps_for(seat, slot):
        raise IllegalMove(say("A card moves only from a stack of two or more, to an empty slot."))
    side = state.sides[seat].moved(slot, gap)
    return replace(state, sides=with_item(state.sides, seat, side), event=Moved(seat, gap))
