"""An event's start time, as its organiser gives it. simcord's clock starts on 1 January 2026."""

from datetime import datetime

import pytest

from db.matches.visibility import EVERYTHING
from tests.support.events import create
from tests.support.sim import choose, labels_of, press, reply_to, text_of, whisper_to

pytestmark = pytest.mark.usefixtures("quick_thought")


def utc(text):
    return datetime.fromisoformat(f"2026-{text}Z").timestamp()


async def ask(sim, by, starts):
    options = {"game": "schnapsen", "format": "swiss", "starts": starts}
    return reply_to(await by.slash(sim.channel, "event create", **options))


async def starts(sim):
    return [each.starts_at for each in await sim.events.in_guild(sim.guild.id, EVERYTHING)]


async def test_a_bare_time_is_read_in_the_servers_zone(sim):
    staff = sim.member("Staff", manage_guild=True)
    assert "no time zone" in whisper_to(
        await staff.slash(sim.channel, "settings timezone", zone="Oz9")
    )
    assert "Vienna" in whisper_to(await staff.slash(sim.channel, "settings timezone", zone="Wien"))
    await ask(sim, sim.alice, "Friday 19:30")
    assert await starts(sim) == [utc("01-02 18:30")]


@pytest.mark.parametrize("is_staff", [True, False])
async def test_with_no_zone_it_asks_once_and_only_staff_answer_for_the_server(sim, is_staff):
    organiser = sim.member("Org", manage_guild=is_staff)
    question = await ask(sim, organiser, "20:00")
    assert await starts(sim) == []
    assert ("settings timezone" if is_staff else "preferences timezone") in text_of(question)
    await choose(organiser, question, "America/New_York")
    assert "Your event is open" in text_of(question)
    assert "Join" in labels_of(sim.channel.last_message)
    await ask(sim, organiser, "21:00")
    assert await starts(sim) == [utc("01-01 02:00"), utc("01-01 01:00")]
    assert (await ask(sim, sim.bob, "22:00")).ephemeral != is_staff


async def test_of_two_meanings_it_asks_which_and_takes_one_answer(sim):
    question = await ask(sim, sim.alice, "Friday at 8 London")
    await press(sim.alice, question, "20:00")
    assert await starts(sim) == [utc("01-02 20:00")]
    assert labels_of(question) == []


async def test_autocomplete_spells_out_the_reading_or_the_fault(sim):
    async def suggested(text):
        return await sim.alice.autocomplete(sim.channel, "event create", "starts", text)

    (choice,) = await suggested("tomorrow 7.30pm London")
    assert "Friday" in choice["name"]
    assert "19:30" in choice["name"]
    await ask(sim, sim.alice, choice["value"])
    assert await starts(sim) == [utc("01-02 19:30")]
    assert "“soonish”" in (await suggested("soonish"))[0]["name"]


async def test_it_can_be_changed_until_the_start(sim):
    event = await create(sim, players=2, starts="in 1h")
    assert "Only its" in whisper_to(
        await sim.bob.slash(sim.channel, "event reschedule", starts="in 2h")
    )
    await sim.alice.slash(sim.channel, "event reschedule", starts="in 2h")
    assert {each.id for each in sim.channel.last_message.mentions} == {p.id for p in event.players}
    await sim.wait(3700)
    assert f"<t:{int(utc('01-01 02:00'))}:F>" in event.text
    await sim.wait(3700)
    assert "Round 1" in event.text
    late = await sim.alice.slash(sim.channel, "event reschedule", starts="in 2h")
    assert "already begun" in whisper_to(late)
