"""Users, guilds, roles, channels and messages, which refer to one another, and their payloads."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

from discord import ChannelType, Permissions
from discord.flags import flag_value

from bot.demo.standin.errors import Code
from bot.demo.standin.ids import TIME_SHIFT, ms_of, new_id, timestamp
from bot.demo.standin.payload import Payload
from bot.demo.standin.versions import Control, Version

# What the invite link asks for, and the right to open threads.
BOT_PERMISSIONS = 274878024768 | Permissions.create_public_threads.flag
MEMBER_PERMISSIONS = (
    BOT_PERMISSIONS | Permissions(use_application_commands=True, use_external_apps=True).value
)
# All that an app can hold in a DM between people, and in its own DM or a guild that it is not in.
PRIVATE_PERMISSIONS = Permissions(attach_files=True, embed_links=True, mention_everyone=True).value
REPLY_PERMISSIONS = PRIVATE_PERMISSIONS | Permissions.external_emojis.flag
JOINED_AT = "2024-01-01T00:00:00+00:00"
ENGLISH = "en-US"

EPHEMERAL = 1 << 6
LOADING = 1 << 7
SUPPRESS_NOTIFICATIONS = 1 << 12
ORDINARY, COMMAND_RESPONSE, CONTEXT_MENU_RESPONSE = 0, 20, 23
SLASH_COMMAND, USER_COMMAND = 1, 2


class Context(IntEnum):
    """The kinds of place that an interaction can come from."""

    GUILD = 0
    BOT_DM = 1
    PRIVATE_CHANNEL = 2


def permission_bits(*names: str) -> int:
    """The bits for discord.py's names of permissions, such as "manage_guild"."""
    return Permissions(**dict.fromkeys(names, True)).value


@dataclass(eq=False, repr=False)
class User:
    """Someone with the same permissions in each guild that they are in."""

    name: str
    permissions: int = MEMBER_PERMISSIONS
    is_bot: bool = False
    locale: str = ENGLISH
    id: int = field(default_factory=new_id)
    dm_channel: Channel | None = None
    # The error code that a DM to this user meets, if any.
    dm_refusal: Code | None = None
    ephemerals: list[Message] = field(default_factory=list)
    # None for a member of every guild.
    guilds: list[Guild] | None = None
    # Whether they have added the app to their account. It counts only if the app allows that.
    has_installed: bool = True

    def __repr__(self) -> str:
        return f"@{self.name}"

    @property
    def mention(self) -> str:
        return f"<@{self.id}>"

    @property
    def dms(self) -> list[Message]:
        return self.dm_channel.messages if self.dm_channel else []

    def payload(self) -> Payload:
        return {
            "id": str(self.id),
            "username": self.name.lower(),
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.is_bot,
        }

    def is_in(self, guild: Guild) -> bool:
        return self.guilds is None or guild in self.guilds

    def member_payload(self, guild: Guild) -> Payload:
        return {
            "user": self.payload(),
            "roles": [str(role.id) for role in guild.roles if self in role.members],
            "joined_at": guild.joined_at if self is guild.bot else JOINED_AT,
            "flags": 0,
            "permissions": str(self.permissions),
        }


@dataclass(eq=False)
class Role:
    """A role that gives no permission."""

    name: str
    members: set[User]
    mentionable: bool = True
    id: int = field(default_factory=new_id)

    @property
    def mention(self) -> str:
        return f"<@&{self.id}>"

    def payload(self) -> Payload:
        return {
            "id": str(self.id),
            "name": self.name,
            "permissions": "0",
            "position": 1,
            "mentionable": self.mentionable,
        }


@dataclass(eq=False, repr=False)
class Guild:
    id: int
    name: str
    bot: User
    has_bot: bool = True
    locale: str = ENGLISH
    channels: list[Channel] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)
    # What everyone may do across the guild. The bot reads it when it connects.
    granted: int = BOT_PERMISSIONS
    scheduled_events: dict[str, Payload] = field(default_factory=dict)
    # When the bot joined.
    joined_at: str = JOINED_AT
    system_channel: Channel | None = None

    def __repr__(self) -> str:
        return f"<Guild {self.name}>"

    def shard(self, shard_count: int) -> int:
        return (self.id >> TIME_SHIFT) % shard_count

    def payload(self) -> Payload:
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(self.granted)}
        return {
            "id": str(self.id),
            "name": self.name,
            "preferred_locale": self.locale,
            "joined_at": self.joined_at,
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "member_count": 1,
            "roles": [everyone, *(role.payload() for role in self.roles)],
            "members": [self.bot.member_payload(self)],
            "channels": [each.payload() for each in self.channels if not each.parent],
            "threads": [
                each.payload() for each in self.channels if each.parent and not each.archived
            ],
        }


