"""The controls of a match in play that do not race: moves, picks, Auto and My hand."""

from weakref import WeakKeyDictionary

from bot import ids
from bot.controls.router import Router
from bot.gateway.click import Click
from bot.host.wiring import HostedTable
from bot.refusal import Refusal
from bot.table import presence
from db.matches import Dm
from games.log import Move
from games.words import say

DOUBLE_TAP = 0.7
"""Seconds, by Discord's clock, within which a seat's second move in a row is taken for a slip."""


def route(router: Router) -> None:
    router.add_at_table(ids.Play, Moves().play)
    router.add_at_table(ids.Pick, pick)
    router.add_at_table(ids.Unpick, unpick)
    router.add_at_table(ids.Auto, auto)
    router.add_at_table(ids.MyHand, my_hand)


class Moves:
    def __init__(self) -> None:
        self._last_stamps: WeakKeyDictionary[HostedTable, float] = WeakKeyDictionary()
        """When the latest move that a person made at each table was tapped."""

    async def play(self, table: HostedTable, click: Click, control: ids.Play) -> None:
        async with table.held() as held:
            seat = _seat(table, click)
            is_again = not table.cog.is_quick and held.snapshot.log.last_mover == seat
            if is_again and abs(click.stamp - self._last_stamps.get(table, 0)) < DOUBLE_TAP:
                raise Refusal(say("A double tap: only the first counted."))
            _check_version(table, control.version)
            move, match = Move(seat, click.choice or control.move), presence.seen(held.match, seat)
            await held.play_checked([move], held.snapshot.position.after(move), match)
            self._last_stamps[table] = click.stamp
        table.messages.answer(click)


async def pick(table: HostedTable, click: Click, control: ids.Pick) -> None:
    async with table.held() as held:
        seat = _seat(table, click)
        _check_version(table, control.version)
        picks = tuple(dict.fromkeys((*held.match.seats[seat].picks, control.item)))
        await held.save(held.match.with_seat(seat, picks=picks))
    table.messages.answer(click)


async def unpick(table: HostedTable, click: Click, control: ids.Unpick) -> None:
    async with table.held() as held:
        seat = _seat(table, click)
        _check_version(table, control.version)
        picks = tuple(item for item in held.match.seats[seat].picks if item != control.item)
        await held.save(held.match.with_seat(seat, picks=picks))
    table.messages.answer(click)


async def auto(table: HostedTable, click: Click, _: ids.Auto) -> None:
    async with table.held() as held:
        seat = held.snapshot.seat_in_play(click.user_id)
        was_on = held.match.seats[seat].auto
        # The clock did not run against this seat while the autopilot was moving for it.
        match = presence.seen(held.match, seat).with_seat(seat, auto=not was_on)
        await held.save(match, restart_clock=was_on)
    table.messages.answer(click)


async def my_hand(table: HostedTable, click: Click, _: ids.MyHand) -> None:
    seat = table.snapshot.seat_in_play(click.user_id)
    await table.personal.open_hand(seat, click)
    async with table.held() as held:
        if held.match.is_unfinished and held.match.seats[seat].dm is Dm.CLOSED:
            await held.save(held.match.with_seat(seat, dm=Dm.FOUND))


def _seat(table: HostedTable, click: Click) -> int:
    """The clicker's seat, if they are in a match that is running. Raises `Refusal`."""
    snapshot = table.snapshot
    if (sitter := snapshot.match.seat_of(click.user_id)) is not None:
        table.personal.follow_hand(sitter, click)
    seat = snapshot.seat_in_play(click.user_id)
    snapshot.check_running()
    return seat


def _check_version(table: HostedTable, version: int) -> None:
    if version != table.snapshot.version:
        raise Refusal(say("Play had moved on, so that did nothing."))
