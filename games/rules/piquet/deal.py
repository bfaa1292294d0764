"""One deal, from the exchange to the last trick. Its moves have been checked already."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, auto

from games.cards import Card, Hand, without
from games.game import with_item
from games.rules.piquet.declarations import Answer, Declaration, answered, called
from games.rules.piquet.holdings import Category, holdings, is_blanche, strength
from games.rules.piquet.scoring import BLANCHE, Kind, Score, Tally, for_the_cards
from games.tricks import TrickPlay
from games.words import say

HAND_SIZE = 12
TALON_SIZE = 8
ELDERS_SHARE = 5


class Phase(Enum):
    EXCHANGE = auto()
    DECLARE = auto()
    PLAY = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Blanche:
    seat: int
    cards: Hand
    """As they were dealt."""


@dataclass(frozen=True, slots=True)
class DealState:
    elder: int
    play: TrickPlay
    talon: Hand
    """All eight, as they were dealt."""
    tally: Tally
    blanche: Blanche | None = None
    is_thrown_in: bool = False
    discards: tuple[Hand | None, ...] = (None, None)
    """None until that seat has exchanged."""
    declarations: tuple[Declaration, ...] = ()
    is_talon_shown: bool = False

    @property
    def younger(self) -> int:
        return 1 - self.elder

    @property
    def phase(self) -> Phase:
        if self.is_thrown_in or self.is_played_out or self.tally.has_reached_goal:
            return Phase.OVER
        if None in self.discards:
            return Phase.EXCHANGE
        return Phase.DECLARE if self.category else Phase.PLAY

    @property
    def is_played_out(self) -> bool:
        return len(self.play.tricks) == HAND_SIZE

    @property
    def category(self) -> Category | None:
        """The first that has not been settled."""
        settled = sum(declaration.is_settled for declaration in self.declarations)
        return tuple(Category)[settled] if settled < len(Category) else None

    @property
    def awaits_answer(self) -> bool:
        return bool(self.declarations) and not self.declarations[-1].is_settled

    @property
    def turn(self) -> int:
        if None in self.discards:
            return self.elder if self.discards[self.elder] is None else self.younger
        return self.younger if self.awaits_answer else self.play.turn

    @property
    def tricks_won(self) -> tuple[int, ...]:
        return tuple(len(self.play.won_by(seat)) for seat in (0, 1))

    @property
    def talon_left(self) -> Hand:
        return self.talon[self.taken(0) + self.taken(1) :]

    def taken(self, seat: int) -> int:
        return len(self.discards[seat] or ())

    def most_to_take(self, seat: int) -> int:
        return ELDERS_SHARE if seat == self.elder else TALON_SIZE - self.taken(self.elder)

    def book(self, *booking: Score) -> DealState:
        return replace(self, tally=self.tally.book(*booking))

    def with_blanche(self, *, throws_in: bool) -> DealState:
        for seat, hand in enumerate(self.play.hands):
            if is_blanche(hand):
                deal = replace(self, blanche=Blanche(seat, hand), is_thrown_in=throws_in)
                return deal.book(Score(seat, Kind.BLANCHE, BLANCHE, say("no king, queen or jack")))
        return self

    def after_exchange(self, discards: Hand) -> DealState:
        seat = self.turn
        hand = without(self.play.hands[seat], *discards) + self.talon_left[: len(discards)]
        play = self.play.holding(seat, hand)
        return replace(self, play=play, discards=with_item(self.discards, seat, discards))

    def after_declaring(self, *, sinks: bool = False) -> DealState:
        """Elder calls the next category, or younger settles it."""
        assert self.category
        held = () if sinks else holdings(self.play.hands[self.turn], self.category)
        if not self.awaits_answer:
            return replace(self, declarations=(*self.declarations, called(self.category, held)))
        *earlier, asked = self.declarations
        elders = holdings(self.play.hands[self.elder], self.category) if asked.call else ()
        settled = answered(asked, elders, held)
        deal = replace(self, declarations=(*earlier, settled))
        if settled.answer is Answer.EQUAL:
            return deal
        winner = self.elder if settled.answer is Answer.GOOD else self.younger
        won = settled.elder_shows or settled.younger_shows
        return deal.book(*(Score(winner, Kind.HOLDING, each.points, each.words) for each in won))

    def after_card(self, card: Card) -> DealState:
        deal = replace(self, play=self.play.after(card, None, strength))
        if deal.play.lead:
            return deal.book(Score(self.turn, Kind.LEAD, 1, say("the lead")))
        trick, booking = deal.play.tricks[-1], []
        if trick.winner != trick.leader:
            booking.append(Score(trick.winner, Kind.CAPTURE, 1, say("a winning reply")))
        if not deal.is_played_out:
            return deal.book(*booking)
        booking.append(Score(trick.winner, Kind.LAST_TRICK, 1, say("the last trick")))
        return deal.book(*booking).book(*for_the_cards(deal.tricks_won))
