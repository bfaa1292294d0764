"""The throttle alone, on a fake clock."""

import asyncio
from random import Random

import pytest

from bot.gateway.failures import TimedOut
from bot.gateway.throttle import Priority, Throttle, Ticket, Withdrawn
from tests.support.virtual import now, on_fake_clock


@on_fake_clock
async def test_however_they_bunch_on_the_way_no_second_holds_more_than_the_limit():
    throttle, rng, arrivals = Throttle(10), Random(1), []

    async def request():
        await asyncio.sleep(rng.choice([0, 0.9]))
        arrivals.append(now())

    await asyncio.gather(*(throttle.run(request, Priority.NOW) for _ in range(200)))
    assert min(last - first for first, last in zip(arrivals, arrivals[10:], strict=False)) > 0.999
    assert now() < 32


@on_fake_clock
async def test_tables_in_play_go_first_and_a_withdrawn_request_is_never_made():
    throttle, made, ticket = Throttle(1), [], Ticket(Priority.NOW)

    async def ask(name, priority):
        async def request():
            made.append(name)

        await throttle.run(request, priority)

    asyncio.get_running_loop().call_later(0.5, ticket.withdraw)
    outcomes = await asyncio.gather(
        ask("first come", Priority.LATER),
        ask("daily", Priority.LATER),
        ask("withdrawn", ticket),
        ask("live", Priority.NOW),
        return_exceptions=True,
    )
    assert (made, type(outcomes[2])) == (["first come", "live", "daily"], Withdrawn)


@on_fake_clock
async def test_endless_redraws_do_not_keep_a_daily_match_waiting_for_ever():
    throttle = Throttle(1)

    async def redraw_for_ever():
        while True:
            await throttle.run(lambda: asyncio.sleep(0), Priority.SOON)

    tables = [asyncio.create_task(redraw_for_ever()) for _ in range(3)]
    await asyncio.sleep(1)
    async with asyncio.timeout(60):
        await throttle.run(lambda: asyncio.sleep(0), Priority.LATER)
    assert now() > 20
    for table in tables:
        table.cancel()


@on_fake_clock
async def test_a_request_that_hangs_frees_its_slot_and_is_not_cancelled():
    throttle = Throttle(1)
    hanging = asyncio.create_task(throttle.run(lambda: asyncio.sleep(35, "landed"), Priority.NOW))
    await asyncio.sleep(0)
    await throttle.run(lambda: asyncio.sleep(0), Priority.NOW)
    assert now() < 4
    with pytest.raises(TimedOut) as timeout:
        await hanging
    assert await timeout.value.request == "landed"


@on_fake_clock
async def test_a_global_429_does_not_end_in_a_burst():
    throttle, arrivals = Throttle(5, is_gated=lambda: now() < 35), []

    async def request():
        await asyncio.sleep(35 - now())
        arrivals.append(now())

    runs = (throttle.run(request, Priority.NOW) for _ in range(50))
    await asyncio.gather(*runs, return_exceptions=True)
    assert sum(time < 35.9 for time in arrivals) == 5
