"""Declares a game's house rules. Its command, its checks and its lists of rules all read this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from games.words import say, say_n


@dataclass(frozen=True, slots=True)
class HouseRule:
    """Annotates a field of a game's `Options`."""

    help: str
    """The description of the slash command's option, in at most 100 characters."""
    words: Mapping[Any, str] | Callable[[Any], str]
    """Each value as a phrase, for a list of house rules."""

    def describe(self, value: object) -> str:
        return self.words(value) if callable(self.words) else self.words[value]


LENGTH_WORDS = {"short": say("a short match"), "full": say("a full match")}


def length_rule(help: str) -> HouseRule:
    return HouseRule(help, LENGTH_WORDS)


def flip_limit(limit: int) -> str:
    return say_n("a limit of {n} flip", "a limit of {n} flips", limit)


FLIP_LENGTH = length_rule(
    "short: most cards after the flip limit. full: until one player has them all"
)
JOKERS_WORDS = {True: say("with two jokers"), False: say("no jokers")}
