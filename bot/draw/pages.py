"""Reads the pages under docs/ that the bot shows too, so that their text has one source.

On a game's page, a line or heading that ends `<!-- if rules=house,classic -->` is shown only at
tables with such an option, and the word before `<!-- =limit -->` becomes that option's value.
A label at the start of such a line, as in `*Sharp:*`, is for the manual, and the bot leaves it out.
Cards in backticks, as in `K♥ Q♥`, are drawn in the reader's pack.
Each paragraph is a template, so a page is translated with all the other words.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bot.draw.options import show_value
from games.cards import CARDS, Hand
from games.words import Blank, say

_PACKAGE = Path(__file__).parent.parent
DOCS = _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parent / "docs"

PRIMER = "In five lines"
CONDITION = re.compile(r" *<!-- if (\w+)=([\w,-]+) -->")
VALUE = re.compile(r"\w+<!-- =(\w+) -->")
_LABEL = re.compile(r"(?<=^- )\*[^*]+:\* ")
_BY_LABEL = {card.label: card for card in CARDS.values()}
_CARD = "|".join(_BY_LABEL)
_CARDS = re.compile(rf"`((?:{_CARD})(?: (?:{_CARD}))*)`")
_LINK = re.compile(r"\[([^]]+)]\([^)]+\)")
_WRAPPED = re.compile(r"(?<=[^\n])\n *(?![\n#|]|- |\d+\. )(?=\S)")


@dataclass(frozen=True, slots=True)
class Page:
    summary: str
    """The paragraph under the title."""
    sections: Mapping[str, list[str]]
    """Paragraphs and list items, by heading. Discord cannot show a section that holds a table."""


def game_page(game: str, options: Mapping[str, object]) -> Page:
    return read_page(f"games/{game}", options)


def read_page(name: str, options: Mapping[str, object]) -> Page:
    summary, sections = _parts(name)
    shown = {
        _filled(heading, options): [
            _filled(line, options) for line in lines if _applies(line, options)
        ]
        for heading, lines in sections.items()
        if _applies(heading, options)
    }
    return Page(_filled(summary, options), shown)


def templates_in(name: str) -> list[str]:
    """All of a page that the bot can show."""
    summary, sections = _parts(name)
    lines = (line for heading, rest in sections.items() for line in (heading, *rest))
    return [_template(line) for line in (summary, *lines)]


def _parts(name: str) -> tuple[str, dict[str, list[str]]]:
    opening, *parts = _source(name).split("\n## ")
    sections = (list(filter(None, part.splitlines())) for part in parts)
    return opening.split("\n\n")[1].strip(), {
        heading: lines
        for heading, *lines in sections
        if not any(line.startswith("|") for line in lines)
    }


@cache
def _source(name: str) -> str:
    text = (DOCS / f"{name}.md").read_text(encoding="utf-8")
    return _LINK.sub(r"\1", _WRAPPED.sub(" ", text))


def _applies(line: str, options: Mapping[str, object]) -> bool:
    def holds(option: str, wanted: str) -> bool:
        value = options[option]
        values = value if isinstance(value, list) else [show_value(value)]
        return not set(values).isdisjoint(wanted.split(","))

    return all(holds(*condition) for condition in CONDITION.findall(line))


def _template(line: str) -> str:
    line = _LABEL.sub("", CONDITION.sub("", line))
    line = VALUE.sub(r"{\1}", line.replace("{", "{{").replace("}", "}}"))
    return _CARDS.sub(lambda found: "{" + _blank_for(_cards(found[1])) + "}", line)


def _filled(line: str, options: Mapping[str, object]) -> str:
    blanks: dict[str, Blank] = {name: show_value(options[name]) for name in VALUE.findall(line)}
    blanks |= {_blank_for(cards): cards for cards in map(_cards, _CARDS.findall(line))}
    return say(_template(line), **blanks)


def _cards(labels: str) -> Hand:
    return tuple(_BY_LABEL[label] for label in labels.split())


def _blank_for(cards: Hand) -> str:
    """As in `KH_QH`, so that a translator can tell which cards fill it."""
    return "_".join(card.code for card in cards)
