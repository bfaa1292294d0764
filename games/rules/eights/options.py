"""The house rules, and what the cards are worth."""

from typing import Annotated, Literal, TypeAlias

from games.cards import Card, Hand, Rank
from games.game import GameOptions, Length
from games.options import HouseRule, length_rule
from games.words import say

Rules: TypeAlias = Literal["action", "classic"]

GOAL_FOR_EACH_SEAT = 50


def points_of(card: Card) -> int:
    """What a card costs whoever is left holding it."""
    return 50 if card.rank is Rank.EIGHT else min(card.number, 10)


def worth(hand: Hand) -> int:
    return sum(map(points_of, hand))


def hand_size(seats: int) -> int:
    return 7 if seats == 2 else 5


class Options(GameOptions):
    rules: Annotated[
        Rules,
        HouseRule(
            "action: queens skip, aces reverse, twos draw two. classic: only eights are special",
            {
                "action": say("queens skip, aces reverse and twos draw two"),
                "classic": say("only the eights are special"),
            },
        ),
    ] = "action"
    length: Annotated[
        Length, length_rule("short: one deal. full: first to 50 points for each player")
    ] = "short"

    @property
    def has_actions(self) -> bool:
        return self.rules == "action"
