"""Makes sure that Discord holds the bot's commands and card faces, sending only what it lacks."""

import asyncio
import json
import logging
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from bot.click import FAILURES
from bot.draw import art
from bot.draw.faces import Faces
from db.database import Database

log = logging.getLogger(__name__)


async def sync_commands(tree: app_commands.CommandTree[Any], database: Database) -> None:
    commands = tree.get_commands()
    spelt = json.dumps([command.to_dict(tree) for command in commands], sort_keys=True)
    digest = sha256(spelt.encode()).hexdigest()
    note = f"commands of {tree.client.application_id}"
    try:
        # The digest shows a change of ours, and the names show one made behind our back.
        if await database.note(note) == digest:
            held = {command.name for command in await tree.fetch_commands()}
            if held == {command.name for command in commands}:
                return
        await tree.sync()
    except FAILURES as error:
        log.warning("Could not send the slash commands; restart to try again: %r", error)
        return
    await database.set_note(note, digest)
    log.info("Sent %d slash commands to Discord.", len(commands))


async def upload_faces(client: discord.Client, faces: Faces) -> None:
    """Cards are shown as text until this is done, and for good if it fails."""
    try:
        held = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        found = {}
        for key, draw in art.drawings():
            name = art.emoji_name(key)
            emoji = held.get(name) or await client.create_application_emoji(
                name=name, image=await asyncio.to_thread(draw)
            )
            found[key] = str(emoji)
    except FAILURES as error:
        log.warning("Could not upload the card faces, so cards are shown as text: %r", error)
        return
    faces.emoji = found
