"""Piquet's house rules, and all that differs between its presets."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from games.game import GameOptions, Length
from games.options import HouseRule, length_rule
from games.words import say, say_in

Rules: TypeAlias = Literal["house", "classic", "cent"]
Declaring: TypeAlias = Literal["auto", "manual"]

NOT_GOOD = say_in("answer to a call", "not good")


@dataclass(frozen=True, slots=True)
class Preset:
    """The defaults are Rubicon Piquet."""

    lower_cut_deals: bool = False
    """Otherwise the higher card chooses who deals."""
    throws_in_blanche: bool = False
    younger_may_stand: bool = False
    elder_sees: int = 5
    """How far down the talon elder may look, after taking fewer than five."""
    younger_sees_rest: bool = False
    """Otherwise younger can look only by showing the cards to everyone."""
    deals: int | None = 6
    goal: int | None = None
    """The total that wins at once."""
    settlement: Literal["rubicon", "games"] | None = "rubicon"
    not_good: str = NOT_GOOD


PRESETS: dict[Rules, Preset] = {
    "classic": Preset(),
    "cent": Preset(
        lower_cut_deals=True, younger_may_stand=True, deals=None, goal=100, settlement="games"
    ),
    "house": Preset(
        throws_in_blanche=True,
        elder_sees=8,
        younger_sees_rest=True,
        goal=100,
        settlement=None,
        not_good=say_in("answer to a call", "bad"),
    ),
}


class Options(GameOptions):
    rules: Annotated[
        Rules,
        HouseRule(
            "house: six deals, or first to 100. classic: Rubicon, six deals. cent: first to 100",
            {
                "house": say("the house game"),
                "classic": say("Rubicon Piquet"),
                "cent": say("Piquet au cent"),
            },
        ),
    ] = "house"
    declare: Annotated[
        Declaring,
        HouseRule(
            "auto: your suits, runs and sets are called for you. manual: you may hide them",
            {
                "auto": say("your calls are made for you"),
                "manual": say("you choose what to call"),
            },
        ),
    ] = "auto"
    length: Annotated[Length, length_rule("short: one deal. full: a whole match")] = "full"

    @property
    def preset(self) -> Preset:
        return PRESETS[self.rules]
