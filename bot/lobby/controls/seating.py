"""The buttons of a table before the deal."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from bot import ids
from bot.draw.endings import WHY_UNRATED
from bot.draw.naming import match_name
from bot.draw.text import listed, name, names_where, seat_names
from bot.gateway.click import Click
from bot.lobby.admission import Admission
from bot.lobby.hosted_table import HostedTable
from bot.lobby.router import Router
from bot.lobby.tables import Tables
from bot.refusal import Refusal
from bot.table.computers import filled, last_computer, usual_level
from bot.table.presence import has_open_rematch
from bot.table.snapshot import JOIN_THE_REMATCH
from bot.table.waits import SITTING
from db.standings.store import Standings
from db.values.matches import Match, Seat, Status, StopReason
from db.values.ratings import Unrated
from games.game import with_item
from games.words import joined, say

Change: TypeAlias = Callable[[Match], Match]
"""Raises `Refusal` if the match cannot be changed so."""
Test: TypeAlias = Callable[[Match], bool]


class SeatButtons:
    def __init__(self, admission: Admission, tables: Tables, standings: Standings) -> None:
        self._admission = admission
        self._tables = tables
        self._standings = standings

    def route(self, router: Router) -> None:
        router.add_at_table(ids.Accept, self.accept)
        router.add_at_table(ids.Ready, self.ready)
        router.add_at_table(ids.Decline, self.decline)
        router.add_at_table(ids.Join, self.join)
        router.add_at_table(ids.Start, self.start)
        router.add_at_table(ids.Cancel, self.cancel)
        router.add_at_table(ids.Wish, self.wish)

    async def accept(self, table: HostedTable, click: Click, _: ids.Accept) -> None:
        display = await click.display()

        def seated(match: Match) -> Match:
            seat = _invited(match, click)
            # In a DM, someone goes by their name on Discord, not by their name on the server.
            known_as = match.seats[seat].name if _is_elsewhere(click, match) else click.user_name
            return match.with_seat(seat, ready=True, name=known_as, **display.seat_fields)

        await self._seat(table, click, seated, lambda match: all(s.ready for s in match.seats))
        self._admission.note_acceptance(table.match)

    async def ready(self, table: HostedTable, click: Click, _: ids.Ready) -> None:
        """At an event's table. Whoever may no longer play there is no longer ready."""
        display, match = await click.display(), table.match
        ready = [each for each in match.seats if each.ready or each.user_id == click.user_id]
        unwelcome = await self._admission.turned_away(
            match.club_id, match.channel_id, ready, present=click.user_id
        )
        async with table.held() as held:
            seat = held.match.seat_of(click.user_id)
            if seat is None:
                raise Refusal(say("That is for the players at this table."))
            if held.match.status is Status.WAITING:
                match = held.match.with_seat(seat, ready=True, **display.seat_fields)
                for person in unwelcome:
                    if (number := match.seat_of(person.user_id)) is not None:
                        match = match.with_seat(number, ready=False)
                await (held.deal if all(each.ready for each in match.seats) else held.save)(match)
        table.messages.answer(click)

    async def decline(self, table: HostedTable, click: Click, _: ids.Decline) -> None:
        async with table.held() as held:
            await held.stop(StopReason.DECLINED, _invited(held.match, click))
        table.messages.answer(click)

    async def join(self, table: HostedTable, click: Click, _: ids.Join) -> None:
        """Take a free seat, or confirm one that was kept from the last match."""
        newcomer, most = await seat_for(click), table.cog.game.players[-1]
        if last := table.match.rematch_of:
            wins = await self._standings.wins_in_a_sitting(last, click.stamp - SITTING)
            newcomer = replace(newcomer, wins=wins.get(click.user_id, 0))

        def seated(match: Match) -> Match:
            seat = match.seat_of(click.user_id)
            if seat is None and match.status is Status.PLAYING and has_open_rematch(match):
                raise Refusal(JOIN_THE_REMATCH)
            waiting(match)
            if seat is not None and match.is_party_rematch and not match.seats[seat].ready:
                return match.with_seat(seat, ready=True)
            if seat is not None:
                raise Refusal(say("You already have a seat at this table."))
            if len(match.people) == most or not match.is_open:
                raise Refusal(
                    say("This table is full. Open another with `/{game}`.", game=match.game)
                )
            return _with_opener_called(_with_newcomer(match, newcomer, most), most)

        def is_complete(match: Match) -> bool:
            # Someone may yet come for a computer's seat, unless it was kept for a rematch.
            settled = match.seats if match.rematch_of else match.people
            return len(settled) == most and all(seat.ready for seat in match.seats)

        await self._seat(table, click, seated, is_complete)

    async def start(self, table: HostedTable, click: Click, _: ids.Start) -> None:
        def ready(match: Match) -> Match:
            seat, fewest = check_in_charge(match, click), table.cog.game.players[0]
            if table.cog.takes_computers and fewest > 2:
                seats = filled(match.seats, fewest, click.bot_id, usual_level(match.seats))
                match = replace(match, seats=seats)
            if len(match.seats) < fewest:
                advice = say("Wait, or add a computer.") if table.cog.takes_computers else ""
                raise Refusal(joined(" ", [say("Nobody has joined yet."), advice]))
            return match.with_seat(seat, ready=True)

        await self._change(table, click, ready, lambda _: True)

    async def cancel(self, table: HostedTable, click: Click, _: ids.Cancel) -> None:
        staying = tuple(seat for seat in table.match.seats if seat.user_id != click.user_id)
        is_repeat = await self._admission.is_repeat(replace(table.match, seats=staying))
        async with table.held() as held:
            seat = waiting(held.match).seat_of(click.user_id)
            if seat is None:
                raise Refusal(say("Only the players at this table can cancel it."))
            await held.leave(seat, StopReason.CANCELLED)
            if held.match.is_unfinished and held.match.is_repeat != is_repeat:
                await held.save(replace(held.match, is_repeat=is_repeat))
        table.messages.answer(click)

    async def wish(self, table: HostedTable, click: Click, control: ids.Wish) -> None:
        async with table.held() as held:
            match = waiting(held.match)
            seat = match.seat_of(click.user_id)
            offered = table.cog.wishes(held.snapshot.position.game.options)
            if seat is None or control.word not in offered:
                raise Refusal(say("That is for the players at this table."))
            table.double_taps.count(seat, f"wish {seat} {control.word}", click.stamp)
            wishes = tuple(sorted(set(match.seats[seat].wishes) ^ {control.word}))
            await held.save(match.with_seat(seat, wishes=wishes))
        table.messages.answer(click)

    async def _seat(self, table: HostedTable, click: Click, change: Change, deals: Test) -> None:
        """As `_change`, for a change that gives the clicker a seat."""
        match = change(table.match)
        player = match.seats[match.seat_of(click.user_id) or 0]
        await self._admission.check_player(
            match.club_id, match.channel_id, player, is_there=not _is_elsewhere(click, match)
        )
        await self._change(table, click, change, deals)

    async def _change(self, table: HostedTable, click: Click, change: Change, deals: Test) -> None:
        """Change the seats, and deal if that `deals` and everyone may still play.

        The check waits for Discord, so it is made first, on the seats as they would be.
        """
        match = change(table.match)
        unwelcome = await self._admission.turned_away(
            match.club_id, match.channel_id, match.seats, present=click.user_id
        )
        is_repeat, was_repeat = await self._admission.is_repeat(match), table.match.is_repeat
        if deals(match) and not unwelcome:
            await self._make_way_for(table)
        async with table.held() as held:
            for person in unwelcome:
                if (seat := held.match.seat_of(person.user_id)) is not None:
                    await held.leave(seat, StopReason.NOT_ALLOWED)
            if unwelcome and not held.match.is_unfinished:
                raise Refusal(
                    say(
                        "{name} can't play here, so this table is closed.",
                        name=name(unwelcome[0].name),
                    )
                )
            match = replace(change(held.match), is_repeat=is_repeat and not unwelcome)
            if deals(match):
                self._check_channel_is_free(table)
                was_unattended = held.match.is_unattended
                await held.deal(match)
                if was_unattended:
                    table.messages.repost()
            else:
                await held.save(match, restart_clock=match.is_open != held.match.is_open)
        table.messages.answer(click)
        if table.match.is_repeat and not was_repeat:
            click.keep_message()
            await click.send_private(WHY_UNRATED[Unrated.REPEATED])

    async def _make_way_for(self, table: HostedTable) -> None:
        """End the match that its opener has been playing against the computer meanwhile."""
        rivals = [each.match for each in self._tables.rivals(table.cog, table.match.channel_id)]
        opener = table.match.seats[0].user_id
        solos = [
            each.id for each in rivals if each.has_computer and each.seat_of(opener) is not None
        ]
        await self._tables.stop(solos, StopReason.MADE_WAY)

    def _check_channel_is_free(self, table: HostedTable) -> None:
        for rival in self._tables.rivals(table.cog, table.match.channel_id):
            if rival.match.status is Status.PLAYING:
                raise Refusal(
                    say(
                        "{match} is in play in this channel, and two would slow each other down. "
                        "Press this again when it has ended.",
                        match=match_name(rival.match),
                    )
                )


