"""The controls of a match in play that do not race: moves, picks, Auto and My hand."""

from weakref import WeakKeyDictionary

from bot import ids
from bot.gateway.click import Click
from bot.lobby.feature_hooks import FeatureHooks
from bot.lobby.hosted_table import HostedTable
from bot.lobby.router import Router
from bot.messages.screens.match import Note
from bot.refusal import Refusal
from bot.table import presence
from bot.table.double_taps import DoubleTap
from bot.table.stand_ins import back_at_the_table
from db.values.matches import Dm
from games.log import Move
from games.position import Position
from games.words import say

DOUBLE_TAP = 0.7
"""Seconds, by Discord's clock, within which a seat's second move in a row is taken for a slip."""


def route(router: Router, hooks: FeatureHooks) -> None:
    moves = Moves(hooks)
    router.add_at_table(ids.Play, moves.play)
    router.add_at_table(ids.PlayAnyway, moves.play)
    router.add_at_table(ids.TakeBack, moves.take_back)
    router.add_at_table(ids.NextDeal, moves.next_deal)
    router.add_at_table(ids.Pick, pick)
    router.add_at_table(ids.Unpick, unpick)
    router.add_at_table(ids.Auto, auto)
    router.add_at_table(ids.MyHand, my_hand)


class Moves:
    def __init__(self, hooks: FeatureHooks) -> None:
        self._hooks = hooks
        self._last_taps = WeakKeyDictionary[HostedTable, dict[int, tuple[int, float]]]()
        """For each seat, the version that its last move or Next deal led to, and its time."""

    async def play(self, table: HostedTable, click: Click, control: ids.Play) -> None:
        is_checked = table.match.has_coach and not isinstance(control, ids.PlayAnyway)
        if is_checked and await self._is_questioned(table, click, control):
            return
        async with table.held() as held:
            move, position = self._move(table, click, control)
            match = back_at_the_table(presence.seen(held.match, move.seat), move.seat)
            await held.play_checked([move], position, match)
            self._note(table, move.seat, click)
        table.messages.answer(click)

    async def take_back(self, table: HostedTable, click: Click, _: ids.TakeBack) -> None:
        """The move was never made, so the hand has only to be drawn as it was."""
        if self._is_too_soon(table, _seat(table, click), click):
            raise DoubleTap
        table.messages.answer(click)

    def _move(self, table: HostedTable, click: Click, control: ids.Play) -> tuple[Move, Position]:
        """What a click stands for, and where that leads. Raises `Refusal` or `RuleError`."""
        seat = _seat(table, click)
        if not table.cog.is_quick and self._is_too_soon(table, seat, click):
            if isinstance(control, ids.PlayAnyway):
                raise DoubleTap
            raise Refusal(say("That looked like a double tap, so only the first counted."))
        _check_version(table, seat, control.version)
        move = Move(seat, click.choice or control.move)
        return move, table.snapshot.position.after(move)

    async def _is_questioned(self, table: HostedTable, click: Click, control: ids.Play) -> bool:
        """Answer with the coach's warning, if there is one.

        The move is judged before it is made, so taking it back can show the player no new card.
        """
        move, _ = self._move(table, click, control)
        position, voice = table.snapshot.position, table.personal.voice(move.seat)
        for coach in self._hooks.coaches:
            if warning := await coach(position, move, voice):
                _check_version(table, move.seat, control.version)
                self._note(table, move.seat, click)
                table.messages.answer(click, Note(warning, move.move))
                return True
        return False

    async def next_deal(self, table: HostedTable, click: Click, control: ids.NextDeal) -> None:
        async with table.held() as held:
            seat, deal_end = _seat(table, click), held.snapshot.log.deal_end
            # This button appears where the last card was, so a double tap would skip the count.
            if self._is_too_soon(table, seat, click):
                raise DoubleTap
            is_current = deal_end is not None and deal_end.version == control.version
            if is_current and held.match.seats[seat].is_reading:
                await held.stop_reading(seat)
                self._note(table, seat, click)
        table.messages.answer(click)

    def _is_too_soon(self, table: HostedTable, seat: int, click: Click) -> bool:
        """Whether a tap comes just after the seat's last, with nobody else's move between."""
        version, stamp = self._last_taps.get(table, {}).get(seat, (0, 0))
        return version == table.snapshot.version and abs(click.stamp - stamp) < DOUBLE_TAP

    def _note(self, table: HostedTable, seat: int, click: Click) -> None:
        self._last_taps.setdefault(table, {})[seat] = table.snapshot.version, click.stamp


async def pick(table: HostedTable, click: Click, control: ids.Pick) -> None:
    async with table.held() as held:
        seat = _seat(table, click)
        _check_version(table, seat, control.version)
        table.double_taps.count(seat, f"pick {control.item}", click.stamp)
        picks = tuple(dict.fromkeys((*held.match.seats[seat].picks, control.item)))
        await held.save(presence.seen(held.match, seat).with_seat(seat, picks=picks))
    table.messages.answer(click)


async def unpick(table: HostedTable, click: Click, control: ids.Unpick) -> None:
    async with table.held() as held:
        seat = _seat(table, click)
        _check_version(table, seat, control.version)
        table.double_taps.count(seat, f"pick {control.item}", click.stamp)
        picks = tuple(item for item in held.match.seats[seat].picks if item != control.item)
        await held.save(presence.seen(held.match, seat).with_seat(seat, picks=picks))
    table.messages.answer(click)


async def auto(table: HostedTable, click: Click, _: ids.Auto) -> None:
    async with table.held() as held:
        seat = held.snapshot.seat_in_play(click.user_id)
        table.double_taps.count(seat, f"auto {seat}", click.stamp)
        was_on = held.match.seats[seat].auto
        match = presence.seen(held.match, seat).with_seat(seat, auto=not was_on)
        await held.save(match)
    table.messages.answer(click)


async def my_hand(table: HostedTable, click: Click, _: ids.MyHand) -> None:
    seat = table.snapshot.seat_in_play(click.user_id)
    async with table.held() as held:
        match = presence.seen(held.match, seat).with_seat(seat, dm=_dm_after(table, seat, click))
        if held.match.is_unfinished and match != held.match:
            await held.save(match)
    await table.messages.open_hand(seat, click)


def _dm_after(table: HostedTable, seat: int, click: Click) -> Dm:
    """A group's hands change with every move, so each is kept only where its owner last asked."""
    match, dm = table.match, table.match.seats[seat].dm
    if dm is Dm.RESTING and click.is_private and not click.is_on_ephemeral:
        return Dm.OPEN
    if dm is Dm.OPEN and presence.is_party(match) and match.is_watched and not click.is_private:
        return Dm.RESTING
    return Dm.FOUND if dm is Dm.CLOSED else dm


def _seat(table: HostedTable, click: Click) -> int:
    """The clicker's seat, if they are in a match that is running. Raises `Refusal`."""
    snapshot = table.snapshot
    if (sitter := snapshot.match.seat_of(click.user_id)) is not None:
        table.personal.follow_hand(sitter, click)
    seat = snapshot.seat_in_play(click.user_id)
    snapshot.check_running()
    return seat


def _check_version(table: HostedTable, seat: int, version: int) -> None:
    """Where several choose at once, one's move leaves the others' buttons good."""
    if not table.snapshot.log.turn_began[seat] <= version <= table.snapshot.version:
        raise Refusal(say("Play had moved on, so that did nothing."))
