"""Challenges, open tables and rematches."""

import discord
import pytest

from tests.support.sim import labels_of, press, reply_to, text_of, version_on, whisper_to


async def test_a_challenge_pings_its_guest_and_becomes_the_table(sim):
    table = await sim.challenge("ratscrew", opponent=sim.bob)
    challenge = table.message
    assert challenge.content == sim.bob.mention
    assert sim.env.http_requests[-1].json["data"]["allowed_mentions"]["users"] == [sim.bob.id]
    assert labels_of(challenge) == ["Accept", "Decline", "Cancel", "Rules", "Learn"]
    await table.press(sim.bob, "Accept")
    assert table.message.id == challenge.id
    assert (table.is_in_play, await table.names()) == (True, ["Alice", "Bob"])


@pytest.mark.parametrize(
    ("who", "label", "line"),
    [
        ("alice", "Accept", "It's for Bob to answer."),
        ("carol", "Accept", "This challenge is for Bob."),
        ("carol", "Decline", "This challenge is for Bob."),
        ("carol", "Cancel", "Only the players at this table"),
    ],
)
async def test_only_the_right_person_answers_a_challenge(sim, who, label, line):
    table = await sim.challenge("ratscrew", opponent=sim.bob)
    assert line in whisper_to(await table.press(getattr(sim, who), label))
    assert "Accept" in labels_of(table.message)


@pytest.mark.parametrize(
    ("who", "label", "line"),
    [("bob", "Decline", "Bob declined."), ("alice", "Cancel", "Alice cancelled it.")],
)
async def test_a_closed_challenge_frees_the_channel_and_is_not_kept(sim, who, label, line):
    table = await sim.challenge("ratscrew", opponent=sim.bob)
    await table.press(getattr(sim, who), label)
    assert line in table.text
    assert labels_of(table.message) == []
    assert await table.stored() is None
    assert (await sim.challenge("ratscrew", opponent=sim.bob)).channel.id == sim.channel.id


@pytest.mark.parametrize(("pace", "seconds"), [("live", 600), ("daily", 86400)])
async def test_a_challenge_expires(sim, pace, seconds):
    table = await sim.challenge("biddingwar", opponent=sim.bob, pace=pace)
    await sim.wait(seconds - 5)
    assert "Accept" in labels_of(table.message)
    await sim.wait(15)
    assert "Nobody took it up in time." in table.text


async def test_an_expired_table_offers_another(sim):
    table = await sim.challenge("biddingwar")
    await sim.wait(610)
    assert labels_of(table.message) == ["Play the computer", "Open a table"]
    fresh = (await table.press(sim.bob, "Open a table")).response
    await press(sim.carol, fresh, "Join")
    (dealt,) = sim.tables
    assert (dealt.match.game, version_on(fresh)) == ("biddingwar", 1)
    assert "Nobody took it up in time." in table.text


async def test_who_cannot_be_challenged_is_named(sim):
    robot = sim.guild.add_member(sim.env.create_user("Robot", bot=True))
    for opponent, cause in [(sim.alice, "yourself"), (robot, "another bot")]:
        assert cause in whisper_to(
            await sim.alice.slash(sim.channel, "ratscrew", opponent=opponent)
        )
    assert sim.tables == []


async def test_missing_permissions_are_named(sim):
    denied = discord.PermissionOverwrite(embed_links=False, add_reactions=False)
    quiet = sim.guild.create_text_channel("quiet", overwrites={sim.guild.default_role: denied})
    await sim.env.settle()
    refusal = whisper_to(await sim.alice.slash(quiet, "ratscrew", opponent=sim.bob))
    assert "without **Embed Links** and **Add Reactions**" in refusal


async def test_an_open_table_is_joined_left_and_started(sim):
    table = await sim.challenge("ratscrew")
    assert "Nobody has joined" in whisper_to(await table.press(sim.alice, "Start"))
    await table.press(sim.bob, "Join")
    assert "already have a seat" in whisper_to(await table.press(sim.bob, "Join"))
    await table.press(sim.carol, "Join")
    assert "Only Alice" in whisper_to(await table.press(sim.carol, "Start"))
    await table.press(sim.bob, "Leave")
    await table.press(sim.alice, "Start")
    assert (table.is_in_play, await table.names()) == (True, ["Alice", "Carol"])


async def test_a_table_for_two_deals_when_it_is_full(sim):
    table = await sim.challenge("biddingwar")
    await table.press(sim.bob, "Join")
    assert table.is_in_play


async def test_a_spectator_gets_a_polite_line_and_the_rules(sim):
    table = await sim.start("ratscrew")
    assert "You're watching" in whisper_to(await table.press(sim.carol, "Flip"))
    assert labels_of(reply_to(await table.press(sim.carol, "More"))) == ["Rules", "Learn"]
    assert (await table.position()).version == 1


async def test_a_second_quick_table_goes_to_a_thread_or_is_told_why_not(sim):
    await sim.start("ratscrew")
    second = await sim.challenge("ratscrew", opponent=sim.carol)
    assert second.channel.id == sim.channel.threads[0].id
    await second.press(sim.carol, "Accept")
    assert second.is_in_play

    denied = discord.PermissionOverwrite(create_public_threads=False)
    plain = sim.guild.create_text_channel("plain", overwrites={sim.guild.default_role: denied})
    await sim.start("ratscrew", channel=plain)
    assert "Create Public Threads" in whisper_to(await sim.carol.slash(plain, "ratscrew"))
    assert (await sim.challenge("biddingwar", channel=plain)).channel.id == plain.id


@pytest.mark.parametrize("answer", ["Accept", "Rematch"])
async def test_a_rematch_needs_consent_and_moves_everyone_on_a_seat(sim, answer):
    table = await sim.start("ratscrew", burn=3)
    await table.resign(sim.alice)
    assert "Only its players" in whisper_to(await table.press(sim.carol, "Rematch"))
    offer = (await table.press(sim.bob, "Rematch")).response
    assert sim.games["ratscrew"].house_rule("burn", 3) in text_of(offer)
    await press(sim.alice, offer if answer == "Accept" else table.message, answer)
    await sim.wait(2)
    (rematch,) = sim.tables
    assert [seat.name for seat in rematch.match.seats] == ["Bob", "Alice"]
    assert version_on(offer) == 1


async def test_repeated_challenges_to_one_person_are_slowed(sim):
    for _ in range(3):
        await (await sim.challenge("ratscrew", opponent=sim.bob)).press(sim.bob, "Decline")
    refusal = whisper_to(await sim.alice.slash(sim.channel, "ratscrew", opponent=sim.bob))
    assert "hasn't taken up your last 3 challenges" in refusal
    await sim.challenge("biddingwar", opponent=sim.carol)
    await sim.wait(601)
    await sim.challenge("ratscrew", opponent=sim.bob)


async def test_open_tables_are_limited_for_a_player_and_a_server(sim):
    sim.core.admission.tables_per_player, sim.core.admission.tables_per_server = 2, 3
    for _ in range(2):
        await sim.challenge("biddingwar", opponent=sim.bob)
    assert "You are at 2 tables" in whisper_to(await sim.alice.slash(sim.channel, "biddingwar"))
    # Challenges that Bob has not accepted are not his tables.
    table = await sim.challenge("biddingwar", by=sim.bob)
    assert "You are at 2 tables" in whisper_to(await table.press(sim.alice, "Join"))
    assert "has 3 tables open" in whisper_to(await sim.carol.slash(sim.channel, "biddingwar"))
