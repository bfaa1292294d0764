"""The cards' values, and the points on which the three sets of rules differ."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeAlias

from games.cards import CARDS, Card, Hand, Rank, Suit, pack_of
from games.game import GameOptions, Length
from games.options import HouseRule, length_rule
from games.words import say

Rules: TypeAlias = Literal["soft", "sharp", "sixty-six"]
Claim: TypeAlias = Literal["auto", "manual"]

GOAL = 66
HALFWAY = 33
MATCH_GOAL = 7
CARD_POINTS = {Rank.ACE: 11, Rank.TEN: 10, Rank.KING: 4, Rank.QUEEN: 3, Rank.JACK: 2, Rank.NINE: 0}


def points_of(card: Card) -> int:
    """A card's points, which are also its height in its suit."""
    return CARD_POINTS[card.rank]


def couple(suit: Suit) -> Hand:
    return CARDS[Rank.KING + suit], CARDS[Rank.QUEEN + suit]


def marriage_points(suit: Suit, trumps: Suit) -> int:
    return 40 if suit is trumps else 20


@dataclass(frozen=True, slots=True)
class Preset:
    """The defaults are the soft rules."""

    ranks: str = "ATKQJ"
    hand_size: int = 5
    exchange_on_first_lead: bool = True
    marriage_on_first_lead: bool = True
    marriage_when_strict: bool = True
    queen_may_lead_marriage: bool = True
    uses_last_stock_card: bool = True
    """Whether a seat may exchange or close with one face-down card left."""
    closer_paid_as_at_closing: bool = True
    last_trick_bonus: int = 0
    """With none, the last trick wins the deal."""
    loser_leads: bool = False
    may_look_back: bool = True
    """At one's own tricks, and at the other seat's first."""

    @property
    def pack(self) -> Hand:
        return pack_of(self.ranks)

    @property
    def stock_size(self) -> int:
        """The face-down cards, which leave out the turn-up."""
        return 4 * len(self.ranks) - 2 * self.hand_size - 1

    def lowest_trump(self, trumps: Suit) -> Card:
        return CARDS[self.ranks[-1] + trumps]


_STERN = Preset(exchange_on_first_lead=False, may_look_back=False)
PRESETS: dict[Rules, Preset] = {
    "soft": Preset(),
    "sharp": replace(
        _STERN,
        marriage_on_first_lead=False,
        queen_may_lead_marriage=False,
        uses_last_stock_card=False,
    ),
    "sixty-six": replace(
        _STERN,
        ranks="ATKQJ9",
        hand_size=6,
        marriage_when_strict=False,
        closer_paid_as_at_closing=False,
        last_trick_bonus=10,
        loser_leads=True,
    ),
}


class Options(GameOptions):
    rules: Annotated[
        Rules,
        HouseRule(
            "soft: the relaxed game. sharp: stricter, with no looking back. sixty-six: 24 cards",
            {
                "soft": say("soft Schnapsen"),
                "sharp": say("sharp Schnapsen, with no looking back"),
                "sixty-six": say("Sixty-six, with 24 cards"),
            },
        ),
    ] = "soft"
    claim: Annotated[
        Claim,
        HouseRule(
            "auto: points are shown and 66 wins at once. manual: count for yourself, and claim",
            {
                "auto": say("points are counted for you"),
                "manual": say("count your own points, and claim 66"),
            },
        ),
    ] = "auto"
    length: Annotated[Length, length_rule("short: one deal. full: first to 7 game points")] = "full"

    @property
    def preset(self) -> Preset:
        return PRESETS[self.rules]
