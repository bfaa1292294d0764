"""How each level chooses."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache

from games.cards import Suit, of_suit
from games.computer.bits import Cards, above
from games.computer.player import Level, Player
from games.computer.players.tarok.cardsets import (
    BLANKS,
    CARD,
    EVERY_CARD,
    SUIT,
    VALUE,
    beats,
    set_of,
)
from games.computer.players.tarok.guessing import Guesser, World
from games.computer.players.tarok.habits import usual_card
from games.computer.players.tarok.merits import merits
from games.computer.players.tarok.playout import by_habit, exactly, from_the_start
from games.computer.players.tarok.stakes import Stakes
from games.computer.players.tarok.values import Appraisal
from games.computer.search import average_worth, best_first, by_halving, even_rounds
from games.computer.values import Values
from games.rules.tarok.game import PASS, TAKE, Tarok, View
from games.rules.tarok.pack import TRICKS

TRUMPS_TO_TAKE = 9
BIDDING_GUESSES = {Level.MEDIUM: 30, Level.HARD: 200}
VOTES = 12
TRICKS_TO_IMAGINE = 13_000
MOST_GUESSES = 80
HEAD_START = 30.0
"""For the card that habit plays, so that a few lucky guesses do not overrule it."""
EXACT_GUESSES = 12
EXACT_TRICKS = 4
EXACT_TRICKS_WHEN_OPEN = 6


class TarokPlayer(Player[Tarok, View]):
    plays = Tarok
    thinks = True

    def rank(self, view: View, legal: Sequence[str]) -> list[str]:
        if len(legal) == 1:
            return list(legal)
        guesser = Guesser(view, self.seat, self.game.options.is_strohmandeln, self.rng)
        if view.is_bidding:
            return [TAKE, PASS] if self._takes(view, guesser) else [PASS, TAKE]
        moves = _cheapest_first(legal)
        if self.level is Level.EASY:
            return self._at_a_glance(moves, guesser.lead)
        moves = self._by_habit(moves, guesser)
        return moves if self.level is Level.MEDIUM else self._by_search(moves, view, guesser)

    def values(self, view: View, legal: Sequence[str], tried: Collection[str]) -> Values:
        moves = legal if view.is_bidding else _cheapest_first(legal)
        appraisal = Appraisal(self.game.options, view, self.seat, self.rng)
        return appraisal.values(moves, tried, self.budget)

    def solve(self, view: View, legal: Sequence[str]) -> Mapping[str, int] | None:
        return Appraisal(self.game.options, view, self.seat, self.rng).solve(legal)

    def merits(self, view: View, move: str, chances: Mapping[str, float]) -> Mapping[str, str]:
        return dict(merits(view, self.seat, move))

    def _stakes(self, view: View, declarer: int | None) -> Stakes:
        options, totals = self.game.options, view.sheet.totals
        is_last_deal = view.sheet.deals + 1 == options.deals
        return Stakes(
            options.is_strohmandeln,
            None if declarer is None else declarer == self.seat,
            totals[self.seat] - totals[1 - self.seat] if is_last_deal else None,
        )

    def _takes(self, view: View, guesser: Guesser) -> bool:
        if self.level is Level.EASY:
            return len(of_suit(view.hand, Suit.TRUMPS)) >= TRUMPS_TO_TAKE
        taking, passing = self._stakes(view, self.seat), self._stakes(view, None)

        def gain(won: Cards, last_trick: Cards) -> float:
            return taking.worth(won, last_trick) - passing.worth(won, last_trick)

        guesses, i_lead = self.budget(BIDDING_GUESSES[self.level]), view.leader == self.seat
        return sum(from_the_start(guesser.imagine(), i_lead, gain) for _ in range(guesses)) > 0

    def _at_a_glance(self, cheapest_first: list[str], lead: Cards) -> list[str]:
        """Lead anything cheap. Win a trick as cheaply as may be, or else lose it so."""
        if lead:
            return sorted(cheapest_first, key=lambda move: not beats(CARD[move], lead))
        return sorted(cheapest_first, key=lambda move: VALUE[CARD[move]] + self.rng.random())

    def _by_habit(self, moves: list[str], guesser: Guesser) -> list[str]:
        worlds = (guesser.imagine() for _ in range(self.budget(VOTES)))
        if self.level is Level.MEDIUM:
            # It overlooks the worth of opening piles, which leaves it midway between the others.
            worlds = (replace(world, covers=0) for world in worlds)
        votes = Counter(usual_card(world, guesser.lead) for world in worlds)
        return sorted(moves, key=lambda move: -votes[CARD[move]])

    def _by_search(self, moves: list[str], view: View, guesser: Guesser) -> list[str]:
        tricks = (trick for trick in view.tricks if trick.winner == self.seat)
        won = set_of(card for trick in tricks for card in trick.cards)
        judge = cache(self._stakes(view, view.declarer).worth)
        tricks_left = TRICKS - len(view.tricks)
        # With nothing face down, the rival holds whatever has not been seen.
        is_open = not any(pile.down for side in view.sides for pile in side.piles)
        is_exact = tricks_left <= (EXACT_TRICKS_WHEN_OPEN if is_open else EXACT_TRICKS)
        play_out = exactly if is_exact else by_habit

        def worth(world: World, move: str) -> float:
            return play_out(world, guesser.lead, CARD[move], won, judge)

        distinct = _distinct(moves, view)
        if is_open or is_exact:
            guesses = 1 if is_open else self.budget(EXACT_GUESSES)
            ranked = best_first(average_worth(distinct, guesser.imagine, worth, guesses))
        else:
            trials = min(TRICKS_TO_IMAGINE // tricks_left, MOST_GUESSES * len(distinct))
            head_starts = dict.fromkeys(distinct, 0.0) | {distinct[0]: HEAD_START}
            rounds = even_rounds(len(distinct), self.budget(trials))
            ranked = by_halving(head_starts, guesser.imagine, worth, rounds)
        return ranked + [move for move in moves if move not in distinct]


def _cheapest_first(moves: Sequence[str]) -> list[str]:
    return sorted(moves, key=lambda move: (VALUE[CARD[move]], CARD[move]))


def _distinct(moves: list[str], view: View) -> list[str]:
    """The first of each run of moves that come to the same: cheap neighbours in the hand."""
    alike = set_of(view.hand) & BLANKS
    in_play = EVERY_CARD - set_of(card for trick in view.tricks for card in trick.cards)
    firsts: dict[tuple[Cards, Cards], str] = {}
    for move in moves:
        card = CARD[move]
        # The cards of a run have the same other cards above them.
        others_above = above(in_play & SUIT[card] & ~alike, card)
        firsts.setdefault((SUIT[card] if card & alike else card, others_above), move)
    return list(firsts.values())
