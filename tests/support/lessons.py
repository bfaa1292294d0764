"""A lesson's steps, drawn with no bot, and the taps that get each right."""

from functools import cache

from bot.cogs.learning.lessons import ids
from bot.cogs.learning.lessons.table import LessonTable
from bot.draw.faces import Faces
from bot.draw.language import Language
from bot.draw.screen import Menu
from bot.draw.voice import Voice
from db.values.matches import Pack
from games.lessons.library import all_lessons
from games.lessons.runner import stages
from tests.support.drawn import COGS, EMOJI


@cache
def stages_of(name):
    return stages(all_lessons()[name])


def tables_of(name, language=None, pack=Pack.FOUR_COLOUR):
    lesson, voice = all_lessons()[name], Voice(language or Language(), Faces(pack))
    voice.faces.emoji = {} if pack is Pack.WORDS else dict(EMOJI)
    return [
        LessonTable(lesson, number, stage, COGS[lesson.game], voice, "Alice")
        for number, stage in enumerate(stages_of(name))
    ]


def actions_on(screen):
    """What each control that can be used would send, as a move or an answer."""
    for row in screen.rows:
        if isinstance(row, Menu):
            yield from (choice.value for choice in row.choices)
        else:
            attempts = (ids.Attempt.parse(button.id) for button in row if button.enabled)
            yield from (attempt.action for attempt in attempts if attempt)


def ticks_on(screen):
    """The picks that each usable button would lead to."""
    buttons = [each for row in screen.rows if not isinstance(row, Menu) for each in row]
    ticks = (ids.Tick.parse(button.id) for button in buttons if button.enabled)
    return [tick.picks.split() for tick in ticks if tick]
