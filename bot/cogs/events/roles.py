"""Gives a role as a prize, and only one that whoever offered it could have given themselves."""

import logging
from functools import partial

import discord

from bot.gateway.failures import RequestFailed
from bot.gateway.throttle import Priority, Throttle
from bot.refusal import Refusal
from games.words import say

log = logging.getLogger(__name__)

STAFF_POWERS = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
    view_audit_log=True,
    view_guild_insights=True,
)


def check_prize(role: discord.Role, giver: discord.Member) -> None:
    """Raises `Refusal`."""
    if role.is_default() or role.managed:
        raise Refusal(say("Nobody can hand out that role. Pick another `role`."))
    if not may_give(giver, role):
        raise Refusal(
            say(
                "You can offer only a role that you could give yourself: "
                "you need **Manage Roles**, and a role above it."
            )
        )
    if _powers(role).value:
        raise Refusal(say("That role has staff permissions, so it can't be a prize. Pick another."))
    if not may_give(role.guild.me, role):
        raise Refusal(
            say("I can't give that role. I need **Manage Roles**, and my own role above it.")
        )


class Roles:
    def __init__(self, client: discord.Client, throttle: Throttle) -> None:
        self._client = client
        self._throttle = throttle

    async def give(self, guild_id: int, role_id: int, user_id: int, *, on_behalf_of: int) -> bool:
        """Check the role and its giver afresh, and return whether the user now has it."""
        guild = self._client.get_guild(guild_id)
        role = guild.get_role(role_id) if guild else None
        if guild is None or role is None or min(user_id, on_behalf_of) < 0:
            return False
        ask = partial(self._throttle.run, priority=Priority.LATER)
        try:
            check_prize(role, await ask(partial(guild.fetch_member, on_behalf_of)))
            await ask(partial(self._client.http.add_role, guild_id, user_id, role_id))
        except (RequestFailed, Refusal) as error:
            log.warning("Could not give a champion's role: %s", error)
            return False
        return True


def may_give(member: discord.Member, role: discord.Role) -> bool:
    is_owner = member.id == role.guild.owner_id
    return is_owner or (member.guild_permissions.manage_roles and member.top_role > role)


def _powers(role: discord.Role) -> discord.Permissions:
    """What staff's powers it adds to everyone's, on the server or in any one channel."""
    powers = role.permissions & ~role.guild.default_role.permissions
    for channel in role.guild.channels:
        allowed, _ = channel.overwrites_for(role).pair()
        powers |= allowed
    return powers & STAFF_POWERS
