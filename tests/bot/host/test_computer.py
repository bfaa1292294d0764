"""The computer as the host runs it."""

import asyncio
import logging
import multiprocessing
import os
import signal
from dataclasses import replace

import pytest

from bot.host.thinker import Thinker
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
    assert "Lost to Hard bot · not rated" in text_of(history.response)
    assert "No results yet" in text_of((await sim.alice.slash(sim.channel, "leaderboard")).response)


@pytest.mark.parametrize("fault", ["raises", "chooses an illegal move"])
async def test_if_thinking_fails_it_plays_a_legal_move(sim, caplog, fault):
    async def broken(question):
        if fault == "raises":
            raise MemoryError
        return Plan("guess 99", 0.5)

    sim.host.thinker._ask = lambda _, question: broken(question)
    table = await sim.challenge("biddingwar", level="easy")
    await table.make(sim.alice, "guess 12")
    await sim.wait(0.6)
    assert (await table.position()).version == 3
    assert logging.ERROR in [record.levelno for record in caplog.records]
    caplog.clear()


async def test_another_process_gives_the_same_answer_and_a_queue_gets_less_thought():
    thinker = Thinker()
    question = Question.about(played("biddingwar", {"hands": ["5C 2C", "5D 3D"]}), 0)
    try:
        answers = await asyncio.gather(*(thinker.advise(question) for _ in range(90)))
    finally:
        thinker.close()
    assert answers[0] == advise(question)
    assert answers[-1] == advise(replace(question, effort=0.05)) != answers[0]


QUESTION = Question.about(played("biddingwar", {"hands": ["5C 2C", "5D 3D"]}), 0)


@pytest.mark.process
async def test_a_hung_worker_is_replaced_and_does_not_outlive_the_thinker(monkeypatch):
    thinker = Thinker()
    try:
        await thinker.plan(QUESTION)
        hung = multiprocessing.active_children()
        for worker in hung:
            os.kill(worker.pid, signal.SIGSTOP)
        monkeypatch.setattr("bot.host.thinker.LONGEST_THOUGHT", 0.5)
        asking = asyncio.create_task(thinker.plan(QUESTION))
        await asyncio.sleep(0.1)
        monkeypatch.undo()
        assert await asking == QUESTION.plan()
    finally:
        thinker.close()
    assert not any(worker.is_alive() for worker in hung)


async def test_where_no_worker_can_start_the_computer_plays_as_well(monkeypatch):
    def no_semaphores(*_):
        raise OSError(38, "Function not implemented")

    monkeypatch.setattr("bot.host.thinker.ProcessPoolExecutor", no_semaphores)
    assert await Thinker().plan(QUESTION) == QUESTION.plan()
