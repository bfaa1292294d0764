"""A loopback stand-in for Discord's REST API and gateway, which drives a real bot process.

    async with StandIn() as discord:
        channel, ann = discord.channel(), discord.user("Ann")
        await BotProcess(discord, folder, module="benchmarks.floor").start()
        command = await discord.slash(ann, channel, "floor").answered()
        await discord.click(ann, command.response, "Slap").answered()
        assert "Clicks: 1" in command.response.text

Start reading at `standin.py`. A request passes through `rest.py` to a handler in `routes/`, which
changes the `World`; the world then tells the bot through `gateway.py` and any onlooker through
`watch.py`. The demo and the tests are both onlookers.
"""

from bot.demo.standin.entities import Channel, Guild, Message, Role, User
from bot.demo.standin.identifies import Identify
from bot.demo.standin.ids import now_ms
from bot.demo.standin.installs import NotOffered
from bot.demo.standin.interactions import Answer, Interaction
from bot.demo.standin.payload import Payload
from bot.demo.standin.process import BotExited, BotProcess
from bot.demo.standin.standin import StandIn
from bot.demo.standin.versions import Control, File, Version
from bot.demo.standin.watch import WaitedInVain

__all__ = [
    "Answer",
    "BotExited",
    "BotProcess",
    "Channel",
    "Control",
    "File",
    "Guild",
    "Identify",
    "Interaction",
    "Message",
    "NotOffered",
    "Payload",
    "Role",
    "StandIn",
    "User",
    "Version",
    "WaitedInVain",
    "now_ms",
]
