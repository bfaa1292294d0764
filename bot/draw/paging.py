"""Pages, short enough to read on a phone."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil

from bot.draw.screen import Button, Screen
from bot.draw.text import bold
from games.words import say

PAGE_LETTERS = 1000


def page_buttons(page: int, pages: int, id_of: Callable[[int], str]) -> list[Button]:
    """Pages count from 0."""
    if pages <= 1:
        return []
    return [
        Button(id_of(page - 1), say("◀ Previous"), enabled=page > 0),
        Button(id_of(page + 1), say("Next ▶"), enabled=page + 1 < pages),
    ]


def page_number(page: int, pages: int) -> str:
    return say("Page {n} of {pages}", n=page + 1, pages=pages)


def page_of(wanted: int, items: int, size: int = 1) -> tuple[int, int]:
    """The page to show, and how many there are. A list may have shrunk since it was drawn."""
    pages = max(1, ceil(items / size))
    return max(0, min(wanted, pages - 1)), pages


def paged(
    title: str,
    sections: Mapping[str, Sequence[str]],
    page: int,
    id_of: Callable[[int], str],
    letters: int = PAGE_LETTERS,
) -> Screen:
    """One page of a text. A page ends only where a section does."""
    pages: list[list[str]] = []
    for heading, lines in sections.items():
        section = [bold(heading), *lines]
        if pages and sum(map(len, pages[-1] + section)) <= letters:
            pages[-1] += ["", *section]
        else:
            pages.append(section)
    page, _ = page_of(page, len(pages))
    rows = [page_buttons(page, len(pages), id_of)]
    return Screen(title, pages[page], rows, footer=page_number(page, len(pages)))
