"""By how much a race was won, in words."""

from games.words import say


def margin_words(milliseconds: int, is_estimate: bool) -> str:
    if is_estimate:
        return say("about {n} ms", n=milliseconds)
    return say("{n} ms", n=milliseconds)


def dead_heat(winner: str) -> str:
    """For a margin of 0. Taps with the same time go by the order in which they reach the bot."""
    return say("Dead heat: {name}'s tap arrived first.", name=winner)
