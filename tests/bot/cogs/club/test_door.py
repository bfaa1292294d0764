"""Play, Open tables, mentions, the context menu, practice, and commands that can be tapped."""

import re
from dataclasses import replace

import discord
import pytest

from bot.draw.screen import Screen
from tests.support.sim import SimTable, controls_of, labels_of, press, reply_to, text_of, whisper_to


@pytest.fixture
async def panel(sim):
    await sim.member("Sam", manage_guild=True).slash(sim.channel, "settings welcome")
    return public(sim.channel)[-1]


def public(channel):
    return [message for message in channel.history() if not message.flags.ephemeral]


async def games_for(person, panel, count):
    page = reply_to(await press(person, panel, "Play"))
    await press(person, page, count)
    return page


async def test_three_taps_deal_a_newcomer_a_hand_in_the_channel_even_after_a_restart(sim, panel):
    assert labels_of(panel) == ["Play", "Learn", "Open tables", "Notify me"]
    await sim.restart(downtime=400 * 24 * 3600)
    page = await games_for(sim.alice, panel, "Just me")
    dealt = await press(sim.alice, page, "Gin Rummy")
    (hand,) = dealt.followups
    assert hand.ephemeral
    assert "Hint" in labels_of(hand)
    assert "Alice is playing the computer." in text_of(dealt.response)
    assert sim.dms(sim.alice) == []


async def test_a_double_tap_on_a_game_opens_one_table(sim, panel):
    page = await games_for(sim.alice, panel, "2")
    for _ in range(2):
        await press(sim.alice, page, "Spades")
    assert len(sim.tables) == 1
    await sim.wait(5)
    await press(sim.alice, page, "Spades")
    assert len(sim.tables) == 2


async def test_a_practice_rematch_brings_its_hand_to_the_channel_too(sim, panel):
    dealt = await press(sim.alice, await games_for(sim.alice, panel, "Just me"), "Gin Rummy")
    await SimTable(sim, sim.tables[0].match.id, sim.channel.id).resign(sim.alice)
    again = await press(sim.alice, dealt.followups[0], "Rematch")
    assert "Hint" in labels_of(reply_to(again))
    assert sim.dms(sim.alice) == []


async def test_the_games_suit_the_number_with_known_ones_first_and_luck_last(sim, panel):
    async def listed(count):
        page, names = await games_for(sim.alice, panel, count), []
        while True:
            ids = [each.custom_id for each in controls_of(page)]
            names += [each.split(":")[1] for each in ids if each.startswith("play:")]
            if "More games" not in labels_of(page):
                return names
            await press(sim.alice, page, "More games")

    alone = await listed("Just me")
    assert sorted(alone) == sorted(sim.games)
    assert alone[:4] == ["eights", "spades", "hearts", "gin"]
    assert set(alone[-2:]) == {"war", "beggar"}
    assert await listed("3") == ["eights", "spades", "hearts", "ratscrew", "beggar"]
    assert await listed("5") == ["eights", "ratscrew", "beggar"]
    assert "**Gin Rummy** · 20 minutes\nCollect sets" in text_of(
        await games_for(sim.bob, panel, "2")
    )


async def test_a_panel_where_no_table_is_allowed_opens_one_where_it_is(sim, panel):
    blind = discord.PermissionOverwrite(view_channel=False)
    hidden = sim.guild.create_text_channel("hidden", overwrites={sim.alice: blind})
    games = sim.guild.create_text_channel("games")
    await sim.core.clubs.change(sim.guild.id, lambda c: replace(c, channels=[hidden.id, games.id]))
    await sim.env.settle()
    opened = await press(sim.alice, await games_for(sim.alice, panel, "4"), "Spades")
    assert f"<#{games.id}>" in whisper_to(opened)
    assert "Join" in labels_of(public(games)[0])


