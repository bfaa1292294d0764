"""What each move is worth, in the deal's score."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from games.computer.bits import Cards
from games.computer.players.tarok.cardsets import CARD, EVERY_CARD, set_of
from games.computer.players.tarok.guessing import Guesser, World
from games.computer.players.tarok.playout import by_habit, exactly, from_the_start
from games.computer.players.tarok.stakes import Stakes
from games.computer.values import Sampling, Values, estimate
from games.rules.tarok.game import TAKE, Options, View
from games.rules.tarok.pack import TRICKS

PLAYOUTS = Sampling(rounds=((24, 6), (80, 3), (200, 1)), checks=300, slack=0.5)
ENDGAMES = Sampling(rounds=((40, 1),), checks=60, slack=0.2)
SOLVED_IF_GUESSED, SOLVED_IF_KNOWN = 4, 7
"""From how many tricks before the end the rest is searched in full, and not played by habit."""


class Appraisal:
    def __init__(self, options: Options, view: View, seat: int, rng: Random) -> None:
        self._view, self._seat = view, seat
        self._guesser = Guesser(view, seat, options.is_strohmandeln, rng)
        i_declare = None if view.declarer is None else view.declarer == seat
        self._stakes = Stakes(options.is_strohmandeln, i_declare, None)
        self._score = cache(self._stakes.score)
        self._my_cards = self._won_by(seat)
        self._tricks_left = TRICKS - len(view.tricks)

    def solve(self, legal: Sequence[str]) -> dict[str, int] | None:
        if self._tricks_left > SOLVED_IF_KNOWN or not self._guesser.is_certain:
            return None
        world = self._guesser.imagine()
        play = self._played if self._view.turn == self._seat else self._played_by_rival
        return {move: round(play(world, move)) for move in legal}

    def values(
        self, legal: Sequence[str], tried: Collection[str], budget: Callable[[int], int]
    ) -> Values:
        totals = self._view.sheet.totals
        lead = totals[self._seat] - totals[1 - self._seat]
        if worths := self.solve(legal):
            return Values.exactly(worths, lead)
        sampling, outcome = PLAYOUTS, self._bid if self._view.is_bidding else self._played_by_habit
        if self._tricks_left <= SOLVED_IF_GUESSED:
            sampling, outcome = ENDGAMES, self._played
        lines = {move: [move] for move in legal}
        return estimate(lines, self._guesser.imagine, outcome, sampling.scaled(budget), tried, lead)

    def _won_by(self, seat: int) -> Cards:
        return set_of(card for t in self._view.tricks if t.winner == seat for card in t.cards)

    def _played(self, world: World, move: str) -> float:
        return exactly(world, self._guesser.lead, CARD[move], self._my_cards, self._score)

    def _played_by_habit(self, world: World, move: str) -> float:
        return by_habit(world, self._guesser.lead, CARD[move], self._my_cards, self._score)

    def _played_by_rival(self, world: World, move: str) -> float:
        def their_score(won: Cards, last_trick: Cards) -> float:
            return -self._score(EVERY_CARD - won, last_trick)

        turned = replace(world, mine=world.theirs, theirs=world.mine)
        won = self._won_by(1 - self._seat)
        return -exactly(turned, self._guesser.lead, CARD[move], won, their_score)

    def _bid(self, world: World, move: str) -> float:
        """A pass is taken to leave the deal without a declarer."""
        stakes = replace(self._stakes, i_declare=True if move == TAKE else None)
        return from_the_start(world, self._view.leader == self._seat, stakes.score)
