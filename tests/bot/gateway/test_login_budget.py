"""The pacing of logins, on a fake clock, against a count that is kept as Discord documents it."""

import asyncio
from itertools import pairwise
from types import SimpleNamespace

import discord
import pytest

from bot.gateway.login_budget import LoginBudget
from tests.support.virtual import now, on_fake_clock

DAY = 24 * 60 * 60


class Count:
    def __init__(self, used=0):
        self.logins = [0.0] * used
        self.errors = []

    def left(self, day):
        return 1000 - sum(at // DAY == day for at in self.logins)

    async def fetch(self):
        if self.errors:
            raise self.errors.pop()
        return discord.SessionStartLimits(
            total=1000,
            remaining=self.left(now() // DAY),
            reset_after=(DAY - now() % DAY) * 1000,
            max_concurrency=1,
        )


def refusal(status):
    error = discord.GatewayNotFound()
    error.__cause__ = discord.HTTPException(SimpleNamespace(status=status, reason=""), "")
    return error


@pytest.mark.parametrize("processes", [1, 32])
@on_fake_clock
async def test_a_crash_loop_never_uses_up_a_day_and_is_never_shut_out_for_long(processes):
    async def crash_again_and_again():
        while now() < 2 * DAY:
            await LoginBudget(count.fetch).wait()
            # Others read the count before this login is in it.
            await asyncio.sleep(5)
            count.logins.append(now())

    count = Count()
    await asyncio.gather(*(crash_again_and_again() for _ in range(processes)))
    assert all(0 < count.left(day) < 100 for day in (0, 1))
    if processes == 1:
        assert max(b - a for a, b in pairwise(count.logins)) < 400


@pytest.mark.parametrize(("used", "seconds"), [(0, 0), (499, 0), (500, 192), (950, DAY)])
@on_fake_clock
async def test_the_wait_grows_as_the_logins_run_out(used, seconds, caplog):
    await LoginBudget(Count(used).fetch).wait()
    assert now() == pytest.approx(seconds)
    assert (f"waits {seconds} s" in caplog.text) == bool(seconds)


@pytest.mark.parametrize(
    ("error", "seconds"), [(OSError(), 15), (refusal(503), 15), (refusal(401), 0)]
)
@on_fake_clock
async def test_without_the_count_it_waits_unless_the_token_is_refused(error, seconds):
    count = Count()
    count.errors = [error] * 3
    await LoginBudget(count.fetch).wait()
    assert now() == pytest.approx(seconds)
