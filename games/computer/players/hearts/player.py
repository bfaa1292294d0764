"""Joins the decisions of Hearts to the three levels."""

from random import Random

from games.computer.players.hearts.decisions import Passing, Playing
from games.computer.players.whist.decision import Decision
from games.computer.players.whist.player import WhistPlayer
from games.computer.values import Sampling
from games.rules.hearts.game import Hearts, View


class HeartsPlayer(WhistPlayer[Hearts, View]):
    plays = Hearts
    match_worth = 4
    sampling = Sampling(rounds=((24, 4), (70, 1)), checks=90, slack=1)

    def decision(self, view: View, rng: Random) -> Decision:
        kind = Passing if view.is_passing else Playing
        return kind(view, self.seat, rng, jack=self.game.options.jack)
