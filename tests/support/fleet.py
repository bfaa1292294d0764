"""Bots that share one PostgreSQL database."""

from db.connection.schema import revisions
from db.connection.shards import Shards
from tests.support.hasty import hasty_bot

NEWER_VERSION = """
import db.connection.schema, sqlalchemy
db.connection.schema.revisions = lambda: {revisions}
def upgrade(connection):
    connection.execute(sqlalchemy.text({migration!r}))
    connection.execute(sqlalchemy.text("UPDATE alembic_version SET version_num = '9999'"))
db.connection.schema.upgrade = upgrade
"""


class Fleet:
    def __init__(self, discord, folder, url):
        self.discord, self.folder, self.url = discord, folder, url
        self.waits = {"bot.gateway.logins.LOGIN_SECONDS": 0}

    def process(self, shards, migration=None):
        """With a `migration`, in SQL, it stands for the next version."""
        folder = self.folder / str(len(self.discord.processes))
        folder.mkdir()
        newer = NEWER_VERSION.format(revisions=[*revisions(), "9999"], migration=migration)
        options = {"database_url": self.url, "env": {"PARLOUR_SHARDS": shards}}
        return hasty_bot(self.discord, folder, self.waits, newer if migration else "", **options)

    async def start(self, shards):
        return await self.process(shards).start(60, shards=Shards.parse(shards).numbers)

    async def stand_by(self, shards, migration=None):
        bot = await self.process(shards, migration).launch()
        await self.discord.until(lambda: "Standing by" in bot.output, 60)
        return bot
