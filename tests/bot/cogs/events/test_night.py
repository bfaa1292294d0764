"""A games night, from its card to its podium."""

import discord
import pytest

from bot.cogs.events.night import screens
from bot.draw.faces import Faces
from bot.draw.language import catalogues, language
from bot.draw.voice import Voice
from db.values.events import Entrant, Event, Stage
from games.events.night import Night
from games.events.night_scoring import Finish, NightMatch
from tests.support.events import rows_in
from tests.support.limits import check_limits
from tests.support.nights import beats, change_club, create_night, night_begun
from tests.support.sim import choose, labels_of, press, reply_to, text_of, whisper_to

HOUR = 3600


async def test_a_night_counts_commands_and_rematches_and_ends_with_a_podium(sim):
    night = await night_begun(sim, minutes=30, name="@everyone **Friday**")
    table = await beats(sim, sim.bob, sim.carol)
    await table.press(sim.carol, "Rematch")
    (again,) = await night.tables()
    await again.press(sim.bob, "Accept")
    await again.resign(sim.carol)
    await beats(sim, sim.carol, sim.alice, length="full")
    await beats(sim, sim.bob, sim.alice)
    assert night.message.id == sim.channel.history()[-1].id
    await sim.wait(HOUR / 2)
    assert "The title goes to **Bob**" in night.text
    assert "🥇 Bob · **30** points · won 3 of 3\n🥈 Carol · **20** points" in night.text
    assert "@everyone" not in night.text
    assert [each.filename for each in night.message.attachments] == ["podium.png"]
    sheet = await rows_in(reply_to(await night.press(sim.bob, "CSV")))
    assert sheet[1] == ["1", "Bob", "30", "3", "3"]
    assert "🏆" in text_of(reply_to(await sim.bob.slash(sim.channel, "profile")))


async def test_only_live_matches_between_people_there_and_then_count(sim):
    night = await create_night(sim)
    await beats(sim, sim.alice, sim.bob)
    await sim.wait(1)
    await night.press(sim.alice, "Start")
    await beats(sim, sim.alice, sim.bob, channel=sim.guild.create_text_channel("other"))
    await (await sim.challenge("schnapsen", opponent=sim.me, pace="live")).resign(sim.alice)
    daily = await sim.start("schnapsen", pace="daily")
    assert "does not count" in night.text
    await daily.resign(sim.bob)
    assert await night.board() == {}
    await change_club(sim, threads=True)
    await beats(sim, sim.carol, sim.bob)
    assert await night.board() == {"Carol": 10}


async def test_the_board_opens_a_table_that_anyone_may_join(sim):
    night = await night_begun(sim)
    await choose(sim.bob, night.message, "gin")
    (table,) = await night.tables()
    assert "open to join" in night.text
    await table.press(sim.carol, "Join")
    assert "Bob v Carol" in night.text
    await table.resign(sim.bob)
    assert await night.board() == {"Carol": 10}
    assert "Rematch" in labels_of(table.message)


async def test_two_who_wait_are_seated_once_through_restarts(sim):
    night = await night_begun(sim)
    await sim.restart()
    await night.wait_for(sim.bob, "any-two")
    assert "Bob · Any game for two" in night.text
    await sim.restart()
    await night.wait_for(sim.carol, "piquet")
    await sim.restart()
    (table,) = await night.tables()
    assert {each.id for each in table.message.mentions} == {sim.bob.id, sim.carol.id}
    assert "Waiting for a seat" not in night.text
    assert "a table already" in whisper_to(await night.press(sim.bob, "Seat me"))
    for player in (sim.bob, sim.carol):
        await table.press(player, "Accept")
    await sim.restart()
    await table.resign(sim.bob)
    await sim.restart(downtime=3 * HOUR)
    podium = night.message.id
    await sim.restart()
    assert "The title goes to **Carol**" in night.text
    assert night.message.id == podium


async def test_a_group_is_filled_with_computers_who_give_no_points(sim, quick_thought):
    night = await night_begun(sim)
    await night.wait_for(sim.bob, "any-group")
    page = await night.wait_for(sim.carol, "hearts")
    assert await night.tables() == []
    await press(sim.carol, page, "Fill with computers")
    (table,) = await night.tables()
    for player in (sim.bob, sim.carol):
        await table.press(player, "Accept")
    assert await table.names() == ["Bob", "Carol", "Chip", "Bolt"]
    await table.resign(sim.bob)
    await table.resign(sim.carol)
    assert "won 0 of 1" in night.text
    assert await night.board() == {}


async def test_a_small_group_is_seated_after_a_minute_and_nobody_waits_for_ever(sim):
    night = await night_begun(sim)
    await night.wait_for(sim.alice, "tarok")
    for player in (sim.bob, sim.carol):
        await night.wait_for(player, "any-group")
    await sim.wait(76)
    (table,) = await night.tables()
    assert await table.names() == ["Bob", "Carol"]
    await sim.wait(20 * 60)
    assert "Waiting for a seat" not in night.text


