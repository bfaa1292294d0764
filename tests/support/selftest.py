"""A person who does what the self-test asks, and readers of its report."""

import asyncio
import re

from bot.demo.standin.entities import BOT_PERMISSIONS, permission_bits
from bot.ids import SelfTestButton

WITH_MANAGE_THREADS = BOT_PERMISSIONS | permission_bits("manage_threads")


class Operator:
    """Presses the buttons that `presses` names, so it works in any language."""

    def __init__(self, discord, user):
        self.discord, self.user = discord, user
        self.presses = ["start", "private", "limit", "tap", "none-failed"]
        self.reacts = True
        self.taps_at_once = 3
        self.clicks = []
        discord.on_message(lambda message: asyncio.get_running_loop().call_soon(self.see, message))

    def see(self, message):
        for control in message.controls if not message.deleted else ():
            button = SelfTestButton.parse(control.custom_id)
            if button and button.name in self.presses:
                for _ in range(self.taps_at_once if button.name == "tap" else 1):
                    self.press(message, control.custom_id)
            elif button and button.name == "unheard" and self.reacts:
                self.discord.react(self.user, message, "👋🏽")
                self.discord.unreact(self.user, message, "👋🏽")

    def press(self, message, custom_id):
        self.clicks.append(self.discord.click(self.user, message, custom_id=custom_id))


def lines_of(report, verdict):
    """Each finding with this verdict, with its advice, on one line."""
    return re.findall(rf"^{verdict} +(.*)", re.sub(r"\n {12}", " ", report), re.M)


def left_behind(discord):
    messages = {message for message, _ in discord.history if not message.deleted}
    channels = {message.channel for message, _ in discord.history}
    guilds = {channel.guild for channel in channels if channel.guild}
    threads = [each for guild in guilds for each in guild.channels if each.parent]
    return [*messages, *threads, *(name for name in discord.emojis if "selftest" in name)]


def secrets_in(output, discord, *names):
    tokens = [discord.options.token, *(each.token for each in discord.interactions)]
    known = [each for each in (*tokens, *names, "127.0.0.1") if each.lower() in output.lower()]
    return known + re.findall(r"\d{8,}", output)
