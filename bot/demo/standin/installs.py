"""Which install of the app, a guild's or a user's, lets someone use it in a place."""

from dataclasses import dataclass

from bot.demo.standin.entities import Channel, Context, Message, User
from bot.demo.standin.options import Options
from bot.demo.standin.payload import Payload
from bot.demo.standin.world import World

GUILD_INSTALL, USER_INSTALL = 0, 1


class NotOffered(LookupError):
    """Discord would not list the command for that user in that place."""


@dataclass(frozen=True, slots=True)
class Owners:
    """The installs that authorise an interaction."""

    by_guild: bool
    installer: User | None

    @property
    def is_user_only(self) -> bool:
        return self.installer is not None and not self.by_guild

    def payload(self, channel: Channel) -> Payload:
        owners = {}
        if self.by_guild:
            owners[str(GUILD_INSTALL)] = str(channel.guild.id if channel.guild else 0)
        if self.installer:
            owners[str(USER_INSTALL)] = str(self.installer.id)
        return owners


def switched_on(options: Options) -> list[int]:
    """The kinds of install that the app allows."""
    return [GUILD_INSTALL, USER_INSTALL] if options.user_install else [GUILD_INSTALL]


def command_owners(world: World, command: Payload, user: User, channel: Channel) -> Owners:
    """The installs through which the user is offered a synced command. NotOffered if none."""
    refused = f"/{command['name']} is not offered to {user} in {channel}"
    if not channel.admits(user):
        raise NotOffered(f"{refused}: they are not there.")
    if channel.context not in (contexts := _contexts(command)):
        raise NotOffered(f"{refused}: its contexts are {contexts}, and this is {channel.context}.")
    kinds = command["integration_types"]
    by_guild = GUILD_INSTALL in kinds and _guild_install_reaches(world, user, channel)
    by_user = USER_INSTALL in kinds and _has_installed(world, user)
    if not (by_guild or by_user):
        raise NotOffered(
            f"{refused}: no install reaches them there. Its integration_types are {kinds}, "
            f"user_install is {world.options.user_install} and has_installed is "
            f"{user.has_installed}."
        )
    return Owners(by_guild, user if by_user else None)


def click_owners(world: World, user: User, message: Message) -> Owners:
    """A click borrows the install of whoever's command led to the message."""
    installer = message.installer
    if installer is None and message.channel.recipient and _has_installed(world, user):
        installer = user
    return Owners(_guild_install_reaches(world, user, message.channel), installer)


def _contexts(command: Payload) -> list[int]:
    if contexts := command.get("contexts"):
        return list(contexts)
    if command.get("dm_permission") is False:
        return [Context.GUILD.value]
    return [context.value for context in Context]


def _guild_install_reaches(world: World, user: User, channel: Channel) -> bool:
    return world.shares_a_guild(user) if channel.recipient else channel.has_bot


def _has_installed(world: World, user: User) -> bool:
    return world.options.user_install and user.has_installed
