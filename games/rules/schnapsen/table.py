"""The play of one deal: tricks, drawing, and what the seat on lead may announce."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from games.cards import SUITS, Card, Hand, Suit, without
from games.game import with_item
from games.rules.schnapsen.presets import GOAL, Preset, couple, marriage_points, points_of
from games.tricks import Duty, TrickPlay, beats, duty_to_follow
from games.words import say


@dataclass(frozen=True, slots=True)
class Marriage:
    seat: int
    after_tricks: int
    suit: Suit
    points: int


@dataclass(frozen=True, slots=True)
class Exchange:
    seat: int
    after_tricks: int
    given: Card
    taken: Card


@dataclass(frozen=True, slots=True)
class Closing:
    seat: int
    after_tricks: int
    other_points: int
    other_has_trick: bool


Announcement: TypeAlias = Marriage | Exchange | Closing


class StockRules(NamedTuple):
    """What exchanging and closing both need, each in its own words."""

    on_lead: str
    while_open: str
    not_on_last_card: str


NO_EXCHANGE = StockRules(
    say("You may swap only when it is your lead."),
    say("You may not swap once the stock is closed or gone."),
    say("You may not swap with only one face-down card left."),
)
NO_CLOSING = StockRules(
    say("You may close only when it is your lead."),
    say("You may not close once the stock is closed or gone."),
    say("You may not close with only one face-down card left."),
)


def strict_duty(hand: Hand, lead: Card | None, trumps: Suit) -> Duty:
    """Win in the suit led, else follow suit, else trump, else play any card."""
    duty = duty_to_follow(hand, lead, trumps)
    if lead is None or not any(card.suit is lead.suit for card in hand):
        return duty
    higher = tuple(card for card in duty.cards if beats(card, lead, trumps, points_of))
    if higher in ((), duty.cards):
        return duty
    return Duty(higher, say("You must play higher in {suit}.", suit=lead.suit))


@dataclass(frozen=True, slots=True)
class Table:
    """A `why_not` method gives the rule that forbids something to the seat on turn, or None."""

    preset: Preset
    play: TrickPlay
    turn_up: Card
    """It is drawn with the last face-down card, and then only says what trumps are."""
    stock: Hand
    points: tuple[int, ...] = (0, 0)
    announcements: tuple[Announcement, ...] = ()
    closing: Closing | None = None
    shown: Hand = ()
    """Every card that both seats have seen in a hand, or going into one."""

    @property
    def trumps(self) -> Suit:
        return self.turn_up.suit

    @property
    def hand(self) -> Hand:
        """The hand of the seat on turn."""
        return self.play.hands[self.play.turn]

    @property
    def is_strict(self) -> bool:
        return self.closing is not None or not self.stock

    @property
    def is_played_out(self) -> bool:
        return not any(self.play.hands)

    @property
    def duty(self) -> Duty:
        if self.is_strict:
            return strict_duty(self.hand, self.play.lead, self.trumps)
        return Duty(self.hand)

    @property
    def cards(self) -> Hand:
        return (*self.play.cards, *self.stock, *([self.turn_up] if self.stock else []))

    def has_trick(self, seat: int) -> bool:
        return any(trick.winner == seat for trick in self.play.tricks)

    def can_go_out(self, seat: int) -> bool:
        return self.points[seat] >= GOAL and self.has_trick(seat)

    def why_not_marry(self, card: Card) -> str | None:
        king, queen = couple(card.suit)
        if card not in (king, queen) or king not in self.hand or queen not in self.hand:
            return say("A marriage is the king and queen of one suit, and you lead one of them.")
        if self.play.lead:
            return say("You may marry only when it is your lead.")
        if not self.play.tricks and not self.preset.marriage_on_first_lead:
            return say("You may not marry on the deal's first lead.")
        if self.is_strict and not self.preset.marriage_when_strict:
            return say("You may not marry once the stock is closed or gone.")
        if card is queen and not self.preset.queen_may_lead_marriage:
            return say("You must lead the king of a marriage.")
        return None

    def why_not_exchange(self) -> str | None:
        if reason := self._why_not_touch_stock(NO_EXCHANGE):
            return reason
        if not self.play.tricks and not self.preset.exchange_on_first_lead:
            return say("You may not swap before the deal's first trick.")
        if (lowest := self.preset.lowest_trump(self.trumps)) not in self.hand:
            return say("You need {card} to swap.", card=lowest)
        return None

    def why_not_close(self) -> str | None:
        return self._why_not_touch_stock(NO_CLOSING)

    def why_not_claim(self) -> str | None:
        if self.play.lead:
            return say("You may claim only when it is your lead.")
        if not self.has_trick(self.play.turn):
            return say("You need a trick before you may claim.")
        return None

    def _why_not_touch_stock(self, rules: StockRules) -> str | None:
        if self.play.lead:
            return rules.on_lead
        if self.is_strict:
            return rules.while_open
        if len(self.stock) == 1 and not self.preset.uses_last_stock_card:
            return rules.not_on_last_card
        return None

    def best_marriage(self) -> Suit | None:
        suits = [suit for suit in SUITS if self.why_not_marry(couple(suit)[0]) is None]
        return max(suits, key=lambda suit: marriage_points(suit, self.trumps), default=None)

    def plus(self, seat: int, points: int) -> Table:
        return replace(self, points=with_item(self.points, seat, self.points[seat] + points))

    def after_card(self, card: Card) -> Table:
        table = replace(self, play=self.play.after(card, self.trumps, points_of))
        if self.play.lead is None:
            return table
        table = table.plus(table.play.leader, points_of(self.play.lead) + points_of(card))
        return table if table.is_strict else table._after_drawing()

    def after_marriage(self, suit: Suit) -> Table:
        seat, points = self.play.turn, marriage_points(suit, self.trumps)
        marriage = Marriage(seat, len(self.play.tricks), suit, points)
        return self._announcing(marriage, *couple(suit)).plus(seat, points)

    def after_exchange(self) -> Table:
        seat, given, taken = self.play.turn, self.preset.lowest_trump(self.trumps), self.turn_up
        table = self._announcing(Exchange(seat, len(self.play.tricks), given, taken), taken)
        play = self.play.holding(seat, (*without(self.hand, given), taken))
        return replace(table, play=play, turn_up=given)

    def after_closing(self) -> Table:
        seat, other = self.play.turn, 1 - self.play.turn
        closing = Closing(seat, len(self.play.tricks), self.points[other], self.has_trick(other))
        return replace(self._announcing(closing), closing=closing)

    def _announcing(self, announcement: Announcement, *shown: Card) -> Table:
        announcements = (*self.announcements, announcement)
        return replace(self, announcements=announcements, shown=self.shown + shown)

    def _after_drawing(self) -> Table:
        play, stock = self.play, self.stock[2:]
        drawn = (*self.stock, self.turn_up)[:2]
        for seat, card in zip((play.leader, 1 - play.leader), drawn, strict=True):
            play = play.holding(seat, (*play.hands[seat], card))
        shown = self.shown if stock else (*self.shown, self.turn_up)
        return replace(self, play=play, stock=stock, shown=shown)
