"""Points this process's discord.py at a stand-in, for one test."""

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.demo.standin import launcher


def point_at(stand_in, monkeypatch):
    # Setting each to itself has monkeypatch put it back afterwards.
    for owner, name in (
        (Route, "BASE"),
        (DiscordWebSocket, "DEFAULT_GATEWAY"),
        (discord.Asset, "BASE"),
        (discord.Client, "before_identify_hook"),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    launcher.point_at(stand_in.url)
