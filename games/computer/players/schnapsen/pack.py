"""What follows from the rules and the trumps alone, worked out once to keep the search fast."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import permutations
from typing import TypeAlias

from games.cards import SUITS, Card, Hand, Rank, Suit, of_suit
from games.rules.schnapsen.presets import Preset, couple, marriage_points, points_of
from games.tricks import beats

Lead: TypeAlias = tuple[Card, Hand, int]
"""A card, the rest of the hand, and the points for marrying with it."""
Reply: TypeAlias = tuple[Hand, int, bool]
"""The rest of the hand, the trick's points, and whether the reply wins it."""

# With many more, the garbage collector stalls a move for longer than they save.
HANDS_REMEMBERED = 256


def less(hand: Hand, card: Card) -> Hand:
    """`without`, for one card that is known to be there, and faster."""
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]


class Pack:
    def __init__(self, preset: Preset, trumps: Suit) -> None:
        self.preset, self.trumps = preset, trumps
        self.cards = tuple(
            sorted(preset.pack, key=lambda card: (card.suit is not trumps, -points_of(card)))
        )
        """Trumps first, then from the top: the order in which a good lead turns up soonest."""
        self.place = {card: place for place, card in enumerate(self.cards)}
        self.points = {card: points_of(card) for card in self.cards}
        self.lowest_trump = preset.lowest_trump(trumps)
        self.all_trumps = frozenset(of_suit(self.cards, trumps))
        self.beaters = {
            lead: frozenset(card for card in self.cards if beats(card, lead, trumps, points_of))
            for lead in self.cards
        }
        self.above = {
            card: self.beaters[card] & frozenset(of_suit(self.cards, card.suit))
            for card in self.cards
        }
        self.partner = dict(pair for suit in SUITS for pair in permutations(couple(suit), 2))
        self._marriages = [
            (king, self.partner[king], marriage_points(king.suit, trumps))
            for king in self.cards
            if king.rank is Rank.KING
        ]
        self.strict_leads = lru_cache(HANDS_REMEMBERED)(self._strict_leads)
        self.strict_replies = lru_cache(4 * HANDS_REMEMBERED)(self._strict_replies)

    def in_order(self, cards: Hand) -> Hand:
        return tuple(sorted(cards, key=self.place.__getitem__))

    def marriage(self, hand: Hand, card: Card) -> int:
        """The points for a marriage led with `card`, or 0 if there is none."""
        if self.partner.get(card) not in hand:
            return 0
        if card.rank is Rank.QUEEN and not self.preset.queen_may_lead_marriage:
            return 0
        return marriage_points(card.suit, self.trumps)

    def best_marriage(self, hand: Hand) -> int:
        for king, queen, points in self._marriages:
            if king in hand and queen in hand:
                return points
        return 0

    def _strict_leads(self, hand: Hand) -> list[Lead]:
        marries = self.preset.marriage_when_strict
        leads = [
            (card, less(hand, card), self.marriage(hand, card) if marries else 0) for card in hand
        ]
        return sorted(leads, key=lambda lead: -lead[2])

    def allowed(self, hand: Hand, lead: Card) -> Sequence[Card]:
        """The rules' `strict_duty`, without the time that it takes to word a refusal."""
        if following := [card for card in hand if card.suit is lead.suit]:
            return [card for card in following if card in self.above[lead]] or following
        return [card for card in hand if card.suit is self.trumps] or hand

    def _strict_replies(self, hand: Hand, lead: Card) -> list[Reply]:
        return [
            (less(hand, card), self.points[lead] + self.points[card], card in self.beaters[lead])
            for card in self.allowed(hand, lead)
        ]


@cache
def pack_for(preset: Preset, trumps: Suit) -> Pack:
    return Pack(preset, trumps)
