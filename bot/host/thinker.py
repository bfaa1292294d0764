"""Runs the computer's thinking in other processes, so that people's clicks never wait for it."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import replace
from typing import TypeVar

from bot.worker import settle_in
from games.computer.player import Plan
from games.computer.question import Question, all_players

T = TypeVar("T")

LEAST_EFFORT = 0.05
MOST_WORKERS = 4


class Thinker:
    def __init__(self) -> None:
        # One core is left for the event loop.
        self._workers = min(MOST_WORKERS, max(1, (os.cpu_count() or 1) - 1))
        self._pool: ProcessPoolExecutor | None = None
        self.backlog = 0

    async def plan(self, question: Question) -> Plan | None:
        return await self._ask(Question.plan, question)

    async def rank(self, question: Question) -> list[str]:
        return await self._ask(Question.rank, question)

    async def warm_up(self) -> None:
        """Start a worker now, instead of at the first question."""
        await asyncio.get_running_loop().run_in_executor(self._started(), all_players)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _started(self) -> ProcessPoolExecutor:
        # A forked worker would inherit the database's lock and the bot's sockets.
        self._pool = self._pool or ProcessPoolExecutor(
            self._workers, multiprocessing.get_context("spawn"), settle_in
        )
        return self._pool

    async def _ask(self, answer: Callable[[Question], T], question: Question) -> T:
        if not question.takes_thought:
            return answer(question)
        # The longer the queue, the less each question gets, so the wait stays about the same.
        effort = max(LEAST_EFFORT, 1 / (1 + self.backlog // self._workers))
        pool = self._started()
        self.backlog += 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(pool, answer, replace(question, effort=effort))
        except BrokenExecutor:
            if self._pool is pool:
                self.close()
            raise
        finally:
            self.backlog -= 1
