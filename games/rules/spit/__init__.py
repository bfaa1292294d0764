"""Spit: no turns, and the first to shed their cards wins."""

from games.rules.spit.game import Options, Spit
from games.rules.spit.view import PILE_NAMES, Moved, Played, Row, Shared, Spat, View, is_next_to

__all__ = [
    "PILE_NAMES",
    "Moved",
    "Options",
    "Played",
    "Row",
    "Shared",
    "Spat",
    "Spit",
    "View",
    "is_next_to",
]
