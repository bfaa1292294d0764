"""Runs the computer's thinking in other processes, so that people's clicks never wait for it."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, TypeVar

from bot.timing import Scheduler, Timer
from bot.worker import settle_in
from games.computer.player import Plan
from games.computer.question import Question
from games.review import Advice, advise

log = logging.getLogger(__name__)
Q = TypeVar("Q")
T = TypeVar("T")

LEAST_EFFORT = 0.05
MOST_WORKERS = 4
IDLE_SECONDS = 10 * 60
LONGEST_THOUGHT = 15
"""Seconds, after which a worker is taken to be hung. The hardest question needs about one."""


class _Spawner(SpawnContext):
    """Keeps the workers that it starts, which a pool does not offer.

    A forked worker would inherit the database's lock and the bot's sockets.
    """

    def __init__(self) -> None:
        self.started: list[SpawnProcess] = []

    def Process(self, **options: Any) -> SpawnProcess:  # type: ignore[override]
        self.started.append(SpawnProcess(**options))
        return self.started[-1]


class Thinker:
    """For what people are waiting on in a match."""

    _most_workers = MOST_WORKERS
    _niceness = 10
    _patience = 1
    """How many times `LONGEST_THOUGHT` a worker is given."""

    def __init__(self) -> None:
        self._spawner = _Spawner()
        # One core is left for the event loop.
        self._workers = min(self._most_workers, max(1, (os.cpu_count() or 1) - 1))
        # Questions queue here, not in the pool, so that only a worker's own time is limited.
        self._free_workers = asyncio.Semaphore(self._workers)
        self._pool: ProcessPoolExecutor | None = None
        self._has_processes = True
        self.backlog = 0

    async def plan(self, question: Question) -> Plan | None:
        return await self._ask(Question.plan, question)

    async def advise(self, question: Question) -> Advice:
        return await self._ask(advise, question)

    async def work_out(self, answer: Callable[[Q], T], question: Q) -> T:
        """Call any module's function in a worker, which also bears the memory of its imports."""
        self.backlog += 1
        try:
            async with self._free_workers:
                try:
                    return await self._run(answer, question)
                except (BrokenExecutor, TimeoutError) as error:
                    log.warning("A worker died or hung, so a new one is asked: %r", error)
                    return await self._run(answer, question)
        finally:
            self.backlog -= 1

    def close(self) -> None:
        """End every worker. The next question starts new ones."""
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None
            # Python waits for a pool's workers at the exit, and a hung one would never end.
            workers, self._spawner = self._spawner.started, _Spawner()
            for worker in filter(SpawnProcess.is_alive, workers):
                worker.kill()

    async def _ask(self, answer: Callable[[Question], T], question: Question) -> T:
        if not question.takes_thought:
            return answer(question)
        # The longer the queue, the less each question gets, so the wait stays about the same.
        effort = max(LEAST_EFFORT, 1 / (1 + self.backlog // self._workers))
        return await self.work_out(answer, replace(question, effort=effort))

    async def _run(self, answer: Callable[[Q], T], question: Q) -> T:
        pool = None
        try:
            async with asyncio.timeout(LONGEST_THOUGHT * self._patience):
                thinking = self._begin(answer, question)
                pool = self._pool
                return await thinking
        except (BrokenExecutor, TimeoutError):
            if pool in (None, self._pool):
                self.close()
            raise

    def _begin(self, answer: Callable[[Q], T], question: Q) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        if self._has_processes:
            try:
                self._pool = self._pool or ProcessPoolExecutor(
                    self._workers, self._spawner, partial(settle_in, self._niceness)
                )
                return loop.run_in_executor(self._pool, answer, question)
            except (OSError, NotImplementedError, ImportError) as error:
                log.warning(
                    "No worker can start here, so the computer thinks in a thread: %r", error
                )
                self._has_processes = False
                self.close()
        return loop.run_in_executor(None, answer, question)


class BackgroundThinker(Thinker):
    """For reviews and puzzles. Its worker gives way to all else, and ends when it is idle.

    With a queue of its own, no amount of its work lessens the effort of a live opponent.
    """

    _most_workers = 1
    _niceness = 19
    _patience = 8

    def __init__(self, scheduler: Scheduler) -> None:
        super().__init__()
        self._idling = Timer(scheduler)

    async def work_out(self, answer: Callable[[Q], T], question: Q) -> T:
        self._idling.cancel()
        try:
            return await super().work_out(answer, question)
        finally:
            if not self.backlog:
                self._idling.set(IDLE_SECONDS, self.close)
