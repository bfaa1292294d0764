"""The actions that a phone can request. Each returns once it has been answered."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints, TypeAdapter

from bot.demo import starts, typed
from bot.demo.commands import Command, context_menu_of, offered_to
from bot.demo.entrants import Entrants
from bot.demo.keeper import Keeper
from bot.demo.mistake import Mistake
from bot.demo.room import LOCALES, Person, Room, kind_of
from bot.demo.standin.commands import Value
from bot.demo.standin.entities import Channel

LONGEST_MESSAGE = 2000


@dataclass(frozen=True, slots=True)
class Phone:
    """Who is acting, and on what."""

    person: Person
    room: Room
    keeper: Keeper
    entrants: Entrants

    def read_command(self, line: str, channel: Channel) -> tuple[Command, dict[str, str]]:
        offered = offered_to(self.person, self.room)
        if not offered:
            raise Mistake("The bot is still starting. Try again in a moment.")
        command, texts = typed.read_line(line, offered)
        if kind_of(channel) not in command.places:
            tabs = {"channel": str(self.room.channel), "dm": "DM", "group": self.room.group.name}
            elsewhere = " or ".join(tab for kind, tab in tabs.items() if kind in command.places)
            raise Mistake(f"/{command.path} is not offered here. Send it in {elsewhere}.")
        return command, texts


def _is_foreign(value: Value, here: Channel, room: Room) -> bool:
    """Whether it is a role or a channel of another server."""
    if isinstance(value, Channel):
        return value.guild is not here.guild
    return value is room.role and here.guild is not room.channel.guild


class Say(BaseModel):
    """A chat message, in which "@Name" is a mention."""

    kind: Literal["say"]
    channel: int
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_MESSAGE)
    ]

    async def run(self, phone: Phone) -> None:
        channel = phone.room.find_channel(phone.person, self.channel)
        text = self.text
        for user in phone.room.users:
            text = re.sub(rf"(?i)(?<![\w<])@{re.escape(user.name)}(?!\w)", user.mention, text)
        if len(text) > LONGEST_MESSAGE:
            raise Mistake("With its mentions, that is too long for Discord. Shorten it.")
        phone.room.discord.say(phone.person.user, channel, text)


class Slash(BaseModel):
    """A command. Its options are typed on its line, or filled in on a form."""

    kind: Literal["slash"]
    channel: int
    line: str
    options: dict[str, str] = {}

    async def run(self, phone: Phone) -> None:
        room, person = phone.room, phone.person
        channel = room.find_channel(person, self.channel)
        command, texts = phone.read_command(self.line, channel)
        values = typed.read_values(command, texts | self.options, room)
        if channel.guild is None and room.role in values.values():
            raise Mistake("Only a server has roles. Leave the role out.")
        if any(_is_foreign(value, channel, room) for value in values.values()):
            raise Mistake("That belongs to another server. Pick one of this server's.")
        await room.discord.slash(person.user, channel, command.path, **values).answered()


class App(BaseModel):
    """An entry in the context menu of the user `target`."""

    kind: Literal["app"]
    channel: int
    name: str
    target: int

    async def run(self, phone: Phone) -> None:
        room, person = phone.room, phone.person
        channel = room.find_channel(person, self.channel)
        target = next((user for user in room.users if user.id == self.target), None)
        here = [e["name"] for e in context_menu_of(person, room) if kind_of(channel) in e["places"]]
        if target is None or self.name not in here:
            raise Mistake("That is not offered here. Try it in a server's channel.")
        await room.discord.context_menu(person.user, channel, self.name, target).answered()


class Suggest(BaseModel):
    """Autocomplete for the `focused` option of a form."""

    kind: Literal["suggest"]
    channel: int
    line: str
    options: dict[str, str]
    focused: str

    async def run(self, phone: Phone) -> list[tuple[str, str]]:
        room, person = phone.room, phone.person
        channel = room.find_channel(person, self.channel)
        command, _ = phone.read_command(self.line, channel)
        values: dict[str, Value] = {}
        for option in command.options:
            if option.name != self.focused and (text := self.options.get(option.name)):
                # The rest of the form may be half filled in.
                with suppress(Mistake):
                    values[option.name] = typed.read_value(option, text, room)
        values = {key: each for key, each in values.items() if not _is_foreign(each, channel, room)}
        values[self.focused] = self.options.get(self.focused, "")
        asked = room.discord.autocomplete(person.user, channel, command.path, **values)
        return [(str(each["value"]), each["name"]) for each in (await asked.answered()).choices]


class Press(BaseModel):
    """A button, or with a `value` a menu. Its id is the one that the phone was showing."""

    kind: Literal["press"]
    message: int
    control: str
    value: str | None = None

    async def run(self, phone: Phone) -> None:
        discord, user = phone.room.discord, phone.person.user
        message = phone.room.find_message(phone.person, self.message)
        if self.value is None:
            await discord.click(user, message, custom_id=self.control).answered()
        else:
            await discord.select(user, message, self.value, custom_id=self.control).answered()


class React(BaseModel):
    """Put a reaction on, or take it off."""

    kind: Literal["react"]
    message: int
    emoji: str

    async def run(self, phone: Phone) -> None:
        discord, user = phone.room.discord, phone.person.user
        message = phone.room.find_message(phone.person, self.message)
        toggle = discord.unreact if user in message.reactions.get(self.emoji, ()) else discord.react
        toggle(user, message, self.emoji)


class Dismiss(BaseModel):
    kind: Literal["dismiss"]
    message: int

    async def run(self, phone: Phone) -> None:
        phone.person.dismissed.add(self.message)


class Adjust(BaseModel):
    """Change any of a phone's settings."""

    kind: Literal["adjust"]
    name: Annotated[
        str | None, StringConstraints(strip_whitespace=True, min_length=1, max_length=32)
    ] = None
    locale: str | None = None
    lag: bool | None = None
    closed: bool | None = None

    async def run(self, phone: Phone) -> None:
        person, faults = phone.person, phone.room.discord.faults
        if self.locale not in (None, *LOCALES):
            raise Mistake("Discord has no such language. Pick one from the list.")
        if self.name is not None:
            person.user.name = self.name
        if self.locale is not None:
            person.user.locale = self.locale
        if self.lag is not None:
            person.is_lagging = self.lag
        if self.closed is not None:
            (faults.close_dms if self.closed else faults.open_dms)(person.user)


