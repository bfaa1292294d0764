"""Run a module with discord.py pointed at a stand-in: `launcher.py URL MODULE [ARGUMENT ...]`.

This is run as a script, so that the bot's process loads none of the stand-in. It reads the
process's name from STANDIN_PROCESS, and the pause between shards from STANDIN_IDENTIFY_SECONDS.
"""

import asyncio
import os
import runpy
import signal
import sys
import threading
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


def point_at(url: str) -> None:
    Route.BASE = f"{url}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{url}/gateway").with_scheme("ws")
    discord.Asset.BASE = f"{url}/cdn"
    discord.Client.before_identify_hook = pause_between_shards  # type: ignore[method-assign,assignment]


async def pause_between_shards(
    client: discord.Client, shard_id: int | None, *, initial: bool = False
) -> None:
    """Pause as discord.py does, but for as long as the stand-in asks instead of 5 s."""
    if not initial:
        await asyncio.sleep(float(os.environ.get("STANDIN_IDENTIFY_SECONDS", "0")))


def sign_identifies(name: str) -> None:
    """Put the name in each IDENTIFY, so that the stand-in can tell whose login it begins."""
    send = DiscordWebSocket.send_as_json

    async def send_signed(socket: DiscordWebSocket, data: Any) -> None:
        if data["op"] == socket.IDENTIFY:
            data["d"]["properties"]["process"] = name
        await send(socket, data)

    DiscordWebSocket.send_as_json = send_signed  # type: ignore[method-assign,assignment]


def die_with_parent() -> None:
    """Standard input ends only when the parent does, however it dies."""
    os.read(0, 1)
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


def main() -> None:
    _, url, module, *arguments = sys.argv
    point_at(url)
    sign_identifies(os.environ.get("STANDIN_PROCESS", ""))
    threading.Thread(target=die_with_parent, daemon=True).start()
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
