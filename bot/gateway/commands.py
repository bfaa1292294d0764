"""Makes sure that Discord holds the bot's commands, and sends them only if they have changed."""

import json
import logging
from functools import partial
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from bot.draw.language import catalogues
from bot.gateway.command_links import CommandLinks
from bot.gateway.failures import Denied, Malformed, RequestFailed, TimedOut
from bot.gateway.throttle import Priority, Throttle
from bot.gateway.translator import CommandTranslator
from bot.timing import Scheduler, Timer
from db.connection.database import Database
from db.connection.errors import Unavailable

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = 2, 10 * 60
REFUSED = (
    "Discord has refused the slash commands, so players have the old ones or none. Matches in play "
    "go on. Check that Guild Install is ticked under Installation in the Developer Portal, undo "
    "any change of yours to a command or its translations, and restart the bot. Discord said: %s"
)


def allows_user_install(client: discord.Client) -> bool:
    """Whether people may add the app to their accounts. If not, Discord refuses such commands."""
    return client.application is not None and client.application.user_integration_config is not None


class CommandSync:
    """Tries until Discord has the commands, or has refused them for good."""

    def __init__(
        self,
        tree: app_commands.CommandTree[Any],
        database: Database,
        throttle: Throttle,
        links: CommandLinks,
        scheduler: Scheduler,
    ) -> None:
        self._tree = tree
        self._database = database
        self._throttle = throttle
        self._links = links
        self._retry = Timer(scheduler)

    async def run(self, retry_seconds: float = FIRST_RETRY) -> None:
        """Return after one try. Any more are made in the background."""

        def try_later(*_: object) -> None:
            longer = min(LONGEST_RETRY, 2 * retry_seconds)
            self._retry.set(retry_seconds, partial(self.run, longer))

        try:
            await self._sync()
        except (Denied, Malformed) as error:
            log.error(REFUSED, error)
        except TimedOut as error:
            log.warning("Discord is slow to take the slash commands, so they may be missing.")
            # It may be sleeping out a rate limit, and another request would only queue behind it.
            error.request.add_done_callback(try_later)
        except (RequestFailed, Unavailable) as error:
            log.warning(
                "Could not send the slash commands; trying again in %d s: %s", retry_seconds, error
            )
            try_later()

    async def _sync(self) -> None:
        tree, commands = self._tree, self._tree.get_commands()
        _set_places(tree)
        application_id = tree.client.application_id or 0
        note, digest = f"commands of {application_id}", _digest(tree)
        # The digest shows a change of ours, and the names show one made behind our back.
        if await self._database.note(note) == digest:
            held = await self._throttle.run(tree.fetch_commands, Priority.NOW)
            if {command.name for command in held} == {command.name for command in commands}:
                await self._links.store(application_id, held)
                return
        await tree.set_translator(CommandTranslator())
        try:
            held = await self._throttle.run(tree.sync, Priority.NOW)
        finally:
            await tree.set_translator(None)
        await self._links.store(application_id, held)
        await self._database.set_note(note, digest)
        log.info("Sent %d slash commands to Discord.", len(commands))


def _set_places(tree: app_commands.CommandTree[Any]) -> None:
    """Say where each command may be used."""
    on_accounts = allows_user_install(tree.client)
    for command in tree.get_commands():
        is_anywhere = not command.guild_only
        command.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=is_anywhere, private_channel=is_anywhere and on_accounts
        )
        command.allowed_installs = app_commands.AppInstallationType(
            guild=True, user=is_anywhere and on_accounts
        )


def _digest(tree: app_commands.CommandTree[Any]) -> str:
    spelt = json.dumps([command.to_dict(tree) for command in tree.get_commands()], sort_keys=True)
    # discord.py leaves translations out of that, so their files stand in for them.
    translations = (code.encode() + file.read_bytes() for code, file in catalogues().items())
    return sha256(b"".join([spelt.encode(), *translations])).hexdigest()
