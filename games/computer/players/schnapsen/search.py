"""Tries each way to play in many guessed deals, and spends most on the ways that look best."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from games.cards import CARDS
from games.computer.players.schnapsen import habits
from games.computer.players.schnapsen.memory import Memory
from games.computer.players.schnapsen.sketch import Guess, Sketch
from games.computer.players.schnapsen.stakes import Stakes
from games.computer.search import average_worth, best_first, by_halving

CLOSE = "close"
# A solved ending lets the closer see the other hand, which flatters closing by about this much
# of the difference between winning and losing the deal.
CLOSING_DOUBT = 0.03
FEWEST_RIVALS = 2


def foreseen(sketch: Sketch, played_out: Callable[[Sketch], float]) -> float:
    """What a sketch is worth to the seat that has just played a card in it."""
    if not sketch.lead or len(sketch.stock) != 2:
        return played_out(sketch)
    # Before the last draw, the other seat knows enough to find its best reply fairly often.
    worths = []
    for card in sketch.hands[sketch.turn]:
        replied = sketch.copy()
        replied.play(card)
        worths.append(played_out(replied))
    return (min(worths) + played_out(sketch)) / 2


class Search:
    """A line is a move such as `play AS`, or a close with its lead, as in `close play AS`.

    Naming the lead keeps a close from being credited with a different lucky lead in every guess.
    """

    def __init__(self, memory: Memory, seat: int, stakes: Stakes, rng: Random) -> None:
        self._memory, self._seat, self._stakes, self._rng = memory, seat, stakes, rng
        self._doubt = CLOSING_DOUBT * (stakes.worth(2) - stakes.worth(-2))
        # Late in a deal the same few guesses come up again and again.
        self._sketch: Callable[[Guess], Sketch] = cache(self._drawn)
        self._worth: Callable[[Guess, str], float] = cache(self._played_well)

    def ranked(self, lines: Sequence[str], rounds: Sequence[int]) -> list[str]:
        """Each round makes that many guesses, and then drops the worse half of the lines."""
        level = dict.fromkeys(lines, 0.0)
        return by_halving(level, self._guess, self._worth, rounds, fewest=FEWEST_RIVALS)

    def solved(self, lines: Sequence[str]) -> list[str]:
        """By exact game points. Only for when the stock is gone, and there is one guess to make."""
        guess = self._guess()
        return best_first({line: self._after(guess, line).solved(self._seat) for line in lines})

    def by_luck(self, lines: Sequence[str], guesses: int) -> list[str]:
        """By how they fare under random play, to choose among lines that best play cannot part."""
        return best_first(average_worth(lines, self._guess, self._played_at_random, guesses))

    def _guess(self) -> Guess:
        return self._memory.guess(self._rng)

    def _drawn(self, guess: Guess) -> Sketch:
        return Sketch.of(self._memory.pack, self._memory.view, self._seat, guess)

    def _after(self, guess: Guess, line: str) -> Sketch:
        sketch = self._sketch(guess).copy()
        if line.startswith(CLOSE):
            sketch.close()
        sketch.play(CARDS[line.split()[-1]])
        return sketch

    def _played_well(self, guess: Guess, line: str) -> float:
        sketch = self._after(guess, line)
        if line.startswith(CLOSE):
            return self._played_out(sketch) - self._doubt
        return foreseen(sketch, self._played_out)

    def _played_out(self, sketch: Sketch) -> float:
        habits.play_on(sketch)
        return self._stakes.worth(sketch.solved(self._seat, *self._stakes.bounds))

    def _played_at_random(self, guess: Guess, line: str) -> float:
        sketch = self._after(guess, line)
        while (hand := sketch.hands[sketch.turn]) and not sketch.leader_is_out:
            allowed = sketch.pack.allowed(hand, sketch.lead) if sketch.lead else hand
            sketch.play(self._rng.choice(allowed))
        return sketch.solved(self._seat)