async def seat_for(click: Click) -> Seat:
    display = await click.display()
    return Seat(click.user_id, click.user_name, **display.seat_fields)


def check_in_charge(match: Match, click: Click) -> int:
    """The clicker's seat, if they opened the table or it is a group's rematch. Raises `Refusal`."""
    seat = waiting(match).seat_of(click.user_id)
    if seat is None and match.is_party_rematch:
        raise Refusal(say("That is for the players at this table."))
    if seat is None or (seat and not match.is_party_rematch):
        opener = seat_names(match.seats)[0]
        raise Refusal(say("Only {name}, who opened the table, can do that.", name=opener))
    return seat


def _with_newcomer(match: Match, newcomer: Seat, most: int) -> Match:
    """In a free seat, or else in place of a computer."""
    if len(match.seats) == most and (seat := last_computer(match.seats)) is not None:
        return replace(match, seats=with_item(match.seats, seat, newcomer))
    return replace(match, seats=(*match.seats, newcomer))


def _with_opener_called(match: Match, most: int) -> Match:
    """Ping an opener who has stepped away. A full table then waits for them as a challenge does."""
    is_full = len(match.people) == most
    if match.is_unattended and (is_full or len(match.people) == 2):
        return replace(match.with_seat(0, is_owed_ping=True), is_open=not is_full)
    return match


def _is_elsewhere(click: Click, match: Match) -> bool:
    """Whether a server's table was clicked from a hand in the DMs."""
    return (click.interaction.guild_id or 0) != match.guild_id


def waiting(match: Match) -> Match:
    """The match, if it has not been dealt or closed. Raises `Refusal`."""
    if match.status is Status.PLAYING:
        raise Refusal(say("This match has already begun."))
    if match.status is not Status.WAITING:
        raise Refusal(say("This table has closed. Open another with `/{game}`.", game=match.game))
    return match


def _invited(match: Match, click: Click) -> int:
    """The seat that the clicker has been challenged to take. Raises `Refusal`."""
    seat = waiting(match).seat_of(click.user_id)
    awaited = listed(names_where(match.seats, lambda sitter: not sitter.ready))
    if seat is None:
        raise Refusal(
            say(
                "This challenge is for {names}. Make your own with `/{game}`.",
                names=awaited,
                game=match.game,
            )
        )
    if match.seats[seat].ready:
        raise Refusal(
            say("It's for {names} to answer. Press Cancel to take it back.", names=awaited)
        )
    return seat
