"""What may be slapped at a table of Ratscrew, and how the last slap was won."""

from collections.abc import Sequence
from functools import lru_cache

from bot.draw.text import dotted
from games.log import Race
from games.margins import dead_heat, margin_words
from games.rules.ratscrew import PATTERN_NAMES, Options, Pattern, Slap
from games.words import joined, say, say_n

EXPLAINED: dict[Pattern, str] = {
    "double": say("double (7 7)"),
    "sandwich": say("sandwich (7 2 7)"),
    "marriage": say("marriage (K Q)"),
    "joker": say("joker"),
    "run": say("run (5 6 7 8)"),
    "tens": say("tens (4+6)"),
    "top_bottom": say("top-bottom (same rank as the pile's first card)"),
}
IN_BRIEF: dict[Pattern, str] = {
    "double": "`7 7`",
    "sandwich": "`7 2 7`",
    "marriage": say("`K Q`"),
    "joker": say("joker"),
    "run": "`5 6 7 8`",
    "tens": "`4+6=10`",
    "top_bottom": say("same as first"),
}
NO_PATTERNS = say("Nothing can be slapped at this table.")


@lru_cache(maxsize=64)
def patterns_explained(options: Options) -> str:
    examples = joined(", ", (EXPLAINED[each] for each in _possible(options)))
    return say("Slap on: {patterns}.", patterns=examples) if examples else NO_PATTERNS


@lru_cache(maxsize=64)
def patterns_in_brief(options: Options, by_reaction: bool) -> tuple[str, str]:
    """Two lines. If the patterns need only one, the other gives the cost of a wrong slap."""
    examples = [IN_BRIEF[each] for each in _possible(options)]
    half = len(examples) if len(examples) <= 2 else (len(examples) + 1) // 2
    first, rest = dotted(*examples[:half]), dotted(*examples[half:])
    if not examples:
        return NO_PATTERNS, _cost(options)
    if by_reaction:
        return say("React 👋 on e.g. {patterns}", patterns=first), rest or _cost(options)
    return say("Slap on e.g. {patterns}", patterns=first), rest or _cost(options)


def last_slap_lines(slap: Slap, race: Race | None, names: Sequence[str]) -> tuple[str, str]:
    pattern = PATTERN_NAMES[slap.pattern]
    what = say("Last slap: {cards} {pattern}", cards=slap.cards, pattern=pattern)
    return what, _how_won(names[slap.seat], race, names)


def _possible(options: Options) -> list[Pattern]:
    return [
        each for each in EXPLAINED if each in options.slaps and (options.jokers or each != "joker")
    ]


def _cost(options: Options) -> str:
    if not options.burn:
        return say("A wrong slap costs nothing.")
    return say_n("A wrong slap costs {n} card.", "A wrong slap costs {n} cards.", options.burn)


def _how_won(name: str, race: Race | None, names: Sequence[str]) -> str:
    if race is None or race.margin_ms is None:
        return say("{name} won it.", name=name)
    if not race.margin_ms:
        return dead_heat(name)
    margin = margin_words(race.margin_ms, race.estimated)
    if race.rival is None:
        return say("{name} won it by {margin}.", name=name, margin=margin)
    rival = names[race.rival]
    return say("{name} beat {rival} to it by {margin}.", name=name, rival=rival, margin=margin)
