"""Playing an imagined deal to its end: by habit, or in the last tricks exactly."""

from collections.abc import Callable
from math import inf
from typing import TypeAlias

from games.computer.bits import Cards, each
from games.computer.players.tarok.cardsets import beats, replies
from games.computer.players.tarok.guessing import World
from games.computer.players.tarok.habits import usual_card, usual_lead, usual_reply

Judge: TypeAlias = Callable[[Cards, Cards], float]
"""The worth of a finished deal, from the cards that I won and the two of the last trick."""


def by_habit(world: World, lead: Cards, card: Cards, won: Cards, judge: Judge) -> float:
    """The worth of playing `card`, to `lead` if there is one, when both seats go on by habit."""
    mine, theirs, covers, beneath = world.mine, world.theirs, world.covers, world.beneath
    other = lead or usual_reply(theirs, mine, covers, card)
    i_lead = not lead
    while True:
        i_lead = not beats(other, card) if i_lead else beats(card, other)
        if i_lead:
            won |= card | other
        mine = mine & ~card | beneath.get(card, 0)
        theirs = theirs & ~other | beneath.get(other, 0)
        if not mine:
            return judge(won, card | other)
        if i_lead:
            card = usual_lead(mine, theirs, covers)
            other = usual_reply(theirs, mine, covers, card)
        else:
            other = usual_lead(theirs, mine, covers)
            card = usual_reply(mine, theirs, covers, other)


def from_the_start(world: World, i_lead: bool, judge: Judge) -> float:
    """The worth of a whole deal, when both seats play by habit."""
    lead = 0 if i_lead else usual_lead(world.theirs, world.mine, world.covers)
    return by_habit(world, lead, usual_card(world, lead), 0, judge)


def exactly(world: World, lead: Cards, card: Cards, won: Cards, judge: Judge) -> float:
    """The same, when both seats see every card and play their best."""
    beneath = world.beneath

    # Each returns the worth to the seat that leads, kept between `low` and `high`. `side` is 1 if
    # that is me, and -1 if not.

    def best_lead(
        ours: Cards, others: Cards, won: Cards, side: int, low: float, high: float
    ) -> float:
        for lead in each(ours):
            low = max(
                low, best_reply(ours, others, lead, replies(others, lead), won, side, low, high)
            )
            if low >= high:
                break
        return low

    def best_reply(
        ours: Cards,
        others: Cards,
        lead: Cards,
        choices: Cards,
        won: Cards,
        side: int,
        low: float,
        high: float,
    ) -> float:
        ours = ours & ~lead | beneath.get(lead, 0)
        for reply in each(choices):
            left = others & ~reply | beneath.get(reply, 0)
            winner = -side if beats(reply, lead) else side
            now_won = won | lead | reply if winner == 1 else won
            if not left:
                worth = side * judge(now_won, lead | reply)
            elif winner == side:
                worth = best_lead(ours, left, now_won, side, low, high)
            else:
                worth = -best_lead(left, ours, now_won, -side, -high, -low)
            high = min(high, worth)
            if low >= high:
                break
        return high

    mine, theirs = world.mine, world.theirs
    if lead:
        return -best_reply(theirs, mine, lead, card, won, -1, -inf, inf)
    return best_reply(mine, theirs, card, replies(theirs, card), won, 1, -inf, inf)
