"""Schnapsen and Sixty-six: tricks and marriages, in a race to 66."""

from games.rules.schnapsen.game import Schnapsen, State, View
from games.rules.schnapsen.presets import Options

__all__ = ["Options", "Schnapsen", "State", "View"]
