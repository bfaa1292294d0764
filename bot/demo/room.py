"""The demo's servers and its one group: who is in them, and what each of them may see."""

from dataclasses import dataclass, field

from cachetools import LRUCache
from discord import Locale

from bot.demo.mistake import Mistake
from bot.demo.standin.entities import Channel, Message, User
from bot.demo.standin.standin import StandIn
from bot.demo.standin.versions import File

FILES_KEPT = 200
NAMES = ("Alice", "Bob", "Carol", "Dev", "Erin", "Finn")
LOCALES = [locale.value for locale in Locale]
LAG_SECONDS = 0.15
MOST_NEW_SERVERS = 3


def kind_of(channel: Channel) -> str:
    """The page's word for the tab that shows a channel."""
    if channel.guild:
        return "thread" if channel.parent else "channel"
    return "dm" if channel.recipient else "group"


@dataclass(eq=False)
class Person:
    # The last part of their page's address. It stays when they change their name.
    address: str
    user: User
    is_lagging: bool = False
    # The private messages that they have put away. As on Discord, the bot is not told.
    dismissed: set[int] = field(default_factory=set)
    # By id. An edit can replace a file before their phone has fetched it.
    files_sent: LRUCache[int, File] = field(default_factory=lambda: LRUCache(FILES_KEPT))

    @property
    def lag(self) -> float:
        """The seconds that anything takes between their phone and Discord, each way."""
        return LAG_SECONDS if self.is_lagging else 0.0


class Room:
    """It opens with two people, and the first of them is staff."""

    def __init__(self, discord: StandIn) -> None:
        self.discord = discord
        self.channel = discord.channel(discord.guild("Parlour"), "card-room")
        self.second_channel = discord.channel(self.channel.home, "general")
        self.channel.home.system_channel = self.second_channel
        # The system channel of each server that the bot has been added to since the demo began.
        self.newcomers: list[Channel] = []
        self.people: dict[str, Person] = {}
        # They have no phones, and only play in events.
        self.extras: list[User] = []
        first = discord.user(NAMES[0], "manage_guild")
        self.group = discord.group(first, name="Group")
        self.role = discord.role(self.channel.home, "Players", first)
        self._give_phone(first)
        self.add_person()

    @property
    def is_full(self) -> bool:
        return len(self.people) == len(NAMES)

    @property
    def users(self) -> list[User]:
        return [*(person.user for person in self.people.values()), self.discord.bot, *self.extras]

    @property
    def text_channels(self) -> list[Channel]:
        return [self.channel, self.second_channel, *self.newcomers]

    def add_server(self) -> Channel:
        """Add the bot to a new server, and return that server's one channel."""
        if len(self.newcomers) == MOST_NEW_SERVERS:
            raise Mistake(f"The demo has room for {MOST_NEW_SERVERS} new servers, and has them.")
        guild = self.discord.guild("New server", has_bot=False)
        name = f"new-server-{len(self.newcomers) + 1}".removesuffix("-1")
        guild.system_channel = channel = self.discord.channel(guild, name)
        self.newcomers.append(channel)
        self.discord.add_bot(guild)
        return channel

    def add_person(self) -> Person:
        if self.is_full:
            raise Mistake(f"The demo has room for {len(NAMES)} people, and all are here.")
        user = self.discord.user(NAMES[len(self.people)])
        self.group.people.append(user)
        self.role.members.add(user)
        return self._give_phone(user)

    def _give_phone(self, user: User) -> Person:
        person = Person(user.name.lower(), user)
        self.people[person.address] = person
        return person

    def channels_of(self, person: Person) -> list[Channel]:
        """The channels, their DM, the group, and then the threads, newest first."""
        dm = self.discord.dm_channel(person.user)
        threads = [thread for channel in self.text_channels for thread in channel.threads]
        return [*self.text_channels, dm, self.group, *sorted(threads, key=lambda each: -each.id)]

    def messages_of(self, person: Person) -> list[Message]:
        """All that is on this person's phone. Nothing else is ever sent to it."""
        posted = [message for channel in self.channels_of(person) for message in channel.messages]
        private = [each for each in person.user.ephemerals if each.id not in person.dismissed]
        return posted + private

    def find_person(self, address: str) -> Person:
        if person := self.people.get(address.lower()):
            return person
        known = ", ".join(f"/{each}" for each in self.people)
        raise Mistake(f"Nobody is at this address. Try {known}, or add a person.")

    def find_channel(self, person: Person, channel_id: int) -> Channel:
        for channel in self.channels_of(person):
            if channel.id == channel_id:
                return channel
        raise Mistake("That channel is gone. Pick another.")

    def find_message(self, person: Person, message_id: int) -> Message:
        for message in self.messages_of(person):
            if message.id == message_id:
                return message
        raise Mistake("That message is gone. Look for a newer one.")
