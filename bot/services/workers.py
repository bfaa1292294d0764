"""Runs the computer's thinking in other processes, so that people's clicks never wait for it."""

import asyncio
import logging
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from dataclasses import replace
from threading import Thread
from typing import TypeVar

from pebble import ProcessExpired, ProcessPool

from bot.timing import Scheduler, Timer
from bot.worker import start_worker
from games.computer.player import Plan
from games.computer.question import Question
from games.review import Advice, advise

log = logging.getLogger(__name__)
Q = TypeVar("Q")
T = TypeVar("T")

LEAST_EFFORT = 0.05
IDLE_SECONDS = 10 * 60
# A forked worker would inherit the database's lock and the bot's sockets.
SPAWN = multiprocessing.get_context("spawn")


class WorkerPool:
    """Worker processes for the computer's moves and hints."""

    def __init__(self, most_workers: int = 4, niceness: int = 10, timeout: float = 15) -> None:
        """After `timeout` seconds a worker counts as hung. The hardest question needs about one."""
        self._niceness = niceness
        self._timeout = timeout
        # One core is left for the event loop.
        self._size = min(most_workers, max(1, (os.cpu_count() or 1) - 1))
        # Questions queue here, not in the pool, so that only a worker's own time is limited.
        self._free_workers = asyncio.Semaphore(self._size)
        self._pool: ProcessPool | None = None
        self.backlog = 0

    async def plan(self, question: Question) -> Plan | None:
        return await self._ask(Question.plan, question)

    async def advise(self, question: Question) -> Advice:
        return await self._ask(advise, question)

    async def run(self, answer: Callable[[Q], T], question: Q) -> T:
        """Call any module's function in a worker, so that its imports cost the bot no memory."""
        self.backlog += 1
        try:
            async with self._free_workers:
                try:
                    return await self._run(answer, question)
                except (BrokenExecutor, ProcessExpired, TimeoutError) as error:
                    log.warning("A worker died or hung, so a new one is asked: %r", error)
                    return await self._run(answer, question)
        finally:
            self.backlog -= 1

    def close(self) -> None:
        """End every worker. The next question starts new ones."""
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            # Joining is what kills the workers, and a hung one makes it take seconds.
            Thread(target=self._pool.join).start()
            self._pool = None

    async def _ask(self, answer: Callable[[Question], T], question: Question) -> T:
        if not question.takes_thought:
            return answer(question)
        # The longer the queue, the less each question gets, so the wait stays about the same.
        effort = max(LEAST_EFFORT, 1 / (1 + self.backlog // self._size))
        return await self.run(answer, replace(question, effort=effort))

    async def _run(self, answer: Callable[[Q], T], question: Q) -> T:
        if not (self._pool and self._pool.active):
            self.close()
            self._pool = ProcessPool(self._size, 0, start_worker, [self._niceness], SPAWN)
        pool = self._pool
        job: Future[T] = pool.schedule(answer, [question])
        try:
            # Pebble's own timeout never begins if a hung worker does not take the job.
            return await asyncio.to_thread(job.result, self._timeout)
        except TimeoutError:
            if pool is self._pool and not job.running():
                self.close()
            raise
        finally:
            # If the job is still running, this replaces its worker.
            job.cancel()


class BackgroundWorkerPool(WorkerPool):
    """For reviews and puzzles. Its worker gives way to all else, and ends when it is idle.

    With a queue of its own, no amount of its work lessens the effort of a live opponent.
    """

    def __init__(self, scheduler: Scheduler) -> None:
        super().__init__(most_workers=1, niceness=19, timeout=120)
        self._idling = Timer(scheduler)

    async def run(self, answer: Callable[[Q], T], question: Q) -> T:
        self._idling.cancel()
        try:
            return await super().run(answer, question)
        finally:
            if not self.backlog:
                self._idling.set(IDLE_SECONDS, self.close)


class ReadingWorkerPool(WorkerPool):
    """For jobs that read much of the database. They are rare, so its workers end when they do."""

    def __init__(self) -> None:
        super().__init__(most_workers=2, timeout=30 * 60)

    async def run(self, answer: Callable[[Q], T], question: Q) -> T:
        try:
            return await super().run(answer, question)
        finally:
            if not self.backlog:
                self.close()


class PaintingWorkerPool(WorkerPool):
    """For pictures, which must not queue behind the computer's thinking."""

    def __init__(self) -> None:
        super().__init__(most_workers=1, niceness=5)
