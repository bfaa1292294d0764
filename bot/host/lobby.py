"""The buttons of a table before the deal."""

from dataclasses import replace

from bot.click import Click, Refusal
from bot.draw.text import listed, name
from bot.host.table import Table
from db.matches import Match, Seat, Status


async def accept(table: Table, click: Click) -> None:
    async with table.held():
        seat = _invited(table, click)
        await table.host.doorman.admit(table.match.guild_id, click.user_id)
        match = table.match.with_seat(seat, ready=True, name=click.interaction.user.display_name)
        await _deal_if(all(sitter.ready for sitter in match.seats), table, match, click)
        table.host.doorman.welcomed(match)


async def decline(table: Table, click: Click) -> None:
    async with table.held():
        seat = _invited(table, click)
        await table.stop(f"{name(table.match.seats[seat].name)} declined.", click)


async def join(table: Table, click: Click) -> None:
    async with table.held():
        match = _waiting(table)
        if match.seat_of(click.user_id) is not None:
            raise Refusal("You already have a seat. Now it needs someone else to join.")
        await table.host.doorman.admit(match.guild_id, click.user_id)
        newcomer = Seat(click.user_id, click.interaction.user.display_name)
        match = replace(match, seats=(*match.seats, newcomer))
        await _deal_if(len(match.seats) == table.cog.game.players[-1], table, match, click)


async def start(table: Table, click: Click) -> None:
    async with table.held():
        match = _waiting(table)
        if match.seat_of(click.user_id) != 0:
            raise Refusal(f"Only {name(match.seats[0].name)}, who opened the table, can start it.")
        if len(match.seats) not in table.cog.game.players:
            raise Refusal("Nobody has joined yet. To play alone, pick me as the `opponent`.")
        await table.start(match, click)


async def cancel(table: Table, click: Click) -> None:
    async with table.held():
        match = _waiting(table)
        seat = match.seat_of(click.user_id)
        if seat is None:
            raise Refusal("Only the players at this table can cancel it.")
        await leave(table, seat, f"{name(match.seats[seat].name)} cancelled it.", click)


async def leave(table: Table, seat: int, reason: str, click: Click | None = None) -> None:
    """Someone who joined an open table gives up the seat. Anyone else closes the table."""
    match = table.match
    if match.is_open and seat != 0:
        await table.change(
            replace(match, seats=match.seats[:seat] + match.seats[seat + 1 :]), click
        )
    else:
        await table.stop(reason, click)


async def wish(table: Table, click: Click, word: str) -> None:
    async with table.held():
        match = _waiting(table)
        seat = match.seat_of(click.user_id)
        if seat is None or word not in table.cog.wishes(table.position.game.options):
            raise Refusal("That is for the players at this table.")
        picks = tuple(sorted(set(match.seats[seat].picks) ^ {word}))
        await table.change(match.with_seat(seat, picks=picks), click)


def _waiting(table: Table) -> Match:
    if table.match.status is Status.PLAYING:
        raise Refusal("This match has already begun.")
    if table.match.status is not Status.WAITING:
        raise Refusal(f"This table has closed. Open another with `/{table.match.game}`.")
    return table.match


def _invited(table: Table, click: Click) -> int:
    match = _waiting(table)
    seat = match.seat_of(click.user_id)
    awaited = listed([name(sitter.name) for sitter in match.seats if not sitter.ready])
    if seat is None:
        raise Refusal(f"This challenge is for {awaited}. Make your own with `/{match.game}`.")
    if match.seats[seat].ready:
        raise Refusal(f"It's for {awaited} to answer. Press Cancel to take it back.")
    return seat


async def _deal_if(is_ready: bool, table: Table, match: Match, click: Click) -> None:
    await (table.start(match, click) if is_ready else table.change(match, click))
