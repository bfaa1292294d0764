"""What people see while a large server's ratings are worked out again."""

import asyncio

import pytest

from db.connection.errors import Unavailable
from db.connection.long_reads import LongReads
from db.standings.amendments import Amendments
from db.standings.recount import Recount
from tests.support.results import store_result
from tests.support.sim import press, reply_to, text_of

RECOUNT_SECONDS = 120
WAIT = "This is taking a while"


@pytest.fixture
async def staff(sim):
    return sim.member("Sam", manage_guild=True)


@pytest.fixture
async def question(sim, staff):
    """Whether to void Alice's win over Bob."""
    await store_result(
        sim.database, sim.guild.id, [sim.alice.id, sim.bob.id], channel_id=sim.channel.id
    )
    listing = (await staff.slash(sim.channel, "moderate void", player=sim.alice)).response
    await press(staff, listing, "Void 1")
    return listing


@pytest.fixture
def slow_recount(sim, monkeypatch):
    async def run(self, job, rows):
        await asyncio.sleep(RECOUNT_SECONDS)
        return await at_once(self, job, rows)

    def queueing(method):
        """simcord must be told of a wait for a lock, or it takes the bot for hung."""
        return lambda *args, **named: sim.env.external_wait(method(*args, **named), reason="a void")

    at_once = LongReads.run
    monkeypatch.setattr(LongReads, "run", run)
    monkeypatch.setattr(Amendments, "erase", queueing(Amendments.erase))
    monkeypatch.setattr(Amendments, "finish_voiding", queueing(Amendments.finish_voiding))


@pytest.mark.usefixtures("slow_recount")
async def test_whoever_waits_for_a_void_is_told_so_and_then_answered(sim, staff, question):
    forget = (await sim.bob.slash(sim.channel, "forget-me")).response
    taps = [
        await staff.click(question, label="Void it"),
        await sim.bob.click(forget, label="Delete my data"),
    ]
    await sim.wait(5)
    assert [WAIT in text_of(reply_to(each)) for each in taps] == [True, True]
    await sim.wait(RECOUNT_SECONDS)
    assert "Ratings are up to date" in text_of(question)
    assert "I no longer know who you are" in text_of(forget)


async def test_a_quick_void_has_no_notice(sim, staff, question):
    tap = await press(staff, question, "Void it")
    await sim.wait(5)
    assert not tap.followups


@pytest.mark.usefixtures("slow_recount")
async def test_a_win_that_is_being_voided_makes_nobody_champion(sim, staff, question):
    await staff.click(question, label="Void it")
    await press(staff, reply_to(await staff.slash(sim.channel, "moderate season")), "Start season")
    await sim.wait(RECOUNT_SECONDS + 5)
    (news,) = (m for m in sim.channel.history(viewer=sim.bob) if "champions" in text_of(m))
    assert "Nobody won" in text_of(news)


async def test_a_second_tap_after_a_failed_void_redraws_the_table(sim, staff, monkeypatch):
    def fail(*_):
        raise Unavailable

    table = await sim.start("biddingwar", {"hands": ["2C 3C", "2D 3D"]})
    await table.make(sim.alice, "guess 5")
    await table.make(sim.bob, "guess 12")
    await table.resign(sim.bob)
    listing = (await staff.slash(sim.channel, "moderate void", player=sim.alice)).response
    await press(staff, listing, "Void 1")
    with monkeypatch.context() as failing:
        # This comes after the verdict is stored.
        failing.setattr(Recount, "take_corrections", fail)
        await press(staff, listing, "Void it")
    await press(staff, listing, "Void it")
    assert "voided this result" in table.text
