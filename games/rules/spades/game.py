"""A match of Spades: its deals, its moves, and what each seat knows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Any, Literal, TypeAlias

from games.cards import Suit, of_suit
from games.deals import Layout, deal_out, read_leader
from games.errors import IllegalMove, quoted
from games.game import GameOptions, Length, Outcome, with_item
from games.log import Move
from games.options import HouseRule, length_rule
from games.rules.spades.scoring import (
    LOSING_SCORE,
    NIL,
    SIDES,
    Account,
    SideResult,
    account_of,
    side_results,
)
from games.tricks import Duty, Scoresheet, TrickPlay, check_turn, chosen_card, figure
from games.whist import (
    HAND_SIZE,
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
from games.words import all_of, joined, say, say_in, say_n

TRUMPS = Suit.SPADES
Bids: TypeAlias = tuple[int | None, ...]
"""By seat. None for one that has yet to bid."""
NO_BIDS: Bids = (None,) * SEATS


class Options(GameOptions):
    target: Annotated[
        Literal[200, 300, 500],
        HouseRule("The points that win a full match", lambda n: say("first to {n} points", n=n)),
    ] = 500
    nil_helps: Annotated[
        bool,
        HouseRule(
            "If a bid of nil (no tricks) fails, its tricks count towards the partner's bid",
            {
                True: say("a failed nil's tricks help the partner"),
                False: say("a failed nil's tricks do not help the partner"),
            },
        ),
    ] = False
    length: Annotated[
        Length, length_rule("short: one deal. full: until a side reaches the target")
    ] = "full"


@dataclass(frozen=True, slots=True)
class State(WhistState):
    opener: int | None = None
    """Who bids and leads first in the latest deal. None before the first."""
    bids: Bids = NO_BIDS
    accounts: tuple[Account, ...] = ()

    @property
    def is_bidding(self) -> bool:
        return None in self.bids

    @property
    def turn(self) -> int | None:
        if not self.in_play:
            return None
        if self.is_bidding:
            return (self.play.leader + len(made(self.bids))) % SEATS
        return self.play.turn

    @property
    def bags(self) -> tuple[int, ...]:
        """By side, those carried over from finished deals."""
        if not self.accounts:
            return (0,) * SIDES
        return tuple(result.bags_left for result in self.accounts[-1].results)

    @property
    def next_opener(self) -> int | None:
        return None if self.opener is None else (self.opener + 1) % SEATS


@dataclass(frozen=True, slots=True)
class View(WhistView):
    """Its sheet is by side."""

    bids: Bids
    bags: tuple[int, ...]
    """By side, those carried over from finished deals."""
    results: tuple[SideResult, ...]
    """By side, how this deal stands. Empty until all four have bid."""
    accounts: tuple[Account, ...]
    """One for each finished deal."""

    @property
    def is_bidding(self) -> bool:
        return None in self.bids

    @property
    def is_broken(self) -> bool:
        """Whether a spade has been played, so that spades may be led."""
        return bool(of_suit(self.played, TRUMPS))


def partner_of(seat: int) -> int:
    return (seat + SIDES) % SEATS


def made(bids: Bids) -> list[int]:
    return [bid for bid in bids if bid is not None]


def highest_bid(bids: Bids, seat: int) -> int:
    return HAND_SIZE - (bids[partner_of(seat)] or 0)


def duty(play: TrickPlay) -> Duty:
    """What the seat on turn may play."""
    hand = play.hands[play.turn]
    if play.lead:
        return duty_to_reply(hand, play.lead)
    rule = say("You may not start a trick with a spade until a spade has been played.")
    return duty_to_lead(hand, play.played, TRUMPS, rule)


class Spades(WhistGame[Options, State, View]):
    name = "spades"
    title = say_in("the game", "Spades")
    other_names = ("Atout pique",)
    has_partners = True
    options_model = Options

    def start(self) -> State:
        return State(NO_PLAY, Scoresheet())

    def shuffle(self, state: State, rng: Random) -> Layout:
        leader = rng.randrange(SEATS) if state.next_opener is None else state.next_opener
        return {**deal_out(PACK, SEATS, rng), "leader": leader}

    def deal(self, state: State, layout: Layout) -> State:
        hands = read_full_hands(layout)
        leader = read_leader(layout, "leader", state.next_opener, SEATS)
        return replace(state, play=TrickPlay(hands, leader), opener=leader, bids=NO_BIDS)

    def legal(self, state: State, seat: int) -> list[str]:
        if seat != state.turn:
            return []
        if state.is_bidding:
            return [f"bid {bid}" for bid in range(highest_bid(state.bids, seat) + 1)]
        return [f"play {card.code}" for card in duty(state.play).cards]

    def play(self, state: State, seat: int, move: str) -> State:
        check_turn(seat, state.turn)
        match move.split(" "):
            case ["bid", number]:
                return _after_bid(state, seat, number)
            case ["play", code]:
                return self._after_card(state, seat, code)
        raise IllegalMove(f"{quoted(move)} is not a move. Spades has bid 4 and play AS.")

    def _after_card(self, state: State, seat: int, code: str) -> State:
        if state.is_bidding:
            raise IllegalMove(say("First bid: say how many tricks you expect to take."))
        card = chosen_card(code, state.play.hands[seat], duty(state.play))
        state = replace(state, play=state.play.after(card, TRUMPS, strength))
        if state.in_play:
            return state
        account = account_of(
            made(state.bids), state.play.tricks, state.bags, nil_helps=self.options.nil_helps
        )
        return replace(state, sheet=state.sheet.after(account), accounts=(*state.accounts, account))

    def _results(self, state: State) -> tuple[SideResult, ...]:
        if state.is_bidding:
            return ()
        if not state.in_play:
            return state.accounts[-1].results
        tricks = count_tricks(state.play.tricks)
        return side_results(made(state.bids), tricks, state.bags, nil_helps=self.options.nil_helps)

    def view(self, state: State, seat: int | None) -> View:
        play = state.play
        return View(
            hand=() if seat is None else play.hands[seat],
            hand_sizes=tuple(map(len, play.hands)),
            turn=state.turn,
            leader=play.leader,
            laid=play.laid,
            tricks=play.tricks,
            sheet=state.sheet,
            bids=state.bids,
            bags=state.bags,
            results=self._results(state),
            accounts=state.accounts,
        )

    def winners(self, sheet: Scoresheet) -> tuple[int, ...] | None:
        high, low = max(sheet.totals), min(sheet.totals)
        if self.options.length == "short":
            is_over = sheet.deals > 0
        else:
            is_over = high != low and (high >= self.options.target or low <= LOSING_SCORE)
        if not is_over:
            return None
        return tuple(seat for seat in range(SEATS) if sheet.totals[self.side_of(seat)] > low)

    def outcome(self, state: State) -> Outcome | None:
        if (winners := self.winners(state.sheet)) is None:
            return None
        reason = say_n(
            "{high} points to {low} after one deal.",
            "{high} points to {low} after {n} deals.",
            state.sheet.deals,
            high=figure(max(state.sheet.totals)),
            low=figure(min(state.sheet.totals)),
        )
        return Outcome(winners, reason)

    def scores(self, state: State) -> Sequence[int]:
        return [state.sheet.totals[self.side_of(seat)] for seat in range(SEATS)]

    def standing(self, state: State) -> Sequence[tuple[float, ...]]:
        """Level scores are parted by the tricks that count in the deal in play."""
        results = self._results(state) if state.in_play else ()
        return [
            (score, results[self.side_of(seat)].counted if results else 0)
            for seat, score in enumerate(self.scores(state))
        ]

    def facts(self, state: State) -> dict[str, Any]:
        return {
            "tricks": list(count_tricks(state.play.tricks)),
            "bags": [state.bags[self.side_of(seat)] for seat in range(SEATS)],
        }

    def tell(self, before: State, move: Move, after: State, names: Sequence[str]) -> str:
        if before.is_bidding:
            return _tell_bid(names[move.seat], after.bids[move.seat] or NIL)
        lines = [tell_card(before.play, after.play, names)]
        if not after.in_play:
            sides = [all_of(names[side::SIDES]) for side in range(SIDES)]
            lines += tell_scores(after.sheet, sides)
        return joined("\n", lines)


def _after_bid(state: State, seat: int, number: str) -> State:
    if not state.is_bidding:
        raise IllegalMove(say("The bidding is over. Play a card."))
    if number not in map(str, range(HAND_SIZE + 1)):
        raise IllegalMove(say("A bid is a number of tricks, from 0 to 13."))
    if int(number) > (most := highest_bid(state.bids, seat)):
        raise IllegalMove(
            say(
                "There are only 13 tricks, and your partner bid {bid}, so you may bid at most {n}.",
                bid=HAND_SIZE - most,
                n=most,
            )
        )
    return replace(state, bids=with_item(state.bids, seat, int(number)))


def _tell_bid(name: str, bid: int) -> str:
    if bid == NIL:
        return say("{name} bids nil: no tricks at all.", name=name)
    return say_n("{name} bids {n} trick.", "{name} bids {n} tricks.", bid, name=name)
