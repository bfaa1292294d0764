"""The list of lessons, and what is offered for a game that has none."""

from collections.abc import Mapping

from bot import ids
from bot.draw.screen import GREEN, Button, Choice, Menu, Screen
from bot.draw.text import dotted
from bot.messages.screens.challenge import start_buttons
from db.learning.lessons import Bookmark
from db.values.matches import Reach
from games.catalogue import all_games
from games.game import AnyGame
from games.lessons.lesson import Lesson, worded
from games.lessons.library import all_lessons, has_lesson
from games.words import joined, say, say_in

NOTHING_TO_LEARN = say("Nothing to learn: the cards decide it all.")


def lessons_menu(bookmarks: Mapping[str, Bookmark]) -> Screen:
    lessons = all_lessons().values()
    choices = [Choice(each.name, each.title, note=worded(each.summary)) for each in lessons]
    choices += [
        Choice(name, game.title, note=None if game.has_choices else NOTHING_TO_LEARN)
        for name, game in all_games().items()
        if not has_lesson(name)
    ]
    lines = [
        say("A lesson takes a few minutes, and only you see it. New to cards? Take the first."),
        "",
        *(_progress(each, bookmarks.get(each.name, Bookmark())) for each in lessons),
    ]
    return Screen(say("Learn"), lines, [Menu(ids.Learn().id, say("Choose a lesson"), choices)])


def no_lesson(game: type[AnyGame], reach: Reach) -> Screen:
    text = (
        say("This game has no lesson yet, but its rules will get you started.")
        if game.has_choices
        else say("Good news: there is nothing to learn. Just flip, and luck does the rest.")
    )
    rows = [start_buttons(game.name, reach), [rules_button(game.name), all_lessons_button()]]
    return Screen(dotted(say("Learn"), game.title), [text], rows)


def all_lessons_button() -> Button:
    return Button(ids.Learn().id, say("Lessons"))


def rules_button(game: str) -> Button:
    return Button(ids.RulesPage(game).id, say("Rules"))


def play_button(game: str) -> Button:
    return Button(ids.QuickStart(game, "coach").id, say("Play the computer"), GREEN)


def _progress(lesson: Lesson, bookmark: Bookmark) -> str:
    if bookmark.is_done:
        return joined(" ", ["✅", dotted(lesson.title, say_in("a lesson", "done"))])
    if not 0 < bookmark.step < lesson.last:
        return joined(" ", ["▫️", lesson.title])
    place = say("step {n} of {steps}", n=bookmark.step + 1, steps=len(lesson.steps))
    return joined(" ", ["📖", dotted(lesson.title, place)])
