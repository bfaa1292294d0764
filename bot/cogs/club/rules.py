"""/rules and the Rules button: a five-line primer, then the full rules of that table."""

import discord
from discord import app_commands

from bot.click import Click, may_refuse
from bot.cogs.base import ClubCog, Routes, find_game, suggest_games
from bot.draw.options import differences
from bot.draw.pages import game_page
from bot.draw.paging import paged
from bot.draw.screen import Choice, Menu, Screen
from bot.host.ids import rules_id
from games.catalogue import all_games, game_named
from games.game import AnyGame


class Rules(ClubCog):
    def routes(self) -> Routes:
        return {"rules": self._turn_to}

    @app_commands.command(description="How to play a game")
    @app_commands.describe(game="Any of its names will do")
    @app_commands.autocomplete(game=suggest_games)
    @may_refuse
    async def rules(self, interaction: discord.Interaction, game: str | None = None) -> None:
        click = Click.of(interaction)
        if game is None:
            await click.whisper(Screen("Rules", ["Which game would you like to learn?"], [_menu()]))
        else:
            await click.whisper(
                rules_screen(await self._as_played(click, find_game(game), 0), 0, 0)
            )

    async def _turn_to(self, click: Click, name: str, match_id: str, page: str) -> None:
        game = await self._as_played(click, game_named(click.choice or name), int(match_id))
        await click.show(rules_screen(game, int(match_id), int(page)))

    async def _as_played(self, click: Click, game: type[AnyGame], match_id: int) -> AnyGame:
        for match in await self.host.live.load([match_id]):
            return game(match.options)
        club = await self.host.clubs.get(click.interaction.guild_id or 0)
        return game(club.house_rules.get(game.name, {}))


def rules_screen(game: AnyGame, match_id: int, page: int) -> Screen:
    sections = game_page(game.name, game.spelt_options).sections
    screen = paged(game.title, sections, page, lambda n: rules_id(game.name, match_id, n))
    if house_rules := differences(game):
        lines = [f"House rules: {' · '.join(house_rules)}", "", *screen.lines]
        return Screen(screen.title, lines, screen.rows, footer=screen.footer)
    return screen


def _menu() -> Menu:
    choices = [Choice(game.name, game.title) for game in all_games().values()]
    return Menu(rules_id("any"), "Choose a game", choices)
