"""A match worth reviewing, and puzzles to solve or fail, on simcord."""

import re
from functools import cache

from games import puzzles
from games.log import Move
from games.review import perfect_line
from tests.support.sim import controls_of, reply_to

make_puzzle = cache(puzzles.make_puzzle)
PUZZLE = make_puzzle("schnapsen", "3")
RIGHT = PUZZLE.solution[0].move
WRONG = next(move for move in PUZZLE.after().legal(PUZZLE.seat) if move != RIGHT)


async def thrown_away(sim):
    """A match that Alice would have won, but for one move in its endgame."""
    players = [sim.alice, sim.bob][:: -1 if PUZZLE.seat else 1]
    deal, *moves = PUZZLE.log
    table = await sim.start("schnapsen", deal.layout, players=players, length="short")
    async with sim.held(table.id) as held:
        for move in [*moves, *perfect_line(PUZZLE.after(), Move(PUZZLE.seat, WRONG))]:
            await held.play(move)
    await sim.wait(2)
    return table


async def open_puzzle(sim, player, **options):
    return reply_to(await player.slash(sim.channel, "puzzle", **options))


def puzzle_on(message):
    _, game, day, *_ = controls_of(message)[0].custom_id.split(":")
    return make_puzzle(game, day)


def moves_on(message):
    ids = (each.custom_id for each in controls_of(message) if not each.disabled)
    return {re.split("[:,]", each)[-1]: each for each in ids if re.search(r" ..$", each)}


async def solve(player, message):
    puzzle = puzzle_on(message)
    for move in puzzle.solution:
        if move.seat == puzzle.seat:
            await player.click(message, custom_id=moves_on(message)[move.move])


async def fail(player, message):
    right = puzzle_on(message).solution[0].move
    while moves := moves_on(message):
        move = next((move for move in moves if move != right), right)
        await player.click(message, custom_id=moves[move])
