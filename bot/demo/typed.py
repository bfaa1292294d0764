"""Reads a command as it was typed, and makes the checks that Discord's own client makes."""

import re
from collections.abc import Mapping, Sequence

from bot.demo.commands import Command, Option
from bot.demo.mistake import Mistake
from bot.demo.room import Room
from bot.demo.standin.commands import Value


def read_line(line: str, commands: Sequence[Command]) -> tuple[Command, dict[str, str]]:
    """Split a line such as "/war opponent:Bob" into its command and the text of each option."""
    words = " ".join(line.removeprefix("/").split())
    for command in commands:
        if f"{words} ".lower().startswith(f"{command.path} "):
            return command, _read_options(command, words[len(command.path) :])
    raise Mistake(f"There is no command /{words}. Type / to see them all.")


def read_values(command: Command, texts: Mapping[str, str], room: Room) -> dict[str, Value]:
    """The value of each option that is not blank."""
    values = {}
    for option in command.options:
        if text := texts.get(option.name, "").strip():
            values[option.name] = read_value(option, text, room)
        elif option.required:
            raise Mistake(f"/{command.path} needs {option.label}. Fill it in.")
    return values


def read_value(option: Option, text: str, room: Room) -> Value:
    if option.choices:
        text = _chosen(option, text)
    match option.type:
        case "user":
            return next(user for user in room.users if str(user.id) == text)
        case "channel":
            return next(each for each in room.text_channels if str(each.id) == text)
        case "role":
            return room.role
        case "boolean":
            return text == "true"
        case "integer" | "number":
            return _number(option, text)
        case "string":
            _check_bounds(option, len(text), f"The length of {option.label}")
            return text
        case _:
            raise Mistake(f"The demo has no {option.type} to offer. Leave {option.label} out.")


def _read_options(command: Command, text: str) -> dict[str, str]:
    labels = [option.label for option in command.options]
    names = {word: each.name for each in command.options for word in (each.name, each.label)}
    before, *pieces = re.split(r" ((?!\d)\w[-\w]*):(?!//)", text)
    texts = dict(zip(pieces[::2], pieces[1::2], strict=True))
    if before.strip() or not texts.keys() <= names.keys():
        advice = f"Write each option as name:value, from {', '.join(labels)}."
        raise Mistake(advice if labels else f"/{command.path} has no options. Send it alone.")
    return {names[word]: value for word, value in texts.items()}


def _chosen(option: Option, text: str) -> str:
    for value, label in option.choices:
        if text == value or text.lstrip("@#").casefold() == label.casefold():
            return value
    labels = ", ".join(label for _, label in option.choices)
    raise Mistake(f"For {option.label}, pick one of: {labels}.")


def _number(option: Option, text: str) -> float:
    is_whole = option.type == "integer"
    try:
        number = int(text) if is_whole else float(text)
    except ValueError:
        raise Mistake(f"For {option.label}, give a {'whole ' * is_whole}number.") from None
    # Discord's own bound, which also keeps out infinity and NaN.
    if not abs(number) < 2**53:
        raise Mistake(f"For {option.label}, give a smaller number.")
    _check_bounds(option, number, option.label)
    return number


def _check_bounds(option: Option, amount: float, what: str) -> None:
    if option.least is not None and amount < option.least:
        raise Mistake(f"{what} must be at least {option.least}.")
    if option.most is not None and amount > option.most:
        raise Mistake(f"{what} must be at most {option.most}.")
