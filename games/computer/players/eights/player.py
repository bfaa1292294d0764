"""The three levels, their pace, and what each move is worth."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial

from games.cards import Rank
from games.computer.player import Level, Plan, Player
from games.computer.players.eights.habits import taste
from games.computer.players.eights.memory import Guess, Memory
from games.computer.players.eights.merits import merits
from games.computer.players.eights.playout import Playout
from games.computer.players.eights.prospect import read_play
from games.computer.search import best_first
from games.computer.values import Sampling, Values, estimate_around
from games.rules.eights.game import Eights, View

PLAY_SECONDS, DRAW_SECONDS, PASS_SECONDS = 1.3, 1.1, 0.5
PLAY_AFTER_DRAW_SECONDS = 0.8
SAMPLING = Sampling(rounds=((24, 3), (80, 1)), checks=240, slack=3)
SHORT_MATCH_PRIZE = 100
"""What winning a match of one deal is taken to be worth, in points, besides its score."""


class EightsPlayer(Player[Eights, View]):
    plays = Eights

    def plan(self, view: View, legal: Sequence[str]) -> Plan:
        move = self.rank(view, legal)[0]
        if view.has_drawn:
            return Plan(move, PASS_SECONDS if move == "pass" else PLAY_AFTER_DRAW_SECONDS)
        return Plan(move, DRAW_SECONDS if move == "draw" and not view.debt else PLAY_SECONDS)

    def rank(self, view: View, legal: Sequence[str]) -> list[str]:
        if len(legal) == 1:
            return list(legal)
        if self.level is Level.HARD:
            return self._by_taste(Memory(view, self.seat), legal)
        # One whim for each card, so that an eight's four moves make it no likelier.
        whims = {card: self.rng.random() for card in view.fitting}

        def liking(move: str) -> tuple[float, ...]:
            if (play := read_play(move)) is None:
                return (-1,)
            card, suit = play
            plain = (each for each in view.hand if each.rank is not Rank.EIGHT)
            length = sum(each.suit is suit for each in plain)
            if self.level is Level.EASY:
                return whims[card], self.rng.random()
            return card.rank is not Rank.EIGHT, length, whims[card]

        return sorted(legal, key=liking, reverse=True)

    def values(self, view: View, legal: Sequence[str], tried: Collection[str]) -> Values:
        memory, game = Memory(view, self.seat), self.game

        @cache
        def outcome(guess: Guess, move: str) -> float:
            playout = Playout(view, guess, has_actions=game.options.has_actions)
            return game.lead(playout.scores_after(move), self.seat)

        return estimate_around(
            self._by_taste(memory, legal),
            partial(memory.guess, self.rng),
            outcome,
            SAMPLING.scaled(self.budget),
            tried,
            game.lead(view.scores, self.seat),
            self._stake,
        )

    def merits(self, view: View, move: str, chances: Mapping[str, float]) -> Mapping[str, str]:
        has_actions = self.game.options.has_actions
        return dict(merits(Memory(view, self.seat), move, has_actions=has_actions))

    def _stake(self, margin: float) -> float:
        return margin + SHORT_MATCH_PRIZE * (margin > 0 and self.game.options.length == "short")

    def _by_taste(self, memory: Memory, legal: Sequence[str]) -> list[str]:
        has_actions = self.game.options.has_actions
        return best_first({move: taste(memory, move, has_actions=has_actions) for move in legal})
