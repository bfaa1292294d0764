"""What each move is worth, in points for the deal."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from random import Random

from games.cards import CARDS, read_cards
from games.computer.players.piquet import exchange
from games.computer.players.piquet.masks import (
    BIT,
    NOTHING,
    Mask,
    claims,
    mask_of,
    place_of,
    suits_of,
)
from games.computer.players.piquet.playout import play_out
from games.computer.players.piquet.reading import MOST_HANDS, certain_hand, likely_hands
from games.computer.players.piquet.solver import Count, Solver, after_point, margin_of
from games.computer.values import Sampling, Values, estimate
from games.rules.piquet.deal import Phase
from games.rules.piquet.declarations import Answer
from games.rules.piquet.holdings import Category
from games.rules.piquet.scoring import Kind, Score, Tally, by_seat
from games.rules.piquet.view import View

EXCHANGES = Sampling(rounds=((24, 60), (120, 12), (400, 3), (800, 1)), checks=1000, slack=1.5)
CALLS = Sampling(rounds=((200, 1),), checks=200, slack=1)
PLAYOUTS = Sampling(rounds=((60, 4), (240, 1)), checks=300, slack=3)
ENDGAMES = Sampling(rounds=((30, 3), (80, 1)), checks=100, slack=0.5)
SOLVED_IF_GUESSED, SOLVED_IF_KNOWN = 7, 9
"""From how many cards in hand the rest is searched in full, and not played by thumb."""
SHOW = "show"


class Appraisal:
    def __init__(
        self, view: View, seat: int, rng: Random, budget: Callable[[int], int], *, may_sink: bool
    ) -> None:
        self._view, self._seat, self._rng, self._budget = view, seat, rng, budget
        self._may_sink = may_sink
        self._solver = Solver()
        self._lead = self._margin(view.tally.brought_forward)

    def solve(self, legal: Sequence[str]) -> dict[str, int] | None:
        view = self._view
        if view.phase is not Phase.PLAY or len(view.hand) > SOLVED_IF_KNOWN:
            return None
        theirs = certain_hand(view, self._seat, may_sink=self._may_sink)
        if theirs is None:
            return None
        return {move: self._played(theirs, move, is_solved=True) for move in legal}

    def values(self, legal: Sequence[str], tried: Collection[str]) -> Values:
        view, seat = self._view, self._seat
        if worths := self.solve(legal):
            return Values.exactly(worths, self._lead, self._stake)
        if view.phase is Phase.EXCHANGE:
            return self._exchanges("stand" in legal, tried)
        odds = likely_hands(view, seat, self._rng, self._budget(MOST_HANDS))
        is_solved = len(view.hand) <= SOLVED_IF_GUESSED
        sampling = ENDGAMES if is_solved else PLAYOUTS
        outcome: Callable[[Mask, str], float] = partial(self._played, is_solved=is_solved)
        if view.phase is Phase.DECLARE:
            sampling, outcome = CALLS, self._called
        sampling = sampling.scaled(self._budget)
        worlds = sampling.rounds[-1][0] + sampling.checks
        hands = iter(self._rng.choices(list(odds), list(odds.values()), k=worlds))
        lines = {move: [move] for move in legal if move != SHOW}
        tried = [move for move in tried if move != SHOW]
        values = estimate(
            lines, hands.__next__, cache(outcome), sampling, tried, self._lead, self._stake
        )
        # Showing the talon uses no turn, and what either seat learns by it is not weighed.
        shown = {SHOW: values.moves[values.best]} if SHOW in legal else {}
        return replace(values, moves={**values.moves, **shown})

    def _exchanges(self, may_stand: bool, tried: Collection[str]) -> Values:
        view, seat = self._view, self._seat
        hand, most = mask_of(view.hand), view.most_to_take[seat]
        discards = exchange.candidates(hand, most, may_stand=may_stand)
        lines = {move: [move] for move in discards}
        discards |= {move: mask_of(read_cards(move.partition(" ")[2])) for move in tried}
        so_far = self._margin(view.tally.points)

        def outcome(prospects: dict[int, exchange.Prospect], move: str) -> float:
            kept, prospect = hand - discards[move], prospects[discards[move].bit_count()]
            return so_far + exchange.margin(kept, prospect, is_elder=seat == view.elder)

        world = partial(exchange.imagine, view, seat, list(range(most + 1)), self._rng)
        return estimate(lines, world, outcome, EXCHANGES.scaled(self._budget), tried, self._lead)

    def _called(self, theirs: Mask, move: str) -> float:
        """The deal's margin after a call or a sink. What a sink hides is not weighed."""
        view, is_elder = self._view, self._seat == self._view.elder
        mine = mask_of(view.hand)
        elder, younger = (mine, theirs) if is_elder else (theirs, mine)
        elders, youngers = list(claims(elder)), list(claims(younger))
        for place, declaration in enumerate(view.declarations):
            if declaration.call is None:
                elders[place] = NOTHING
            if declaration.answer is Answer.GOOD:
                youngers[place] = NOTHING
        verb, category = move.split()
        if verb == "sink":
            (elders if is_elder else youngers)[list(Category).index(Category(category))] = NOTHING
        margin = exchange.elders_margin(elder, tuple(elders), younger, tuple(youngers))
        blanche = self._margin(by_seat(view.tally.scores, Kind.BLANCHE))
        return blanche + (margin if is_elder else -margin)

    def _played(self, dealt: Mask, move: str, *, is_solved: bool) -> int:
        """The deal's margin if the seat on turn makes `move`, and the opponent had `dealt`."""
        view, card, tally = self._view, CARDS[move.split()[1]], self._tally(dealt)
        if tally.has_reached_goal:
            return self._margin(tally.points)
        gone = mask_of(each for trick in view.tricks for each in trick.cards)
        mine = mask_of(view.hand + view.played_by(self._seat))
        i_lead = view.leader == self._seat
        hand, other = (each & ~gone for each in ((mine, dealt) if i_lead else (dealt, mine)))
        gain, count = 0, Count.of(tally, view.tricks_won, view.leader)
        if view.lead is None:
            gain, count = after_point(count)
        lead, reply = (view.lead, card) if view.lead else (card, None)
        if not is_solved:
            hands = [bytearray(suits_of(each)) for each in (hand, other)]
            winners = play_out(hands, 0, place_of(lead), place_of(reply) if reply else None)
            gain += margin_of(count, (one != then for one, then in pairwise([0, *winners])))
        elif reply:
            gain += self._solver.after_reply(hand, other, count, BIT[lead], BIT[reply])
        else:
            gain += self._solver.after_lead(hand, other, count, BIT[lead])
        return self._margin(tally.points) + (gain if i_lead else -gain)

    def _tally(self, dealt: Mask) -> Tally:
        """Until the first lead, what younger's calls scored must be worked out from a guess."""
        view = self._view
        if not view.is_blind:
            return view.tally
        blanche = tuple(score for score in view.tally.scores if score.kind is Kind.BLANCHE)
        tally = replace(view.tally, scores=blanche)
        for declaration, (_, points) in zip(view.declarations, claims(dealt), strict=True):
            if declaration.answer is Answer.GOOD:
                tally = tally.book(Score(view.elder, Kind.HOLDING, declaration.points, ""))
            elif declaration.answer is not Answer.EQUAL and points:
                tally = tally.book(Score(1 - view.elder, Kind.HOLDING, points, ""))
        return tally

    def _stake(self, margin: float) -> float:
        """With the goal a few tricks away, it is being ahead that counts, and not by how much."""
        view = self._view
        if view.tally.goal and max(view.tally.totals) + len(view.hand) + 1 >= view.tally.goal:
            return self._lead + margin > 0
        return margin

    def _margin(self, points: Sequence[int]) -> int:
        return points[self._seat] - points[1 - self._seat]
