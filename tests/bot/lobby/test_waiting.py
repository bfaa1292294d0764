"""An open table that nobody has joined yet."""

import pytest

from tests.support.sim import SimTable, labels_of, text_of, whisper_to

HOUR = 3600


async def test_a_kept_table_lasts_a_day_and_calls_its_opener_back(sim):
    table = await sim.challenge("schnapsen")
    assert "who opened the table" in whisper_to(await table.press(sim.bob, "Keep"))
    await table.press(sim.alice, "Keep")
    await sim.restart()
    await sim.wait(23 * HOUR)
    await table.press(sim.bob, "Join")
    ping = sim.channel.history()[-1]
    assert "someone has joined" in ping.content
    assert [user.id for user in ping.mentions] == [sim.alice.id]
    assert "Waiting for **Alice**" in table.text
    await table.press(sim.alice, "Accept")
    assert table.is_in_play
    assert ping.id not in [message.id for message in sim.channel.history()]


async def test_a_kept_table_ends_after_its_day_and_counts_against_the_limit(sim):
    sim.core.admission.tables_per_player = 1
    table = await sim.challenge("war")
    await table.press(sim.alice, "Keep")
    assert "the most allowed" in whisper_to(await sim.alice.slash(sim.channel, "war"))
    await sim.wait(24 * HOUR + 10)
    assert "Nobody took it up" in table.text


async def test_the_computer_is_played_meanwhile_and_makes_way_at_the_deal(sim):
    table = await sim.challenge("ratscrew", burn=2)
    await table.press(sim.alice, "computer")
    solo = SimTable(sim, sim.tables[-1].match.id, sim.channel.id)
    assert solo.is_in_play
    assert (await solo.stored()).match.options["burn"] == 2
    await table.press(sim.bob, "Join")
    assert "someone has joined" in sim.channel.history()[-1].content
    await table.press(sim.alice, "Start")
    assert table.is_in_play
    assert "made way" in solo.text
    assert table.message.id > solo.message.id


async def test_a_kept_table_is_not_dealt_beside_anothers_race(sim):
    table = await sim.challenge("spit")
    await table.press(sim.alice, "Keep")
    await sim.challenge("spit", sim.carol, level="easy")
    await table.press(sim.bob, "Join")
    assert "in play in this channel" in whisper_to(await table.press(sim.alice, "Accept"))
    await sim.wait(610)
    assert "Bob came, but Alice was not back in time." in table.text
    assert not any("has joined" in message.content for message in sim.channel.history())


@pytest.fixture
async def role(sim):
    role = sim.guild.create_role("Players", mentionable=True)
    await sim.member("Sam", manage_guild=True).slash(sim.channel, "settings role", role=role)
    return role


async def test_a_role_is_called_once_a_table_and_at_a_limited_rate(sim, role):
    table = await sim.challenge("war")
    await table.press(sim.alice, "Call players")
    assert f"<@&{role.id}> Alice is looking for players: War" in sim.channel.history()[-1].content
    assert "Call players" not in labels_of(table.message)
    others = await sim.challenge("war", sim.bob)
    assert "15 minutes" in whisper_to(await others.press(sim.bob, "Call players"))
    await sim.wait(16 * 60)
    again = await sim.challenge("war")
    assert "2 hours" in whisper_to(await again.press(sim.alice, "Call players"))
    await (await sim.challenge("war", sim.bob)).press(sim.bob, "Call players")
    assert "Bob is looking" in text_of(sim.channel.history()[-1])


async def test_only_a_role_that_can_be_pinged_is_taken(sim):
    sam = sim.member("Sam", manage_guild=True)
    assert "Call players" not in labels_of((await sim.challenge("war")).message)
    refusal = await sam.slash(sim.channel, "settings role", role=sim.guild.default_role)
    assert "won't ping everyone" in whisper_to(refusal)


@pytest.mark.parametrize("game", ["beggar", "schnapsen"])
async def test_a_kept_table_outlasts_a_joiner_who_leaves_and_pings_for_the_next(sim, game):
    table = await sim.challenge(game)
    await table.press(sim.alice, "Keep")
    for joiner in (sim.bob, sim.carol):
        await table.press(joiner, "Join")
        assert "someone has joined" in sim.channel.history()[-1].content
        await table.press(joiner, "Cancel")
        await sim.wait(13 * HOUR if joiner is sim.carol else HOUR)
        assert len(sim.channel.history()) == 1
    assert "Join" in labels_of(table.message)


async def test_the_computer_is_played_only_once_meanwhile(sim):
    table = await sim.challenge("biddingwar")
    await table.press(sim.alice, "computer")
    assert "playing it already" in whisper_to(await table.press(sim.alice, "computer"))
