"""The two decisions of Hearts: what to pass, and what to play."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random

from games.cards import read_cards, spell
from games.computer.bits import Cards
from games.computer.player import Merits
from games.computer.players.hearts.habits import play_out, usual_card, usual_lead
from games.computer.players.hearts.merits import pass_merits, play_merits
from games.computer.players.hearts.passing import moon_pass, quick_pass, safest_passes
from games.computer.players.hearts.table import QUEEN, HeartsTable
from games.computer.players.whist.cardsets import BIT, CARD, MOVE, SUIT_AT, cards_in, set_of
from games.computer.players.whist.decision import Decision, Ending, run_of, usual_first
from games.computer.players.whist.guessing import Guesser, Hands
from games.rules.hearts.game import FIRST_LEAD, View
from games.rules.hearts.passing import PASS
from games.whist import HAND_SIZE, SEATS

MOON = ", moon"
MOON_PROBES = 6
"""A plan for the moon is searched only if it comes off in one of this many guesses."""
MOON_DREAD = 6
"""How much worse than its points a rival's moon is taken to be, since players hate to allow one."""
PASSES_SEARCHED = 4
WHIM = 0.25
"""How often a beginner plays any card that is not plainly bad."""


class _HeartsDecision(Decision):
    def __init__(self, view: View, seat: int, rng: Random, *, jack: bool) -> None:
        self._view, self._seat = view, seat
        self._table = table = HeartsTable.seen_in(view, seat, jack=jack)
        self._hand = table.hands[seat]
        self._suspect = table.suspect(seat)
        known = table.hands[:]
        known[view.direction.receiver(seat)] |= set_of(view.passed) & table.unplayed
        sizes = [HAND_SIZE] * SEATS if view.is_passing else view.hand_sizes
        self._guesser = Guesser(known, sizes, table.unplayed, table.lacks, rng)

    def imagine(self) -> Hands:
        return self._guesser.deal()

    def ending(self, hands: Hands, line: str) -> Ending:
        table = self._played_out(hands, line)
        is_shot_at = table.shooter not in (None, self._seat) and table.is_moon
        return Ending(table.points(), -MOON_DREAD if is_shot_at else 0)

    @abstractmethod
    def _played_out(self, hands: Hands, line: str) -> HeartsTable: ...

    def _may_shoot(self, line: str) -> bool:
        tables = (self._played_out(self.imagine(), line) for _ in range(MOON_PROBES))
        return any(table.is_moon and table.shooter == self._seat for table in tables)


class Passing(_HeartsDecision):
    work, head_start = 14_000, 25

    def by_habit(self, legal: Sequence[str]) -> list[str]:
        passes = safest_passes(self._hand, keep=self._table.jack)
        return [_move(cards) for cards in passes[:PASSES_SEARCHED]]

    def at_a_glance(self, legal: Sequence[str], rng: Random) -> str:
        return _move(quick_pass(self._hand))

    def lines(self, by_habit: Sequence[str]) -> list[str]:
        moon = _move(moon_pass(self._hand)) + MOON
        return [*by_habit, moon] if self._may_shoot(moon) else list(by_habit)

    def merits(self, move: str) -> Merits:
        return pass_merits(self._hand, self.alike(move))

    def alike(self, move: str) -> Cards:
        return set_of(read_cards(move.removeprefix(PASS)))

    def _played_out(self, hands: Hands, line: str) -> HeartsTable:
        passes = [quick_pass(hand) for hand in hands]
        passes[self._seat] = self.alike(line.removesuffix(MOON))
        giver = self._view.direction.giver
        table = self._table.dealt([hands[n] ^ passes[n] | passes[giver(n)] for n in range(SEATS)])
        table.turn = next(seat for seat in range(SEATS) if table.hands[seat] & BIT[FIRST_LEAD])
        table.shooter = self._seat if line.endswith(MOON) else None
        play_out(table, BIT[FIRST_LEAD])
        return table


class Playing(_HeartsDecision):
    work, head_start = 11_000, 12

    def by_habit(self, legal: Sequence[str]) -> list[str]:
        return usual_first(legal, usual_card(self._table))

    def at_a_glance(self, legal: Sequence[str], rng: Random) -> str:
        """Habit, but a lead is in any suit, and now and then a card is picked on a whim."""
        table = self._table
        harmless = [move for move in legal if CARD[move] < QUEEN]
        if not harmless or table.threat is not None or table.trick & QUEEN:
            return self.by_habit(legal)[0]
        move = rng.choice(harmless)
        if not table.trick:
            suit = SUIT_AT[CARD[move].bit_length()]
            leads = sum(CARD[each] for each in harmless) & suit
            return MOVE[usual_lead(table, leads)]
        return move if rng.random() < WHIM else self.by_habit(legal)[0]

    def lines(self, by_habit: Sequence[str]) -> list[str]:
        table = self._table
        if len(by_habit) == 1 or not table.can_shoot(self._seat):
            return list(by_habit)
        shooting = table.dealt(table.hands)
        shooting.shooter = self._seat
        if not self._may_shoot(MOVE[usual_card(shooting)] + MOON):
            return list(by_habit)
        return [*by_habit, *(move + MOON for move in by_habit)]

    def merits(self, move: str) -> Merits:
        return play_merits(self._table, CARD[move])

    def alike(self, move: str) -> tuple[Cards, Cards]:
        return run_of(self._table, CARD[move], QUEEN | self._table.jack)

    def _played_out(self, hands: Hands, line: str) -> HeartsTable:
        move = line.removesuffix(MOON)
        if self._suspect is not None:
            table = self._played(hands, move, self._suspect)
            if table.is_moon:
                return table
        shooter = self._table.shooter if move == line else self._seat
        return self._played(hands, move, shooter)

    def _played(self, hands: Hands, move: str, shooter: int | None) -> HeartsTable:
        table = self._table.dealt(hands)
        table.shooter = shooter
        play_out(table, CARD[move])
        return table


def _move(cards: Cards) -> str:
    return f"{PASS} {spell(reversed(cards_in(cards)))}"
