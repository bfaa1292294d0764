"""Who may sit: one check, made again at the deal, for every way in."""

import pytest

from bot.cogs.learning.hints import HINTS_A_MINUTE
from bot.lobby.admission import TABLES_A_MINUTE
from tests.bot.cogs.club.test_privacy import forget, traces
from tests.support.sim import press, text_of, whisper_to


@pytest.fixture
async def staff(sim):
    return sim.member("Sam", manage_guild=True)


async def shut_out(sim, staff, person, how):
    if how == "barred":
        await staff.slash(sim.channel, "moderate bar", player=person)
    else:
        sim.guild.remove_member(person)


@pytest.mark.parametrize("how", ["barred", "banned"])
async def test_rematch_in_an_old_dm_is_no_way_back_in(sim, staff, how):
    table = await sim.start("biddingwar")
    await table.resign(sim.alice)
    await shut_out(sim, staff, sim.bob, how)
    refusal = whisper_to(await press(sim.bob.user, sim.dms(sim.bob)[-1], "Rematch"))
    assert ("barred" if how == "barred" else "can't find you") in refusal
    assert await sim.core.unfinished.in_guild(sim.guild.id) == []


@pytest.mark.parametrize("how", ["barred", "banned"])
async def test_a_waiting_challenge_does_not_deal_for_someone_shut_out_since(sim, staff, how):
    table = await sim.challenge("ratscrew", opponent=sim.bob)
    await shut_out(sim, staff, sim.alice, how)
    assert "Alice can't play here" in whisper_to(await table.press(sim.bob, "Accept"))
    assert await table.stored() is None


@pytest.mark.parametrize("barred", ["alice", "bob"])
async def test_start_deals_to_nobody_who_is_barred(sim, staff, barred):
    table = await sim.challenge("ratscrew")
    for player in (sim.bob, sim.carol):
        await table.press(player, "Join")
    await shut_out(sim, staff, getattr(sim, barred), "barred")
    await table.press(sim.alice, "Start")
    stored = await table.stored()
    seated = stored and [seat.name for seat in stored.match.seats]
    assert seated == (None if barred == "alice" else ["Alice", "Carol"])


async def test_a_bar_outlasts_forget_me_without_the_id_and_can_still_be_lifted(sim, staff):
    leaver = sim.member("Wilhelmina")
    await shut_out(sim, staff, leaver, "barred")
    await forget(sim, leaver)
    assert "barred" in whisper_to(await leaver.slash(sim.channel, "war"))
    await staff.slash(sim.channel, "moderate unbar", player=leaver)
    assert traces(sim, leaver) == []
    await sim.wait(1)
    await sim.challenge("war", by=leaver)


async def test_a_rematch_that_forget_me_overtakes_does_not_store_the_id_again(sim, monkeypatch):
    leaver = sim.member("Wilhelmina")
    table = await sim.start("ratscrew", players=(sim.alice, leaver))
    await table.resign(leaver)
    admission = sim.core.admission
    check = admission.check_opening

    async def overtaken(*arguments):
        await check(*arguments)
        await sim.core.eraser.erase(leaver.id)

    monkeypatch.setattr(admission, "check_opening", overtaken)
    assert "has just left" in whisper_to(await table.press(sim.alice, "Rematch"))
    assert await sim.core.unfinished.of(leaver.id) == []


async def test_challenges_have_a_rate(sim):
    for number in range(TABLES_A_MINUTE):
        await sim.challenge("war", opponent=sim.member(f"Guest {number}"))
    refusal = whisper_to(await sim.alice.slash(sim.channel, "war", opponent=sim.bob))
    assert f"{TABLES_A_MINUTE} tables in a minute" in refusal
    await sim.challenge("war", by=sim.bob)
    await sim.wait(61)
    await sim.challenge("war", opponent=sim.bob)


async def test_hints_have_a_rate(sim, monkeypatch):
    monkeypatch.setattr("games.computer.question.Question.takes_thought", False)
    monkeypatch.setattr("games.computer.question.Question.rank", lambda asked: list(asked.legal))
    table = await sim.start("biddingwar", rated=False)
    answers = []
    for _ in range(HINTS_A_MINUTE + 1):
        await press(sim.alice.user, table.hand(sim.alice), "Hint")
        answers.append(text_of(table.hand(sim.alice)))
    assert ["hints in a minute" in answer for answer in answers[-2:]] == [False, True]
