"""The changes that need a check, by command or on the panel. Each raises `Refusal`."""

from dataclasses import replace

import discord

from bot.lobby.venues import FOR_THREADS, lacking
from bot.refusal import Refusal
from db.clubs.store import Club
from games.game import AnyGame
from games.words import say

MOST_CHANNELS = 50


def with_channel(club: Club, channel_id: int, *, allowed: bool) -> Club:
    others = [other for other in club.channels if other != channel_id]
    if not allowed and not club.channels:
        raise Refusal(say("There is no list yet. Add the channels that should be allowed."))
    if not allowed and not others:
        raise Refusal(
            say(
                "That's the last on the list, and with no list every channel is allowed. "
                "Add another first, or allow them all with `/settings channels` on its own."
            )
        )
    if not allowed and channel_id not in club.channels:
        raise Refusal(say("That channel is not on the list. See `/settings show`."))
    if len(others) >= MOST_CHANNELS:
        raise Refusal(say("The list holds {n} channels at most. Take one off.", n=MOST_CHANNELS))
    return replace(club, channels=others + [channel_id] * allowed)


def with_threads(club: Club, allowed: discord.Permissions, *, on: bool) -> Club:
    if on and (missing := lacking(allowed, *FOR_THREADS)):
        raise Refusal(
            say(
                "I can't open threads without {permissions}. Allow that, then ask again.",
                permissions=missing,
            )
        )
    return replace(club, threads=on)


def with_role(club: Club, allowed: discord.Permissions, role: discord.Role | None) -> Club:
    if role and role.is_default():
        raise Refusal(say("I won't ping everyone. Pick a role that people can choose to have."))
    if role and not (role.mentionable or allowed.mention_everyone):
        raise Refusal(
            say("I can't ping that role. In its settings, let anyone mention it, and ask again.")
        )
    return replace(club, player_role_id=role.id if role else None)


def with_rule(club: Club, game: type[AnyGame], option: str, value: object) -> Club:
    """Raises `BadOptions`."""
    rules = {**club.house_rules.get(game.name, {}), option: value}
    game(rules)
    return replace(club, house_rules={**club.house_rules, game.name: rules})
