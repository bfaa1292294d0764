"""The three levels, and the moves that need no search."""

from collections.abc import Collection, Mapping, Sequence
from math import inf

from games.cards import CARDS, Card
from games.computer.player import Level, Plan, Player
from games.computer.players.schnapsen import habits
from games.computer.players.schnapsen.memory import Memory
from games.computer.players.schnapsen.merits import merits
from games.computer.players.schnapsen.pack import Pack, pack_for
from games.computer.players.schnapsen.search import CLOSE, Search
from games.computer.players.schnapsen.sketch import Guess, Sketch
from games.computer.players.schnapsen.stakes import Stakes
from games.computer.players.schnapsen.sure_line import sure_line
from games.computer.players.schnapsen.values import SAMPLING, Appraisal
from games.computer.search import best_first
from games.computer.values import Values
from games.rules.schnapsen.game import Schnapsen, View
from games.rules.schnapsen.presets import GOAL

GUESSES = {Level.MEDIUM: (2,), Level.HARD: (18, 34, 56, 72)}
"""How many deals are guessed in each round of the search."""
LUCKY_GUESSES = 20
EASY_WHIM = 14
"""How far, in points, the easy player's taste for a card strays from the rule of thumb."""
# Six-card endings take several times as long to solve.
SIX_CARD_SHARE = 0.3
# A lead waits longer than a reply, so that the trick just won can be read first.
LEAD_SECONDS, REPLY_SECONDS = 1.6, 0.9


class SchnapsenPlayer(Player[Schnapsen, View]):
    plays = Schnapsen
    thinks = True

    def plan(self, view: View, legal: Sequence[str]) -> Plan:
        return Plan(self.rank(view, legal)[0], REPLY_SECONDS if view.lead else LEAD_SECONDS)

    def rank(self, view: View, legal: Sequence[str]) -> list[str]:
        pack = pack_for(self.game.options.preset, view.turn_up.suit)
        # Of two ways to lead a card, the marriage is never the worse, so only it is weighed.
        moves = {_card(move): move for move in sorted(legal, reverse=True) if " " in move}
        own_side = Sketch.of(pack, view, self.seat, Guess((), ()))
        by_habit = [moves[card] for card in self._by_habit(own_side) if card in moves]
        obvious = self._obvious(pack, view, legal)
        if obvious or self.level is Level.EASY or len(legal) == 1:
            ranking = [*obvious, *by_habit]
        else:
            # With its few guesses, medium would close on a fluke unless the count agreed.
            may_close = CLOSE in legal and (
                self.level is Level.HARD or habits.should_close(own_side)
            )
            ranking = self._searched(pack, view, by_habit, may_close=may_close)
        return list(dict.fromkeys([*ranking, *legal]))

    def hint(self, view: View, legal: Sequence[str]) -> list[str]:
        """Where exact worths will decide, the quickest way to 66 goes first among equals."""
        ranked, memory = self.rank(view, legal), self._full_memory(view)
        if not memory.is_certain or ranked[0] == "claim":
            return ranked

        def tricks_to_go(move: str) -> float:
            verb, _, code = move.partition(" ")
            line = sure_line(memory, self.seat, verb, CARDS.get(code))
            return len(line.leads) if line else inf

        return sorted(ranked, key=tricks_to_go)

    def values(self, view: View, legal: Sequence[str], tried: Collection[str]) -> Values:
        # Of moves that are worth the same, the one that a good player would expect comes first.
        pack = pack_for(self.game.options.preset, view.turn_up.suit)
        tastes = habits.tastes(Sketch.of(pack, view, self.seat, Guess((), ())))
        by_habit = sorted(legal, key=lambda move: -tastes[_card(move)] if " " in move else 0)
        moves = list(dict.fromkeys([*self._obvious(pack, view, legal), *by_habit]))
        sampling = SAMPLING.scaled(lambda guesses: self.budget(round(_share(pack) * guesses)))
        stakes = Stakes(self.game.options, view, self.seat)
        return self._appraisal(view).values(moves, tried, sampling, stakes.within_bounds)

    def solve(self, view: View, legal: Sequence[str]) -> Mapping[str, int] | None:
        return self._appraisal(view).solve(legal)

    def merits(self, view: View, move: str, chances: Mapping[str, float]) -> Mapping[str, str]:
        may_claim = self.game.options.claim == "manual"
        return dict(merits(self._full_memory(view), self.seat, move, may_claim=may_claim))

    def _full_memory(self, view: View) -> Memory:
        pack = pack_for(self.game.options.preset, view.turn_up.suit)
        return Memory.with_conclusions(pack, view, self.seat)

    def _appraisal(self, view: View) -> Appraisal:
        claims = self.game.options.claim == "manual"
        return Appraisal(self._full_memory(view), self.seat, self.rng, claims=claims)

    def _obvious(self, pack: Pack, view: View, legal: Sequence[str]) -> list[str]:
        """Go out, or else take the turn-up."""
        worth = {move: pack.marriage(view.hand, _card(move)) for move in legal if "marry" in move}
        needed = GOAL - view.points[self.seat]
        if max(worth.values(), default=0) >= needed and view.tricks:
            return ["claim"] if "claim" in legal else best_first(worth)
        return ["exchange"] if "exchange" in legal else []

    def _by_habit(self, sketch: Sketch) -> list[Card]:
        tastes = habits.tastes(sketch)
        whim = EASY_WHIM if self.level is Level.EASY else 0
        return sorted(tastes, key=lambda card: self.rng.gauss(0, whim) - tastes[card])

    def _searched(self, pack: Pack, view: View, moves: list[str], *, may_close: bool) -> list[str]:
        if self.level is Level.HARD:
            memory = self._full_memory(view)
        else:
            memory = Memory.of_cards_played(pack, view)
        search = Search(memory, self.seat, Stakes(self.game.options, view, self.seat), self.rng)
        if view.is_strict and self.level is Level.HARD:
            moves = search.by_luck(moves, self.budget(LUCKY_GUESSES))
        if not view.stock:
            return search.solved(moves)
        rounds = [self.budget(round(_share(pack) * guesses)) for guesses in GUESSES[self.level]]
        lines = [*moves, *(f"{CLOSE} {move}" for move in moves if may_close)]
        return [CLOSE if CLOSE in line else line for line in search.ranked(lines, rounds)]


def _card(move: str) -> Card:
    return CARDS[move.split()[-1]]


def _share(pack: Pack) -> float:
    return SIX_CARD_SHARE if pack.preset.hand_size == 6 else 1
