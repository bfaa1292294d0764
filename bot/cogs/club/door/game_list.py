"""Which games suit a number of people, in which order, and how they are listed."""

from collections.abc import Callable, Iterable, Sequence
from math import inf

from bot.draw.pages import game_page
from bot.draw.paging import page_of
from bot.draw.screen import GREEN, Button, Screen, in_rows
from bot.draw.text import bold, dotted
from bot.host.cog import AnyGameCog
from db.clubs.store import Club
from games.words import joined, say, say_n

PAGE = 4
"""As many as fit a phone, with their buttons."""


def in_order(games: Iterable[AnyGameCog]) -> list[AnyGameCog]:
    """Known games first, those of pure luck last, and otherwise the shortest first."""

    def place(cog: AnyGameCog) -> tuple[bool, int, float]:
        minutes = cog.minutes(cog.game({}).options)
        return not cog.game.has_choices, -cog.familiarity, minutes or inf

    return sorted(games, key=place)


def suited_to(people: int, games: Iterable[AnyGameCog]) -> list[AnyGameCog]:
    """Those with a seat for everyone, and in which the computer can take any that are left."""
    return [
        cog
        for cog in in_order(games)
        if people <= cog.game.players[-1]
        and (people == 1 or people >= cog.game.players[0] or cog.takes_computers)
    ]


def game_list(
    title: str,
    advice: str,
    games: Sequence[AnyGameCog],
    club: Club,
    *,
    page: int,
    start_id: Callable[[str], str],
    page_id: Callable[[int], str],
    back: Sequence[Button] = (),
) -> Screen:
    """One page of games, each with a button that starts it."""
    page, pages = page_of(page, len(games), PAGE)
    shown = games[page * PAGE :][:PAGE]
    starts = [Button(start_id(cog.game.name), cog.game.title, GREEN) for cog in shown]
    if page:
        back = [Button(page_id(page - 1), say("Back"))]
    more = [Button(page_id(page + 1), say("More games"))] * (page + 1 < pages)
    lines = [joined("\n\n", [*(_entry(cog, club) for cog in shown), advice])]
    return Screen(title, lines, [*in_rows(starts, 2), [*back, *more]])


def _entry(cog: AnyGameCog, club: Club) -> str:
    game = cog.game(club.house_rules.get(cog.game.name, {}))
    minutes = cog.minutes(game.options)
    length = say_n("{n} minute", "{n} minutes", minutes) if minutes else cog.length(game.options)
    luck = "" if game.has_choices else say("pure luck")
    summary = game_page(game.name, game.spelt_options).summary
    return joined("\n", [dotted(bold(game.title), length, luck), summary])
