"""Opens a table, for a slash command or a rematch, and finds it a place."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import discord

from bot.click import Click, Refusal
from bot.host import lobby
from bot.host.cog import AnyGameCog, Request
from bot.host.doorman import check_channel, check_permissions
from bot.host.table import Table
from db.clubs import Club
from db.matches import Controls, Match, Pace, Seat, Status, Wait
from games.computer.player import Level

if TYPE_CHECKING:
    from bot.host.host import Host

UNSET = Wait(0, 0, 0)


class Opener:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._rematching: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def open(self, click: Click, cog: AnyGameCog, request: Request) -> None:
        """Raises `Refusal` or `BadOptions`."""
        interaction, guild_id = click.interaction, click.guild_id
        seats = (
            Seat(click.user_id, interaction.user.display_name),
            *self._opponent(click, cog, request),
        )
        club = await self._host.clubs.get(guild_id)
        chosen = {key: value for key, value in request.house_rules.items() if value is not None}
        game = cog.game({**club.house_rules.get(cog.game.name, {}), **chosen})
        match = Match(
            id=interaction.id,
            guild_id=guild_id,
            channel_id=interaction.channel_id or 0,
            game=game.name,
            options=game.spelt_options,
            seats=seats,
            wait=UNSET,
            is_open=len(seats) == 1,
            pace=Pace.LIVE if cog.is_quick else Pace(request.pace or club.pace),
            controls=Controls(request.controls),
            rated=request.rated,
        )
        await self._set_up(click, club, match)

    async def rematch(self, ended: Table, click: Click) -> None:
        """The first to ask challenges the rest. For them, Rematch is the same as Accept."""
        old = ended.match
        if old.status is not Status.OVER or old.seat_of(click.user_id) is None:
            raise Refusal(f"Only its players can ask for a rematch. Try `/{old.game}`.")
        if any(seat.is_former for seat in old.seats):
            raise Refusal(f"One of the players has left. Open a new table with `/{old.game}`.")
        async with self._rematching.setdefault(old.id, asyncio.Lock()):
            for match_id in await self._host.live.rematches_of(old.id):
                if offered := await self._host.table(match_id):
                    await lobby.accept(offered, click)
                    return
            seats = tuple(
                Seat(s.user_id, s.name, s.level, s.user_id == click.user_id or s.level is not None)
                for s in (old.seats[-1], *old.seats[:-1])
            )
            match = replace(
                old,
                id=click.interaction.id,
                seats=seats,
                status=Status.WAITING,
                is_open=False,
                rematch_of=old.id,
                message_id=None,
            )
            await self._set_up(click, await self._host.clubs.get(old.guild_id), match)

    def _opponent(self, click: Click, cog: AnyGameCog, request: Request) -> tuple[Seat, ...]:
        opponent, me = request.opponent, self._host.user_id
        if opponent.id == me if opponent else request.level:
            level = Level(request.level or Level.MEDIUM)
            title = f"{level.capitalize()} bot" if cog.game.has_choices else "Computer"
            return (Seat(me, title, level),)
        if opponent is None:
            return ()
        if opponent.id == click.user_id:
            raise Refusal("You can't challenge yourself. Pick a friend, or me for the computer.")
        if opponent.bot:
            raise Refusal("That's another bot, and it can't play. Pick a person, or pick me.")
        if request.level:
            raise Refusal("`level` is for playing the computer. Leave it out, or pick me.")
        return (Seat(opponent.id, opponent.display_name, ready=False),)

    async def _set_up(self, click: Click, club: Club, match: Match) -> None:
        host, cog = self._host, self._host.cogs[match.game]
        # A rematch can be asked for from a DM.
        is_there = click.interaction.channel_id == match.channel_id
        channel = (
            click.interaction.channel if is_there else host.client.get_channel(match.channel_id)
        )
        check_channel(club, match.channel_id, channel)
        if is_there:
            reacts = cog.reaction is not None and match.controls is not Controls.BUTTON
            check_permissions(click.interaction, reacts=reacts)
        await host.doorman.admit(match.guild_id, click.user_id)
        await host.doorman.check_room_on_server(match.guild_id)
        pings = [
            seat.user_id
            for seat in match.seats
            if not seat.ready and await host.doorman.invite(match.guild_id, click.user_id, seat)
        ]
        match = replace(match, channel_id=await self._find_place(click, club, match))
        # Nothing is awaited between finding the channel free and taking it.
        table = host.adopt(Table(host, match))
        table.display.table.open_with(click, pings)
        try:
            async with table.held():
                if match.has_computer:
                    await table.start(match)
                else:
                    await table.change(table.clock.restarted(match))
        except Exception:
            host.drop(table)
            raise
        host.doorman.challenged(click.user_id, match)

    async def _find_place(self, click: Click, club: Club, match: Match) -> int:
        cog, channel = self._host.cogs[match.game], click.interaction.channel
        rivals = [
            table
            for table in self._host.in_channel(match.channel_id)
            if cog.fills_channel and table.cog.fills_channel
        ]
        if not rivals and not club.threads:
            return match.channel_id
        allowed = click.interaction.app_permissions
        if not isinstance(channel, discord.TextChannel) or channel.is_news():
            why_not = "I can't open a thread here"
        elif not (allowed.create_public_threads and allowed.send_messages_in_threads):
            why_not = (
                "a thread would need **Create Public Threads** and **Send Messages in Threads**"
            )
        else:
            thread = await channel.create_thread(
                name=cog.game.title,
                type=discord.ChannelType.public_thread,
                auto_archive_duration=10080 if match.pace is Pace.DAILY else 60,
            )
            return thread.id
        if not rivals:
            return match.channel_id
        raise Refusal(
            f"This channel already has a table of {rivals[0].cog.game.title}, and two would slow "
            f"each other down. Try another channel: {why_not}."
        )
