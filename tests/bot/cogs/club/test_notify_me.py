"""Notify me: who is told of an open table, how often, and how it is turned off."""

import discord

from bot.cogs.club.door import notices
from db.clubs.subscriptions import Subscriptions
from tests.support.sim import controls_of, press, reply_to, text_of


async def subscribe(sim, person, *labels):
    page = reply_to(await person.slash(sim.channel, "help"))
    for label in ("Notify me", *labels):
        await press(person, page, label)
    return page


async def test_a_member_is_told_of_their_games_rarely_until_one_tap_ends_it(sim):
    page = await subscribe(sim, sim.bob, "Spades", "Hearts", "Tarok", "Tarok")
    assert "On for **Spades and Hearts**" in text_of(page)
    await subscribe(sim, sim.alice, "All games")
    await sim.challenge("tarok")
    await sim.challenge("spades", opponent=sim.carol)
    await sim.challenge("hearts", opponent=sim.me, pace="live")
    assert sim.dms(sim.bob) == []

    table = await sim.challenge("spades")
    (notice,) = sim.dms(sim.bob)
    assert "Alice is looking for players of **Spades**" in text_of(notice)
    assert controls_of(notice)[0].url.endswith(str(table.message.id))
    assert not any("looking" in text_of(each) for each in sim.dms(sim.alice))
    await sim.restart()
    await sim.challenge("hearts")
    assert len(sim.dms(sim.bob)) == 1
    await sim.restart(downtime=3 * 3600 + 60)
    await sim.challenge("hearts")
    assert len(sim.dms(sim.bob)) == 2

    await press(sim.bob.user, notice, "Turn off")
    await sim.restart(downtime=4 * 3600)
    await sim.challenge("hearts")
    assert len(sim.dms(sim.bob)) == 2


async def test_nobody_is_told_of_a_table_that_they_could_not_join(sim):
    await subscribe(sim, sim.bob, "All games")
    await subscribe(sim, sim.carol, "All games")
    await sim.core.clubs.bar(sim.guild.id, sim.carol.id, "Carol")
    blind = discord.PermissionOverwrite(view_channel=False)
    hidden = sim.guild.create_text_channel("hidden", overwrites={sim.bob: blind})
    await sim.env.settle()
    private = await sim.new_thread(kind=discord.ChannelType.private_thread)
    for channel in (hidden, await sim.new_thread(hidden), private):
        await sim.challenge("gin", channel=channel)
    assert sim.dms(sim.bob) == []
    await sim.challenge("gin", channel=await sim.new_thread())
    assert (len(sim.dms(sim.bob)), sim.dms(sim.carol)) == (1, [])


async def test_one_table_tells_only_so_many_and_the_next_tells_the_rest(sim, monkeypatch):
    monkeypatch.setattr(notices, "MOST_TOLD", 1)
    for person in (sim.bob, sim.carol):
        await subscribe(sim, person, "Gin")
    for told in (1, 2):
        await sim.challenge("gin")
        assert len(sim.dms(sim.bob) + sim.dms(sim.carol)) == told


async def test_closed_dms_are_reported_and_forget_me_erases_the_choice(sim):
    await subscribe(sim, sim.bob, "Gin")
    sim.close_dms(sim.bob)
    await sim.challenge("gin")
    assert "did not reach you" in text_of(await subscribe(sim, sim.bob))
    await sim.forget(sim.bob)
    assert await Subscriptions(sim.database).get(sim.guild.id, sim.bob.id) is None
