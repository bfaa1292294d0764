"""Finds the games, so that adding one means adding its module and nothing else."""

import inspect
import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

import games.rules
from games.errors import BadOptions, quoted
from games.game import AnyGame, Game


def classes_in(package: ModuleType, base: type) -> list[Any]:
    """The concrete subclasses of `base` that a package's modules define."""
    modules = (
        import_module(f"{package.__name__}.{found.name}")
        for found in pkgutil.iter_modules(package.__path__)
    )
    return [
        member
        for module in modules
        for _, member in inspect.getmembers(module, inspect.isclass)
        if issubclass(member, base)
        and not inspect.isabstract(member)
        and f"{member.__module__}.".startswith(f"{module.__name__}.")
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

    def letters(words: str) -> str:
        return "".join(filter(str.isalnum, words.casefold()))

    wanted = letters(text)
    names = {
        game: [letters(name) for name in (game.name, game.title, *game.other_names)]
        for game in all_games().values()
    }
    exact = [game for game in names if wanted in names[game]]
    return exact or [game for game in names if any(wanted in name for name in names[game])]
