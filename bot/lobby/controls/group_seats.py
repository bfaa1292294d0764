"""Arranging a table for a group: adding and removing computers, and changing seats."""

from dataclasses import replace

from bot import ids
from bot.gateway.click import Click
from bot.lobby.controls.seating import check_in_charge, waiting
from bot.lobby.hosted_table import HostedTable
from bot.lobby.router import Router
from bot.refusal import Refusal
from bot.table.computers import filled, last_computer, new_computer, usual_level
from games.computer.player import Level
from games.words import say


def route(router: Router) -> None:
    router.add_at_table(ids.ChooseComputer, choose_computer)
    router.add_at_table(ids.ChangeSeats, change_seats)


async def choose_computer(table: HostedTable, click: Click, _: ids.ChooseComputer) -> None:
    async with table.held() as held:
        check_in_charge(held.match, click)
        seats = list(held.match.seats)
        if click.choice not in list(Level):
            if (last := last_computer(seats)) is not None:
                del seats[last]
        elif len(seats) < table.cog.game.players[-1]:
            seats.append(new_computer(seats, click.bot_id, Level(click.choice)))
        else:
            raise Refusal(say("Every seat is taken. Press Start."))
        await held.save(replace(held.match, seats=tuple(seats)))
    table.messages.answer(click)


async def change_seats(table: HostedTable, click: Click, _: ids.ChangeSeats) -> None:
    """All but the first seat move on one. Computers hold the empty seats until people join."""
    async with table.held() as held:
        match = waiting(held.match)
        if match.seat_of(click.user_id) is None:
            raise Refusal(say("That is for the players at this table."))
        table.double_taps.count(0, f"seats {click.user_id}", click.stamp)
        size, level = table.cog.game.players[0], usual_level(match.seats)
        first, *others, last = filled(match.seats, size, click.bot_id, level)
        await held.save(replace(match, seats=(first, last, *others)))
    table.messages.answer(click)
