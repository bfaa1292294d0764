"""What each move is worth, in game points for the deal."""

from collections.abc import Collection, Sequence
from functools import cache, partial
from random import Random

from games.cards import CARDS
from games.computer.players.schnapsen import habits
from games.computer.players.schnapsen.endgame import ClaimedEndgame
from games.computer.players.schnapsen.memory import Memory
from games.computer.players.schnapsen.search import CLOSE, CLOSING_DOUBT, foreseen
from games.computer.players.schnapsen.sketch import Guess, Sketch
from games.computer.values import Sampling, Stake, Values, estimate

SAMPLING = Sampling(rounds=((20, 6), (60, 3), (160, 1)), checks=220, slack=0.15)
THEN = ", "
"""Parts the moves of a line, as in `exchange, close, play AS`."""
WIN_OVER_LOSS = 4
"""The usual gap, in game points, between winning a deal and losing it."""


class Appraisal:
    def __init__(self, memory: Memory, seat: int, rng: Random, *, claims: bool) -> None:
        self._memory, self._seat, self._rng, self._claims = memory, seat, rng, claims

    def solve(self, legal: Sequence[str]) -> dict[str, int] | None:
        if not self._memory.is_certain:
            return None
        guess = self._memory.guess(self._rng)
        return {move: round(self._outcome(guess, move)) for move in legal}

    def values(
        self, legal: Sequence[str], tried: Collection[str], sampling: Sampling, stake: Stake
    ) -> Values:
        totals = self._memory.view.sheet.totals
        lead = totals[self._seat] - totals[1 - self._seat]
        if worths := self.solve(legal):
            return Values.exactly(worths, lead, stake)
        lines = {move: self._lines(move) for move in legal}
        guess = partial(self._memory.guess, self._rng)
        return estimate(lines, guess, cache(self._outcome), sampling, tried, lead, stake)

    def _lines(self, move: str) -> list[str]:
        """An exchange and a close leave the seat on lead, so each goes on to name a card."""
        if move not in ("exchange", CLOSE):
            return [move]
        sketch = self._sketch(Guess((), ()))
        _make(sketch, move)
        leads = [f"marry {card.code}" for card in sketch.hands[self._seat]]
        if move != CLOSE:
            leads += [f"{CLOSE}{THEN}{lead}" for lead in leads]
        can_claim = self._claims and sketch.has_trick[self._seat]
        return [f"{move}{THEN}{rest}" for rest in (*leads, *["claim"] * can_claim)]

    def _sketch(self, guess: Guess) -> Sketch:
        return Sketch.of(self._memory.pack, self._memory.view, self._seat, guess)

    def _outcome(self, guess: Guess, line: str) -> float:
        sketch, moves = self._sketch(guess), line.split(THEN)
        for move in moves:
            if move == "claim":
                return _claimed(sketch) * (1 if sketch.leader == self._seat else -1)
            _make(sketch, move)
        if sketch.stock:
            return foreseen(sketch, self._played_out)
        doubt = WIN_OVER_LOSS * CLOSING_DOUBT if CLOSE in moves else 0
        return sketch.solved(self._seat, claims=self._claims) - doubt

    def _played_out(self, sketch: Sketch) -> float:
        if self._claims and sketch.lead:
            # Whoever has led cannot claim, so the trick is played even if they have 66.
            tastes = habits.tastes(sketch)
            sketch.play(max(tastes, key=tastes.__getitem__))
        habits.play_on(sketch)
        return sketch.solved(self._seat)


def _make(sketch: Sketch, move: str) -> None:
    """`marry` leads a card, with its marriage if it has one. `play` passes a marriage over."""
    match move.split():
        case ["exchange"]:
            sketch.exchange()
        case ["close"]:
            sketch.close()
        case [verb, code]:
            points = sketch.points.copy()
            sketch.play(CARDS[code])
            if verb == "play" and sketch.lead:
                sketch.points = points


def _claimed(sketch: Sketch) -> int:
    seat, other = sketch.leader, 1 - sketch.leader
    marriage = sketch.pack.best_marriage(sketch.hands[seat]) if sketch.may_marry else 0
    return ClaimedEndgame(sketch.pack, sketch.closing).claiming(
        seat, sketch.points[seat] + marriage, sketch.points[other], sketch.has_trick[other]
    )
