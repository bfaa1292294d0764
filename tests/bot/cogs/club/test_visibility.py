"""What happens in a channel is shown only to those who can see it, and to its own players."""

import discord
import pytest

from tests.support.crowd import query
from tests.support.events import begun, rows_in
from tests.support.sim import labels_of, press, reply_to, text_of, whisper_to


@pytest.fixture
def outsider(sim):
    return sim.member("Olga", manage_guild=True)


@pytest.fixture
async def hidden(sim, outsider):
    blind = discord.PermissionOverwrite(view_channel=False)
    channel = sim.guild.create_text_channel("hidden", overwrites={outsider: blind})
    await sim.env.settle()
    return channel


async def answer(sim, person, command, **options):
    return text_of(reply_to(await person.slash(sim.channel, command, **options)))


async def archive(sim, thread):
    sim.env.backend.get_channel(thread.id).thread_metadata.archived = True
    await sim.behind_its_back(lambda it: it.announce_channel_update(thread.id))


async def test_its_events(sim, hidden, outsider):
    players = [sim.bob, sim.carol]
    event = await begun(sim, players=players, channel=hidden, name="Secret")
    await event.win(sim.bob)
    for person, sees in ((outsider, False), (sim.member("Dev"), True)):
        for command in ("event list", "event show"):
            assert ("Secret" in await answer(sim, person, command)) == sees
        assert bool(await person.autocomplete(sim.channel, "event show", "event", "")) == sees
    assert "Secret" not in await answer(sim, outsider, "event show", event=str(event.id))
    assert "Secret" not in await answer(sim, outsider, "event cancel")

    profile = await answer(sim, sim.bob, "profile")
    assert "Secret" not in profile
    assert "1 title in all" in profile
    assert "Secret" in text_of(reply_to(await sim.bob.slash(hidden, "profile")))


@pytest.mark.parametrize("is_hidden", [True, False])
async def test_the_matches_in_its_threads_even_once_archived(sim, hidden, outsider, is_hidden):
    thread = await sim.new_thread(hidden if is_hidden else sim.channel)
    await (await sim.start("war", channel=thread)).resign(sim.bob)
    await sim.start("biddingwar", channel=thread, pace="daily")
    await archive(sim, thread)
    for command, options in (
        ("games", {"everyone": True}),
        ("history", {"player": sim.bob}),
        ("moderate void", {"player": sim.bob}),
    ):
        assert ("War" in await answer(sim, outsider, command, **options)) != is_hidden
    for command in ("moderate export", "moderate end"):
        refused = (await answer(sim, outsider, command)).startswith("No ")
        assert refused == is_hidden
    assert "1–0" in await answer(sim, outsider, "leaderboard")


async def test_a_list_that_was_opened_earlier_gives_nothing_away_but_to_a_player(sim, outsider):
    room = sim.guild.create_text_channel("room")
    await (await sim.start("war", channel=room)).resign(sim.bob)
    people = outsider, sim.bob
    pages = [reply_to(await each.slash(sim.channel, "history", player=sim.bob)) for each in people]
    await sim.behind_its_back(lambda it: it.delete_channel(room.id))
    assert "no such match" in whisper_to(await press(outsider, pages[0], "Replay 1"))
    assert "No matches" in whisper_to(await press(outsider, pages[0], "CSV"))
    assert "Download" in " ".join(labels_of(reply_to(await press(sim.bob, pages[1], "Replay 1"))))
    assert len(await rows_in(reply_to(await press(sim.bob, pages[1], "CSV")))) == 2


async def test_a_private_threads_matches_show_only_inside_it_and_to_its_moderators(sim):
    thread = await sim.new_thread(kind=discord.ChannelType.private_thread)
    for person in (sim.alice, sim.bob, sim.carol):
        await sim.behind_its_back(lambda it, who=person: it.add_thread_member(thread.id, who.id))
    await (await sim.start("war", channel=thread)).resign(sim.bob)
    assert "War" not in await answer(sim, sim.member("Dev"), "history", player=sim.bob)
    assert "War" in whisper_to(await sim.carol.slash(thread, "history", player=sim.bob))
    await archive(sim, thread)
    moderator = sim.member("Mo", manage_threads=True)
    assert "War" in await answer(sim, moderator, "history", player=sim.bob)


async def test_threads_from_an_old_release_are_looked_up_and_lose_an_erased_name(sim, outsider):
    await outsider.slash(sim.channel, "settings threads", on=True)
    table = await sim.start("war")
    assert "Bob" not in table.channel.name
    await table.resign(sim.bob)
    sim.env.backend.get_channel(table.channel.id).name = "War · Alice v Bob · Table 100"
    await archive(sim, table.channel)
    async with sim.database.write() as connection:
        await connection.exec_driver_sql("UPDATE threads SET parent_id = NULL")
    assert "War" not in await answer(sim, sim.carol, "history", player=sim.bob)
    await sim.restart()
    await sim.wait(1)
    assert "War" in await answer(sim, sim.carol, "history", player=sim.bob)

    await sim.forget(sim.bob)
    await sim.wait(1)
    assert table.channel.name == "War · Table 100"
    assert sim.env.backend.get_channel(table.channel.id).thread_metadata.archived
    assert query(sim.database.file, "SELECT has_names FROM threads") == [(0,)]
