"""`parlour check`: tests the settings, the token and the database, and changes nothing."""

from bot.cli.service import (
    logged_in,
    run_with_settings,
    start_logging,
    token_of,
)
from bot.gateway.commands import allows_user_install
from bot.lobby.venues import install_link, invite_link
from bot.settings import Settings
from db.connection.address import read_url, sqlite_file
from db.connection.backups import Backups
from db.connection.database import Database
from db.connection.lease import check_can_be_shared, unserved
from db.connection.shards import spell

SWITCH_IT_ON = (
    "To let people play in their own DMs, open https://discord.com/developers/applications, "
    "tick User Install under Installation, and restart the bot."
)


def main(channel: str | None) -> int:
    if channel is not None:
        # A plain check need not load the painter.
        from bot.cli import selftest

        return selftest.main(channel)
    return run_with_settings(_check)


async def _check(settings: Settings) -> None:
    if settings.shards:
        check_can_be_shared(settings.database_url)
    print("Settings: ok")
    print(f"Database: {await Database.examine(settings.database_url)}", flush=True)
    if shards := settings.shards:
        async with Database(read_url(settings.database_url)) as database:
            vacant = await unserved(database, shards)
        print(f"Shards with no process: {spell(vacant) or 'none'}", flush=True)
    token = token_of(settings)
    start_logging("WARNING", token)
    async with logged_in(settings) as client:
        print(f"Token: ok, for {client.user}")
        print(f"Invite link: {invite_link(client.application_id or 0)}")
        if allows_user_install(client):
            print(f"Link for a person's own account: {install_link(client.application_id or 0)}")
        else:
            print(f"User install: off. {SWITCH_IT_ON}")
    if file := sqlite_file(read_url(settings.database_url)):
        print(f"Backups: {Backups(file).summary()}")
