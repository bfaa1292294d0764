"""Spit is mostly speed. What skill there is lies in keeping a run going, and the rival out."""

from collections.abc import Mapping, Sequence

from games.cards import Card
from games.computer.player import Level, Plan, Player
from games.computer.reflexes import Reflexes
from games.game import with_item
from games.rules.spit.game import Spit
from games.rules.spit.view import View, is_next_to
from games.words import say

REFLEXES = {
    Level.EASY: Reflexes(usual=3.4, misses=0.25, blunders=0.08),
    Level.MEDIUM: Reflexes(usual=2.0, misses=0.15, blunders=0.05),
    Level.HARD: Reflexes(usual=1.1, misses=0.05, blunders=0.02),
}
# A person who taps a card that does not fit is locked out for this long.
BLUNDER_SECONDS = 1.0

Places = tuple[Card | None, ...]


def longest_run(tops: Places, piles: Places) -> int:
    """How many of these cards could be played one after another, if the rival sat still."""
    return max(
        (
            1 + longest_run(with_item(tops, slot, None), with_item(piles, pile, card))
            for slot, card in enumerate(tops)
            for pile, top in enumerate(piles)
            if is_next_to(card, top)
        ),
        default=0,
    )


class SpitPlayer(Player[Spit, View]):
    plays = Spit

    def rank(self, view: View, legal: Sequence[str]) -> list[str]:
        return sorted(legal, key=lambda move: self._appeal(view, move), reverse=True)

    def merits(self, view: View, move: str, chances: Mapping[str, float]) -> Mapping[str, str]:
        verb, *places = move.split()
        tops = view.rows[self.seat].tops
        match verb, [int(place) for place in places]:
            case "play", [slot, pile] if (card := tops[slot]) and (top := view.piles[pile]):
                rest = with_item(tops, slot, None), with_item(view.piles, pile, card)
                if more := longest_run(*rest):
                    return {f"run {more}": say("{n} cards in a row.", n=1 + more)}
                return {move: say("It fits {top}.", top=top)}
            case "move", _:
                return {move: say("It frees a card.")}
            case "take", [pile] if view.pile_sizes[pile] < view.pile_sizes[1 - pile]:
                return {move: say("It is smaller.")}
        return {}

    def plan(self, view: View, legal: Sequence[str]) -> Plan | None:
        if view.is_stuck:
            # The host spits after its countdown, which gives a person time to get ready.
            return None
        if view.chooser is not None:
            return Plan(self.rank(view, legal)[0], REFLEXES[self.level].seconds(self.rng))
        # A person's tap cannot pick its pile, so neither does the computer's.
        taps = [moves[0] for slot in view.slots() if (moves := view.moves_from(self.seat, slot))]
        move = self.rng.choice(taps) if self.level is Level.EASY else self.rank(view, taps)[0]
        return Plan(move, self._reaction())

    def _reaction(self) -> float:
        """A miss only delays it: the table cannot spit while a play is left unmade."""
        reflexes = REFLEXES[self.level]
        seconds = reflexes.seconds(self.rng)
        if self.rng.random() < reflexes.misses:
            seconds += reflexes.seconds(self.rng)
        if self.rng.random() < reflexes.blunders:
            seconds += BLUNDER_SECONDS
        return seconds

    def _appeal(self, view: View, move: str) -> tuple[int, ...]:
        """Plays come before moves to a gap, which the rival cannot take away."""
        verb, *places = move.split()
        mine, theirs = view.rows[self.seat], view.rows[1 - self.seat]
        match verb, [int(place) for place in places]:
            case "play", [slot, pile]:
                piles = with_item(view.piles, pile, mine.tops[slot])
                run = longest_run(with_item(mine.tops, slot, None), piles)
                return 1, run - longest_run(theirs.tops, piles), mine.depths[slot]
            case "move", [slot, _]:
                return 0, mine.depths[slot]
            case "take", [pile]:
                return (-view.pile_sizes[pile],)
        return ()
