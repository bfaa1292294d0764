"""/puzzle: the same endgame for everyone each day, and others for practice."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Literal
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from bot import ids
from bot.cogs.base import ClubCog
from bot.controls.router import Router
from bot.draw import puzzle as draw
from bot.draw.screen import Screen
from bot.gateway.click import Click
from bot.host.cog import AnyGameCog
from bot.host.rates import Rates
from bot.host.thinker import Thinker
from bot.messages.outlet import Outlet
from bot.refusal import Refusal
from bot.table.waits import DAY, HOUR
from bot.timing import Scheduler
from db.matches import Reach
from db.puzzles import Progress, PuzzleStore
from games.log import Move
from games.puzzles import Puzzle, attempt, make_puzzle
from games.words import say

REMEMBERED = 200
PRACTICE_A_MINUTE = 6
GRACE = HOUR
"""For how long after midnight a puzzle that is still on someone's screen counts."""


class Puzzles(ClubCog):
    def __init__(
        self,
        store: PuzzleStore,
        thinker: Thinker,
        games: Mapping[str, AnyGameCog],
        outlet: Outlet,
        scheduler: Scheduler,
        rates: Rates,
    ) -> None:
        self._store = store
        self._thinker = thinker
        self._games = games
        self._outlet = outlet
        self._date = scheduler.date
        self._made: OrderedDict[tuple[str, int], Puzzle] = OrderedDict()
        self._making: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()
        rule = say("That's {n} new puzzles in a minute, the most allowed.", n=PRACTICE_A_MINUTE)
        self._practice = rates.limit("practice", PRACTICE_A_MINUTE, rule)
        self._shares = rates.limit("share", 1, say("You have just shared that."), HOUR)

    def route(self, router: Router) -> None:
        router.add(ids.OpenPuzzle, self._open)
        router.add(ids.AnotherPuzzle, self._another)
        router.add(ids.PuzzleMoves, self._play)
        router.add(ids.ShowSolution, self._give_up)
        router.add(ids.SharePuzzle, self._share)

    @app_commands.command(description="Solve today's endgame, the same for everyone")
    @app_commands.describe(game="Leave it out for Schnapsen")
    async def puzzle(
        self, interaction: discord.Interaction, game: Literal["schnapsen", "piquet"] = "schnapsen"
    ) -> None:
        await self._open(Click.of(interaction), ids.OpenPuzzle(game, self._today))

    @property
    def _today(self) -> int:
        return int(self._date() // DAY)

    async def _open(self, click: Click, control: ids.OpenPuzzle) -> None:
        screens = await self._screens(click, control)
        progress = await self._store.progress(click.user_id, control.day, control.game)
        screen = screens.in_play(ids.PuzzleMoves(control.game, control.day), ())
        if progress.is_solved:
            screen = await self._solved(click, screens, progress)
        await click.whisper(screen.said(screens.voice.say))

    async def _another(self, click: Click, control: ids.AnotherPuzzle) -> None:
        self._practice.count(click.user_id)
        await self._play(
            click, ids.PuzzleMoves(control.game, -Random(click.id).randrange(1, 10**9))
        )

    async def _play(self, click: Click, control: ids.PuzzleMoves) -> None:
        screens = await self._screens(click, control)
        tried = await self._thinker.work_out(partial(attempt, screens.puzzle), control.moves)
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

    async def _give_up(self, click: Click, control: ids.ShowSolution) -> None:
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
        if not 0 <= self._date() - control.day * DAY < DAY + GRACE:
            return Progress()
        return await self._store.change(click.user_id, control.day, control.game, change)

    async def _screens(self, click: Click, control: ids.PuzzleControl) -> draw.PuzzleScreens:
        key = name, day = control.game, control.day
        # It takes a second or two to make, and at midnight everyone asks for the same one.
        async with self._making.setdefault(key, asyncio.Lock()):
            puzzle = self._made.pop(key, None)
            puzzle = puzzle or await self._thinker.work_out(partial(make_puzzle, name), str(day))
            self._made[key] = puzzle
        if len(self._made) > REMEMBERED:
            self._made.popitem(last=False)
        game = self._games[name]
        return draw.PuzzleScreens(
            puzzle, day, game, self._outlet.voice_at(game, await click.look())
        )
