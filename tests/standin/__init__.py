"""A loopback stand-in for Discord's REST API and gateway, which drives a real bot process.

    async with StandIn() as discord:
        channel, ann = discord.channel(), discord.user("Ann")
        await BotProcess(discord, folder, module="benchmarks.floor").start()
        command = await discord.slash(ann, channel, "floor").answered()
        await discord.click(ann, command.response, "Slap").answered()
        assert "Clicks: 1" in command.response.text

Start reading at `standin.py`. A request passes through `rest.py` to a handler in `routes/`, which
changes the `World`; the world then tells the bot through `gateway.py` and the test through
`watch.py`.
"""

from .entities import Channel, Guild, User
from .ids import now_ms
from .interactions import Answer, Interaction
from .messages import Control, Message, Version
from .process import BotProcess
from .standin import StandIn

__all__ = [
    "Answer",
    "BotProcess",
    "Channel",
    "Control",
    "Guild",
    "Interaction",
    "Message",
    "StandIn",
    "User",
    "Version",
    "now_ms",
]
