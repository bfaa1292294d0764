"""Translates the slash commands' descriptions, options and choices as they are sent to Discord."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.draw.language import Language, Translation, spoken
from db.values.matches import ENGLISH

CONTEXTS = {
    Where.command_description: "command",
    Where.group_description: "command",
    Where.parameter_name: "option name",
    Where.parameter_description: "option",
    Where.choice_name: "choice",
}
"""Commands keep their names, since messages and people refer to them by those."""


class CommandTranslator(app_commands.Translator):
    """It keeps catalogues of its own, so that a language that nobody uses is let go with it."""

    def __init__(self) -> None:
        self._languages: dict[str, Language] = {}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContext[Any, Any],
    ) -> str | None:
        code = spoken(locale.value)
        if code == ENGLISH or context.location not in CONTEXTS:
            return None
        language = self._languages.setdefault(code, Translation(code))
        translated = language.template(CONTEXTS[context.location], string.message, None, 1)
        return None if translated == string.message else translated
