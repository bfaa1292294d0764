"""The cards of one deal: the hands, the piles and the tricks."""

from __future__ import annotations

from dataclasses import dataclass, replace

from games.cards import Card, Hand, Rank, Suit
from games.game import with_item
from games.rules.tarok.pack import TRICKS, points, strength
from games.tricks import Duty, TrickPlay, duty_to_follow


def is_taken_up(card: Card) -> bool:
    """Whether a card that is turned goes to its owner's hand."""
    return card.suit is Suit.TRUMPS or card.rank is Rank.KING


@dataclass(frozen=True, slots=True)
class Pile:
    up: Card | None
    """None until the pile is turned, which after a play is when the trick is complete."""
    down: Hand


@dataclass(frozen=True, slots=True)
class Pickup:
    """A card that went from a pile to its owner's hand."""

    seat: int
    shown: Card | None
    """None for a bottom card that went unseen."""
    after_tricks: int


@dataclass(frozen=True, slots=True)
class Tableau:
    play: TrickPlay
    piles: tuple[tuple[Pile, ...], ...]
    pickups: tuple[Pickup, ...] = ()

    @property
    def is_played_out(self) -> bool:
        return len(self.play.tricks) == TRICKS

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(points(self.play.won_by(seat)) for seat in (0, 1))

    @property
    def face_down(self) -> Hand:
        return tuple(card for row in self.piles for pile in row for card in pile.down)

    @property
    def duty(self) -> Duty:
        return duty_to_follow(self.playable(self.play.turn), self.play.lead, Suit.TRUMPS)

    def face_up(self, seat: int) -> Hand:
        return tuple(pile.up for pile in self.piles[seat] if pile.up)

    def playable(self, seat: int) -> Hand:
        return self.play.hands[seat] + self.face_up(seat)

    def shown(self, seat: int) -> Hand:
        """The cards that were seen going to a hand and are still there, the newest last."""
        hand = self.play.hands[seat]
        return tuple(taken.shown for taken in self.pickups if taken.shown and taken.shown in hand)

    def after(self, card: Card, *, blind_bottoms: bool) -> Tableau:
        """The seat on turn plays `card`, from its hand or from a pile."""
        seat = self.play.turn
        row = tuple(Pile(None, pile.down) if pile.up is card else pile for pile in self.piles[seat])
        play = self.play.after(card, Suit.TRUMPS, strength)
        played = Tableau(play, with_item(self.piles, seat, row), self.pickups)
        if play.lead:
            return played
        return played.turned(self.play.leader, blind_bottoms=blind_bottoms)

    def turned(self, first: int, *, blind_bottoms: bool) -> Tableau:
        """Turn each pile until it shows a card or is empty."""
        tableau = self
        for seat in (first, 1 - first):
            for place in range(len(self.piles[seat])):
                while (pile := tableau.piles[seat][place]).down and not pile.up:
                    blind = blind_bottoms and len(pile.down) == 1
                    tableau = tableau._next_card(seat, place, blind)
        return tableau

    def _next_card(self, seat: int, place: int, blind: bool) -> Tableau:
        card, *rest = self.piles[seat][place].down
        stays = not blind and not is_taken_up(card)
        row = with_item(self.piles[seat], place, Pile(card if stays else None, tuple(rest)))
        piles = with_item(self.piles, seat, row)
        if stays:
            return replace(self, piles=piles)
        play = self.play.holding(seat, (*self.play.hands[seat], card))
        pickup = Pickup(seat, None if blind else card, len(play.tricks))
        return Tableau(play, piles, (*self.pickups, pickup))
