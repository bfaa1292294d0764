"""SIMULATION_SEEDS says how many seeds to run. A failure names its seed, which replays it."""

import logging
import os
from collections import Counter
from dataclasses import replace

import pytest

from bot.table.clock import Clock
from bot.table.uptime import Uptime
from db.values.matches import Pace, Wait
from tests.simulation.run import simulate
from tests.support.virtual import MemoryStorage

SEEDS = int(os.environ.get("SIMULATION_SEEDS", "300"))
PARTS = 4


@pytest.fixture(autouse=True)
def _only_errors_are_logged(caplog):
    caplog.set_level(logging.ERROR, "bot")


@pytest.mark.slow
@pytest.mark.usefixtures("no_errors_logged")
@pytest.mark.parametrize("part", range(PARTS))
def test_every_promise_holds(part):
    endings = Counter()
    for seed in range(part, SEEDS, PARTS):
        world = simulate(seed)
        assert (seed, world.broken) == (seed, [])
        endings[world.script.pace, world.stored.log[-1].move] += 1
    assert min(endings[pace, "timeout"] for pace in Pace) > SEEDS / PARTS / 4


@pytest.mark.parametrize("seed", [7511, 9717, 9772])
def test_a_slow_reminder_does_not_leave_a_clock_stored_as_stopped(seed):
    assert simulate(seed).broken == []


def run_while_out_of_sight(patch):
    patch.setattr(Clock, "_is_on_show", lambda _: True)


def run_through_outages(patch):
    patch.setattr(Uptime, "is_running", property(lambda uptime: uptime._confirmed_at > -1))
    patch.setattr("tests.simulation.run.Bot._beat", lambda *_: _yes())


def start_daily_clocks_afresh(patch):
    async def restart_all(storage, date, uptime):
        for match_id, stored in storage.matches.items():
            wait = Wait.starting(date, stored.match.wait.allowance, uptime)
            storage.matches[match_id] = replace(stored, match=replace(stored.match, wait=wait))

    patch.setattr(MemoryStorage, "restart_live_clocks", restart_all)


def forget_an_end_that_was_not_drawn(patch):
    save = MemoryStorage.save

    def unmarked(storage, change):
        return save(storage, replace(change, unshown=change.unshown and not change.result))

    patch.setattr(MemoryStorage, "save", unmarked)


async def _yes():
    return True


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "symptom"),
    [
        (run_while_out_of_sight, "someone lost after only"),
        (run_through_outages, "someone lost after only"),
        (start_daily_clocks_afresh, "the match is playing"),
        (forget_an_end_that_was_not_drawn, "the end is not on show"),
    ],
)
def test_it_catches_a_fault_that_is_put_back(monkeypatch, fault, symptom):
    fault(monkeypatch)
    assert any(symptom in str(simulate(seed).broken) for seed in range(300))
