"""The two decisions of Spades: what to bid, and what to play."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from games.computer.bits import Cards
from games.computer.player import Merits
from games.computer.players.spades.bidding import (
    POSSIBLE_NIL,
    expected_tricks,
    nil_chance,
    tricks_to_bid,
    usual_bid,
)
from games.computer.players.spades.guessing import BidReader
from games.computer.players.spades.habits import play_out, usual_card
from games.computer.players.spades.merits import bid_merits, play_merits
from games.computer.players.spades.table import PARTNER, SpadesTable
from games.computer.players.whist.cardsets import CARD, EVERY_CARD, MOVE, SPADES
from games.computer.players.whist.decision import Decision, Ending, run_of, usual_first
from games.computer.players.whist.guessing import Hands
from games.rules.spades.game import Options, View, highest_bid
from games.rules.spades.scoring import BAG_LIMIT, BAG_PENALTY, NIL, SIDES, side_results
from games.whist import SEATS

BAG_COST = 0.8 * BAG_PENALTY / BAG_LIMIT
"""For each bag that is carried over. The match may end before it is paid for."""
NIL_DOUBT = 15
"""What a nil must gain in the search, in points, since people attack one harder than habit does."""


class _SpadesDecision(Decision):
    def __init__(self, view: View, seat: int, rng: Random, options: Options) -> None:
        self._view, self._seat, self._options = view, seat, options
        self._table = SpadesTable.seen_in(view, seat, options)
        self._hand = self._table.hands[seat]
        self._reader = BidReader(view, seat, self._table, rng)

    def imagine(self) -> Hands:
        return self._reader.deal()

    def _ending(self, table: SpadesTable) -> Ending:
        bags, side = self._view.bags, self._seat % SIDES
        return _ending(table.bids, tuple(table.won), bags, side, table.nil_helps)


class Bidding(_SpadesDecision):
    work, head_start = 16_000, 100

    def by_habit(self, legal: Sequence[str]) -> list[str]:
        return _nearest_first(legal, usual_bid(self._hand, self._view.bids[PARTNER[self._seat]]))

    def at_a_glance(self, legal: Sequence[str], rng: Random) -> str:
        """Never nil by choice, and often a trick too few."""
        return _nearest_first(legal, max(1, int(expected_tricks(self._hand) - rng.random())))[0]

    def lines(self, by_habit: Sequence[str]) -> list[str]:
        usual = tricks_to_bid(self._hand)
        bids = {max(1, usual - 1), usual, usual + 1}
        if nil_chance(self._hand) >= POSSIBLE_NIL and self._view.bids[PARTNER[self._seat]] != NIL:
            bids.add(NIL)
        return [by_habit[0], *(move for move in by_habit[1:] if bid_of(move) in bids)]

    def merits(self, move: str) -> Merits:
        return bid_merits(self._hand, bid_of(move))

    def ending(self, hands: Hands, line: str) -> Ending:
        bids = list(self._view.bids)
        bids[self._seat] = bid_of(line)
        for seat in ((self._seat + step) % SEATS for step in range(1, SEATS)):
            if bids[seat] is None:
                usual = usual_bid(hands[seat], bids[PARTNER[seat]])
                bids[seat] = min(usual, highest_bid(tuple(bids), seat))
        table = SpadesTable.after_bids(tuple(bids), self._options)
        table.hands, table.turn = hands[:], self._view.leader
        play_out(table, usual_card(table))
        points, outlook = self._ending(table)
        return Ending(points, outlook - NIL_DOUBT * (bid_of(line) == NIL))


class Playing(_SpadesDecision):
    work, head_start = 9_000, 40

    def by_habit(self, legal: Sequence[str]) -> list[str]:
        return usual_first(legal, usual_card(self._table))

    def at_a_glance(self, legal: Sequence[str], rng: Random) -> str:
        """Habit, but it takes every trick that it can, and forgets all played cards but spades."""
        table = self._table.dealt(self._table.hands)
        table.minds_bags, table.lacks = False, [0] * SEATS
        # Whether spades are broken is a rule, and not left to memory.
        table.unplayed = (table.unplayed | ~SPADES & EVERY_CARD) & ~table.trick
        card = usual_card(table)
        return MOVE[card] if card & self._loyal_cards() else self.by_habit(legal)[0]

    def lines(self, by_habit: Sequence[str]) -> list[str]:
        loyal = self._loyal_cards()
        return [move for move in by_habit if CARD[move] & loyal] or list(by_habit)

    def _loyal_cards(self) -> Cards:
        """Those that a partner would not complain of, whatever a few guessed deals may say."""
        table, partner = self._table, PARTNER[self._seat]
        if not table.trick or table.winner != partner or table.is_nil[self._seat]:
            return self._hand
        if table.is_nil[partner]:
            return table.winners_among(self._hand)
        if table.is_partners_trick():
            return self._hand ^ table.winners_among(self._hand & SPADES)
        return self._hand

    def merits(self, move: str) -> Merits:
        return play_merits(self._table, CARD[move])

    def alike(self, move: str) -> tuple[Cards, Cards]:
        return run_of(self._table, CARD[move])

    def ending(self, hands: Hands, line: str) -> Ending:
        table = self._table.dealt(hands)
        play_out(table, CARD[line])
        return self._ending(table)


def bid_of(move: str) -> int:
    return int(move.removeprefix("bid "))


def _nearest_first(legal: Sequence[str], bid: int) -> list[str]:
    """Nil is not near to 1, but a different plan."""
    return sorted(legal, key=lambda move: abs((bid_of(move) or -2) - (bid or -2)))


@lru_cache(maxsize=4096)
def _ending(
    bids: tuple[int, ...],
    won: tuple[int, ...],
    bags: tuple[int, ...],
    side: int,
    nil_helps: bool,
) -> Ending:
    results = side_results(bids, won, bags, nil_helps=nil_helps)
    more_bags = results[side].bags_left - results[1 - side].bags_left
    return Ending(tuple(result.points for result in results), -BAG_COST * more_bags)
