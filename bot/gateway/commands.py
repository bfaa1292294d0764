"""Makes sure that Discord holds the bot's commands, and sends them only if they have changed."""

import json
import logging
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from bot.draw.language import catalogues
from bot.gateway.command_links import CommandLinks
from bot.gateway.failures import RequestFailed
from bot.gateway.throttle import Priority, Throttle
from bot.gateway.translator import CommandTranslator
from db.connection.database import Database

log = logging.getLogger(__name__)


def allows_user_install(client: discord.Client) -> bool:
    """Whether people may add the app to their accounts. If not, Discord refuses such commands."""
    return client.application is not None and client.application.user_integration_config is not None


async def sync_commands(
    tree: app_commands.CommandTree[Any], database: Database, throttle: Throttle, links: CommandLinks
) -> None:
    commands = tree.get_commands()
    on_accounts = allows_user_install(tree.client)
    for command in commands:
        is_anywhere = not command.guild_only
        command.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=is_anywhere, private_channel=is_anywhere and on_accounts
        )
        command.allowed_installs = app_commands.AppInstallationType(
            guild=True, user=is_anywhere and on_accounts
        )
    spelt = json.dumps([command.to_dict(tree) for command in commands], sort_keys=True)
    # discord.py leaves translations out of that, so their files stand in for them.
    translations = (code.encode() + file.read_bytes() for code, file in catalogues().items())
    digest = sha256(b"".join([spelt.encode(), *translations])).hexdigest()
    application_id = tree.client.application_id or 0
    note = f"commands of {application_id}"
    try:
        # The digest shows a change of ours, and the names show one made behind our back.
        if await database.note(note) == digest:
            held = await throttle.run(tree.fetch_commands, Priority.NOW)
            if {command.name for command in held} == {command.name for command in commands}:
                await links.store(application_id, held)
                return
        await tree.set_translator(CommandTranslator())
        held = await throttle.run(tree.sync, Priority.NOW)
        await tree.set_translator(None)
    except RequestFailed as error:
        log.warning("Could not send the slash commands; restart to try again: %s", error)
        return
    await links.store(application_id, held)
    await database.set_note(note, digest)
    log.info("Sent %d slash commands to Discord.", len(commands))
