"""Piquet's three levels, and what each decision is worth to the match."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from math import inf, sqrt, tanh

from games.cards import CARDS, Card, of_suit, read_cards
from games.computer.player import Level, Player
from games.computer.players.piquet.discards import contrast
from games.computer.players.piquet.endgame import Endgame
from games.computer.players.piquet.exchange import (
    Prospect,
    as_move,
    candidates,
    imagine,
    margin,
    sparest_first,
)
from games.computer.players.piquet.foresight import played_out, solved
from games.computer.players.piquet.masks import Mask, mask_of
from games.computer.players.piquet.merits import merits
from games.computer.players.piquet.reading import MOST_HANDS, likely_hands
from games.computer.players.piquet.values import Appraisal
from games.computer.search import average_worth, best_first
from games.computer.values import Values
from games.rules.piquet.deal import Phase
from games.rules.piquet.game import Piquet
from games.rules.piquet.holdings import Category, holdings, strength
from games.rules.piquet.view import View
from games.tricks import beats

EASY_EXCHANGE = 3
SIFTINGS = ((9000, 60), (6000, 16), (3500, 5), (2000, 1))
"""Each round of sifting the discards: how many outcomes are weighed, and how many discards stay."""
PLAYOUTS = 1200
ENDGAMES = {2: 60, 3: 60, 4: 60, 5: 80, 6: 60, 7: 32, 8: 12}
"""How many imagined deals are solved, by the number of cards in hand."""
USUAL_SCORE = 25
"""Roughly what one seat makes in a deal."""
DEAL_SWING = 35
"""The usual margin of a deal, which is how much each one still to come may overturn."""


class PiquetPlayer(Player[Piquet, View]):
    plays = Piquet
    thinks = True

    def rank(self, view: View, legal: Sequence[str]) -> list[str]:
        if view.phase is Phase.DECLARE:
            return sorted(legal, key=lambda move: move.startswith("sink"))
        if view.phase is Phase.EXCHANGE:
            return self._exchanges(view, may_stand="stand" in legal)
        cards = {move: CARDS[move.split()[1]] for move in legal if move != "show"}
        moves = sorted(cards, key=lambda move: self._by_thumb(cards[move], view))
        if self.level is Level.HARD and len(moves) > 1:
            moves = self._searched_plays(view, {move: cards[move] for move in moves})
        return moves + [move for move in legal if move not in cards]

    def values(self, view: View, legal: Sequence[str], tried: Collection[str]) -> Values:
        # Of cards that are worth the same, the one that a good player would expect comes first.
        plays = [move for move in legal if move.startswith("play")]
        plays.sort(key=lambda move: self._by_thumb(CARDS[move.split()[1]], view))
        return self._appraisal(view).values(list(dict.fromkeys([*plays, *legal])), tried)

    def solve(self, view: View, legal: Sequence[str]) -> Mapping[str, int] | None:
        return self._appraisal(view).solve(legal)

    def merits(self, view: View, move: str, chances: Mapping[str, float]) -> Mapping[str, str]:
        return dict(merits(view, self.seat, move))

    def contrast(self, view: View, move: str, rival: str) -> str:
        if view.phase is not Phase.EXCHANGE:
            return ""
        return contrast(view.hand, *(read_cards(each.partition(" ")[2]) for each in (move, rival)))

    def _appraisal(self, view: View) -> Appraisal:
        may_sink = self.game.options.declare == "manual"
        return Appraisal(view, self.seat, self.rng, self.budget, may_sink=may_sink)

    def _by_thumb(self, card: Card, view: View) -> tuple[int, int]:
        """Win cheaply, or else throw low. Lead the longest suit, or as a beginner, the aces."""
        if view.lead:
            return not beats(card, view.lead, None, strength), strength(card)
        height, length = strength(card), len(of_suit(view.hand, card.suit))
        return (-height, -length) if self.level is Level.EASY else (-length, -height)

    def _exchanges(self, view: View, *, may_stand: bool) -> list[str]:
        most = view.most_to_take[self.seat]
        if self.level is Level.HARD:
            moves = self._sifted_exchanges(view, may_stand=may_stand)
        elif self.level is Level.MEDIUM:
            moves = [as_move(sum(sparest_first(mask_of(view.hand))[: min(most, 5)]))]
        else:
            point = holdings(view.hand, Category.POINT)[0].cards
            spare = sorted(view.hand, key=lambda card: (strength(card), card in point))
            moves = [as_move(mask_of(spare[: min(most, EASY_EXCHANGE)]))]
        best = next(move for move in moves if move != "stand")
        if not may_stand:
            return [best]
        return ["stand", best] if moves[0] == "stand" else [best, "stand"]

    def _sifted_exchanges(self, view: View, *, may_stand: bool) -> list[str]:
        """Try many discards on a few imagined deals, then the best of them on more."""
        hand, most = mask_of(view.hand), view.most_to_take[self.seat]
        discards, is_elder = candidates(hand, most, may_stand=may_stand), self.seat == view.elder
        worth_of = self._stakes(view, doubt=10)

        def worth(prospects: dict[int, Prospect], move: str) -> float:
            prospect = prospects[discards[move].bit_count()]
            return worth_of(margin(hand - discards[move], prospect, is_elder=is_elder))

        moves = list(discards)
        for work, stay in SIFTINGS:
            sizes = sorted({discards[move].bit_count() for move in moves})
            world = partial(imagine, view, self.seat, sizes, self.rng)
            ranked = best_first(average_worth(moves, world, worth, self.budget(work // len(moves))))
            moves = ranked[:stay]
        return ranked

    def _searched_plays(self, view: View, cards: dict[str, Card]) -> list[str]:
        odds = likely_hands(view, self.seat, self.rng, self.budget(MOST_HANDS))
        samples, outcome = PLAYOUTS // len(cards), partial(played_out, view)
        # The endgame knows nothing of pique, which needs a younger who has yet to score.
        if len(view.hand) in ENDGAMES and all(view.tally.points):
            samples, outcome = ENDGAMES[len(view.hand)], partial(solved, Endgame(), view)
        samples = self.budget(samples)
        worlds = iter(self.rng.choices(list(odds), list(odds.values()), k=samples))
        gone = mask_of(card for trick in view.tricks for card in trick.cards)
        worth_of = self._stakes(view, doubt=4)

        @cache
        def worth(theirs: Mask, move: str) -> float:
            return worth_of(outcome(theirs & ~gone, cards[move]))

        return best_first(average_worth(list(cards), worlds.__next__, worth, samples))

    def _stakes(self, view: View, doubt: float) -> Callable[[float], float]:
        """What a further margin in this deal is worth. In the last deal, only winning matters."""
        options, totals = self.game.options, view.tally.totals
        to_come = 0.0 if options.length == "short" else (options.preset.deals or inf) - view.number
        if options.preset.goal:
            to_come = min(to_come, (options.preset.goal - max(totals)) / USUAL_SCORE)
        spread = doubt + DEAL_SWING * sqrt(max(0, to_come))
        lead = totals[self.seat] - totals[1 - self.seat]
        # The small straight part keeps it trying when the match is all but won or lost.
        return lambda margin: tanh((lead + margin) / spread) + margin / 500
