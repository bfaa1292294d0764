"""Finds every template that a player can be shown: in the code, commands, pages and lessons."""

import re
from collections.abc import Iterator
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages.extract import extract_from_file
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

import bot.cogs.games
from bot.cogs.base import FeatureCog
from bot.draw.language import own_name
from bot.draw.pages import templates_in
from bot.gateway.translator import CONTEXTS
from bot.host.cog import GameCog
from bot.host.command import slash_commands
from games.catalogue import all_games, classes_in, modules_in
from games.lessons.lesson import CONTEXT
from games.lessons.library import all_lessons, lesson_files

ROOT = Path(__file__).parent.parent.parent
PACKAGES = ("games", "db", "bot")
TRANSLATED_GAMES = {
    "beggar",
    "biddingwar",
    "eights",
    "gin",
    "hearts",
    "piquet",
    "ratscrew",
    "schnapsen",
    "spades",
    "spit",
    "tarok",
    "war",
}
"""Any other game stays English, so it may be written in plain strings."""
_GAMES_FILE = re.compile(
    r"(?:cogs/games|docs/games|games/rules|games/races|/players|lessons/data)/(\w+)"
)
# A pass takes one template from a call, and `Scene.about` has two.
PASSES: list[dict[str, Any]] = [
    {"say": (1,), "say_n": (1, 2), "say_in": ((1, "c"), 2), "about": (2,)},
    {"about": (3,)},
]


class Template(NamedTuple):
    file: str
    english: str
    plural: str | None = None
    context: str | None = None


def all_templates() -> list[Template]:
    """Those with nothing to translate, such as a choice that is a number, are left out."""
    found = [*_in_code(), *_in_commands(), *_in_pages(), *_in_lessons()]
    return [
        each
        for each in found
        if not (each.english.isdecimal() or each.english == "…" or stays_english(each.file))
    ]


def untranslated_games() -> set[str]:
    return all_games().keys() - TRANSLATED_GAMES


def stays_english(file: str) -> bool:
    """Whether a file belongs to a game that is not translated."""
    found = _GAMES_FILE.search(file)
    return found is not None and found[1] in untranslated_games()


def _in_code() -> Iterator[Template]:
    for path in (path for name in PACKAGES for path in sorted((ROOT / name).rglob("*.py"))):
        # Babel warns of any f-string in a call, even one that only fills a blank.
        with redirect_stderr(StringIO()):
            found = [each for calls in PASSES for each in extract_from_file("python", path, calls)]
        for _, text, _, context in sorted(found, key=lambda each: each[0]):
            english, plural = (text, None) if isinstance(text, str) else text
            yield Template(path.relative_to(ROOT).as_posix(), english, plural, context)


def _in_commands() -> Iterator[Template]:
    games = [kind(_no_table) for kind in classes_in(bot.cogs.games, GameCog)]
    commands = [(cog.__module__, each) for cog in games for each in slash_commands(cog)]
    commands += [
        (kind.__module__, each)
        for feature in modules_in(bot.cogs)
        if hasattr(feature, "setup")
        for kind in classes_in(feature, FeatureCog)
        for each in vars(kind).values()
        if isinstance(each, app_commands.Command | app_commands.Group) and not each.parent
    ]
    for module, command in commands:
        file = "/".join(module.split(".")[:4])
        for where, english in _texts_of(command):
            yield Template(file, english, context=CONTEXTS[where])


async def _no_table(*_: object) -> None:
    """Does nothing, since these cogs are only inspected."""


def _texts_of(
    command: app_commands.Command[Any, ..., Any] | app_commands.Group,
) -> Iterator[tuple[Where, str]]:
    yield Where.command_description, command.description
    if isinstance(command, app_commands.Group):
        for subcommand in command.commands:
            yield from _texts_of(subcommand)
        return
    for option in command.parameters:
        yield Where.parameter_name, option.display_name
        yield Where.parameter_description, option.description
        # Each language goes by its own name, whoever is reading.
        names = (each.name for each in option.choices if each.name != own_name(str(each.value)))
        yield from ((Where.choice_name, name) for name in names)


def _in_pages() -> Iterator[Template]:
    for page in (*(f"games/{name}" for name in all_games()), "privacy"):
        yield from (Template(f"docs/{page}.md", english) for english in templates_in(page))


def _in_lessons() -> Iterator[Template]:
    for name, lesson in all_lessons().items():
        file = lesson_files()[name].relative_to(ROOT).as_posix()
        yield from (Template(file, english, context=CONTEXT) for english in lesson.templates())
