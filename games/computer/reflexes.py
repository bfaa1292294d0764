"""Reactions like a person's, for the games that are races."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True, slots=True)
class Reflexes:
    usual: float
    """The median reaction, in seconds. It includes the lag that a person's connection adds."""
    misses: float
    """The share of chances that go unnoticed."""
    blunders: float
    """The share of moments at which it goes for a chance that is not there."""

    def seconds(self, rng: Random) -> float:
        # People are now and then much slower than usual, but never much faster.
        return self.usual * max(0.65, rng.lognormvariate(0, 0.25))