@dataclass(eq=False, repr=False)
class Channel:
    """A text channel, a thread, the bot's DM or a chat among people.

    A thread has a `parent`, the bot's DM a `recipient`, and a group or friends' DM its `people`.
    """

    name: str
    guild: Guild | None = None
    parent: Channel | None = None
    recipient: User | None = None
    id: int = field(default_factory=new_id)
    granted: int = BOT_PERMISSIONS
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    live: dict[int, Message] = field(default_factory=dict)
    by_nonce: dict[str, Message] = field(default_factory=dict)
    people: list[User] = field(default_factory=list)
    is_group: bool = False

    def __repr__(self) -> str:
        return f"#{self.name}"

    @property
    def messages(self) -> list[Message]:
        """The messages that are neither deleted nor ephemeral, oldest first."""
        return list(self.live.values())

    @property
    def home(self) -> Guild:
        """The guild of a channel that is known not to be a DM."""
        if self.guild is None:
            raise ValueError(f"{self} is a DM, and has no guild.")
        return self.guild

    @property
    def threads(self) -> list[Channel]:
        return [each for each in self.home.channels if each.parent is self]

    @property
    def context(self) -> Context:
        if self.guild:
            return Context.GUILD
        return Context.BOT_DM if self.recipient else Context.PRIVATE_CHANNEL

    @property
    def has_bot(self) -> bool:
        """Whether the bot itself is here. If not, the app acts only through interactions."""
        return self.guild.has_bot if self.guild else self.recipient is not None

    @property
    def app_permissions(self) -> int:
        """What an interaction says that the app may do here."""
        if self.guild is None:
            return REPLY_PERMISSIONS if self.recipient else PRIVATE_PERMISSIONS
        granted = (self.parent or self).granted
        return granted if self.has_bot else granted & REPLY_PERMISSIONS

    def allows(self, permission: flag_value) -> bool:
        """Whether the bot's own token has a permission. A thread has its parent's."""
        return self.has_bot and bool((self.parent or self).granted & permission.flag)

    def admits(self, user: User) -> bool:
        if self.guild:
            return user.is_in(self.guild)
        return user is self.recipient or user in self.people

    def location(self) -> Payload:
        """The fields by which an event says where it happened."""
        where = {"channel_id": str(self.id)}
        if self.guild:
            where["guild_id"] = str(self.guild.id)
        return where

    def payload(self, user: User | None = None) -> Payload:
        """A DM between friends names the one who is not `user`."""
        if self.is_group:
            # An interaction's channel is partial, so a bot cannot count on a list of members.
            return {
                "id": str(self.id),
                "type": ChannelType.group.value,
                "name": self.name,
                "icon": None,
                "owner_id": str(self.people[0].id),
            }
        if self.guild is None:
            others = [each for each in self.people if each is not user]
            return {
                "id": str(self.id),
                "type": ChannelType.private.value,
                "recipients": [(self.recipient or others[0]).payload()],
            }
        return {
            "id": str(self.id),
            "guild_id": str(self.home.id),
            "name": self.name,
            "last_message_id": str(next(reversed(self.live))) if self.live else None,
            **(self._thread_fields(self.parent) if self.parent else self._text_fields()),
        }

    def _text_fields(self) -> Payload:
        for_the_bot = {
            "id": str(self.home.bot.id),
            "type": 1,
            "allow": str(self.granted & ~BOT_PERMISSIONS),
            "deny": str(BOT_PERMISSIONS & ~self.granted),
        }
        return {
            "type": ChannelType.text.value,
            "position": self.home.channels.index(self) if self in self.home.channels else 0,
            "permission_overwrites": [for_the_bot] if self.has_bot else [],
        }

    def _thread_fields(self, parent: Channel) -> Payload:
        return {
            "type": ChannelType.public_thread.value,
            "parent_id": str(parent.id),
            "owner_id": str(self.home.bot.id),
            "message_count": len(self.live),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": timestamp(ms_of(self.id)),
            },
        }


@dataclass(eq=False, repr=False)
class Message:
    """One object for the life of a message: `current` follows its edits."""

    channel: Channel
    author: User
    # The one user who can see an ephemeral message.
    only_for: User | None = None
    # The fields that mark a message as made through an interaction.
    origin: Payload = field(default_factory=dict)
    id: int = field(default_factory=new_id)
    current: Version = field(default_factory=lambda: Version(loading=True))
    versions: list[Version] = field(default_factory=list)
    edited_ms: int | None = None
    deleted: bool = False
    # Each emoji, with the users who have it on.
    reactions: dict[str, set[User]] = field(default_factory=dict)
    # The user whose install authorised the interaction that made it, if any.
    installer: User | None = None
    silent: bool = False
    # Those whom its posting notified. No edit changes that.
    notified: set[User] = field(default_factory=set)
    # Those whom a person's message names.
    mentions: list[User] = field(default_factory=list)

    def __repr__(self) -> str:
        audience = f" for {self.only_for}" if self.ephemeral else ""
        labels = [f"({each.label})" if each.disabled else each.label for each in self.controls]
        return f"<Message {self.id} in {self.channel}{audience}: {self.text!r} {labels}>"

    @property
    def text(self) -> str:
        return self.current.text

    @property
    def controls(self) -> list[Control]:
        return self.current.controls

    @property
    def ephemeral(self) -> bool:
        return self.only_for is not None

    @property
    def viewer(self) -> User | None:
        """The one user who can see this, or None if it is public."""
        return self.only_for or self.channel.recipient

    def is_visible_to(self, user: User) -> bool:
        return self.only_for in (None, user) and self.channel.admits(user)

    def button(self, label: str) -> Control | None:
        """The enabled button with this label, else the first whose label holds it, else None."""
        buttons = [
            each
            for each in self.controls
            if label in each.label and each.custom_id and not (each.is_menu or each.disabled)
        ]
        return min(buttons, key=lambda each: each.label != label, default=None)

    def payload(self) -> Payload:
        shown = self.current
        return {
            "id": str(self.id),
            **self.channel.location(),
            "type": ORDINARY,
            "author": self.author.payload(),
            "content": shown.content,
            "embeds": shown.embeds,
            "components": shown.components,
            "attachments": [file.payload() for file in shown.files],
            "timestamp": timestamp(ms_of(self.id)),
            "edited_timestamp": self.edited_ms and timestamp(self.edited_ms),
            "flags": (
                EPHEMERAL * self.ephemeral
                | LOADING * shown.loading
                | SUPPRESS_NOTIFICATIONS * self.silent
            ),
            "mentions": [user.payload() for user in self.mentions],
            "mention_roles": [],
            **self.origin,
        }
