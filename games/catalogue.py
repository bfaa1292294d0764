"""Finds the games, so that adding one means adding its module and nothing else."""

import inspect
import pkgutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import product
from types import ModuleType
from typing import Any, get_args

import games.rules
from games.errors import BadOptions, quoted
from games.game import AnyGame, Game


def modules_in(package: ModuleType) -> list[ModuleType]:
    names = (found.name for found in pkgutil.iter_modules(package.__path__))
    return [import_module(f"{package.__name__}.{name}") for name in names]


def classes_in(package: ModuleType, base: type) -> list[Any]:
    """The concrete subclasses of `base` that a package's modules define, at any depth."""
    return [
        member
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for _, member in inspect.getmembers(import_module(found.name), inspect.isclass)
        if issubclass(member, base)
        and not inspect.isabstract(member)
        and member.__module__ == found.name
    ]


@cache
def all_games() -> dict[str, type[AnyGame]]:
    return {game.name: game for game in classes_in(games.rules, Game)}


def game_named(name: object) -> type[AnyGame]:
    """The game with this name in a record. Raises `BadOptions`."""
    if not isinstance(name, str) or name not in all_games():
        raise BadOptions(f"There is no game {quoted(name)}. Use one of: {', '.join(all_games())}.")
    return all_games()[name]


def search_games(text: str) -> list[type[AnyGame]]:
    """The games that someone typing `text` may mean: only the one, if it is a whole name."""
    wanted = _letters(text)
    names = {
        game: [_letters(name) for name in (game.name, game.title, *game.other_names)]
        for game in all_games().values()
    }
    exact = [game for game in names if wanted in names[game]]
    return exact or [game for game in names if any(wanted in name for name in names[game])]


def preset_meant(game: type[AnyGame], text: str) -> dict[str, str]:
    """The options that a name stands for, as "Sixty-six" does for one preset of Schnapsen."""
    wanted = _letters(text)
    names = [
        name for name in (game.name, game.title, *game.other_names) if wanted in _letters(name)
    ]
    exact = [name for name in names if wanted == _letters(name)]
    presets = {game.preset_names.get(name) for name in exact or names}
    return {"rules": preset} if len(presets) == 1 and (preset := presets.pop()) else {}


def with_house_rules(
    game: type[AnyGame], house_rules: Mapping[str, object], chosen: Mapping[str, object]
) -> AnyGame:
    """A table's own options, and for the rest its server's. A preset chooses all that it sets."""
    presets = [game(each).spelt_options for each in presets_of(game)]
    kept = {
        option: value
        for option, value in house_rules.items()
        if "rules" not in chosen or all(each[option] == presets[0][option] for each in presets)
    }
    return game({**kept, **chosen})


def presets_of(game: type[AnyGame]) -> list[Mapping[str, object]]:
    """The options that choose each of a game's presets."""
    field = game.options_model.model_fields.get("rules")
    return [{"rules": each} for each in get_args(field and field.annotation)]


def is_standard(
    game: AnyGame, house_rules: Mapping[str, object], lengths: Iterable[Mapping[str, object]]
) -> bool:
    """Whether its options are a preset or these house rules, at one of these lengths."""
    kind = type(game)
    none: Mapping[str, object] = {}
    for rules, preset, length in product(
        (none, house_rules), [none, *presets_of(kind)], [none, *lengths]
    ):
        # A game may have no choice of length.
        with suppress(BadOptions):
            standard = with_house_rules(kind, rules, {**preset, **length})
            if _in_any_order(standard.spelt_options) == _in_any_order(game.spelt_options):
                return True
    return False


def _in_any_order(options: Mapping[str, object]) -> dict[str, object]:
    return {key: set(value) if isinstance(value, list) else value for key, value in options.items()}


def _letters(words: str) -> str:
    return "".join(filter(str.isalnum, words.casefold()))
