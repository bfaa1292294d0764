"""/learn, and the buttons of a lesson."""

from collections.abc import Mapping, Sequence

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog, discords_voice, find_game, suggest_games
from bot.cogs.learning.lessons import ids, menu
from bot.cogs.learning.lessons.steps import StepScreens
from bot.cogs.learning.lessons.table import LessonTable
from bot.draw.screen import Screen
from bot.draw.voice import Voice
from bot.gateway.click import Click
from bot.host.cog import AnyGameCog
from bot.ids import Learn, LearnAside
from bot.lobby.router import Router
from bot.messages.services import MessageServices
from db.learning.lessons import Bookmark, LessonStore
from games.lessons.lesson import Lesson
from games.lessons.library import all_lessons
from games.lessons.runner import Stage, stages


class Lessons(FeatureCog):
    def __init__(
        self, store: LessonStore, games: Mapping[str, AnyGameCog], message_services: MessageServices
    ) -> None:
        self._store = store
        self._games = games
        self._message_services = message_services
        self._stages: dict[str, list[Stage]] = {}

    def route(self, router: Router) -> None:
        router.add(Learn, lambda click, wanted: self._open(click, click.choice or wanted.lesson))
        router.add(LearnAside, self._open_aside)
        for kind in (ids.GoToStep, ids.Tick, ids.Attempt):
            router.add(kind, self._press)

    @app_commands.command(description="Learn a game by playing it, one step at a time")
    @app_commands.describe(game="Any of its names will do")
    async def learn(self, interaction: discord.Interaction, game: str | None = None) -> None:
        click = Click.of(interaction)
        voice, name = await click.voice(), ""
        if game is not None:
            wanted = game.strip().casefold()
            general = [each for each in _general_lessons() if wanted in _names(each, voice)]
            name = general[0].name if general else find_game(game, voice).name
        await self._open(click, name)

    @learn.autocomplete("game")
    async def _suggest(
        self, interaction: discord.Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        voice = discords_voice(interaction)
        general = [
            app_commands.Choice(name=voice.say(lesson.title), value=lesson.name)
            for lesson in _general_lessons()
            if any(text.casefold() in name for name in _names(lesson, voice))
        ]
        return [*general, *await suggest_games(interaction, text)]

    async def _open(self, click: Click, name: str) -> None:
        await click.show(await self._opening(click, name))

    async def _open_aside(self, click: Click, wanted: LearnAside) -> None:
        await click.send_private(await self._opening(click, wanted.lesson))

    async def _opening(self, click: Click, name: str) -> Screen:
        """Take a lesson up where it was left. For a name that has none, offer something else."""
        bookmarks = await self._store.bookmarks(click.user_id)
        if lesson := all_lessons().get(name):
            number = bookmarks.get(name, Bookmark()).step
            screens = await self._screens(click, lesson, number if number < lesson.last else 0)
            return screens.resumed().said(screens.table.voice.say)
        if name in self._games:
            return menu.no_lesson(self._games[name].game, click.venue.reach)
        return menu.lessons_menu(bookmarks)

    async def _press(self, click: Click, control: ids.StepControl) -> None:
        lesson = all_lessons().get(control.lesson)
        if lesson is None:
            await self._open(click, "")
            return
        # The message may be older than the lesson's file.
        number = max(0, min(control.step, lesson.last))
        picks = control.picks.split() if isinstance(control, ids.Tick | ids.Attempt) else []
        screens = await self._screens(click, lesson, number, picks)
        if not (isinstance(control, ids.Attempt) and lesson.steps[number].task):
            screen = screens.plain()
        elif why := screens.table.objection(click.choice or control.action):
            screen = screens.after_mistake(why)
        else:
            number += 1
            screen = (await self._screens(click, lesson, number)).after_success()
        if not isinstance(control, ids.Tick):
            is_last = number == lesson.last
            await self._store.mark(click.user_id, lesson.name, number, is_last=is_last)
        await click.show(screen.said(screens.table.voice.say))

    async def _screens(
        self, click: Click, lesson: Lesson, number: int, picks: Sequence[str] = ()
    ) -> StepScreens:
        if lesson.name not in self._stages:
            self._stages[lesson.name] = stages(lesson)
        stage, cog = self._stages[lesson.name][number], self._games[lesson.game]
        voice = self._message_services.voice_at(cog, await click.display())
        return StepScreens(LessonTable(lesson, number, stage, cog, voice, click.user_name, picks))


def _general_lessons() -> list[Lesson]:
    """Those that are not one game's own."""
    return [lesson for lesson in all_lessons().values() if lesson.name != lesson.game]


def _names(lesson: Lesson, voice: Voice) -> set[str]:
    return {lesson.name, lesson.title.casefold(), voice.say(lesson.title).casefold()}
