"""How a deal is scored."""

from dataclasses import dataclass, field

from games.cards import Hand
from games.rules.gin.melds import Arrangement, best_arrangements, best_defence
from games.tricks import Reckoning, ScoreLine
from games.words import say, say_in

GIN_BONUS = UNDERCUT_BONUS = 25
VOID = Reckoning((ScoreLine(say("The stock ran down to two cards, so nobody scores.")),))


@dataclass(frozen=True, slots=True)
class Showdown(Reckoning):
    """How a knock was scored, with both hands as they were laid down."""

    knocker: int = field(kw_only=True)
    hands: tuple[Arrangement, ...] = field(kw_only=True)
    """By seat."""

    @property
    def is_gin(self) -> bool:
        return not self.hands[self.knocker].unmatched

    @property
    def winner(self) -> int:
        return self.points.index(max(self.points))


def showdown(hands: tuple[Hand, ...], knocker: int) -> Showdown:
    """Of the ways to lay down the knocker's least deadwood, the one that scores best for it."""
    defender = 1 - knocker
    ways = (
        (laid_down, best_defence(hands[defender], laid_down.melds if laid_down.unmatched else ()))
        for laid_down in best_arrangements(hands[knocker])
    )
    laid_down, defence = max(ways, key=lambda way: way[1].deadwood)
    return Showdown(
        _score(knocker, laid_down.deadwood, defence.deadwood),
        knocker=knocker,
        hands=(defence, laid_down) if knocker else (laid_down, defence),
    )


def _score(knocker: int, knockers: int, defenders: int) -> tuple[ScoreLine, ...]:
    """The lines for these two counts of deadwood."""
    low, high = sorted((knockers, defenders))
    difference = say("deadwood {high} − {low}", high=high, low=low)
    if not knockers:
        bonus = ScoreLine(say_in("a score in Gin Rummy", "gin"), knocker, GIN_BONUS)
        return bonus, ScoreLine(difference, knocker, high - low)
    if knockers < defenders:
        return (ScoreLine(difference, knocker, high - low),)
    bonus = ScoreLine(say("undercut"), 1 - knocker, UNDERCUT_BONUS)
    return bonus, ScoreLine(difference, 1 - knocker, high - low)
