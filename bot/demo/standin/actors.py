"""What people do: make servers and groups, run commands, click and react."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot.demo.standin.commands import Value, command_data, synced_command, user_command_data
from bot.demo.standin.entities import (
    BOT_PERMISSIONS,
    ENGLISH,
    MEMBER_PERMISSIONS,
    Channel,
    Guild,
    Message,
    Role,
    User,
    permission_bits,
)
from bot.demo.standin.installs import NotOffered, Owners, click_owners, command_owners
from bot.demo.standin.interactions import Interaction, Kind
from bot.demo.standin.payload import Payload
from bot.demo.standin.versions import BUTTON, STRING_MENU
from bot.demo.standin.world import World


class Actors:
    """Nothing here waits for the bot. Each `make_…` returns an interaction to `deliver` later."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._delivered: dict[str, Interaction] = {}

    def user(
        self,
        name: str,
        *permissions: str,
        lacks: Iterable[str] = (),
        is_bot: bool = False,
        locale: str = ENGLISH,
        guilds: Iterable[Guild] | None = None,
        has_installed: bool = True,
    ) -> User:
        """A user with an ordinary member's permissions, and any named, such as "manage_guild".

        They are in every guild, present and future, unless `guilds` lists theirs.
        """
        held = (MEMBER_PERMISSIONS | permission_bits(*permissions)) & ~permission_bits(*lacks)
        joined = None if guilds is None else list(guilds)
        user = User(name, held, is_bot, locale, guilds=joined, has_installed=has_installed)
        self._world.users[user.id] = user
        return user

    def guild(
        self,
        name: str = "guild",
        *,
        shard: int | tuple[int, int] | None = None,
        has_bot: bool = True,
    ) -> Guild:
        """A guild on a shard such as `(1, 3)`, or `1` of `options.shards`, or on each in turn."""
        shards = self._world.options.shards
        if isinstance(shard, tuple):
            shard, shards = shard
        elif shard is None:
            shard = len(self._world.guilds) % shards
        if not 0 <= shard < shards:
            raise ValueError(f"There is no shard {shard} among {shards}.")
        return self._world.add_guild(name, shard, shards, has_bot=has_bot)

    def add_bot(self, guild: Guild) -> None:
        """Invite the bot now. A guild that is made with it has had it since 2024."""
        self._world.add_bot(guild)

    def role(self, guild: Guild, name: str, *members: User, mentionable: bool = True) -> Role:
        return self._world.add_role(guild, Role(name, set(members), mentionable))

    def channel(
        self,
        guild: Guild | None = None,
        name: str = "general",
        *,
        app_permissions: int = BOT_PERMISSIONS,
    ) -> Channel:
        """A text channel, in a new guild unless one is given."""
        channel = Channel(name, guild or self.guild(), granted=app_permissions)
        return self._world.add_channel(channel)

    def thread(self, parent: Channel, name: str = "thread") -> Channel:
        return self._world.add_channel(Channel(name, parent.guild, parent))

    def dm_channel(self, user: User) -> Channel:
        return self._world.dm_channel(user)

    def group(self, owner: User, *others: User, name: str = "group") -> Channel:
        """A group DM, which the bot is not in."""
        return self._world.add_channel(Channel(name, people=[owner, *others], is_group=True))

    def friends_dm(self, one: User, other: User) -> Channel:
        """The DM between two people, which the bot is not in."""
        for channel in self._world.channels.values():
            if not channel.is_group and set(channel.people) == {one, other}:
                return channel
        return self._world.add_channel(Channel(f"{one.name}-{other.name}", people=[one, other]))

    def offers(self, user: User, channel: Channel, command: str) -> bool:
        """Whether a synced command's contexts and installs let the user send it there."""
        try:
            self._owners(user, channel, command)
        except NotOffered:
            return False
        return True

    def say(self, user: User, channel: Channel, text: str) -> Message:
        named = [each for each in self._world.users.values() if each.mention in text]
        return self._world.post(Message(channel, user, mentions=named), {"content": text})

    def react(self, user: User, message: Message, emoji: str = "👋") -> None:
        self._world.set_reaction(user, message, emoji, on=True)

    def unreact(self, user: User, message: Message, emoji: str = "👋") -> None:
        self._world.set_reaction(user, message, emoji, on=False)

    def slash(self, user: User, channel: Channel, command: str, /, **options: Any) -> Interaction:
        return self.make_slash(user, channel, command, **options).deliver()

    def make_slash(
        self,
        user: User,
        channel: Channel,
        command: str,
        /,
        *,
        at_ms: int | None = None,
        **options: Value,
    ) -> Interaction:
        """LookupError if the command, an option or a choice is not among those the bot synced.

        If Discord would not offer the command to that user there, the error is a `NotOffered`.
        """
        owners = self._owners(user, channel, command)
        data = command_data(self._world.commands, channel, command, options)
        return Interaction(
            self._world, self._delivered, Kind.COMMAND, user, channel, data, owners, at_ms=at_ms
        )

    def context_menu(self, user: User, channel: Channel, command: str, target: User) -> Interaction:
        """Pick a command from a member's context menu. LookupError as for `make_slash`."""
        data = user_command_data(self._world.commands, channel, command, target)
        owners = self._owners(user, channel, command)
        return Interaction(
            self._world, self._delivered, Kind.COMMAND, user, channel, data, owners
        ).deliver()

    def autocomplete(
        self, user: User, channel: Channel, command: str, /, **options: Value
    ) -> Interaction:
        """Ask for suggestions for the last of the options. They arrive in `choices`."""
        owners = self._owners(user, channel, command)
        focused = next(reversed(options))
        data = command_data(self._world.commands, channel, command, options, focused=focused)
        return Interaction(
            self._world, self._delivered, Kind.AUTOCOMPLETE, user, channel, data, owners
        ).deliver()

    def click(self, user: User, message: Message, label: str = "", **details: Any) -> Interaction:
        return self.make_click(user, message, label, **details).deliver()

    def make_click(
        self,
        user: User,
        message: Message,
        label: str = "",
        *,
        custom_id: str | None = None,
        at_ms: int | None = None,
    ) -> Interaction:
        """Press the button that `Message.button` finds, or raise LookupError.

        A custom_id is sent unchecked, as from a screen that still shows an old version.
        """
        if custom_id is None:
            button = message.button(label)
            if button is None:
                raise LookupError(f"No enabled button says {label!r} on {message}")
            custom_id = button.custom_id
        data = {"component_type": BUTTON, "custom_id": custom_id}
        return self._component(user, message, data, at_ms)

    def select(self, user: User, message: Message, *choices: str, **details: Any) -> Interaction:
        return self.make_select(user, message, *choices, **details).deliver()

    def make_select(
        self,
        user: User,
        message: Message,
        *choices: str,
        custom_id: str | None = None,
        at_ms: int | None = None,
    ) -> Interaction:
        """Choose, by value or by part of a label, in the first menu that offers every choice.

        With a custom_id, the choices are values and are sent unchecked.
        """
        values = list(choices)
        if custom_id is None:
            custom_id, values = _find_in_menus(message, choices)
        data = {"component_type": STRING_MENU, "custom_id": custom_id, "values": values}
        return self._component(user, message, data, at_ms)

    def _owners(self, user: User, channel: Channel, path: str) -> Owners:
        command = synced_command(self._world.commands, path)
        return command_owners(self._world, command, user, channel)

    def _component(
        self, user: User, message: Message, data: Payload, at_ms: int | None
    ) -> Interaction:
        if not message.is_visible_to(user):
            raise LookupError(f"{user} cannot see {message}")
        return Interaction(
            self._world,
            self._delivered,
            Kind.COMPONENT,
            user,
            message.channel,
            data,
            click_owners(self._world, user, message),
            message=message,
            at_ms=at_ms,
        )


def _find_in_menus(message: Message, choices: Sequence[str]) -> tuple[str, list[str]]:
    menus = [control for control in message.controls if control.is_menu and not control.disabled]
    for menu in menus:
        values = [value for choice in choices if (value := _value_of(choice, menu.options))]
        if len(values) == len(choices):
            return menu.custom_id, values
    raise LookupError(f"No menu offers {choices}. There are {[menu.options for menu in menus]}.")


def _value_of(choice: str, options: Mapping[str, str]) -> str | None:
    if choice in options:
        return choice
    return next((value for value, label in options.items() if choice in label), None)
