"""The floor: the least that a discord.py bot can do for a click, to measure Parlour against.

`/floor` posts an embed with three buttons. Each click is answered by redrawing that embed. Nothing
is stored: the count is read back from the message that comes with the click.
"""

import os

# The memory that the storage libraries take is no cost of Parlour's own.
import aiosqlite  # noqa: F401
import discord
import sqlalchemy.ext.asyncio  # noqa: F401
from discord import app_commands

LABELS = ("Slap", "Flip", "More")


def embed(clicks: int, last: str) -> discord.Embed:
    lines = ("Pile: 7♠ Q♥ 4♦", "North: 26 cards", "South: 23 cards", f"Last: {last}")
    return discord.Embed(title=f"Clicks: {clicks}", description="\n".join(lines))


def clicks_on(message: discord.Message) -> int:
    return int(str(message.embeds[0].title).removeprefix("Clicks: "))


def buttons() -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for label in LABELS:
        view.add_item(discord.ui.Button(label=label, custom_id=label.lower()))
    # discord.py does not store a stopped view.
    view.stop()
    return view


@app_commands.command(description="Post a table that counts clicks.")
async def floor(interaction: discord.Interaction) -> None:
    await interaction.response.send_message(embed=embed(0, "nobody"), view=buttons())


class Floor(discord.AutoShardedClient):
    def __init__(self) -> None:
        intents = discord.Intents(
            guilds=True, guild_messages=True, guild_reactions=True, dm_messages=True
        )
        super().__init__(intents=intents, max_messages=None)
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(floor)

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.message is not None:
            redrawn = embed(clicks_on(interaction.message) + 1, interaction.user.display_name)
            await interaction.response.edit_message(embed=redrawn, view=buttons())


if __name__ == "__main__":
    Floor().run(os.environ["DISCORD_TOKEN"])
