"""What the end of a deal is worth to the computer."""

from dataclasses import dataclass

from games.computer.bits import Cards
from games.computer.players.tarok.cardsets import EVERY_CARD, KINGS, PAGAT, TRULL, points
from games.rules.tarok.pack import HALF
from games.rules.tarok.scoring import DECLARED, DEFEATED, UNDECLARED, VALAT

# Strohmandeln pays nothing for a margin, but a margin is what makes a guessed win a safe one.
MARGIN = 0.4
MATCH = 3


@dataclass(frozen=True, slots=True)
class Stakes:
    is_strohmandeln: bool
    i_declare: bool | None
    """None if nobody does."""
    ahead_by: int | None
    """My lead in the match, if this deal is its last."""

    def worth(self, won: Cards, last_trick: Cards) -> float:
        gain = self.score(won, last_trick)
        worth = gain + MARGIN * (points(won) - HALF) if self.is_strohmandeln else gain
        return worth if self.ahead_by is None else worth + MATCH * _sign(self.ahead_by + gain)

    def score(self, won: Cards, last_trick: Cards) -> int:
        """Mine for the deal, less my rival's."""
        margin = points(won) - HALF
        if self.is_strohmandeln:
            return self._game(won, margin) + _bonuses(won, last_trick)
        return margin

    def _game(self, won: Cards, margin: int) -> int:
        if won in (0, EVERY_CARD):
            return VALAT * _sign(margin)
        if self.i_declare is None:
            return UNDECLARED * _sign(margin)
        if self.i_declare:
            return DECLARED if margin > 0 else -DEFEATED
        return -DECLARED if margin < 0 else DEFEATED


def _bonuses(won: Cards, last_trick: Cards) -> int:
    sets = sum((won & cards == cards) - (not won & cards) for cards in (TRULL, KINGS))
    return sets + ((1 if won & PAGAT else -1) if last_trick & PAGAT else 0)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
