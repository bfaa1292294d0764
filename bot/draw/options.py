"""House rules as people read and type them."""

from games.errors import BadOptions
from games.game import AnyGame

_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


def show_value(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        return ", ".join(value).replace("_", "-") or "none"
    return str(value)


def read_value(game: type[AnyGame], option: str, text: str) -> object:
    """Typed text as an option's value. What cannot be read is left for the game to refuse."""
    text = text.strip().lower()
    match game({}).spelt_options.get(option):
        case bool():
            if text not in _SWITCH:
                raise BadOptions(f"The option {option} should be on or off.")
            return _SWITCH[text]
        case int() if text.isdecimal() and len(text) < 10:
            return int(text)
        case list():
            words = text.replace(",", " ").replace("-", "_").split()
            return list(dict.fromkeys(word for word in words if word != "none"))
    return text


def differences(game: AnyGame) -> list[str]:
    """The preset, unless it is the usual one, and each option that departs from the preset."""
    chosen = game.spelt_options
    preset = {"rules": chosen["rules"]} if "rules" in chosen else {}
    usual = type(game)(preset, game.seats).spelt_options
    if preset:
        usual["rules"] = type(game)({}, game.seats).spelt_options["rules"]
    return [
        f"{option.replace('_', '-')} {show_value(value)}"
        for option, value in chosen.items()
        if value != usual[option] and option != "length"
    ]
