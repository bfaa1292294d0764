"""Challenge to cards, in a member's context menu."""

from collections.abc import Mapping

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog
from bot.cogs.club.door import ids
from bot.cogs.club.door.game_list import game_list, suited_to
from bot.cogs.club.door.starter import Starter
from bot.draw.text import name
from bot.gateway.click import Click
from bot.gateway.members import Members
from bot.host.cog import AnyGameCog, Request
from bot.lobby.admission import Admission
from bot.lobby.controls.invitations import guest_seat
from bot.lobby.router import Router
from bot.refusal import Refusal
from db.clubs.store import Clubs
from games.words import say


class Challenges(FeatureCog):
    def __init__(
        self,
        games: Mapping[str, AnyGameCog],
        clubs: Clubs,
        members: Members,
        admission: Admission,
        starter: Starter,
    ) -> None:
        self._games = games
        self._clubs = clubs
        self._members = members
        self._admission = admission
        self._starter = starter

    def route(self, router: Router) -> None:
        router.add(ids.GamesAgainst, self._turn_to)
        router.add(ids.Challenge, self._challenge)

    def context_menu(self) -> app_commands.ContextMenu:
        @app_commands.guild_only()
        async def chosen(interaction: discord.Interaction, rival: discord.User) -> None:
            await self._list(Click.of(interaction), rival, 0)

        return app_commands.ContextMenu(name=str(say("Challenge to cards")), callback=chosen)

    async def _turn_to(self, click: Click, wanted: ids.GamesAgainst) -> None:
        await self._list(click, await self._member(click, wanted.user_id), wanted.page)

    async def _list(self, click: Click, rival: discord.User | discord.Member, page: int) -> None:
        if guest := guest_seat(click, rival):
            await self._admission.check_guest(click.guild_id, click.user_id, guest)
            advice = say("Tap a game to challenge {name}.", name=name(guest.name))
        else:
            advice = say("Tap a game, and I'll deal.")
        screen = game_list(
            say("Challenge to cards"),
            advice,
            suited_to(2 if guest else 1, self._games.values()),
            await self._clubs.get(click.guild_id),
            page=page,
            start_id=lambda game: ids.Challenge(rival.id, game).id,
            page_id=lambda number: ids.GamesAgainst(rival.id, number).id,
        )
        await click.show(screen)

    async def _challenge(self, click: Click, wanted: ids.Challenge) -> None:
        if wanted.game not in self._games:
            raise Refusal(say("That button no longer does anything. Try `/help`."))
        rival = await self._member(click, wanted.user_id)
        request = Request({}, rival, level="easy" if rival.id == click.bot_id else None)
        await self._starter.start(click, self._games[wanted.game], request)

    async def _member(self, click: Click, user_id: int) -> discord.Member:
        guild = click.interaction.client.get_guild(click.guild_id)
        member = await self._members.find(guild, user_id) if guild else None
        if member is None:
            raise Refusal(say("They are no longer on this server."))
        return member
