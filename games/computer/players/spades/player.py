"""Joins the decisions of Spades to the three levels."""

from random import Random

from games.computer.players.spades.decisions import Bidding, Playing
from games.computer.players.whist.decision import Decision
from games.computer.players.whist.player import WhistPlayer
from games.computer.values import Sampling
from games.rules.spades.game import Spades, View


class SpadesPlayer(WhistPlayer[Spades, View]):
    plays = Spades
    match_worth = 100
    sampling = Sampling(rounds=((24, 4), (70, 1)), checks=90, slack=4)

    def decision(self, view: View, rng: Random) -> Decision:
        kind = Bidding if view.is_bidding else Playing
        return kind(view, self.seat, rng, self.game.options)