class Start(BaseModel):
    """A one-tap start, against the person at the address `rival` or else the computer."""

    kind: Literal["start"]
    what: starts.Start
    rival: str | None = None

    async def run(self, phone: Phone) -> dict[str, dict[str, str]]:
        await phone.keeper.until_running()
        rival = phone.room.find_person(self.rival) if self.rival else None
        places = await starts.start(self.what, phone.room, phone.person, rival)
        return {
            address: {"channel": str(message.channel.id), "message": str(message.id)}
            for address, message in places.items()
        }


class Fill(BaseModel):
    """Have made-up entrants join the event that is open, or a new one, or come to a night."""

    kind: Literal["fill", "night"]

    async def run(self, phone: Phone) -> dict[str, dict[str, str]]:
        await phone.keeper.until_running()
        gather = phone.entrants.fill if self.kind == "fill" else phone.entrants.hold_night
        card = await gather(phone.person)
        return {phone.person.address: {"channel": str(card.channel.id), "message": str(card.id)}}


class AddServer(BaseModel):
    """Add the bot to a new server."""

    kind: Literal["join"]

    async def run(self, phone: Phone) -> dict[str, dict[str, str]]:
        channel = phone.room.add_server()
        return {address: {"channel": str(channel.id)} for address in phone.room.people}


class AddPerson(BaseModel):
    kind: Literal["add"]

    async def run(self, phone: Phone) -> str:
        return phone.room.add_person().address


class Kill(BaseModel):
    kind: Literal["kill"]

    async def run(self, phone: Phone) -> None:
        await phone.keeper.kill()


Action = (
    Say
    | Slash
    | App
    | Suggest
    | Press
    | React
    | Dismiss
    | Adjust
    | Start
    | Fill
    | AddServer
    | AddPerson
    | Kill
)
ACTIONS: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="kind")])
