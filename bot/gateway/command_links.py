"""Makes the commands that a message names into ones that can be tapped."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from discord import AppCommandType, app_commands

from bot.draw.screen import Screen
from db.connection.database import Database

LONGEST_CONTENT, LONGEST_DESCRIPTION = 2000, 4096
_NAMED = re.compile(r"`/([-\w ]+)`")


class CommandLinks:
    """The process that syncs the commands stores their ids, and every process loads them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._ids: dict[str, int] = {}
        """By path, such as "settings show". A group cannot be sent alone, so it has none."""

    async def store(self, application_id: int, held: Sequence[app_commands.AppCommand]) -> None:
        self._ids = {
            path: command.id
            for command in held
            if command.type is AppCommandType.chat_input
            for path in _paths(command)
        }
        await self._database.set_note(_note(application_id), json.dumps(self._ids))

    async def load(self, application_id: int) -> bool:
        """Return whether any have been stored yet."""
        self._ids = json.loads(await self._database.note(_note(application_id)) or "{}")
        return bool(self._ids)

    def linked(self, screen: Screen) -> Screen:
        """Only its content and its lines change, since Discord shows a link nowhere else."""
        shown = screen.illustration
        if not any("`/" in text for text in (screen.content, *screen.lines, *_caption(screen))):
            return screen
        (content,) = self._within([screen.content], LONGEST_CONTENT)
        return replace(screen, content=content).with_text(
            self._within(screen.lines, LONGEST_DESCRIPTION),
            self._within(shown.caption, LONGEST_DESCRIPTION) if shown else (),
        )

    def _within(self, lines: Sequence[str], limit: int) -> Sequence[str]:
        """The lines with their links, unless those would make them too long."""
        linked = [_NAMED.sub(self._link, line) for line in lines]
        return linked if len("\n".join(linked).encode("utf-16-le")) // 2 <= limit else lines

    def _link(self, named: re.Match[str]) -> str:
        path = named[1]
        return f"</{path}:{self._ids[path]}>" if path in self._ids else named[0]


def _caption(screen: Screen) -> Sequence[str]:
    return screen.illustration.caption if screen.illustration else ()


def _note(application_id: int) -> str:
    return f"command ids of {application_id}"


def _paths(command: app_commands.AppCommand | app_commands.AppCommandGroup) -> Iterator[str]:
    parts = [each for each in command.options if isinstance(each, app_commands.AppCommandGroup)]
    for part in parts:
        yield from (f"{command.name} {path}" for path in _paths(part))
    if not parts:
        yield command.name
