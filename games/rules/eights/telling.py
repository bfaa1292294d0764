"""A move of Crazy Eights in words, for a replay."""

from collections.abc import Sequence

from games.rules.eights.table import Table
from games.words import joined, say


def told(before: Table, move: str, after: Table, names: Sequence[str]) -> str:
    """The move, and what it does to the next seat."""
    name = names[before.turn]
    if move == "pass":
        return say("{name} passes.", name=name)
    if after.awaits_reshuffle:
        return say("{name} draws, so the pile is shuffled to refill the stock.", name=name)
    if move == "draw":
        drawn = after.hands[before.turn][len(before.hand) :]
        return say("{name} draws {cards}.", name=name, cards=drawn)
    card = after.pile[0]
    if after.named:
        return say("{name} plays {card} and names {suit}.", name=name, card=card, suit=after.named)
    played = say("{name} plays {card}.", name=name, card=card)
    return joined(" ", [played, _effect(before, after, names)])


def _effect(before: Table, after: Table, names: Sequence[str]) -> str:
    if after.turns[-1].is_missed:
        return say("{name} misses a turn.", name=names[after.turns[-1].seat])
    if after.direction != before.direction:
        return say("Play changes direction.")
    if after.debt:
        return say("{name} owes {n} cards.", name=names[after.turn], n=after.debt)
    return ""
