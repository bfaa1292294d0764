"""/puzzle: the same endgame for everyone each day, and others for practice."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Literal
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache
from discord import app_commands

from bot.cogs.base import FeatureCog
from bot.cogs.learning import ids
from bot.cogs.learning.screens import puzzle as draw
from bot.draw.screen import Screen
from bot.gateway.click import Click
from bot.host.cog import AnyGameCog
from bot.lobby.router import Router
from bot.messages.services import MessageServices
from bot.refusal import Refusal
from bot.services.rates import Rates
from bot.services.workers import WorkerPool
from bot.table.waits import DAY, HOUR
from bot.timing import Scheduler
from db.learning.puzzles import Progress, PuzzleStore
from db.values.matches import Reach
from games.log import Move
from games.puzzles import Puzzle, attempt, make_puzzle
from games.words import say

REMEMBERED = 200
PRACTICE_A_MINUTE = 6
GRACE = HOUR
"""For how long after midnight a puzzle that is still on someone's screen counts."""


class Puzzles(FeatureCog):
    def __init__(
        self,
        store: PuzzleStore,
        workers: WorkerPool,
        games: Mapping[str, AnyGameCog],
        message_services: MessageServices,
        scheduler: Scheduler,
        rates: Rates,
    ) -> None:
        self._store = store
        self._workers = workers
        self._games = games
        self._message_services = message_services
        self._date = scheduler.date
        self._made = LRUCache[tuple[str, int], Puzzle](REMEMBERED)
        self._making: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()
        rule = say("That's {n} new puzzles in a minute, the most allowed.", n=PRACTICE_A_MINUTE)
        self._practice = rates.limit("practice", PRACTICE_A_MINUTE, rule)
        self._shares = rates.limit("share", 1, say("You have just shared that."), HOUR)

    def route(self, router: Router) -> None:
        router.add(ids.OpenPuzzle, self._open)
        router.add(ids.AnotherPuzzle, self._another)
        router.add(ids.PuzzleMoves, self._play)
        router.add(ids.ShowSolution, self._ask_to_give_up)
        router.add(ids.GiveUp, self._give_up)
        router.add(ids.SharePuzzle, self._share)

    @app_commands.command(description="Solve today's endgame, the same for everyone")
    @app_commands.describe(game="Leave it out for Schnapsen")
    async def puzzle(
        self, interaction: discord.Interaction, game: Literal["schnapsen", "piquet"] = "schnapsen"
    ) -> None:
        await self._open(Click.of(interaction), ids.OpenPuzzle(game, self._today))

    async def streak_lines(self, click: Click, user_id: int) -> list[str]:
        """For a profile."""
        streak = await self._store.streak(user_id, self._today)
        return [draw.streak_line(streak)] if streak.best else []

    @property
    def _today(self) -> int:
        return int(self._date() // DAY)

    async def _open(self, click: Click, control: ids.OpenPuzzle) -> None:
        screens = await self._screens(click, control)
        progress = await self._store.progress(click.user_id, control.day, control.game)
        screen = screens.in_play(ids.PuzzleMoves(control.game, control.day), ())
        if progress.is_solved:
            screen = await self._solved(click, screens, progress)
        await click.send_private(screen.said(screens.voice.say))

    async def _another(self, click: Click, control: ids.AnotherPuzzle) -> None:
        self._practice.count(click.user_id)
        await self._play(
            click, ids.PuzzleMoves(control.game, -Random(click.id).randrange(1, 10**9))
        )

    async def _play(self, click: Click, control: ids.PuzzleMoves) -> None:
        screens = await self._screens(click, control)
        tried = await self._workers.run(partial(attempt, screens.puzzle), control.moves)
        if tried.slip == len(control.moves) - 1:
            await self._note(click, control, lambda progress: progress.missed(control.path))
        if screens.puzzle.after(tried.moves).in_play:
            screen = screens.in_play(control, tried.moves)
        elif tried.slip is None:
            progress = await self._note(click, control, Progress.solved)
            screen = await self._solved(click, screens, progress, tried.moves)
        else:
            screen = screens.failed(control, tried)
        await click.show(screen.said(screens.voice.say))

    async def _ask_to_give_up(self, click: Click, control: ids.ShowSolution) -> None:
        progress = await self._store.progress(click.user_id, control.day, control.game)
        if self._counts(control) and not (progress.is_solved or progress.has_given_up):
            screens = await self._screens(click, control)
            await click.show(screens.give_up_question().said(screens.voice.say))
        else:
            await self._give_up(click, ids.GiveUp(control.game, control.day))

    async def _give_up(self, click: Click, control: ids.GiveUp) -> None:
        screens = await self._screens(click, control)
        await self._note(click, control, Progress.given_up)
        await click.show(screens.solution().said(screens.voice.say))

    async def _share(self, click: Click, control: ids.SharePuzzle) -> None:
        progress = await self._store.progress(click.user_id, control.day, control.game)
        if not progress.is_solved:
            raise Refusal(say("Solve it first, with `/puzzle`."))
        self._shares.count((click.user_id, control.game, control.day))
        streak = await self._store.streak(click.user_id, self._today)
        await click.publish(
            draw.shared(click.user_name, control.game, control.day, progress, streak)
        )

    async def _solved(
        self,
        click: Click,
        screens: draw.PuzzleScreens,
        progress: Progress,
        moves: Sequence[Move] = (),
    ) -> Screen:
        streak = await self._store.streak(click.user_id, self._today)
        return screens.solved(
            progress, streak, moves, can_share=click.venue.reach is not Reach.OWN_DM
        )

    async def _note(
        self, click: Click, control: ids.PuzzleControl, change: Callable[[Progress], Progress]
    ) -> Progress:
        """Change someone's progress, if this puzzle still counts for its day."""
        if not self._counts(control):
            return Progress()
        return await self._store.change(click.user_id, control.day, control.game, change)

    def _counts(self, control: ids.PuzzleControl) -> bool:
        return 0 <= self._date() - control.day * DAY < DAY + GRACE

    async def _screens(self, click: Click, control: ids.PuzzleControl) -> draw.PuzzleScreens:
        key = name, day = control.game, control.day
        # It takes a second or two to make, and at midnight everyone asks for the same one.
        async with self._making.setdefault(key, asyncio.Lock()):
            puzzle = self._made.get(key)
            puzzle = puzzle or await self._workers.run(partial(make_puzzle, name), str(day))
            self._made[key] = puzzle
        game = self._games[name]
        voice = self._message_services.voice_at(game, await click.display())
        return draw.PuzzleScreens(
            puzzle, day, game, voice, is_past=day > 0 and not self._counts(control)
        )
