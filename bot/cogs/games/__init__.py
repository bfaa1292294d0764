"""A cog for each game: its slash command and its drawings."""

import sys

from bot.core import Core
from bot.host.cog import GameCog
from bot.host.command import slash_commands
from games.catalogue import classes_in


async def setup(core: Core) -> None:
    for kind in classes_in(sys.modules[__name__], GameCog):
        cog = core.games[kind.game.name] = kind(core.new_tables.command)
        for command in slash_commands(cog):
            core.client.tree.add_command(command)
