"""The controls of a match in play: moves, taps, picks, Auto and My hand."""

from bot.click import Click, Refusal
from bot.host import screens
from bot.host.referee import Tap
from bot.host.table import Table
from bot.timing import now
from db.matches import Controls, Dm, Status
from games.log import Move


async def move(table: Table, click: Click, version: str, move: str) -> None:
    async with table.held():
        seat = _mover(table, click, version)
        await table.play([Move(seat, click.choice or move)], click)


async def pick(table: Table, click: Click, version: str, item: str) -> None:
    async with table.held():
        seat = _mover(table, click, version)
        picks = tuple(dict.fromkeys((*table.match.seats[seat].picks, item)))
        await table.change(table.match.with_seat(seat, picks=picks), click)


async def unpick(table: Table, click: Click, version: str, item: str) -> None:
    async with table.held():
        seat = _mover(table, click, version)
        picks = tuple(other for other in table.match.seats[seat].picks if other != item)
        await table.change(table.match.with_seat(seat, picks=picks), click)


async def tap(table: Table, click: Click, action: str) -> None:
    seat, reaction = table.player(click.user_id), table.cog.reaction
    if reaction and action == reaction[1] and table.match.controls is Controls.REACTION:
        raise Refusal(f"At this table, use the {reaction[0]} reaction.")
    time = click.stamp + table.host.link.lag
    shown = screens.version_shown(click.interaction.message)
    await table.referee.tap(Tap(seat, action, click.stamp, time, shown, click))


async def react(table: Table, user_id: int, emoji: str, *, added: bool) -> None:
    """Adding and removing count alike. There is no way to answer a reaction in private."""
    match, reaction, arrived = table.match, table.cog.reaction, now()
    seat = match.seat_of(user_id)
    if seat is None or match.seats[seat].level or match.status is not Status.PLAYING:
        return
    # A skin tone comes after the emoji itself.
    if not reaction or not emoji.startswith(reaction[0]) or match.controls is Controls.BUTTON:
        return
    if not table.referee.is_repeat(seat, added) and not table.host.link.is_down(match.guild_id):
        stamp = arrived - table.host.link.lag
        try:
            await table.referee.tap(Tap(seat, reaction[1], stamp, arrived, estimated=True))
        except Refusal:
            return


async def auto(table: Table, click: Click) -> None:
    async with table.held():
        seat = table.player(click.user_id)
        match = table.match.with_seat(seat, auto=not table.match.seats[seat].auto)
        # The clock did not run against this seat while the host was moving for it.
        await table.change(match if match.seats[seat].auto else table.clock.restarted(match), click)


async def my_hand(table: Table, click: Click) -> None:
    seat = table.player(click.user_id)
    await table.display.open_hand(seat, click)
    async with table.held():
        if table.match.is_live and table.match.seats[seat].dm is Dm.CLOSED:
            await table.change(table.match.with_seat(seat, dm=Dm.FOUND))


def _mover(table: Table, click: Click, version: str) -> int:
    if (sitter := table.match.seat_of(click.user_id)) is not None:
        table.display.follow(sitter, click)
    seat = table.player(click.user_id)
    table.check_in_play()
    if version != str(table.position.version):
        raise Refusal("The match had moved on, so that changed nothing. Here is how it stands.")
    return seat
