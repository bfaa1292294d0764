"""The data of a command, built as Discord's client builds it from the synced commands."""

from collections.abc import Collection, Iterable, Mapping
from typing import TypeAlias

from discord import AppCommandOptionType as OptionType

from bot.demo.standin.entities import SLASH_COMMAND, USER_COMMAND, Channel, Role, User
from bot.demo.standin.payload import Payload

Value: TypeAlias = str | int | float | bool | User | Channel | Role
"""What an option is given."""


def synced_command(commands: Mapping[str, Payload], path: str) -> Payload:
    """The command that a path begins with. LookupError if the bot has not synced it."""
    # The name of an entry in a context menu may have spaces.
    return commands.get(path) or _named(path.split()[0], commands.values(), "synced command")


def user_command_data(
    commands: Mapping[str, Payload], channel: Channel, name: str, target: User
) -> Payload:
    """The data for an entry in a member's context menu. LookupError if there is no such entry."""
    entries = [each for each in commands.values() if each.get("type") == USER_COMMAND]
    return {
        "id": _named(name, entries, "user command")["id"],
        "name": name,
        "type": USER_COMMAND,
        "target_id": str(target.id),
        "resolved": _resolved([target], channel),
    }


def command_data(
    commands: Mapping[str, Payload],
    channel: Channel,
    path: str,
    values: Mapping[str, Value],
    *,
    focused: str | None = None,
) -> Payload:
    """The data for a path such as "moderate end". LookupError if a client could not send it."""
    name, *subnames = path.split()
    chain = [synced_command(commands, path)]
    for subname in subnames:
        chain.append(_named(subname, chain[-1].get("options", ()), "sub-command"))
    declared = chain[-1].get("options", ())
    for option in declared:
        if option["type"] in (OptionType.subcommand.value, OptionType.subcommand_group.value):
            raise LookupError(f"/{path} needs a sub-command, such as {option['name']!r}.")
        if option.get("required") and option["name"] not in values and not focused:
            raise LookupError(f"/{path} needs the option {option['name']!r}.")

    options = [
        _option(_named(key, declared, "option"), value, key == focused)
        for key, value in values.items()
    ]
    for sub in reversed(chain[1:]):
        options = [{"name": sub["name"], "type": sub["type"], "options": options}]
    return {
        "id": chain[0]["id"],
        "name": name,
        "type": SLASH_COMMAND,
        "options": options,
        "resolved": _resolved(values.values(), channel),
    }


def _named(name: str, candidates: Iterable[Payload], what: str) -> Payload:
    by_name = {candidate["name"]: candidate for candidate in candidates}
    if name not in by_name:
        raise LookupError(f"No {what} is named {name!r}. There are {sorted(by_name)}.")
    return by_name[name]


def _option(declared: Payload, value: Value, is_focused: bool) -> Payload:
    choices = [choice["value"] for choice in declared.get("choices", ())]
    if choices and value not in choices:
        raise LookupError(f"The option {declared['name']!r} offers {choices}, not {value!r}.")
    return {
        "name": declared["name"],
        "type": declared["type"],
        "value": str(value.id) if isinstance(value, User | Channel | Role) else value,
        **({"focused": True} if is_focused else {}),
    }


def _resolved(values: Collection[Value], channel: Channel) -> Payload:
    users = [value for value in values if isinstance(value, User)]
    guild = channel.guild
    roles = [value for value in values if isinstance(value, Role)]
    for role in roles:
        if guild is None or role not in guild.roles:
            raise LookupError(f"The role {role.name!r} cannot be picked in {channel}.")
    return {
        "users": {str(user.id): user.payload() for user in users},
        "members": {
            str(user.id): user.member_payload(guild)
            for user in users
            if guild and user.is_in(guild)
        },
        "roles": {str(role.id): role.payload() for role in roles},
        "channels": {
            str(value.id): {**value.payload(), "permissions": str(value.app_permissions)}
            for value in values
            if isinstance(value, Channel)
        },
    }
