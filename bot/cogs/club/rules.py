"""/rules and the Rules button: a five-line primer, then the full rules of that table."""

from collections.abc import Mapping
from dataclasses import replace

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog, find_game, show_with_cards, suggest_games
from bot.draw.screen import Button, Choice, Menu, Screen
from bot.gateway.click import Click
from bot.host.cog import AnyGameCog
from bot.ids import BackToMore, HelpPage, RulesPage
from bot.lobby.router import Router
from bot.messages.screens.challenge import start_buttons
from bot.messages.screens.rules import rules_page
from db.clubs.store import Clubs
from db.matches.unfinished import UnfinishedMatches
from db.values.matches import Reach
from games.catalogue import all_games, preset_meant, with_house_rules
from games.game import AnyGame
from games.words import say


class Rules(FeatureCog):
    def __init__(
        self, games: Mapping[str, AnyGameCog], clubs: Clubs, unfinished: UnfinishedMatches
    ) -> None:
        self._games = games
        self._clubs = clubs
        self._unfinished = unfinished

    def route(self, router: Router) -> None:
        router.add(RulesPage, self._turn_to)

    @app_commands.command(description="How to play a game")
    @app_commands.describe(game="Any of its names will do")
    @app_commands.autocomplete(game=suggest_games)
    async def rules(self, interaction: discord.Interaction, game: str | None = None) -> None:
        click = Click.of(interaction)
        if game is None:
            question = say("Which game would you like to learn?")
            await click.send_private(Screen(say("Rules"), [question], [_menu()]))
        else:
            await self._turn_to(click, RulesPage(game))

    async def _turn_to(self, click: Click, wanted: RulesPage) -> None:
        name = click.choice or wanted.game
        kind = find_game(name, await click.voice())
        chosen = preset_meant(kind, name)
        # What someone typed does not go into an id.
        name = next(
            (n for n, meant in kind.preset_names.items() if {"rules": meant} == chosen), kind.name
        )
        matches = await self._unfinished.load([wanted.match_id])
        club = await self._clubs.get(click.venue.club_id)
        game = (
            kind(matches[0].options)
            if matches
            else with_house_rules(kind, club.house_rules.get(kind.name, {}), chosen)
        )
        page = RulesPage(name, wanted.match_id if matches else 0, wanted.page)
        cog, pack = self._games[kind.name], matches[0].cards if matches else club.cards
        await show_with_cards(click, rules_screen(game, cog, page, click.venue.reach), cog, pack)


def rules_screen(
    game: AnyGame, cog: AnyGameCog, shown: RulesPage, reach: Reach = Reach.SERVER
) -> Screen:
    onward = [*start_buttons(shown.game, reach), Button(HelpPage(game.name).id, say("Back"))]
    if shown.match_id:
        onward = [Button(BackToMore(shown.match_id).id, say("Back"))]
    return rules_page(game, cog, shown.page, lambda page: replace(shown, page=page).id, onward)


def _menu() -> Menu:
    choices = [Choice(game.name, game.title) for game in all_games().values()]
    return Menu(RulesPage("any").id, say("Choose a game"), choices)
