"""The Bidding War: guess the sum of two cards, and settle a tie by bidding."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Any, Literal

from games.cards import FULL_PACK, Card, Hand, spell
from games.deals import Layout, deal_out, read_face_down
from games.errors import BadDeal, IllegalMove, quoted
from games.game import Game, GameOptions, Length, Outcome, sole_leader
from games.log import Move
from games.options import HouseRule, length_rule
from games.words import joined, say

GUESSES = range(2, 21)
LEAST_GAP = 2
VERDICTS_KEPT = 26
"""As many battles as a short match can have."""


class Options(GameOptions):
    rules: Annotated[
        Literal["house", "classic"],
        HouseRule(
            "house: one card each in a war, and a bonus. classic: two cards each",
            {
                "house": say("one card each in a war, and a bonus"),
                "classic": say("two cards each in a war"),
            },
        ),
    ] = "house"
    peek: Annotated[
        bool,
        HouseRule(
            "False to guess without seeing your own card",
            {True: say("you see your own card"), False: say("you guess without seeing your card")},
        ),
    ] = True
    length: Annotated[
        Length, length_rule("short: once through the pack. full: until one player has every card")
    ] = "short"


def worth(cards: Iterable[Card]) -> int:
    return sum(min(card.number, 10) for card in cards)


@dataclass(frozen=True, slots=True)
class Battle:
    """What has been said in a battle. All of it is public."""

    opener: int
    guesses: tuple[int, ...] = ()
    """The opener's first, as are the bids."""
    war_cards: int = 0
    """How many each seat drew for the war, once there is one."""
    bids: tuple[int, ...] = ()

    @property
    def turn(self) -> int:
        return (self.opener + len(self.bids if self.war_cards else self.guesses)) % 2

    def guess_of(self, seat: int) -> int:
        return self.guesses[seat != self.opener]

    def bids_of(self, seat: int) -> tuple[int, ...]:
        return self.bids[seat != self.opener :: 2]

    def numbers(self) -> list[int]:
        """What the seat on turn may guess or bid."""
        if self.war_cards:
            lowest = self.bids[-1] + 1 if self.bids else 2 * self.war_cards
            return list(range(lowest, 20 * self.war_cards + 1))
        return [n for n in GUESSES if all(abs(n - other) >= LEAST_GAP for other in self.guesses)]


@dataclass(frozen=True, slots=True)
class Verdict:
    """A finished battle."""

    battle: Battle
    cards: tuple[Hand, ...]
    """What each seat put in: its battle card, then its war cards, then its bonus card."""
    winner: int | None

    @property
    def battle_cards(self) -> Hand:
        return tuple(cards[0] for cards in self.cards)

    @property
    def war_cards(self) -> Hand:
        return tuple(card for cards in self.cards for card in cards[1 : 1 + self.battle.war_cards])

    @property
    def deciding(self) -> Hand:
        """The cards whose sum settled it."""
        return self.war_cards or self.battle_cards

    @property
    def bonus(self) -> Hand:
        return tuple(card for cards in self.cards for card in cards[1 + self.battle.war_cards :])

    def spoils(self, seat: int) -> Hand:
        if self.winner is None:
            return self.cards[seat]
        return self.cards[seat] + self.cards[1 - seat] if seat == self.winner else ()


@dataclass(frozen=True, slots=True)
class State:
    hands: tuple[Hand, ...] = ((), ())
    set_aside: tuple[Hand, ...] = ((), ())
    shown: frozenset[Card] = frozenset()
    battle: Battle = Battle(opener=0)
    verdicts: tuple[Verdict, ...] = ()
    """The latest finished battles, oldest first."""
    battles: int = 0
    wars: int = 0


@dataclass(frozen=True, slots=True)
class View:
    battle: Battle
    on_table: tuple[tuple[Card | None, ...], ...]
    """Each seat's battle card and war cards, with None for one that this viewer cannot see."""
    remembered: tuple[tuple[Card | None, ...], ...]
    """The same, with those that a perfect memory could name: in `full`, won cards come round."""
    shown: frozenset[Card]
    counts: tuple[int, ...]
    scores: tuple[int, ...]
    verdicts: tuple[Verdict, ...]
    battles: int

    @property
    def last(self) -> Verdict | None:
        return self.verdicts[-1] if self.verdicts else None


