"""How `hard` discards when only winning the deal counts, and not by how much.

The forecasts are fitted to play for points, which builds slowly towards gin and loses more deals
than it wins. A race to knock needs little deadwood soon.
"""

from games.computer.players.gin.features import playing_on
from games.computer.players.gin.masks import Mask
from games.computer.players.gin.memory import Memory

NOW = 0.3
"""What a point of deadwood weighs, beside one that is expected after the next draw."""
NEW_MELD, DANGER = 40, 10
"""The deadwood that it is worth to make a meld on the next draw, or to deny the opponent one."""


def burden(memory: Memory, card: Mask) -> float:
    """How far from a knock the hand is, once `card` has gone."""
    hand = playing_on(memory, memory.hand ^ card, card)
    points = hand.next_deadwood + NOW * hand.deadwood
    return points - NEW_MELD * hand.next_meld + DANGER * hand.danger
