"""`parlour check`: tries all that a start needs, and changes nothing."""

import discord

from bot.cli.service import (
    explaining_discord,
    proxy_options,
    run_with_settings,
    start_logging,
    token_of,
)
from bot.gateway.commands import allows_user_install
from bot.host.venues import install_link, invite_link
from bot.settings import Settings
from db.database import Database
from db.lease import check_can_be_shared

SWITCH_IT_ON = (
    "To let people play in their own DMs, open https://discord.com/developers/applications, "
    "tick User Install under Installation, and restart the bot."
)


def main() -> int:
    return run_with_settings(_check)


async def _check(settings: Settings) -> None:
    if settings.shards:
        check_can_be_shared(settings.database_url)
    print("Settings: ok")
    print(f"Database: {await Database.examine(settings.database_url)}", flush=True)
    token = token_of(settings)
    start_logging("WARNING", token)
    # Logging in opens no gateway session, so a running bot is not disturbed.
    async with discord.Client(
        intents=discord.Intents(guilds=True), **proxy_options(settings)
    ) as client:
        with explaining_discord():
            await client.login(token)
        print(f"Token: ok, for {client.user}")
        print(f"Invite link: {invite_link(client.application_id or 0)}")
        if allows_user_install(client):
            print(f"Link for a person's own account: {install_link(client.application_id or 0)}")
        else:
            print(f"User install: off. {SWITCH_IT_ON}")
