"""Ratscrew is all reactions: see the pattern, and slap before the others."""

from collections.abc import Mapping, Sequence

from games.computer.player import Level, Plan, Player
from games.computer.reflexes import Reflexes
from games.rules.ratscrew import PATTERN_NAMES, Ratscrew, View
from games.words import say

REFLEXES = {
    Level.EASY: Reflexes(usual=2.6, misses=0.35, blunders=0.05),
    Level.MEDIUM: Reflexes(usual=1.35, misses=0.15, blunders=0.03),
    Level.HARD: Reflexes(usual=0.8, misses=0.04, blunders=0.01),
}
# The patterns that take a sum or a look back are slower to see.
SLOWER = {"top_bottom": 1.25, "tens": 1.2, "run": 1.3}
# A flip waits long enough for a person to slap the card that it covers.
FLIP_SECONDS = {Level.EASY: 2.4, Level.MEDIUM: 1.7, Level.HARD: 1.3}


class RatscrewPlayer(Player[Ratscrew, View]):
    plays = Ratscrew

    def rank(self, view: View, legal: Sequence[str]) -> list[str]:
        return sorted(legal, key=lambda move: (move == "slap") != (view.pattern is not None))

    def merits(self, view: View, move: str, chances: Mapping[str, float]) -> Mapping[str, str]:
        if move == "slap" and view.pattern:
            return {"slap": say("Pattern: {name}.", name=PATTERN_NAMES[view.pattern])}
        return {"flip": say("No pattern yet.")} if move == "flip" and not view.pattern else {}

    def plan(self, view: View, legal: Sequence[str]) -> Plan | None:
        reflexes = REFLEXES[self.level]
        odds = 1 - reflexes.misses if view.pattern else reflexes.blunders
        if "slap" in legal and self.rng.random() < odds:
            return Plan("slap", reflexes.seconds(self.rng) * SLOWER.get(view.pattern or "", 1))
        if "flip" in legal:
            return Plan("flip", FLIP_SECONDS[self.level] * self.rng.uniform(0.9, 1.2))
        return None
