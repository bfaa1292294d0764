"""All that Discord stores, and the changes to it that the bot and onlookers hear of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from discord import Intents, Permissions
from discord.flags import flag_value

from bot.demo.standin import sizes
from bot.demo.standin.delay import Delay
from bot.demo.standin.entities import SUPPRESS_NOTIFICATIONS, Channel, Guild, Message, Role, User
from bot.demo.standin.errors import Code, refusal
from bot.demo.standin.gateway import Gateway
from bot.demo.standin.ids import new_id, now_ms, timestamp
from bot.demo.standin.notifications import notified_by
from bot.demo.standin.options import Options
from bot.demo.standin.payload import Payload
from bot.demo.standin.versions import File, Version
from bot.demo.standin.watch import Watch

DAY_MS = 24 * 60 * 60 * 1000


@dataclass(frozen=True, slots=True)
class Emoji:
    name: str
    image: bytes = field(repr=False)
    id: int = field(default_factory=new_id)

    def payload(self) -> Payload:
        return {"id": str(self.id), "name": self.name, "require_colons": True}


class World:
    """A change either raises a Refusal and leaves no trace, or is stored and announced."""

    def __init__(self, options: Options, describe: Callable[[], str]) -> None:
        self.options = options
        # Known once the server listens.
        self.url = ""
        self.bot = User("Parlour", is_bot=True)
        self.users = {self.bot.id: self.bot}
        self.guilds: list[Guild] = []
        self.channels: dict[int, Channel] = {}
        self.commands: dict[str, Payload] = {}
        self.emojis: dict[str, Emoji] = {}
        self.history: list[tuple[Message, Version]] = []
        self.delay = Delay(options)
        self.watch = Watch(describe)
        self.gateway = Gateway(options, self.delay, self.watch, self.bot, self.guilds)
        self._guild_ms = now_ms() - DAY_MS

    def add_guild(self, name: str, shard: int, shard_count: int, *, has_bot: bool) -> Guild:
        """A guild whose id puts it on the given shard. No two guilds share a millisecond."""
        while True:
            self._guild_ms += 1
            guild = Guild(new_id(self._guild_ms), name, self.bot, has_bot)
            if guild.shard(shard_count) == shard:
                break
        self.guilds.append(guild)
        if has_bot:
            self.gateway.dispatch("GUILD_CREATE", guild.payload(), guild, Intents.guilds)
        return guild

    def add_bot(self, guild: Guild) -> None:
        """A bot that is not logged in hears nothing, and finds the guild at its next READY."""
        guild.has_bot, guild.joined_at = True, timestamp(now_ms())
        self.gateway.dispatch("GUILD_CREATE", guild.payload(), guild, Intents.guilds)
        self.watch.changed()

    def shares_a_guild(self, user: User) -> bool:
        """Whether the user is in a guild that has the bot."""
        return any(guild.has_bot and user.is_in(guild) for guild in self.guilds)

    def add_role(self, guild: Guild, role: Role) -> Role:
        guild.roles.append(role)
        if guild.has_bot:
            data = {"guild_id": str(guild.id), "role": role.payload()}
            self.gateway.dispatch("GUILD_ROLE_CREATE", data, guild, Intents.guilds)
        return role

    def add_channel(self, channel: Channel) -> Channel:
        self.channels[channel.id] = channel
        if channel.guild:
            channel.guild.channels.append(channel)
            self.announce_channel(channel, "CREATE", newly_created=True)
        return channel

    def delete_channel(self, channel: Channel) -> None:
        for gone in (*channel.threads, channel):
            gone.deleted = True
            gone.home.channels.remove(gone)
            for message in gone.messages:
                message.deleted = True
            gone.live.clear()
        # Discord does not announce the threads that go with a channel.
        self.announce_channel(channel, "DELETE")

    def announce_channel(self, channel: Channel, change: str, **extra: object) -> None:
        if channel.home.has_bot:
            name = f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}"
            self.gateway.dispatch(name, channel.payload() | extra, channel.guild, Intents.guilds)
        self.watch.changed()

    def set_thread_state(self, thread: Channel, *, archived: bool, locked: bool = False) -> None:
        thread.archived, thread.locked = archived, locked
        self.announce_channel(thread, "UPDATE")

    def dm_channel(self, user: User) -> Channel:
        if user.dm_channel is None:
            user.dm_channel = Channel(f"dm-{user.name}", recipient=user)
            self.channels[user.dm_channel.id] = user.dm_channel
        return user.dm_channel

    def post(
        self,
        message: Message,
        body: Payload,
        uploads: Sequence[File] = (),
        *,
        loading: bool = False,
    ) -> Message:
        """Show a new message. Only one that is `loading` may be empty."""
        channel = message.channel
        version = message.current
        if not loading:
            version = version.edited(body, uploads)
            sizes.check(version)
        if message.only_for:
            message.only_for.ephemerals.append(message)
        else:
            if channel.locked:
                raise refusal(Code.THREAD_LOCKED)
            if channel.archived:
                self.set_thread_state(channel, archived=False)
            channel.live[message.id] = message
        message.silent = bool((body.get("flags") or 0) & SUPPRESS_NOTIFICATIONS)
        message.notified = notified_by(message, version, self.users)
        self._show(message, version, "MESSAGE_CREATE")
        return message

    def edit(self, message: Message, body: Payload, uploads: Sequence[File] = ()) -> Message:
        if message.deleted:
            raise refusal(Code.UNKNOWN_MESSAGE)
        if message.channel.archived and not message.ephemeral:
            raise refusal(Code.THREAD_ARCHIVED)
        version = message.current.edited(body, uploads)
        sizes.check(version)
        message.edited_ms = now_ms()
        self._show(message, version, "MESSAGE_UPDATE" if self.options.echo_edits else None)
        return message

    def revert(self, message: Message, version: Version) -> None:
        """Show an earlier version again, unasked."""
        if not message.deleted and message.current is not version:
            self._show(message, version, "MESSAGE_UPDATE")

    def delete(self, message: Message) -> None:
        if message.deleted:
            raise refusal(Code.UNKNOWN_MESSAGE)
        message.deleted = True
        if message.only_for:
            message.only_for.ephemerals.remove(message)
        else:
            del message.channel.live[message.id]
            data = {"id": str(message.id), **message.channel.location()}
            self._announce_message("MESSAGE_DELETE", data, message.channel)
        self.watch.changed()

    def set_reaction(self, user: User, message: Message, emoji: str, *, on: bool) -> None:
        """Put a reaction on or take it off. As on Discord, doing either twice sends one event."""
        reactors = message.reactions.setdefault(emoji, set())
        if on == (user in reactors):
            return
        reactors ^= {user}
        channel = message.channel
        name, _, emoji_id = emoji.partition(":")
        data: Payload = {
            **channel.location(),
            "message_id": str(message.id),
            "user_id": str(user.id),
            "emoji": {"name": name, "id": emoji_id or None},
            "type": 0,
            "burst": False,
        }
        if on:
            data["message_author_id"] = str(message.author.id)
        if on and channel.guild:
            data["member"] = user.member_payload(channel.guild)
        intent = Intents.guild_reactions if channel.guild else Intents.dm_reactions
        self._announce(f"MESSAGE_REACTION_{'ADD' if on else 'REMOVE'}", data, channel, intent)
        self.watch.changed()

    def as_the_bot_reads(self, message: Message) -> Payload:
        """In a guild, other people's words take a privileged intent, unless they name the bot."""
        is_hidden = message.channel.guild and self.bot not in (message.author, *message.mentions)
        return message.payload() | ({"content": ""} if is_hidden else {})

    def _show(self, message: Message, version: Version, event: str | None) -> None:
        message.current = version
        if self.options.history:
            message.versions.append(version)
            self.history.append((message, version))
        if event and not message.ephemeral:
            self._announce_message(event, self.as_the_bot_reads(message), message.channel)
        self.watch.message_changed(message)

    def _announce_message(self, name: str, data: Payload, channel: Channel) -> None:
        intent = Intents.guild_messages if channel.guild else Intents.dm_messages
        self._announce(name, data, channel, intent)

    def _announce(self, name: str, data: Payload, channel: Channel, intent: flag_value) -> None:
        if channel.allows(Permissions.view_channel):
            self.gateway.dispatch(name, data, channel.guild, intent)
