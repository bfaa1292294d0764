"""Piquet's three levels, and what each decision is worth to the match."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import combinations
from math import inf, sqrt, tanh

from games.cards import CARDS, Card, of_suit, spell
from games.computer.player import Level, Player
from games.computer.players.piquet.exchange import Prospect, imagine, margin, sparest_first
from games.computer.players.piquet.masks import Mask, cards_in, mask_of, place_of, suits_of
from games.computer.players.piquet.playout import play_out
from games.computer.players.piquet.reading import likely_hands
from games.computer.search import average_worth, best_first
from games.rules.piquet import Piquet
from games.rules.piquet.deal import Phase
from games.rules.piquet.holdings import Category, holdings, strength
from games.rules.piquet.scoring import BONUS_AT, PIQUE, for_the_cards
from games.rules.piquet.view import View
from games.tricks import beats

EASY_EXCHANGE = 3
SIFTINGS = ((9000, 60), (6000, 16), (3500, 5), (2000, 1))
"""Each round of sifting the discards: how many outcomes are weighed, and how many discards stay."""
MOST_HANDS = {Level.MEDIUM: 40, Level.HARD: 2500}
PLAYOUTS = {Level.MEDIUM: 12, Level.HARD: 900}
USUAL_SCORE = 25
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
        moves = sorted(cards, key=lambda move: _beginners_order(cards[move], view))
        if self.level is not Level.EASY and len(moves) > 1:
            moves = self._searched_plays(view, {move: cards[move] for move in moves})
        return moves + [move for move in legal if move not in cards]

    def _exchanges(self, view: View, *, may_stand: bool) -> list[str]:
        most = view.most_to_take[self.seat]
        if self.level is Level.HARD:
            moves = self._sifted_exchanges(view, may_stand=may_stand)
        elif self.level is Level.MEDIUM:
            moves = [_exchange(sum(sparest_first(mask_of(view.hand))[: min(most, 5)]))]
        else:
            point = holdings(view.hand, Category.POINT)[0].cards
            spare = sorted(view.hand, key=lambda card: (strength(card), card in point))
            moves = [_exchange(mask_of(spare[: min(most, EASY_EXCHANGE)]))]
        best = next(move for move in moves if move != "stand")
        if not may_stand:
            return [best]
        return ["stand", best] if moves[0] == "stand" else [best, "stand"]

    def _sifted_exchanges(self, view: View, *, may_stand: bool) -> list[str]:
        """Try many discards on a few imagined deals, then the best of them on more."""
        hand, most = mask_of(view.hand), view.most_to_take[self.seat]
        sizes = list(range(0 if may_stand else 1, most + 1))[-4 if most <= 3 else -3 :]
        spare = sparest_first(hand)
        discards = {
            _exchange(sum(cards)): sum(cards)
            for size in reversed(sizes)
            for cards in combinations(spare[: max(size + 4, 9)], size)
        }
        worth_of = self._stakes(view, doubt=10)

        def worth(prospects: dict[int, Prospect], move: str) -> float:
            prospect = prospects[discards[move].bit_count()]
            return worth_of(
                margin(hand - discards[move], prospect, is_elder=self.seat == view.elder)
            )

        moves = list(discards)
        for work, stay in SIFTINGS:
            sizes = sorted({discards[move].bit_count() for move in moves})
            world = partial(imagine, view, self.seat, sizes, self.rng)
            ranked = best_first(average_worth(moves, world, worth, self.budget(work // len(moves))))
            moves = ranked[:stay]
        return ranked

    def _searched_plays(self, view: View, cards: dict[str, Card]) -> list[str]:
        most, listens = self.budget(MOST_HANDS[self.level]), self.level is Level.HARD
        odds = likely_hands(view, self.seat, self.rng, most, listens=listens)
        samples = self.budget(max(1, PLAYOUTS[self.level] // len(cards)))
        worlds = iter(self.rng.choices(list(odds), list(odds.values()), k=samples))
        gone = mask_of(card for trick in view.tricks for card in trick.cards)
        mine = suits_of(mask_of(view.hand))
        worth_of = self._stakes(view, doubt=4)

        @cache
        def worth(theirs: Mask, move: str) -> float:
            hands = [bytearray(mine), bytearray(suits_of(theirs & ~gone))]
            card = place_of(cards[move])
            lead, reply = (place_of(view.lead), card) if view.lead else (card, None)
            winners = play_out(hands[::-1] if self.seat else hands, view.leader, lead, reply)
            points = _points_to_come(view, winners)
            return worth_of(points[self.seat] - points[1 - self.seat])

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


def _exchange(discards: Mask) -> str:
    return f"exchange {spell(cards_in(discards))}" if discards else "stand"


def _beginners_order(card: Card, view: View) -> tuple[int, int]:
    """Lead the highest card. Win as cheaply as possible, or else throw the lowest."""
    if view.lead is None:
        return -strength(card), -len(of_suit(view.hand, card.suit))
    return not beats(card, view.lead, None, strength), strength(card)


def _points_to_come(view: View, winners: Sequence[int]) -> list[int]:
    """Each seat's further points in this deal, if the tricks that are left go to `winners`."""
    before = view.tally.points
    points, leader = list(before), view.leader
    points[leader] -= view.lead is not None
    may_pique = before[view.elder] < BONUS_AT
    for winner in winners:
        points[leader] += 1
        if may_pique and points[view.elder] >= BONUS_AT and not points[1 - view.elder]:
            points[view.elder] += PIQUE
            may_pique = False
        points[winner] += winner != leader
        leader = winner
    points[leader] += 1
    tricks = tuple(won + winners.count(seat) for seat, won in enumerate(view.tricks_won))
    for score in for_the_cards(tricks):
        points[score.seat] += score.points
    return [points[0] - before[0], points[1] - before[1]]
