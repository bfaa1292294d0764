"""The computer as the host runs it."""

import asyncio
import logging
import os
import signal
import sys
import time
from contextlib import suppress
from dataclasses import replace
from operator import call
from subprocess import PIPE

import pebble
import psutil
import pytest

from bot.services.workers import BackgroundWorkerPool, WorkerPool
from bot.timing import Scheduler
from games.computer.player import Plan
from games.computer.question import Question
from games.review import advise
from tests.support.play import played
from tests.support.sim import text_of, version_on


async def test_it_starts_at_once_and_carries_on_after_a_restart(sim):
    table = await sim.challenge("biddingwar", opponent=sim.me, level="hard", pace="daily")
    await table.make(sim.alice, "guess 12")
    await sim.restart()
    await sim.wait(1)
    await sim.wait(1)
    assert version_on(table.message) >= 3
    await table.resign(sim.alice)
    history = await sim.alice.slash(sim.channel, "history")
    assert "Lost to Hard bot · by resignation · not rated" in text_of(history.response)
    assert "No results yet" in text_of((await sim.alice.slash(sim.channel, "leaderboard")).response)


@pytest.mark.parametrize("fault", ["raises", "chooses an illegal move"])
async def test_if_thinking_fails_it_plays_a_legal_move(sim, caplog, fault):
    async def broken(question):
        if fault == "raises":
            raise MemoryError
        return Plan("guess 99", 0.5)

    sim.core.workers._ask = lambda _, question: broken(question)
    table = await sim.challenge("biddingwar", level="easy")
    await table.make(sim.alice, "guess 12")
    await sim.wait(0.6)
    assert (await table.position()).version == 3
    assert logging.ERROR in [record.levelno for record in caplog.records]
    caplog.clear()


@pytest.mark.slow
async def test_another_process_gives_the_same_answer_and_a_queue_gets_less_thought():
    workers = WorkerPool()
    question = Question.about(played("biddingwar", {"hands": ["5C 2C", "5D 3D"]}), 0)
    try:
        answers = await asyncio.gather(*(workers.advise(question) for _ in range(90)))
    finally:
        workers.close()
    assert answers[0] == advise(question)
    assert answers[-1] == advise(replace(question, effort=0.05)) != answers[0]


@pytest.fixture
def workers(monkeypatch):
    # Pebble gives a hung worker three seconds to end by itself.
    monkeypatch.setattr(pebble.CONSTS, "term_timeout", 0.1)
    pool = WorkerPool(most_workers=1, timeout=4)
    yield pool
    pool.close()


async def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        async with asyncio.timeout(10):
            while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
    return True


@pytest.mark.process
@pytest.mark.parametrize("is_busy", [False, True], ids=["idle", "busy"])
@pytest.mark.parametrize("fault", [signal.SIGSTOP, signal.SIGKILL], ids=["hung", "dead"])
async def test_a_lost_worker_is_replaced_and_the_question_asked_again(workers, fault, is_busy):
    lost = await workers.run(call, os.getpid)
    if not is_busy:
        os.kill(lost, fault)
    asking = asyncio.create_task(workers.run(time.sleep, 0.5))
    if is_busy:
        await asyncio.sleep(0.25)
        os.kill(lost, fault)
    await asking
    new = await workers.run(call, os.getpid)
    assert new != lost
    workers.close()
    assert await has_ended(lost)
    assert await has_ended(new)


@pytest.mark.process
async def test_the_background_worker_gives_way_and_ends_when_idle(monkeypatch):
    monkeypatch.setattr("bot.services.workers.IDLE_SECONDS", 0.1)
    workers = BackgroundWorkerPool(Scheduler(time.monotonic))
    assert await workers.run(os.nice, 0) == 19
    assert await has_ended(await workers.run(call, os.getpid))


PARENT = """
import asyncio, operator, os, time
from bot.services.workers import WorkerPool

async def main():
    workers = WorkerPool(most_workers=1)
    print(await workers.run(operator.call, os.getpid), flush=True)
    await workers.run(time.sleep, 60)

asyncio.run(main())
"""


@pytest.mark.process
async def test_a_busy_worker_ends_when_the_bot_is_killed():
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", PARENT, stdout=PIPE)
    worker = int(await bot.stdout.readline())
    await asyncio.sleep(0.2)
    bot.kill()
    assert await has_ended(worker)
    await bot.wait()
