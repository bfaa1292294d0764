"""Piquet: exchange with the talon, declare point, sequences and sets, then play twelve tricks."""

from games.rules.piquet.game import Piquet

__all__ = ["Piquet"]
