"""Weekly series, reminders, and the server's own Events list."""

from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.cogs.events.series import weekly_after
from db.values.events import Cancellation, Stage
from tests.support.events import create
from tests.support.nights import SimNight, beats, change_club, create_night
from tests.support.sim import choose, reply_to, text_of, whisper_to

HOUR, WEEK = 3600, 7 * 24 * 3600
VIENNA = "Europe/Vienna"


@pytest.fixture
async def staff(sim):
    """Alice, on a server that has a time zone."""
    sim.alice = sim.member("Staff", manage_guild=True)
    await change_club(sim, time_zone=VIENNA)
    return sim.alice


async def weekly(sim, **options):
    return await create_night(sim, starts="in 1h", repeat="weekly", minutes=30, **options)


async def come_back_at(sim, date):
    await sim.restart(downtime=date - sim.env.now().timestamp())


def listed(sim):
    return list(sim.env.backend.get_guild(sim.guild.id).scheduled_events.values())


def reminders(sim):
    return [each for each in sim.channel.history() if "** starts <t:" in each.content]


@pytest.mark.parametrize(
    "times",
    [
        ["2027-03-19 20:00+01:00", "2027-03-26 20:00+01:00", "2027-04-02 20:00+02:00"],
        ["2027-10-29 20:00+02:00", "2027-11-05 20:00+01:00"],
        ["2027-03-21 02:30+01:00", "2027-03-28 03:30+02:00", "2027-04-04 02:30+02:00"],
        ["2027-10-24 02:30+02:00", "2027-10-31 02:30+02:00", "2027-11-07 02:30+01:00"],
    ],
    ids=["spring", "autumn", "skipped hour", "repeated hour"],
)
def test_a_series_keeps_its_local_hour(times):
    dates = [datetime.fromisoformat(each).timestamp() for each in times]
    assert [weekly_after(dates[0], VIENNA, each) for each in dates[:-1]] == dates[1:]


async def test_the_next_card_follows_the_podium_and_the_season_adds_them_up(sim, staff):
    night = await weekly(sim)
    for winner, loser in ((sim.bob, sim.carol), (sim.carol, sim.bob), (sim.bob, sim.carol)):
        await come_back_at(sim, (await night.stored()).starts_at + 1)
        await beats(sim, winner, loser)
        await sim.wait(HOUR / 2)
        await sim.restart()
        last, night = night, await night.next()
        assert last.message.id < night.message.id
    table = whisper_to(await night.press(sim.bob, "Season"))
    assert "after 3 weeks**\n`1.` Bob · **20** points · 2 titles\n`2.` Carol · **10**" in table
    await change_club(sim, season=2)
    assert "Nobody has scored" in whisper_to(await night.press(sim.bob, "Season"))


async def test_a_series_that_nobody_comes_to_stops_and_a_missed_week_does_not_count(sim, staff):
    night = await weekly(sim)
    first = (await night.stored()).starts_at
    await sim.restart(downtime=2 * WEEK + 3 * HOUR)
    assert (await night.stored()).cancellation is Cancellation.MISSED
    for week in (3, 4, 5):
        night = await night.next()
        starts_at = (await night.stored()).starts_at
        assert round((starts_at - first) / WEEK) == week
        await come_back_at(sim, starts_at + 1)
        await sim.wait(HOUR / 2)
    assert "Nobody played 3 times in a row" in night.text
    assert await sim.events.unfinished(sim.guild.id) == []


async def test_a_night_that_is_due_when_the_bot_returns_is_held_for_the_rest(sim, staff):
    night = await weekly(sim)
    await come_back_at(sim, weekly_after((at := (await night.stored()).starts_at), VIENNA, at) + 60)
    assert (await (await night.next()).stored()).stage is Stage.RUNNING


async def test_one_week_is_moved_or_skipped_and_the_series_is_moved_or_stopped(sim, staff):
    def hour_of(event):
        return datetime.fromtimestamp(event.starts_at, ZoneInfo(VIENNA)).strftime("%a %H:%M")

    night = await weekly(sim)
    usual = hour_of(await night.stored())
    await staff.slash(sim.channel, "event reschedule", starts="in 3h")
    assert "Only its organiser" in whisper_to(await sim.bob.slash(sim.channel, "event skip"))
    await night.organise("skip", "Skip it")
    night = await night.next()
    assert hour_of(await night.stored()) == usual
    await staff.slash(sim.channel, "event reschedule", starts="in 5h", every_week=True)
    moved = hour_of(await night.stored())
    await night.organise("skip", "Skip it")
    night = await night.next()
    assert hour_of(await night.stored()) == moved != usual
    await night.organise("stop", "Stop the series")
    assert "series has been stopped" in night.text
    assert await sim.events.unfinished(sim.guild.id) == listed(sim) == []


async def test_a_tournament_repeats_too(sim, staff):
    event = await create(sim, players=[sim.bob, sim.carol], starts="in 1h", repeat="weekly")
    await sim.wait(HOUR + 1)
    await event.play_round()
    following = await SimNight(sim, event.id, sim.channel).next()
    assert "Nobody has joined yet" in following.text
    assert "Bob · **1** point · 1 title" in whisper_to(await following.press(sim.bob, "Season"))


async def test_a_server_with_no_zone_is_asked_for_one(sim, staff):
    await change_club(sim, time_zone=None)
    plan = {"format": "night", "starts": "in 2h", "repeat": "weekly"}
    question = reply_to(await staff.slash(sim.channel, "event create", **plan))
    await choose(staff, question, "Europe/London")
    assert "Every week, by London time" in text_of(sim.channel.history()[-1])


async def test_those_who_joined_and_the_role_are_reminded_once(sim, staff):
    role = sim.guild.create_role("Players", mentionable=True)
    await change_club(sim, player_role_id=role.id)
    night = await create_night(sim, starts="in 1h", ping=True)
    await night.join(sim.bob)
    await sim.wait(49 * 60)
    assert reminders(sim) == []
    await sim.wait(2 * 60)
    await sim.restart()
    await sim.wait(10 * 60)
    people, call = reminders(sim)
    assert [each.id for each in people.mentions] == [sim.bob.id]
    assert role.mention in call.content
    assert not any("has begun" in each.content for each in sim.channel.history())


async def test_the_events_list_is_kept_in_step(sim, staff):
    night = await weekly(sim, name="Cards")
    await sim.events.note(night.id, listed_as="trying")
    await sim.restart()
    await staff.slash(sim.channel, "event reschedule", starts="in 2h")
    (entry,) = listed(sim)
    starts_at = datetime.fromisoformat(entry.scheduled_start_time).timestamp()
    assert (entry.name, starts_at) == ("Cards", pytest.approx((await night.stored()).starts_at))
    await sim.wait(2 * HOUR + 1)
    assert entry.status == discord.EventStatus.active.value
    await sim.wait(HOUR / 2)
    (entry,) = listed(sim)
    assert str((await night.next()).id) in entry.description


async def test_all_else_works_when_discord_refuses_the_entry(sim, staff):
    sim.env.inject_error("POST", "*/scheduled-events", status=403, code=50013, times=1)
    night = await weekly(sim)
    await sim.wait(HOUR + 1)
    assert "Ends" in night.text
    assert listed(sim) == []


async def test_no_role_is_pinged_into_a_private_thread(sim, staff):
    await change_club(sim, player_role_id=sim.guild.create_role("Players", mentionable=True).id)
    thread = await sim.new_thread(kind=discord.ChannelType.private_thread)
    asked = await sim.alice.slash(thread, "event create", format="night", starts="in 1h", ping=True)
    assert "into this private thread" in whisper_to(asked)
