"""/help: two taps to a first match."""

import discord
from discord import app_commands

from bot.click import Click
from bot.cogs.base import ClubCog, Routes
from bot.draw.pages import PRIMER, game_page
from bot.draw.screen import BLUE, GREEN, Button, Choice, Menu, Row, Screen
from bot.host.cog import Request
from bot.host.ids import rules_id

WELCOME = (
    "Pick a game below. Then play the computer, or open a table for anyone to join.",
    "",
    "To challenge a friend, type the game's command, such as `/ratscrew`, and name the `opponent`.",
    "",
    "`/games` your live matches",
    "`/leaderboard` `/profile` `/history`",
    "`/rules` how to play",
    "`/preferences` pings and challenges",
    "`/forget-me` delete your data",
    "`/settings` `/moderate` for staff",
)


class Help(ClubCog):
    def routes(self) -> Routes:
        return {"help": self._introduce, "play": self._play}

    @app_commands.command(description="Pick a card game, and start playing")
    async def help(self, interaction: discord.Interaction) -> None:
        rows: list[Row] = [self._picker(""), [Button("privacy:0", "Privacy")]]
        await Click.of(interaction).whisper(Screen("Welcome to Parlour", WELCOME, rows))

    async def _introduce(self, click: Click, _: str) -> None:
        cog = self.host.cogs[click.choice or ""]
        club = await self.host.clubs.get(click.interaction.guild_id or 0)
        game = cog.game(club.house_rules.get(cog.game.name, {}))
        lines = [
            *game_page(game.name, game.spelt_options).sections[PRIMER],
            "",
            cog.length(game.options),
            *(["Your hand comes by DM."] if cog.has_hands else []),
            f"To challenge a friend: `/{game.name}`",
        ]
        rows: list[Row] = [
            [Button(f"play:{game.name}:computer", "Play the computer", GREEN)],
            [
                Button(f"play:{game.name}:open", "Open a table", BLUE),
                Button(rules_id(game.name), "Rules"),
            ],
            self._picker(game.name),
        ]
        await click.show(Screen(game.title, lines, rows))

    async def _play(self, click: Click, game: str, against: str) -> None:
        request = Request({}, level="easy" if against == "computer" else None)
        await self.host.opener.open(click, self.host.cogs[game], request)

    def _picker(self, showing: str) -> Menu:
        choices = [
            Choice(name, cog.game.title, note=game_page(name, cog.game({}).spelt_options).summary)
            for name, cog in self.host.cogs.items()
        ]
        return Menu(f"help:{showing}", "Pick another game" if showing else "Pick a game", choices)
