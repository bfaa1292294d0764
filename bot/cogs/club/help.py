"""/help: lists the games, and starts one."""

from collections.abc import Mapping
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog, find_game, show_with_cards
from bot.cogs.club.privacy import PrivacyPage
from bot.draw.pages import PRIMER, game_page
from bot.draw.screen import Button, Choice, Menu, Screen, link_button
from bot.gateway.click import Click
from bot.gateway.commands import allows_user_install
from bot.host.cog import AnyGameCog, LevelChoice, Request
from bot.ids import Control, HelpPage, Learn, QuickStart, RulesPage
from bot.lobby.controls.new_tables import NewTables
from bot.lobby.router import Router
from bot.lobby.venues import install_link
from bot.messages.screens.challenge import start_buttons
from bot.messages.screens.rules import learn_buttons
from db.clubs.store import Club, Clubs
from db.values.matches import Reach
from games.catalogue import preset_meant
from games.words import say

TO_A_FRIEND = say(
    "To challenge a friend, type a game's command, such as `/war`, and name the `opponent`."
)
IN_A_SERVER = (
    say("`/games` your matches, and the server's"),
    "`/leaderboard` `/profile` `/history`",
    say("`/event` tournaments and leagues"),
)
ANYWHERE = (
    say("`/learn` a game, step by step"),
    say("`/puzzle` today's endgame"),
    say("`/rules` how to play"),
    say("`/preferences` language, cards and pings"),
    say("`/forget-me` delete your data"),
)


@dataclass(frozen=True)
class PickGame(Control):
    """The id differs on each page, since a menu will not send the same choice twice."""

    id_format = "help:{showing}"
    showing: str


class Help(FeatureCog):
    def __init__(self, games: Mapping[str, AnyGameCog], clubs: Clubs, opening: NewTables) -> None:
        self._games = games
        self._clubs = clubs
        self._opening = opening

    def route(self, router: Router) -> None:
        router.add(HelpPage, self._turn_to)
        router.add(PickGame, lambda click, _: self._turn_to(click, HelpPage(click.choice or "")))
        router.add(QuickStart, self._play)

    @app_commands.command(description="Pick a card game, and start playing")
    async def help(self, interaction: discord.Interaction) -> None:
        await self._turn_to(Click.of(interaction), HelpPage())

    async def _turn_to(self, click: Click, wanted: HelpPage) -> None:
        if wanted.game in self._games:
            cog, club = self._games[wanted.game], await self._clubs.get(click.venue.club_id)
            await show_with_cards(click, self._introduction(click, cog, club), cog, club.cards)
        else:
            await click.show(self._welcome(click))

    def _welcome(self, click: Click) -> Screen:
        venue, client = click.venue, click.interaction.client
        lines = [
            say("Pick a game below. Then play the computer, or open a table for anyone to join."),
            "",
            TO_A_FRIEND,
        ]
        if venue.reach is Reach.OWN_DM:
            lines = [say("Pick a game below, and play the computer.")]
        lines += ["", *(IN_A_SERVER if venue.club_id else ["`/games` `/profile` `/history`"])]
        lines += [*ANYWHERE, *[say("`/settings` `/moderate` for staff")] * bool(venue.club_id)]
        buttons = [Button(Learn().id, say("Learn")), Button(PrivacyPage(0).id, say("Privacy"))]
        if allows_user_install(client):
            link = install_link(client.application_id or 0)
            buttons.append(link_button(link, say("Play in friends' DMs")))
        return Screen(say("Welcome to Parlour"), lines, [self._picker(""), buttons])

    def _introduction(self, click: Click, cog: AnyGameCog, club: Club) -> Screen:
        venue = click.venue
        game = cog.game(club.house_rules.get(cog.game.name, {}))
        lines = [
            *game_page(game.name, game.spelt_options).sections[PRIMER],
            *cog.primer(game.options),
            "",
            cog.length(game.options),
            *([say("Hands come by DM.")] if cog.has_hands and venue.club_id else []),
        ]
        computer, *table = start_buttons(game.name, venue.reach)
        if table:
            lines.append(say("To challenge a friend: `/{game}`", game=game.name))
        rules, back = (
            Button(RulesPage(game.name).id, say("Rules")),
            Button(HelpPage().id, say("Back")),
        )
        return Screen(
            game.title,
            lines,
            [[computer, *learn_buttons(game.name)], [*table, rules, back], self._picker(game.name)],
        )

    async def _play(self, click: Click, start: QuickStart) -> None:
        game = find_game(start.game, await click.voice())
        level: LevelChoice | None = None if start.against == "open" else "easy"
        request = Request(
            preset_meant(game, start.game), level=level, coach=start.against == "coach"
        )
        await self._opening.command(click, self._games[game.name], request)

    def _picker(self, showing: str) -> Menu:
        choices = [
            Choice(name, cog.game.title, note=game_page(name, cog.game({}).spelt_options).summary)
            for name, cog in self._games.items()
        ]
        return Menu(
            PickGame(showing).id,
            say("Pick another game") if showing else say("Pick a game"),
            choices,
        )
