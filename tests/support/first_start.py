"""What a first start leaves behind, for the tests of a real process that are not about one."""

import shutil

from bot.demo.standin.world import Emoji
from bot.draw import art

BLANK_PNG = b"\x89PNG\r\n\x1a\n"


def skip_the_first_start(discord, empty_database, folder):
    """A bot that starts in `folder` will have no face to draw, and no migration to run."""
    discord.emojis.update({each.name: Emoji(each.name, BLANK_PNG) for each in art.designs()})
    shutil.copy(empty_database, folder / "parlour.db")
