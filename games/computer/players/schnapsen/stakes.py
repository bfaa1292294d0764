"""What a deal's result is worth, as the chance of going on to win the match."""

from functools import cache

from games.rules.schnapsen.game import View
from games.rules.schnapsen.presets import MATCH_GOAL, Options

# A rough guess at how often a deal is won by 1, 2 and 3. Only the order of chances matters much.
MARGINS = {1: 0.4, 2: 0.35, 3: 0.25}


class Stakes:
    def __init__(self, options: Options, view: View, seat: int) -> None:
        goal = 1 if options.length == "short" else MATCH_GOAL
        self._needed = goal - view.sheet.totals[seat]
        self._they_need = goal - view.sheet.totals[1 - seat]
        self.bounds = -min(3, self._they_need), min(3, self._needed)
        """Game points beyond these change nothing."""

    def within_bounds(self, game_points: float) -> float:
        return max(self.bounds[0], min(self.bounds[1], game_points))

    def worth(self, game_points: int) -> float:
        return _chance(self._needed - max(0, game_points), self._they_need + min(0, game_points))


@cache
def _chance(needed: int, they_need: int) -> float:
    if needed <= 0 or they_need <= 0:
        return float(needed <= 0)
    return sum(
        share * (_chance(needed - won, they_need) + _chance(needed, they_need - won)) / 2
        for won, share in MARGINS.items()
    )
