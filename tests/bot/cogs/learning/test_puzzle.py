"""/puzzle, and what /profile says of playing alone."""

import pytest

from tests.support.practice import fail, make_puzzle, open_puzzle, puzzle_on, solve
from tests.support.sim import labels_of, press, reply_to, text_of

DAY = 86400


@pytest.fixture(autouse=True)
def _quick_thought(quick_thought, monkeypatch):
    monkeypatch.setattr("bot.cogs.learning.puzzle.make_puzzle", make_puzzle)


async def profile(sim):
    return text_of(reply_to(await sim.alice.slash(sim.channel, "profile")))


@pytest.mark.parametrize("options", [{}, {"game": "piquet"}])
async def test_everyone_gets_the_same_puzzle_in_private_and_can_share_without_spoiling_it(
    sim, options
):
    mine, theirs = [await open_puzzle(sim, each, **options) for each in (sim.alice, sim.bob)]
    assert mine.ephemeral
    assert text_of(mine) == text_of(theirs)
    assert options.get("game", "schnapsen").title() in text_of(mine)
    await fail(sim.alice, mine)
    assert "Your move 1 lost it." in text_of(mine)
    await press(sim.alice, mine, "Start again")
    await solve(sim.alice, mine)
    assert "Solved!" in text_of(mine)
    shared = reply_to(await press(sim.alice, mine, "Share"))
    assert not shared.ephemeral
    assert text_of(shared).endswith("🟥🟩 · 🔥1")
    assert "[" not in text_of(shared)
    assert reply_to(await press(sim.alice, mine, "Share")).ephemeral
    assert text_of(reply_to(await press(sim.carol, shared, "Try it"))) == text_of(theirs)
    assert "Solved!" in text_of(await open_puzzle(sim, sim.alice, **options))


async def test_a_streak_grows_by_the_day_and_ends_with_a_day_missed(sim):
    for _ in range(2):
        await solve(sim.alice, await open_puzzle(sim, sim.alice))
        await solve(sim.alice, await open_puzzle(sim, sim.alice, game="piquet"))
        await sim.wait(DAY)
    assert "streak: 2 days · best 2" in await profile(sim)
    await sim.wait(DAY)
    assert "streak: 0 days · best 2" in await profile(sim)
    await solve(sim.alice, await open_puzzle(sim, sim.alice))
    assert "streak: 1 day · best 2" in await profile(sim)
    await press(sim.alice, reply_to(await sim.alice.slash(sim.channel, "forget-me")), "Delete")
    assert "streak" not in await profile(sim)


async def test_nothing_counts_after_giving_up_in_practice_or_on_an_old_puzzle(sim):
    old = await open_puzzle(sim, sim.alice)
    await sim.wait(2 * DAY)
    await solve(sim.alice, old)
    assert "since its day is over" in text_of(old)
    message = await open_puzzle(sim, sim.alice)
    daily = puzzle_on(message)
    await press(sim.alice, message, "Give up")
    assert "will then not count for your streak" in text_of(message)
    await press(sim.alice, message, "Show the solution")
    assert f"You · [{daily.solution[0].move[-2:]}]" in text_of(message)
    await press(sim.alice, message, "Start again")
    await solve(sim.alice, message)
    assert "Share" not in labels_of(message)
    assert "since you had seen the solution" in text_of(message)
    await press(sim.alice, message, "Another")
    assert "Practice puzzle" in text_of(message)
    assert puzzle_on(message) != daily
    await solve(sim.alice, message)
    assert "Solved!" in text_of(message)
    assert "streak" not in await profile(sim)


async def test_a_profile_has_the_record_against_each_level(sim):
    for level in ("hard", "easy", "hard"):
        table = await sim.challenge("biddingwar", level=level)
        await table.resign(sim.alice)
    assert "Against Easy bot: 0–1\nAgainst Hard bot: 0–2" in await profile(sim)


async def test_the_computer_waits_a_day_unless_live_pace_is_asked_for(sim):
    patient = await sim.challenge("biddingwar", level="easy")
    live = await sim.challenge("biddingwar", level="easy", pace="live")
    await sim.wait(DAY - 600)
    assert (patient.is_in_play, live.is_in_play) == (True, False)
    await sim.wait(1200)
    assert "Alice ran out of time" in patient.text
