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
"""Slash commands keep their names, since messages and people refer to them by those."""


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
        # An entry in a context menu is a label, and is translated as a button's is.
        is_label = isinstance(context.data, app_commands.ContextMenu)
        if code == ENGLISH or not (is_label or context.location in CONTEXTS):
            return None
        language = self._languages.setdefault(code, Translation(code))
        translated = language.template(CONTEXTS.get(context.location), string.message, None, 1)
        return None if translated == string.message else translated
