"""A match of Hearts: its deals, its moves, and what each seat knows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Any

from games.cards import CARDS, Card, Hand, Suit, of_suit, spell, without
from games.deals import Layout, deal_out
from games.errors import IllegalMove, quoted
from games.game import GameOptions, Length, Outcome, with_item
from games.log import Move
from games.options import HouseRule, length_rule
from games.rules.hearts.passing import PASS, PASS_SIZE, Direction, chosen_pass, read_direction
from games.rules.hearts.scoring import LIMIT, Account, account_of, cards_taken, penalty, points_of
from games.tricks import Duty, Scoresheet, TrickPlay, check_turn, chosen_card, figure
from games.whist import (
    NO_PLAY,
    PACK,
    SEATS,
    WhistGame,
    WhistState,
    WhistView,
    count_tricks,
    duty_to_lead,
    duty_to_reply,
    read_full_hands,
    strength,
    tell_card,
    tell_scores,
)
from games.words import joined, say, say_in, say_n

FIRST_LEAD = CARDS["2C"]
NO_PASSES: tuple[Hand, ...] = ((),) * SEATS


class Options(GameOptions):
    jack: Annotated[
        bool,
        HouseRule(
            "Whoever takes the jack of diamonds gets 10 points off",
            {
                True: say("the jack of diamonds takes 10 points off"),
                False: say("no bonus for the jack of diamonds"),
            },
        ),
    ] = False
    length: Annotated[
        Length, length_rule("short: one deal. full: until someone has 100 points")
    ] = "full"


@dataclass(frozen=True, slots=True)
class State(WhistState):
    direction: Direction | None = None
    """None before the first deal."""
    passes: tuple[Hand, ...] = NO_PASSES
    """By the seat that gave them. They are in no hand until all four have passed."""
    accounts: tuple[Account, ...] = ()

    @property
    def yet_to_pass(self) -> tuple[int, ...]:
        if self.direction in (None, Direction.NONE):
            return ()
        return tuple(seat for seat in range(SEATS) if not self.passes[seat])

    @property
    def turn(self) -> int | None:
        return self.play.turn if self.in_play and not self.yet_to_pass else None


@dataclass(frozen=True, slots=True)
class View(WhistView):
    direction: Direction
    yet_to_pass: tuple[int, ...]
    passed: Hand
    received: Hand
    """Empty until all four have passed."""
    taken: tuple[Hand, ...]
    """By seat, the cards that it has taken in this deal and that score."""
    accounts: tuple[Account, ...]
    """One for each finished deal."""

    @property
    def is_passing(self) -> bool:
        return bool(self.yet_to_pass)

    @property
    def is_broken(self) -> bool:
        """Whether a heart has been played, so that hearts may be led."""
        return bool(of_suit(self.played, Suit.HEARTS))

    @property
    def points(self) -> tuple[int, ...]:
        """By seat, what it has taken in this deal, before any moon."""
        return tuple(map(points_of, self.taken))


def duty(play: TrickPlay) -> Duty:
    """What the seat on turn may play."""
    hand = play.hands[play.turn]
    if play.lead is None and not play.tricks:
        return Duty((FIRST_LEAD,), say("The first trick must start with {card}.", card=FIRST_LEAD))
    if play.lead is None:
        rule = say("You may not start a trick with a heart until a heart has been played.")
        return duty_to_lead(hand, play.played, Suit.HEARTS, rule)
    if play.tricks or of_suit(hand, play.lead.suit):
        return duty_to_reply(hand, play.lead)
    rule = say("You may not play a heart or the queen of spades to the first trick.")
    return Duty(tuple(card for card in hand if not penalty(card)) or hand, rule)


class Hearts(WhistGame[Options, State, View]):
    name = "hearts"
    title = say_in("the game", "Hearts")
    other_names = ("Black Lady", "Dame de pique", "Schwarze Katze")
    lower_is_better = True
    options_model = Options

    def start(self) -> State:
        return State(NO_PLAY, Scoresheet((0,) * SEATS))

    def shuffle(self, state: State, rng: Random) -> Layout:
        direction = state.direction.following if state.direction else Direction.LEFT
        return {**deal_out(PACK, SEATS, rng), PASS: direction.value}

    def deal(self, state: State, layout: Layout) -> State:
        hands = read_full_hands(layout)
        direction = read_direction(layout, state.direction.following if state.direction else None)
        # Until the pass is over, the leader must not give away who was dealt the 2 of clubs.
        play = _opening(hands) if direction is Direction.NONE else TrickPlay(hands, leader=0)
        return replace(state, play=play, direction=direction, passes=NO_PASSES)

    def legal(self, state: State, seat: int) -> list[str]:
        if seat in state.yet_to_pass:
            return [PASS]
        if seat != state.turn:
            return []
        return [f"play {card.code}" for card in duty(state.play).cards]

    def spelt_out(self, state: State, seat: int, move: str, rng: Random) -> str:
        if move != PASS:
            return move
        return f"{PASS} {spell(rng.sample(state.play.hands[seat], PASS_SIZE))}"

    def play(self, state: State, seat: int, move: str) -> State:
        match move.split(" "):
            case ["pass", *codes]:
                return _after_pass(state, seat, codes)
            case ["play", code]:
                return self._after_card(state, seat, code)
        raise IllegalMove(f"{quoted(move)} is not a move. Hearts has pass AS KS QS and play 2C.")

    def _after_card(self, state: State, seat: int, code: str) -> State:
        if state.yet_to_pass:
            raise IllegalMove(say("Play starts once all four players have passed three cards."))
        check_turn(seat, state.play.turn)
        card = chosen_card(code, state.play.hands[seat], duty(state.play))
        state = replace(state, play=state.play.after(card, None, strength))
        if state.in_play:
            return state
        account = account_of(state.play.tricks, jack=self.options.jack)
        return replace(state, sheet=state.sheet.after(account), accounts=(*state.accounts, account))

    def view(self, state: State, seat: int | None) -> View:
        play, direction = state.play, state.direction or Direction.LEFT
        received = () if seat is None or state.yet_to_pass else state.passes[direction.giver(seat)]
        return View(
            hand=() if seat is None else play.hands[seat],
            hand_sizes=tuple(map(len, play.hands)),
            turn=state.turn,
            leader=play.leader,
            laid=play.laid,
            tricks=play.tricks,
            sheet=state.sheet,
            direction=direction,
            yet_to_pass=state.yet_to_pass,
            passed=() if seat is None else state.passes[seat],
            received=received,
            taken=cards_taken(play.tricks, jack=self.options.jack),
            accounts=state.accounts,
        )

    def hidden(self, state: State, seat: int | None) -> Iterable[Card]:
        unseen = (*super().hidden(state, seat), *_being_passed(state))
        own_pass = () if seat is None else state.passes[seat]
        # Whoever has the first lead is known to hold the 2 of clubs.
        return without(unseen, *own_pass, *([] if state.yet_to_pass else [FIRST_LEAD]))

    def winners(self, sheet: Scoresheet) -> tuple[int, ...] | None:
        least = min(sheet.totals)
        if self.options.length == "short":
            is_over = sheet.deals > 0
        else:
            is_over = max(sheet.totals) >= LIMIT and sheet.totals.count(least) == 1
        if not is_over:
            return None
        lowest = tuple(seat for seat, total in enumerate(sheet.totals) if total == least)
        return lowest if len(lowest) < SEATS else ()

    def outcome(self, state: State) -> Outcome | None:
        if (winners := self.winners(state.sheet)) is None:
            return None
        reason = say_n(
            "Fewest points after one deal: {points}.",
            "Fewest points after {n} deals: {points}.",
            state.sheet.deals,
            points=figure(min(state.sheet.totals)),
        )
        return Outcome(winners, reason)

    def scores(self, state: State) -> Sequence[int]:
        return state.sheet.totals

    def standing(self, state: State) -> Sequence[tuple[float, ...]]:
        """The points taken in the deal in play count too."""
        taken = cards_taken(state.play.tricks if state.in_play else (), jack=self.options.jack)
        return [(-total - points_of(taken[seat]),) for seat, total in enumerate(state.sheet.totals)]

    def facts(self, state: State) -> dict[str, Any]:
        return {"tricks": list(count_tricks(state.play.tricks))}

    def cards(self, state: State) -> Iterable[Card]:
        return (*state.play.cards, *_being_passed(state))

    def tell(self, before: State, move: Move, after: State, names: Sequence[str]) -> str:
        if before.direction and before.yet_to_pass:
            return say(
                "{name} passes {cards} to {other}.",
                name=names[move.seat],
                cards=after.passes[move.seat],
                other=names[before.direction.receiver(move.seat)],
            )
        lines = [tell_card(before.play, after.play, names)]
        if not after.in_play:
            lines += tell_scores(after.sheet, names)
        return joined("\n", lines)


def _opening(hands: tuple[Hand, ...]) -> TrickPlay:
    return TrickPlay(hands, next(seat for seat in range(SEATS) if FIRST_LEAD in hands[seat]))


def _being_passed(state: State) -> Hand:
    return tuple(card for cards in state.passes for card in cards) if state.yet_to_pass else ()


def _after_pass(state: State, seat: int, codes: Sequence[str]) -> State:
    direction, hand = state.direction, state.play.hands[seat]
    if direction is None or direction is Direction.NONE:
        raise IllegalMove(say("Nobody passes cards in this deal."))
    if seat not in state.yet_to_pass:
        raise IllegalMove(say("You have already passed your three cards."))
    cards = chosen_pass(codes, hand)
    play = state.play.holding(seat, without(hand, *cards))
    passes = with_item(state.passes, seat, cards)
    if all(passes):
        play = _opening(tuple(play.hands[n] + passes[direction.giver(n)] for n in range(SEATS)))
    return replace(state, play=play, passes=passes)
