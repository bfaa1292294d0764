"""The choices of language and pack that /preferences and /settings share."""

from discord import app_commands

from bot.draw.language import catalogues, own_name
from db.values.matches import ENGLISH, Pack
from games.words import say

AUTOMATIC = "automatic"
PACK_NAMES = {
    Pack.FOUR_COLOUR: say("four colours"),
    Pack.TWO_COLOUR: say("two colours"),
    Pack.GERMAN: say("German suits, in Schnapsen"),
    Pack.WORDS: say("words, for a screen reader"),
}


def pack_choices(*further: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=value, value=value) for value in (*map(str, Pack), *further)]


def language_choices() -> list[app_commands.Choice[str]]:
    names = {code: own_name(code) for code in (ENGLISH, *catalogues())} | {AUTOMATIC: AUTOMATIC}
    return [app_commands.Choice(name=name, value=code) for code, name in names.items()]


def unless_automatic(choice: str) -> str | None:
    return None if choice == AUTOMATIC else choice