async def test_open_tables_are_those_with_a_seat_that_one_can_see(sim, panel):
    blind = discord.PermissionOverwrite(view_channel=False)
    hidden = sim.guild.create_text_channel("hidden", overwrites={sim.carol: blind})
    await sim.env.settle()
    assert "Nobody is waiting" in whisper_to(await press(sim.carol, panel, "Open tables"))
    await sim.challenge("hearts", channel=hidden)
    await sim.challenge("war", opponent=sim.bob)
    table = await sim.challenge("spades")
    page = reply_to(await press(sim.carol, panel, "Open tables"))
    assert "Seated: Alice · 3 seats free" in text_of(page)
    (link,) = [each.url for each in controls_of(page) if each.url]
    assert link.endswith(str(table.message.id))
    assert "Hearts" in whisper_to(await press(sim.bob, panel, "Open tables"))


async def test_a_mention_leads_where_help_does_and_is_not_answered_twice_running(sim):
    await sim.alice.send(sim.channel, f"hello {sim.bob.mention}")
    for _ in range(2):
        await sim.alice.send(sim.channel, f"<@{sim.me.id}> how do I play?")
    (answer,) = [each for each in public(sim.channel) if each.author.bot]
    asked = whisper_to(await press(sim.alice, answer, "Play"))
    assert asked == whisper_to(await sim.alice.slash(sim.channel, "help"))
    await sim.wait(31)
    await sim.bob.send(sim.channel, f"<@{sim.me.id}>")
    assert public(sim.channel)[-1].author.bot


async def test_the_context_menu_challenges_a_member(sim):
    async def menu_on(member):
        return await sim.alice.context_menu(sim.channel, "Challenge to cards", member)

    assert "can't challenge yourself" in whisper_to(await menu_on(sim.alice))
    await sim.carol.slash(sim.channel, "preferences", challenges=False)
    assert "turned challenges off" in whisper_to(await menu_on(sim.carol))
    page = reply_to(await menu_on(sim.bob))
    await press(sim.alice, page, "More games")
    table = (await press(sim.alice, page, "Schnapsen")).response
    assert "**Alice** challenges **Bob**" in text_of(table)
    await sim.behind_its_back(lambda it: it.remove_member(sim.guild.id, sim.bob.id))
    assert "no longer on this server" in whisper_to(await press(sim.alice, page, "Spit"))


@pytest.mark.parametrize(("game", "seconds"), [("schnapsen", 13 * 3600), ("war", 35)])
async def test_practice_neither_follows_the_chat_nor_pings(sim, game, seconds):
    table = await sim.challenge(game, opponent=sim.me)
    first = table.message.id
    for _ in range(9):
        await sim.bob.send(sim.channel, "chat")
    assert table.message.id == first
    await sim.wait(seconds)
    assert "Time runs out" in table.text
    assert len([each for each in public(sim.channel) if each.author.bot]) == 1


async def test_practice_has_its_picture_on_the_hand_alone(sim, painted):
    table = await sim.challenge("schnapsen", opponent=sim.me)
    assert sim.picture_on(table.message) is None
    assert sim.picture_on(table.hand(sim.alice))
    assert len(table.message.embeds[0].description.splitlines()) == 1


async def test_commands_can_be_tapped_but_not_in_a_name_or_past_the_limit(sim):
    await sim.restart()
    page = reply_to(await sim.alice.slash(sim.channel, "help"))
    await press(sim.alice, page, "Commands")
    linked = dict(re.findall(r"</([-\w ]+):(\d+)>", text_of(page)))
    held = {each.name: str(each.id) for each in await sim.env.bot.tree.fetch_commands()}
    assert (linked["learn"], linked["settings show"]) == (held["learn"], held["settings"])
    assert "`" not in text_of(page)
    assert "</" not in (await sim.challenge("war", by=sim.member("`/help`"))).text
    full = Screen(content="`/help`".ljust(2000, "."))
    assert sim.core.command_links.linked(full).content == full.content
