"""Users, guilds and channels, and how each looks on the wire."""

from dataclasses import dataclass, field

from discord import ChannelType, Permissions

from .ids import TIME_SHIFT, ms_of, new_id, timestamp

# What the invite link asks for, and the right to open threads.
BOT_PERMISSIONS = 274878024768 | Permissions.create_public_threads.flag
MEMBER_PERMISSIONS = BOT_PERMISSIONS | Permissions.use_application_commands.flag
JOINED_AT = "2024-01-01T00:00:00+00:00"


def permission_bits(*names):
    """The bits for discord.py's names of permissions, such as "manage_guild"."""
    return Permissions(**dict.fromkeys(names, True)).value


@dataclass(eq=False, repr=False)
class User:
    """A member of every guild, with the same permissions in each."""

    name: str
    permissions: int = MEMBER_PERMISSIONS
    is_bot: bool = False
    id: int = field(default_factory=new_id)
    dm_channel: "Channel | None" = None
    # The error code that a DM to this user meets, if any.
    dm_refusal: int | None = None
    ephemerals: list = field(default_factory=list)

    def __repr__(self):
        return f"@{self.name}"

    @property
    def mention(self):
        return f"<@{self.id}>"

    @property
    def dms(self):
        return self.dm_channel.messages if self.dm_channel else []

    def payload(self):
        return {
            "id": str(self.id),
            "username": self.name.lower(),
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.is_bot,
        }

    def member_payload(self):
        return {
            "user": self.payload(),
            "roles": [],
            "joined_at": JOINED_AT,
            "flags": 0,
            "permissions": str(self.permissions),
        }


@dataclass(eq=False, repr=False)
class Guild:
    id: int
    name: str
    bot: User
    has_bot: bool = True
    channels: list = field(default_factory=list)

    def __repr__(self):
        return f"<Guild {self.name}>"

    def shard(self, shard_count):
        return (self.id >> TIME_SHIFT) % shard_count

    def payload(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(BOT_PERMISSIONS)}
        return {
            "id": str(self.id),
            "name": self.name,
            "member_count": 1,
            "roles": [everyone],
            "members": [self.bot.member_payload()],
            "channels": [each.payload() for each in self.channels if not each.parent],
            "threads": [
                each.payload() for each in self.channels if each.parent and not each.archived
            ],
        }


@dataclass(eq=False, repr=False)
class Channel:
    """A text channel, a thread (which has a parent) or a DM (which has a recipient)."""

    name: str
    guild: Guild | None = None
    parent: "Channel | None" = None
    recipient: User | None = None
    id: int = field(default_factory=new_id)
    granted: int = BOT_PERMISSIONS
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    live: dict = field(default_factory=dict)
    by_nonce: dict = field(default_factory=dict)

    def __repr__(self):
        return f"#{self.name}"

    @property
    def messages(self):
        """The messages that are neither deleted nor ephemeral, oldest first."""
        return list(self.live.values())

    @property
    def threads(self):
        return [each for each in self.guild.channels if each.parent is self]

    @property
    def app_permissions(self):
        """What the bot may do here. A thread has its parent's permissions."""
        return (self.parent or self).granted

    def allows(self, permission):
        return bool(self.app_permissions & permission.flag)

    def location(self):
        """The fields by which an event says where it happened."""
        where = {"channel_id": str(self.id)}
        if self.guild:
            where["guild_id"] = str(self.guild.id)
        return where

    def payload(self):
        if self.recipient:
            return {
                "id": str(self.id),
                "type": ChannelType.private.value,
                "recipients": [self.recipient.payload()],
            }
        return {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "name": self.name,
            "last_message_id": str(next(reversed(self.live))) if self.live else None,
            **(self._thread_fields() if self.parent else self._text_fields()),
        }

    def _text_fields(self):
        for_the_bot = {
            "id": str(self.guild.bot.id),
            "type": 1,
            "allow": str(self.granted & ~BOT_PERMISSIONS),
            "deny": str(BOT_PERMISSIONS & ~self.granted),
        }
        return {
            "type": ChannelType.text.value,
            "position": 0,
            "permission_overwrites": [for_the_bot],
        }

    def _thread_fields(self):
        return {
            "type": ChannelType.public_thread.value,
            "parent_id": str(self.parent.id),
            "owner_id": str(self.guild.bot.id),
            "message_count": len(self.live),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": timestamp(ms_of(self.id)),
            },
        }
