"""What the features' cogs have in common."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.core import Core
from bot.draw.faces import Faces
from bot.draw.language import language, spoken
from bot.draw.screen import Screen
from bot.draw.text import listed
from bot.draw.voice import Voice
from bot.gateway.click import Click
from bot.host.cog import AnyGameCog
from bot.lobby.router import Router
from bot.refusal import Refusal
from db.values.matches import Pack
from games.catalogue import all_games, preset_meant, search_games
from games.game import AnyGame
from games.words import say


class FeatureCog(commands.Cog):
    def route(self, router: Router) -> None:
        """Add the handlers of this cog's buttons and menus, if it has any."""


async def add_cogs(core: Core, *cogs: FeatureCog) -> None:
    """Register their commands and their buttons."""
    for cog in cogs:
        cog.route(core.router)
        await core.client.add_cog(cog)


def check_staff(click: Click) -> int:
    """The server's id. Hiding a command is not enough: roles change, and buttons outlive them."""
    if click.guild_id and not click.is_by_staff:
        raise Refusal(say("That needs the **Manage Server** permission."))
    return click.guild_id


def find_game(text: str, voice: Voice) -> type[AnyGame]:
    """The game that someone means, by any of its names. Raises `Refusal`."""
    found = _games_called(text, voice)
    if len(found) != 1:
        titles = listed([game.title for game in found or all_games().values()])
        raise Refusal(say("I can't tell which game you mean. I have {games}.", games=titles))
    return found[0]


def discords_voice(interaction: discord.Interaction) -> Voice:
    """A voice in the language of the user's Discord, for autocomplete suggestions."""
    return Voice(language(spoken(interaction.locale.value)), Faces())


async def suggest_games(
    interaction: discord.Interaction, text: str
) -> list[app_commands.Choice[str]]:
    voice = discords_voice(interaction)
    choices = []
    for game in _games_called(text, voice):
        # A name such as Sixty-six stands for a preset, which the game's own name would lose.
        preset = preset_meant(game, text).get("rules")
        name = next((name for name, meant in game.preset_names.items() if meant == preset), None)
        title = name or voice.say(game.title)
        choices.append(app_commands.Choice(name=title, value=name or game.name))
    return choices


def _games_called(text: str, voice: Voice) -> list[type[AnyGame]]:
    """By their titles in the reader's language, or by any name that they have in English."""
    wanted = text.strip().casefold()
    titles = {game: voice.say(game.title).casefold() for game in all_games().values()}
    exact = [game for game in titles if titles[game] == wanted]
    return exact or search_games(text) or [game for game in titles if wanted in titles[game]]


async def show_with_cards(
    click: Click, screen: Screen, cog: AnyGameCog, usual: Pack = Pack.FOUR_COLOUR
) -> None:
    """Show a screen with its cards in the reader's pack, or in `usual` if they have chosen none."""
    voice = await click.voice(cog.pack_for((await click.display()).cards or usual))
    await click.show(screen.said(voice.say))
