"""The slash commands that a person is offered, from those that the bot has registered."""

from collections.abc import Iterator
from dataclasses import dataclass

from discord import AppCommandOptionType as OptionType

from bot.demo.room import Person, Room, kind_of
from bot.demo.standin.entities import USER_COMMAND
from bot.demo.standin.payload import Payload

_NESTED = (OptionType.subcommand.value, OptionType.subcommand_group.value)


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    # The name, in the person's language.
    label: str
    description: str
    # Such as "string" or "user".
    type: str
    required: bool
    autocomplete: bool
    # Each value that may be picked, with its label. Empty if the value is typed.
    choices: list[tuple[str, str]]
    # The bounds of a number, or of a string's length.
    least: float | None
    most: float | None


@dataclass(frozen=True, slots=True)
class Command:
    # Such as "moderate end".
    path: str
    description: str
    # The kinds of tab that offer it, such as "dm".
    places: list[str]
    options: list[Option]


def offered_to(person: Person, room: Room) -> list[Command]:
    offered = []
    for command in room.discord.commands.values():
        if command.get("type") == USER_COMMAND or not (places := _places(command, person, room)):
            continue
        for path, leaf in _leaves(command["name"], command):
            options = [_option(option, person, room) for option in leaf.get("options", ())]
            offered.append(Command(path, _translated(leaf, "description", person), places, options))
    return sorted(offered, key=lambda command: command.path)


def context_menu_of(person: Person, room: Room) -> list[Payload]:
    """The entries that a person finds on a member's name."""
    return [
        {
            "name": command["name"],
            "label": _translated(command, "name", person),
            "places": _places(command, person, room),
        }
        for command in room.discord.commands.values()
        if command.get("type") == USER_COMMAND
    ]


def _places(command: Payload, person: Person, room: Room) -> list[str]:
    discord, user = room.discord, person.user
    channels = [discord.dm_channel(user), room.group]
    # Permissions exist only in a server.
    if not int(command.get("default_member_permissions") or 0) & ~user.permissions:
        channels.append(room.channel)
    places = [kind_of(each) for each in channels if discord.offers(user, each, command["name"])]
    return [*places, "thread"] if "channel" in places else places


def _leaves(path: str, entry: Payload) -> Iterator[tuple[str, Payload]]:
    nested = [option for option in entry.get("options", ()) if option["type"] in _NESTED]
    for option in nested:
        yield from _leaves(f"{path} {option['name']}", option)
    if not nested:
        yield path, entry


def _option(option: Payload, person: Person, room: Room) -> Option:
    return Option(
        name=option["name"],
        label=_translated(option, "name", person),
        description=_translated(option, "description", person),
        type=OptionType(option["type"]).name,
        required=option.get("required", False),
        autocomplete=option.get("autocomplete", False),
        choices=_choices(option, person, room),
        least=option.get("min_value", option.get("min_length")),
        most=option.get("max_value", option.get("max_length")),
    )


def _choices(option: Payload, person: Person, room: Room) -> list[tuple[str, str]]:
    match OptionType(option["type"]):
        case OptionType.boolean:
            return [("true", "True"), ("false", "False")]
        case OptionType.user:
            return [(str(user.id), user.name) for user in room.users]
        case OptionType.channel:
            return [(str(each.id), each.name) for each in room.text_channels]
        case OptionType.role:
            return [(str(room.role.id), room.role.name)]
        case _:
            listed = option.get("choices", ())
            return [(str(each["value"]), _translated(each, "name", person)) for each in listed]


def _translated(entry: Payload, key: str, person: Person) -> str:
    translations = entry.get(f"{key}_localizations") or {}
    return str(translations.get(person.user.locale, entry[key]))
