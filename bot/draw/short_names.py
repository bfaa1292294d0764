"""Cuts names to fit a phone, so that no two in one list come out the same."""

import unicodedata
from collections import Counter, defaultdict
from itertools import takewhile
from typing import NamedTuple

NAME_WIDTH = 14
_START_WIDTH = 6
"""How much of its start a name keeps, when it must also show what sets it apart."""


class ShortName(NamedTuple):
    text: str
    suffix: str = ""
    """A number such as "(2)", if the text alone is someone else's too."""


def told_apart(
    names: tuple[str, ...], user_ids: tuple[int, ...], width: int = NAME_WIDTH
) -> tuple[ShortName, ...]:
    """Names that begin alike keep the part that differs, and equal ones are numbered.

    The numbers go by user id, so they stay the same when the list is put in another order.
    """
    alike = defaultdict[str, set[str]](set)
    for name in names:
        alike[cut(name, width)].add(name)
    texts = {name: text for group in alike.values() for name, text in _apart(group, width).items()}
    uses = Counter(texts[name] for name in names)
    taken, numbers = set(uses), Counter[str]()
    short = [ShortName(texts[name]) for name in names]
    repeated = [place for place, name in enumerate(names) if uses[texts[name]] > 1]
    for place in sorted(repeated, key=user_ids.__getitem__):
        text = shown = short[place].text
        # Someone else may be called "Ann (1)" already.
        while shown in taken:
            numbers[text] += 1
            suffix = f"({numbers[text]})"
            short[place] = ShortName(cut(text, width - len(suffix) - 1), suffix)
            shown = " ".join(short[place])
        taken.add(shown)
    return tuple(short)


def cut(name: str, width: int = NAME_WIDTH) -> str:
    return name if _width(name) <= width else _start(name, width - 1) + "…"


def _apart(alike: set[str], width: int) -> dict[str, str]:
    """Texts for names that `cut` makes equal: with their ends, or else from where they differ."""
    if len(alike) == 1:
        return {name: cut(name, width) for name in alike}
    room, columns = width - _START_WIDTH - 1, zip(*alike, strict=False)
    shared = len(list(takewhile(lambda letters: len(set(letters)) == 1, columns)))
    ends = {name: _start(name[::-1], room)[::-1] for name in alike}
    middles = {name: cut(name[shared:], room) or ends[name] for name in alike}
    rests = max(ends, middles, key=lambda parts: len(set(parts.values())))
    return {name: f"{_start(name, _START_WIDTH).rstrip()}…{rests[name].lstrip()}" for name in alike}


def _start(name: str, width: int) -> str:
    while _width(name) > width:
        name = name[:-1]
    return name


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(each) in ("W", "F") else 1 for each in text)
