"""The three levels: by loose habit, by habit, and by forecast."""

from collections.abc import Collection, Mapping, Sequence

from games.cards import CARDS
from games.computer.player import Level, Plan, Player
from games.computer.players.gin import habits, race
from games.computer.players.gin.appraisal import Appraisal, by_points
from games.computer.players.gin.forecast import Forecast, forecaster
from games.computer.players.gin.masks import BIT, VALUE, Mask, each_of, mask_of, total, unmatched
from games.computer.players.gin.memory import Memory
from games.computer.players.gin.merits import merits
from games.computer.values import Value, Values
from games.rules.gin.game import MATCH_GOAL, Gin, View
from games.rules.gin.table import LAST_STOCK, Phase

WHIMS = {Level.EASY: 4, Level.MEDIUM: 1.5}
"""How far, in points, a level's idea of a card's value strays.

Habit alone wins nearly as many deals as `hard`, so `medium` is held back to space the levels out.
"""
MISSES = {Level.EASY: 0.4, Level.MEDIUM: 0.15, Level.HARD: 0}
"""The share of useful discards that a level overlooks."""
SURE_POINTS = 10
"""What nearly any won deal brings. This near the goal, a deal decides the match."""
PLAIN_GAIN = 7
"""More points than a draw from the stock adds to the forecast of nearly any hand."""
DOUBT = 2.5
"""The points by which the gap between two forecasts may be wrong."""
SECONDS = 0.9


class GinPlayer(Player[Gin, View]):
    plays = Gin
    thinks = True

    def plan(self, view: View, legal: Sequence[str]) -> Plan:
        return Plan(self.rank(view, legal)[0], SECONDS)

    def rank(self, view: View, legal: Sequence[str]) -> list[str]:
        if len(legal) == 1:
            return list(legal)
        if self.level is Level.HARD and not self._must_win(view):
            return self._obvious(view, legal) or list(self._forecasts(view, legal))
        if view.phase is Phase.DISCARD:
            return self._endings_by_habit(view, legal)
        is_wanted = habits.is_worth_taking(mask_of(view.hand), BIT[view.discards[0]], view.limit)
        if self.rng.random() < MISSES[self.level]:
            is_wanted = False
        return _pick_ups(legal, is_wanted=is_wanted)

    def values(self, view: View, legal: Sequence[str], tried: Collection[str]) -> Values:
        forecasts = self._forecasts(view, legal)
        moves = {move: Value(each.points, each.chance, DOUBT) for move, each in forecasts.items()}
        return Values(moves, self.game.lead(view.sheet.totals, self.seat))

    def merits(self, view: View, move: str, chances: Mapping[str, float]) -> Mapping[str, str]:
        return dict(merits(view, move, self._appraisal(view)))

    def _endings_by_habit(self, view: View, legal: Sequence[str]) -> list[str]:
        """Knock as soon as that is allowed, with as little as can be."""
        hand = mask_of(view.hand)
        burdens = habits.burdens(hand, hand)
        if self.level is Level.HARD:
            memory = Memory(view, self.seat)
            burdens = {card: race.burden(memory, card) for card in burdens}
        else:
            # Easy sheds a dear card that is in no meld, and gives no thought to pairs.
            for card in each_of(unmatched(hand)):
                usual = -VALUE[card] - total(hand) if self.level is Level.EASY else burdens[card]
                burdens[card] = self.rng.gauss(usual, WHIMS[self.level])

        to_knock = habits.by_deadwood_left(hand, each_of(hand))

        def place(move: str) -> tuple[bool, float]:
            if move.startswith("knock"):
                return False, to_knock.index(_card(move))
            return True, burdens[_card(move)]

        return sorted(legal, key=place)

    def _obvious(self, view: View, legal: Sequence[str]) -> list[str]:
        """Most top discards are plainly useless or plainly good, so no draw need be weighed."""
        if "take" not in legal or view.stock <= LAST_STOCK + 1:
            return []
        appraisal = self._appraisal(view)
        gain = appraisal.taking(BIT[view.discards[0]]).points - appraisal.waiting().points
        if 0 < gain < PLAIN_GAIN:
            return []
        return _pick_ups(legal, is_wanted=gain > 0)

    def _forecasts(self, view: View, legal: Sequence[str]) -> dict[str, Forecast]:
        """Best first."""
        appraisal = self._appraisal(view)
        if view.phase is Phase.DISCARD:
            return appraisal.endings([_card(move) for move in legal if "discard" in move])
        return by_points({move: self._picking_up(view, move, appraisal) for move in legal})

    def _picking_up(self, view: View, move: str, appraisal: Appraisal) -> Forecast:
        if move == "take":
            return appraisal.taking(BIT[view.discards[0]])
        # The first seat to pass goes on to draw, but the second gives up its turn.
        if move == "pass" and view.actions:
            return appraisal.waiting()
        unseen = list(each_of(appraisal.memory.unseen))
        return appraisal.drawing(self.rng.sample(unseen, self.budget(len(unseen))))

    def _appraisal(self, view: View) -> Appraisal:
        memory = Memory(view, self.seat)
        return Appraisal(memory, forecaster(memory.their_turns))

    def _must_win(self, view: View) -> bool:
        is_near_goal = view.sheet.totals[self.seat] + SURE_POINTS >= MATCH_GOAL
        return is_near_goal or self.game.options.length == "short"


def _pick_ups(legal: Sequence[str], *, is_wanted: bool) -> list[str]:
    return sorted(legal, key=lambda move: (move == "take") != is_wanted)


def _card(move: str) -> Mask:
    return BIT[CARDS[move.split()[1]]]
