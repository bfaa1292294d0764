"""Helpers for tables of three or more on simcord."""

from math import inf
from random import Random

from games.cards import FULL_PACK, read_cards, spell, without
from games.log import Move
from tests.support.sim import SimTable


def eights_deal(*hands, starter):
    """The stock has the plain cards on top, so that a few draws change nothing."""
    rest = without(FULL_PACK, *read_cards(" ".join([*hands, starter])))
    stock = sorted(rest, key=lambda card: card.rank in "28QA")
    return {"hands": list(hands), "starter": starter, "stock": spell(stock), "leader": 0}


def newest_table(sim):
    return SimTable(sim, sim.tables[-1].match.id, sim.channel.id)


async def play_to_the_end(sim, table, people, prefer=("play",), most=inf):
    """Make these seats' moves directly, by the first verb that they can, and wait for the rest."""
    rng = Random(0)
    while most and not (position := await table.position()).outcome:
        seat = next((seat for seat in position.awaited if seat in people), None)
        if seat is None:
            await sim.wait(3)
            continue
        legal = position.legal(seat)
        liked = [move for verb in prefer for move in legal if move.startswith(verb)]
        move = position.game.spelt_out(position.state, seat, (liked or legal)[0], rng)
        async with sim.held(table.id) as held:
            await held.play(Move(seat, move))
        await sim.env.settle()
        most -= 1
