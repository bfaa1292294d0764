"""Discord refuses something, or changes under the bot. There is always a way on."""

import discord
import pytest
import simcord

from bot.draw import art
from tests.support.sim import controls_of, labels_of, text_of, version_on, whisper_to

HOUR = 3600


@pytest.fixture
async def staff(sim):
    return sim.member("Sam", manage_guild=True)


def without(sim, make, **denied):
    """A channel in which the bot lacks these permissions."""
    overwrite = discord.PermissionOverwrite(**denied)
    return make("strict", overwrites={sim.me: overwrite})


async def test_a_refused_emoji_is_not_taken_for_closed_dms(sim):
    sim.env.inject_error("POST", "/channels/*/messages", status=400, code=50035, times=2)
    table = await sim.start("schnapsen")
    await sim.wait(3)
    assert "can't DM" not in table.text
    assert all(table.hand(player) for player in (sim.alice, sim.bob))


async def test_with_the_faces_deleted_hands_come_as_text_and_the_faces_come_back(sim):
    table = await sim.start("schnapsen")
    old_faces = dict(sim.faces.emoji)
    sim.env.backend.application_emojis.clear()
    sim.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    sim.env.inject_error("POST", "/applications/*/emojis", status=503)
    hand = await table.my_hand(sim.bob)
    assert sum(any(suit in label for suit in "♠♥♦♣") for label in labels_of(hand)) >= 5
    await sim.wait(70)
    assert len(sim.faces.emoji) == len(list(art.designs()))
    assert not set(sim.faces.emoji.values()) & set(old_faces.values())
    shown = {str(control.emoji) for control in controls_of(table.hand(sim.bob))}
    assert len(shown & set(sim.faces.emoji.values())) == 5


async def test_one_failed_upload_is_tried_again(sim):
    sim.env.backend.application_emojis.clear()
    sim.env.inject_error("POST", "/applications/*/emojis", status=503)
    await sim.restart()
    table = await sim.start("ratscrew")
    assert "`??`" in table.text
    await sim.wait(6)
    assert "[back]" in table.text


@pytest.mark.parametrize(("code", "cause"), [(160006, "as many threads as"), (0, "did not open")])
async def test_with_no_thread_to_be_had_it_uses_the_channel_or_says_why(sim, staff, code, cause):
    await staff.slash(sim.channel, "settings threads", on=True)
    status = 400 if code else 503
    sim.env.inject_error("POST", "/channels/*/threads", status=status, code=code, times=None)
    assert not (await sim.start("ratscrew")).channel.is_thread
    assert cause in whisper_to(await sim.carol.slash(sim.channel, "ratscrew"))


async def test_threads_cannot_be_turned_on_without_the_permission(sim, staff):
    strict = without(sim, sim.guild.create_text_channel, create_public_threads=False)
    refusal = whisper_to(await staff.slash(strict, "settings threads", on=True))
    assert "**Create Public Threads**" in refusal
    assert not (await sim.core.clubs.get(sim.guild.id)).threads


async def test_a_category_allows_its_channels_and_their_threads(sim, staff):
    category = sim.guild.create_category("games")
    sim.channel, outside = sim.guild.create_text_channel("in", category=category), sim.channel
    await staff.slash(outside, "settings channels", channel=category)
    await sim.challenge("war")
    await sim.challenge("war", channel=await sim.new_thread())
    assert "only in" in whisper_to(await sim.alice.slash(outside, "war"))


async def test_the_list_of_channels_never_empties_by_accident(sim, staff):
    other = sim.guild.create_text_channel("other")
    for channel in (sim.channel, other):
        await staff.slash(sim.channel, "settings channels", channel=channel)
    await sim.behind_its_back(lambda it: it.delete_channel(other.id))
    asked = await staff.slash(sim.channel, "settings channels", channel=sim.channel, allowed=False)
    assert "the last on the list" in whisper_to(asked)
    assert (await sim.core.clubs.get(sim.guild.id)).channels == [sim.channel.id]


async def test_a_new_nickname_reaches_the_leaderboard_and_the_tables(sim):
    await (await sim.start("ratscrew")).resign(sim.bob)
    table = await sim.start("biddingwar", pace="daily")
    await sim.behind_its_back(lambda it: it.edit_member(sim.guild.id, sim.bob.id, {"nick": "Rob"}))
    assert "Rob · 0–1" in text_of((await sim.bob.slash(sim.channel, "leaderboard")).response)
    assert "Rob 0" in text_of(table.hand(sim.alice))


async def test_a_dm_channel_that_has_gone_is_opened_again(sim):
    table = await sim.start("biddingwar", {"hands": ["2C 3C", "2D 3D"]})
    path = f"/channels/{sim.bob.user.dm_channel.id}/messages*"
    sim.env.inject_error("*", path, status=404, code=10003, times=2)
    await table.make(sim.alice, "guess 5")
    assert "can't DM" not in table.text
    assert version_on(table.hand(sim.bob)) == 2


@pytest.mark.parametrize("is_heard", [True, False])
async def test_a_locked_thread_ends_a_match_that_is_played_there(sim, is_heard):
    thread = await sim.new_thread()
    table = await sim.start("ratscrew", channel=thread)
    await sim.wait(40)
    sim.env.backend.get_channel(thread.id).thread_metadata.locked = True
    if is_heard:
        await sim.behind_its_back(lambda it: it.announce_channel_update(thread.id))
    else:
        await sim.wait(30)
    assert (await table.stored()).match.stop.reason == "thread_locked"
    assert (await table.stored()).result is None


async def test_an_app_without_its_bot_answers_with_the_invite_link(sim, monkeypatch):
    strict = without(sim, sim.guild.create_text_channel, view_channel=False)
    monkeypatch.setattr(sim.env.bot, "get_guild", lambda _: None)
    assert "discord.com/oauth2/authorize" in whisper_to(await sim.alice.slash(strict, "war"))


async def test_a_private_thread_needs_the_bot_in_it(sim):
    thread = await sim.new_thread(kind=discord.ChannelType.private_thread)
    sim.env.inject_error("GET", f"/channels/{thread.id}", status=403, code=50001)
    assert "Mention me here" in whisper_to(await sim.alice.slash(thread, "war"))


async def test_a_voice_chat_needs_connect(sim):
    voice = sim.guild.create_voice_channel("talk")
    denial = simcord.backend.models.Overwrite(sim.me.id, 1, 0, discord.Permissions.connect.flag)
    await sim.behind_its_back(lambda it: it.edit_channel(voice.id, {}, overwrites=[denial]))
    assert "**Connect**" in whisper_to(await sim.alice.slash(voice, "war"))


async def test_a_table_whose_embed_is_suppressed_is_posted_afresh(sim):
    table = await sim.start("ratscrew")
    old = table.message.id
    await sim.behind_its_back(lambda it: it.edit_message(sim.channel.id, old, {"flags": 4}))
    assert [message.id == old for message in sim.channel.history()] == [False]


async def test_a_role_given_to_the_bot_redraws_what_was_refused(sim):
    table = await sim.start("biddingwar", {"hands": ["2C 3C", "2D 3D"]}, pace="daily")
    await sim.restart()
    sim.env.inject_error("*", f"/channels/{sim.channel.id}/messages*", status=403, code=50013)
    await table.make(sim.alice, "guess 5")
    assert version_on(table.message) == 1
    role = sim.guild.create_role("Cards")
    await sim.behind_its_back(lambda it: it.add_member_role(sim.guild.id, sim.me.id, role.id))
    assert version_on(table.message) == 2
