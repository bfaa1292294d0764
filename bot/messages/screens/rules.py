"""A page of a game's rules, as one table or event plays it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot import ids
from bot.draw.options import house_rules
from bot.draw.pages import game_page
from bot.draw.paging import paged
from bot.draw.screen import Button, Screen
from bot.host.cog import AnyGameCog
from games.game import AnyGame
from games.lessons.library import has_lesson
from games.words import say

PAGE_LETTERS = 600
"""Short sections share a page up to this length, which leaves a phone room for the buttons."""


def rules_page(
    game: AnyGame,
    cog: AnyGameCog,
    page: int,
    id_of: Callable[[int], str],
    onward: Sequence[Button],
) -> Screen:
    """`id_of` gives the custom id that turns to a page."""
    sections = game_page(game.name, game.spelt_options).sections
    screen = paged(game.title, sections, page, id_of, PAGE_LETTERS)
    rules = house_rules(game, cog.house_rule)
    lines = [rules, "", *screen.lines] if rules else screen.lines
    return replace(screen, lines=lines, rows=[*screen.rows, [*learn_buttons(game.name), *onward]])


def learn_buttons(game: str, kind: type[ids.Learn] = ids.Learn) -> list[Button]:
    """Learn, if the game has a lesson."""
    return [Button(kind(game).id, say("Learn"))] * has_lesson(game)