async def test_stalling_past_the_end_escapes_no_loss_and_no_later_match_counts(sim):
    night = await night_begun(sim, minutes=10)
    await sim.wait(9 * 60)
    await sim.start("schnapsen", length="short")
    await sim.wait(2 * 60)
    assert "Time is up" in night.text
    await beats(sim, sim.carol, sim.bob, "gin")
    await sim.wait(10 * 60)
    assert "The title goes to" in night.text
    assert list((await night.board()).values()) == [10]
    assert "Carol" not in night.text


async def test_an_organiser_who_plays_has_no_power_over_the_places(sim):
    night = await night_begun(sim)
    await beats(sim, sim.alice, sim.bob)
    for command, options, refusal in (
        ("end", {}, "your own place"),
        ("cancel", {}, "your own place"),
        ("extend", {}, "keeps the length"),
        ("withdraw", {"player": sim.bob}, "by play alone"),
        ("award", {"player": sim.bob, "result": "loss"}, "by play alone"),
    ):
        answer = await sim.alice.slash(sim.channel, f"event {command}", **options)
        assert refusal in whisper_to(answer)
    await night.organise("end", "End the night", by=sim.member("Staff", manage_guild=True))
    await sim.wait(2)
    assert "The title goes to **Alice**" in night.text


async def test_a_void_moves_the_title_even_if_the_bot_stops_just_after(sim):
    night = await night_begun(sim, minutes=10)
    table = await beats(sim, sim.alice, sim.bob, length="full")
    await beats(sim, sim.carol, sim.bob)
    await sim.wait(601)
    await sim.core.amendments.void(sim.guild.id, table.id, voided=True)
    await sim.restart()
    assert "The title goes to **Carol**" in night.text


async def test_forget_me_erases_and_resets_no_limit(sim):
    night = await night_begun(sim)
    await beats(sim, sim.bob, sim.carol, "war")
    await night.wait_for(sim.carol, "gin")
    await sim.forget(sim.carol)
    await sim.wait(1)
    await beats(sim, sim.bob, sim.carol, "war")
    assert await night.board() == {"Bob": 10}
    assert "Carol" not in night.text
    assert str(sim.carol.id) not in repr(await night.stored())


async def test_a_private_night_is_hidden_from_those_outside_its_channel(sim):
    closed = {sim.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    allowed = discord.PermissionOverwrite(view_channel=True)
    roles = sim.env.backend.get_guild(sim.guild.id)
    staff = sim.member("Staff", administrator=True)
    channel = sim.guild.create_text_channel("den", overwrites=closed | {sim.me: allowed})
    night = await create_night(sim, staff, channel, starts="in 2h")
    assert roles.scheduled_events == {}
    shown = await sim.bob.slash(sim.channel, "event show", event=str(night.id))
    assert "no event in the channels" in whisper_to(shown)


async def test_a_card_that_was_posted_but_not_stored_is_not_left_twice(sim):
    night = await create_night(sim)
    await sim.events.note(night.id, message_id=None)
    await sim.restart(downtime=HOUR)
    assert len(night.messages) == 1


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"format": "swiss"}, "needs a `game`"),
        ({"format": "swiss", "game": "gin", "minutes": 30}, "Only a night"),
        ({"format": "night", "pace": "daily"}, "always played live"),
        ({"format": "night", "repeat": "weekly", "starts": "in 2h"}, "Manage Server"),
    ],
)
async def test_options_that_do_not_fit_are_refused(sim, options, refusal):
    assert refusal in whisper_to(await sim.alice.slash(sim.channel, "event create", **options))


@pytest.mark.slow
@pytest.mark.parametrize("stage", [Stage.OPEN, Stage.RUNNING, Stage.OVER])
async def test_the_largest_night_fits_its_messages(stage):
    size, big = Night.most_entrants, 2**62
    people = tuple(Entrant(big + n, "_" * 32, wish="any-group") for n in range(size))
    matches = tuple(
        NightMatch(n, "eights", 10, False, False, tuple(Finish(n + k, k, k) for k in range(6)))
        for n in range(size - 6)
    )
    event = Event(
        *[big] * 4, "", {}, Night(), "_" * 50, stage=stage, entrants=people, night_matches=matches
    )
    for code in ("en", *catalogues()):
        voice = Voice(language(code), Faces())
        pages = [screens.all_results(event, page) for page in (0, 1000)]
        pages.append(screens.waiting_page(event, big, has_pings=True))
        for screen in (screens.night_screen(screens.NightScene(event), voice), *pages):
            check_limits(screen.said(voice.say))


async def test_someone_who_is_erased_again_in_mid_match_is_no_new_opponent(sim, quick_thought):
    night = await night_begun(sim)
    await beats(sim, sim.bob, sim.carol)
    await sim.forget(sim.carol)
    await sim.wait(1)
    entrants = len((await night.stored()).entrants)
    table = await sim.start("hearts", players=(sim.bob, sim.carol), length="short")
    await sim.forget(sim.carol)
    await table.resign(sim.bob)
    assert len((await night.stored()).entrants) == entrants
