"""What the trick games share: tricks, following, and a match of several deals."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import reduce
from itertools import chain
from typing import TypeAlias

from games.cards import Card, Hand, Suit, of_suit, read_card, without
from games.errors import BadDeal, IllegalMove
from games.game import Outcome, sole_leader, with_item
from games.words import say, say_n

Strength: TypeAlias = Callable[[Card], int]
"""A card's height within its suit."""


def beats(reply: Card, lead: Card, trumps: Suit | None, strength: Strength) -> bool:
    if reply.suit is lead.suit:
        return strength(reply) > strength(lead)
    return reply.suit is trumps


@dataclass(frozen=True, slots=True)
class Duty:
    """The cards that a seat may play, and the rule that forbids the rest."""

    cards: Hand
    rule: str = ""


def duty_to_follow(cards: Hand, lead: Card | None, trumps: Suit | None = None) -> Duty:
    """Lead anything. Reply in the suit led, else with a trump, else with any card."""
    if lead is None:
        return Duty(cards)
    if following := of_suit(cards, lead.suit):
        return Duty(following, say("You must follow {suit}.", suit=lead.suit))
    if trumps and (trumping := of_suit(cards, trumps)):
        return Duty(trumping, say("You have no {suit}: play a trump.", suit=lead.suit))
    return Duty(cards)


def chosen_card(code: str, held: Hand, duty: Duty | None = None) -> Card:
    """The card that a move names. Raises `IllegalMove` unless it is held and allowed."""
    try:
        card = read_card(code)
    except BadDeal as error:
        raise IllegalMove(str(error)) from None
    if card not in held:
        raise IllegalMove(say("You do not hold {card}.", card=card))
    if duty and card not in duty.cards:
        raise IllegalMove(duty.rule)
    return card


def check_turn(seat: int, turn: int | None) -> None:
    if seat != turn:
        raise IllegalMove(say("It is not your turn."))


def best_card(cards: Hand, trumps: Suit | None, strength: Strength) -> Card:
    """The card that is winning a trick, of those played to it so far."""
    return reduce(lambda best, card: card if beats(card, best, trumps, strength) else best, cards)


@dataclass(frozen=True, slots=True)
class Trick:
    leader: int
    cards: Hand
    """One from each seat, in the order that they were played."""
    winner: int

    @property
    def lead(self) -> Card:
        return self.cards[0]

    @property
    def reply(self) -> Card:
        """The second card."""
        return self.cards[1]

    def card_of(self, seat: int) -> Card:
        return self.cards[(seat - self.leader) % len(self.cards)]


@dataclass(frozen=True, slots=True)
class TrickPlay:
    """The hands, the trick in play and the finished tricks of one deal."""

    hands: tuple[Hand, ...]
    leader: int
    laid: Hand = ()
    """The cards of the trick in play, from the leader's on."""
    tricks: tuple[Trick, ...] = ()

    @property
    def lead(self) -> Card | None:
        return self.laid[0] if self.laid else None

    @property
    def turn(self) -> int:
        return (self.leader + len(self.laid)) % len(self.hands)

    @property
    def last_trick(self) -> Trick | None:
        return self.tricks[-1] if self.tricks else None

    @property
    def played(self) -> Hand:
        """Every card played so far, in order."""
        return (*chain.from_iterable(trick.cards for trick in self.tricks), *self.laid)

    @property
    def cards(self) -> Hand:
        return (*chain.from_iterable(self.hands), *self.played)

    def won_by(self, seat: int) -> tuple[Trick, ...]:
        return tuple(trick for trick in self.tricks if trick.winner == seat)

    def holding(self, seat: int, hand: Hand) -> TrickPlay:
        return TrickPlay(with_item(self.hands, seat, hand), self.leader, self.laid, self.tricks)

    def after(self, card: Card, trumps: Suit | None, strength: Strength) -> TrickPlay:
        """The seat on turn plays `card`, which leaves its hand if it was there."""
        seat = self.turn
        hands = with_item(self.hands, seat, without(self.hands[seat], card))
        laid = (*self.laid, card)
        if len(laid) < len(hands):
            return TrickPlay(hands, self.leader, laid, self.tricks)
        winner = (self.leader + laid.index(best_card(laid, trumps, strength))) % len(hands)
        return TrickPlay(hands, winner, (), (*self.tricks, Trick(self.leader, laid, winner)))


@dataclass(frozen=True, slots=True)
class ScoreLine:
    """One line of a deal's reckoning. With no seat, it only explains."""

    reason: str
    seat: int | None = None
    points: int = 0


def figure(points: int) -> str:
    """A score, with a true minus sign."""
    return str(points).replace("-", "−")


def scored(name: str, points: int, reason: str) -> str:
    if points < 0:
        return say("{name} −{points}: {reason}", name=name, points=-points, reason=reason)
    return say("{name} +{points}: {reason}", name=name, points=points, reason=reason)


@dataclass(frozen=True, slots=True)
class Reckoning:
    """How a deal was scored."""

    lines: tuple[ScoreLine, ...]
    last_trick: Trick | None = None
    sides: int = field(default=2, kw_only=True)

    @property
    def points(self) -> tuple[int, ...]:
        """What each side has scored."""
        return Scoresheet((0,) * self.sides).plus(self.lines)

    def told(self, names: Iterable[str]) -> list[str]:
        by_seat = list(names)
        return [
            line.reason
            if line.seat is None
            else scored(by_seat[line.seat], line.points, line.reason)
            for line in self.lines
        ]


@dataclass(frozen=True, slots=True)
class Scoresheet:
    """A match of several deals."""

    totals: tuple[int, ...] = (0, 0)
    """By side."""
    deals: int = 0
    last: Reckoning | None = None

    def plus(self, lines: Iterable[ScoreLine]) -> tuple[int, ...]:
        """The totals with these lines added."""
        totals = list(self.totals)
        for line in lines:
            if line.seat is not None:
                totals[line.seat] += line.points
        return tuple(totals)

    def after(self, reckoning: Reckoning, *, counts: bool = True) -> Scoresheet:
        """The sheet once a deal has ended. One that is thrown in scores but does not count."""
        return Scoresheet(self.plus(reckoning.lines), self.deals + counts, reckoning)

    def higher_score_wins(self, *, in_game_points: bool = False) -> Outcome:
        high, low = max(self.totals), min(self.totals)
        amount = (
            say_n("{figure} game point", "{figure} game points", high, figure=high)
            if in_game_points
            else say_n("{figure} point", "{figure} points", high, figure=high)
        )
        reason = say_n(
            "{amount} to {low} after one deal.",
            "{amount} to {low} after {n} deals.",
            self.deals,
            amount=amount,
            low=low,
        )
        return Outcome(sole_leader(self.totals), reason)