class BiddingWar(Game[Options, State, View]):
    name = "biddingwar"
    title = say("The Bidding War")
    options_model = Options

    def start(self) -> State:
        return State()

    def deal_is_due(self, state: State) -> bool:
        return not any(state.hands) and not state.battles

    def shuffle(self, state: State, rng: Random) -> Layout:
        return deal_out(FULL_PACK, 2, rng)

    def deal(self, state: State, layout: Layout) -> State:
        hands = read_face_down(layout, 2, FULL_PACK)
        if self.options.length == "short" and len(hands[0]) != len(hands[1]):
            raise BadDeal("In a short match, both hands must be the same size.")
        return State(hands)

    def legal(self, state: State, seat: int) -> list[str]:
        battle = state.battle
        if seat != battle.turn:
            return []
        verb = "bid" if battle.war_cards else "guess"
        return [f"{verb} {n}" for n in battle.numbers()] + ["call"] * bool(battle.bids)

    def play(self, state: State, seat: int, move: str) -> State:
        battle = state.battle
        if move not in self.legal(state, seat):
            raise IllegalMove(_why_not(battle, seat, move))
        if move == "call":
            return self._call(state, seat)
        number = int(move.split()[1])
        if battle.war_cards:
            return replace(state, battle=replace(battle, bids=(*battle.bids, number)))
        state = replace(state, battle=replace(battle, guesses=(*battle.guesses, number)))
        return self._compare_guesses(state) if battle.guesses else state

    def _compare_guesses(self, state: State) -> State:
        total = worth(hand[0] for hand in state.hands)
        errors = [abs(state.battle.guess_of(seat) - total) for seat in (0, 1)]
        if errors[0] != errors[1]:
            return self._settle(state, errors.index(min(errors)), bonus=0 in errors)
        draw = 1 if self.options.rules == "house" else 2
        war_cards = min(draw, *(len(hand) - 1 for hand in state.hands))
        if not war_cards:
            return self._settle(state, None, bonus=False)
        return replace(
            state, battle=replace(state.battle, war_cards=war_cards), wars=state.wars + 1
        )

    def _call(self, state: State, caller: int) -> State:
        total = sum(worth(hand[1 : 1 + state.battle.war_cards]) for hand in state.hands)
        winner = caller if total < state.battle.bids[-1] else 1 - caller
        return self._settle(state, winner, bonus=self.options.rules == "house")

    def _settle(self, state: State, winner: int | None, *, bonus: bool) -> State:
        drawn = 1 + state.battle.war_cards + bonus
        verdict = Verdict(state.battle, tuple(hand[:drawn] for hand in state.hands), winner)
        hands, set_aside = tuple(hand[drawn:] for hand in state.hands), state.set_aside
        if self.options.length == "short":
            set_aside = tuple(set_aside[seat] + verdict.spoils(seat) for seat in (0, 1))
        else:
            hands = tuple(hands[seat] + verdict.spoils(seat) for seat in (0, 1))
        shown = state.shown.union(*verdict.cards)
        following = Battle(opener=1 - state.battle.opener)
        verdicts = (*state.verdicts, verdict)[-VERDICTS_KEPT:]
        return State(hands, set_aside, shown, following, verdicts, state.battles + 1, state.wars)

    def view(self, state: State, seat: int | None) -> View:
        at_war = state.battle.war_cards > 0
        drawn = [hand[: 1 + state.battle.war_cards] for hand in state.hands]
        seen = {cards[0] for cards in drawn} if at_war else set()
        if seat is not None and (at_war or self.options.peek):
            seen.update(drawn[seat])
        known = seen | state.shown
        return View(
            battle=state.battle,
            on_table=tuple(tuple(c if c in seen else None for c in cards) for cards in drawn),
            remembered=tuple(tuple(c if c in known else None for c in cards) for cards in drawn),
            shown=state.shown,
            counts=tuple(map(len, state.hands)),
            scores=tuple(self.scores(state)),
            verdicts=state.verdicts,
            battles=state.battles,
        )

    def hidden(self, state: State, seat: int | None) -> Iterable[Card]:
        war_cards = state.battle.war_cards
        for owner, hand in enumerate(state.hands):
            if war_cards:
                looked_at = 1 + war_cards if owner == seat else 1
            else:
                looked_at = int(owner == seat and self.options.peek)
            yield from (card for card in hand[looked_at:] if card not in state.shown)

    def held(self, state: State, seat: int) -> Sequence[Hand]:
        return [state.hands[seat]]

    def outcome(self, state: State) -> Outcome | None:
        if not state.battles or all(state.hands):
            return None
        scores = self.scores(state)
        if self.options.length == "full":
            return Outcome(sole_leader(scores), say("Took every card."))
        return Outcome(
            sole_leader(scores),
            say("{most} cards to {fewest}.", most=max(scores), fewest=min(scores)),
        )

    def scores(self, state: State) -> Sequence[int]:
        piles = state.set_aside if self.options.length == "short" else state.hands
        return [len(pile) for pile in piles]

    def facts(self, state: State) -> dict[str, Any]:
        hands = [spell(hand) for hand in state.hands]
        return {"battles": state.battles, "wars": state.wars, "hands": hands}

    def cards(self, state: State) -> Iterable[Card]:
        return sum(state.hands + state.set_aside, ())

    def tell(self, before: State, move: Move, after: State, names: Sequence[str]) -> str:
        verb, _, number = move.move.partition(" ")
        name = names[move.seat]
        said = {
            "guess": say("{name} guesses {n}.", name=name, n=number),
            "bid": say("{name} bids that the sum is {n} or more.", name=name, n=number),
            "call": say("{name} doubts it, and calls.", name=name),
        }[verb]
        if after.wars > before.wars:
            cards = tuple(hand[0] for hand in after.hands)
            tie = say(
                "{cards} make {sum}. The guesses are equally close: war!",
                cards=cards,
                sum=worth(cards),
            )
            return joined(" ", [said, tie])
        if after.battles == before.battles:
            return said
        last = after.verdicts[-1]
        deciding = last.deciding
        result = say("The guesses tie with no cards left for a war, so each keeps their card.")
        if last.winner is not None:
            result = say(
                "{name} wins {n} cards.", name=names[last.winner], n=len(last.spoils(last.winner))
            )
        return joined(
            " ", [said, say("{cards} make {sum}.", cards=deciding, sum=worth(deciding)), result]
        )


def _why_not(battle: Battle, seat: int, move: str) -> str:
    verb = move.partition(" ")[0]
    if seat != battle.turn:
        return say("It is not your turn.")
    if verb not in ("guess", "bid", "call"):
        return f"{quoted(move)} is not a move. The Bidding War has guess, bid and call."
    if not battle.guesses:
        return say("You must guess a whole number from 2 to 20.")
    if not battle.war_cards:
        return say(
            "You must guess a whole number from 2 to 20, at least 2 away from {n}.",
            n=battle.guesses[0],
        )
    bids = battle.numbers()
    if not bids:
        return say("There is no higher bid, so you must call.")
    if battle.bids:
        return say("You must bid from {least} to {most}, or call.", least=bids[0], most=bids[-1])
    return say("You must bid from {least} to {most}.", least=bids[0], most=bids[-1])
