"""/help, /rules and the privacy page."""

import pytest

from bot.demo.markdown import parse
from bot.draw.text import with_links
from bot.ids import BackToMore, HelpPage
from games.catalogue import all_games
from tests.bot.demo.test_markdown import spelt
from tests.support.sim import (
    choose,
    controls_of,
    labels_of,
    press,
    reply_to,
    simulated,
    text_of,
    version_on,
    whisper_to,
)


@pytest.mark.parametrize("game", all_games())
async def test_two_taps_start_a_first_match(sim, game):
    welcome = (await sim.alice.slash(sim.channel, "help")).response
    await choose(sim.alice, welcome, game)
    table = (await press(sim.alice, welcome, "Play the computer")).response
    assert not table.ephemeral
    assert version_on(table)
    assert sim.tables[0].match.game == game


async def test_other_names_find_a_game(sim):
    names = {
        "Egyptian Rat Poker": "Egyptian Ratscrew",
        "ers": "Egyptian Ratscrew",
        "Slaps": "Egyptian Ratscrew",
        "Strip Jack Naked": "Beggar-my-neighbour",
        "Sixty-six": "Schnapsen",
        "Tarock": "Tarok",
        "war": "War",
    }
    for name, title in names.items():
        assert whisper_to(await sim.alice.slash(sim.channel, "rules", game=name)).startswith(title)
    assert "can't tell which" in whisper_to(
        await sim.alice.slash(sim.channel, "rules", game="Canasta")
    )
    suggested = await sim.alice.autocomplete(sim.channel, "rules", "game", "strip")
    assert [choice["value"] for choice in suggested] == ["beggar"]


async def test_rules_with_no_option_offers_the_games(sim):
    picker = (await sim.alice.slash(sim.channel, "rules")).response
    await choose(sim.alice, picker, "biddingwar")
    assert "In five lines" in text_of(picker)


async def test_the_rules_are_those_of_the_table(sim):
    table = await sim.start("ratscrew", rules="classic", burn=3)
    page = reply_to(await table.more(sim.bob, "Rules"))
    text = text_of(page)
    while "The end" not in text:
        await press(sim.bob, page, "Next")
        text += text_of(page)
    assert "An ace asks for 4 cards" in text
    assert "A wrong slap **burns** 3 of your cards" in text
    assert "**Tens:**" not in text


@pytest.mark.parametrize(
    ("name", "game", "preset"),
    [
        ("sixty-six", "schnapsen", "sixty-six"),
        ("strohmandeln", "tarok", "strohmandeln"),
        ("cent", "piquet", "cent"),
    ],
)
async def test_a_presets_name_teaches_that_preset_and_starts_it(sim, name, game, preset):
    async def every_page(page):
        text = text_of(page)
        while any("Next" in (c.label or "") and not c.disabled for c in controls_of(page)):
            await press(sim.alice, page, "Next")
            text += text_of(page)
        return text

    async def asked_for(name):
        return (await sim.alice.slash(sim.channel, "rules", game=name)).response

    page = await asked_for(name)
    taught = await every_page(page)
    table = await sim.challenge(game, rules=preset)
    assert taught == await every_page(reply_to(await table.press(sim.alice, "Rules")))
    assert taught != await every_page(await asked_for(game))
    await press(sim.alice, page, "Open a table")
    assert [each.match.options["rules"] for each in sim.tables] == [preset, preset]
    (suggested,) = await sim.alice.autocomplete(sim.channel, "rules", "game", name)
    assert taught == await every_page(await asked_for(suggested["value"]))


async def test_the_rules_have_a_way_back_to_help_and_a_way_to_play(sim):
    page = (await sim.alice.slash(sim.channel, "help")).response
    await choose(sim.alice, page, "war")
    introduction = text_of(page)
    await press(sim.alice, page, "Rules")
    assert text_of(page) != introduction
    await sim.alice.click(page, custom_id=HelpPage("war").id)
    assert text_of(page) == introduction
    await press(sim.alice, page, "Rules")
    table = (await press(sim.alice, page, "Play the computer")).response
    assert (table.ephemeral, version_on(table), sim.tables[0].match.game) == (False, 1, "war")


async def test_the_rules_at_a_table_lead_back_to_its_menu(sim):
    table = await sim.start("ratscrew")
    page = reply_to(await table.more(sim.bob, "Rules"))
    assert "Play the computer" not in labels_of(page)
    await sim.bob.click(page, custom_id=BackToMore(table.id).id)
    assert labels_of(page) == ["Pause", "Rules", "Resign"]


async def test_help_shows_the_privacy_page(sim):
    page = (await sim.alice.slash(sim.channel, "help")).response
    await press(sim.alice, page, "Privacy")
    assert "What is kept" in text_of(page)
    await press(sim.alice, page, "Next")
    assert "What is not" in text_of(page)


async def test_the_rules_and_help_draw_cards_in_the_readers_pack(sim):
    async def first_pages():
        menu = (await sim.alice.slash(sim.channel, "help")).response
        await choose(sim.alice, menu, "war")
        return text_of(menu), whisper_to(await sim.alice.slash(sim.channel, "rules", game="war"))

    assert all("[KH]" in text for text in await first_pages())
    await sim.alice.slash(sim.channel, "preferences", cards="words")
    assert all("`king of hearts`" in text for text in await first_pages())


@pytest.mark.slow
@pytest.mark.parametrize("contact", ["", "Ask {us} at help@example.org"])
async def test_help_shows_the_operators_contact(migrated_url, prompt_commits, contact):
    async with simulated(migrated_url, contact=contact) as sim:
        text = whisper_to(await sim.alice.slash(sim.channel, "help"))
    shown = text.partition("Report a problem")[2]
    assert shown == (r": Ask \{us\} at `help@example.org`" if contact else "")


@pytest.mark.parametrize(
    ("contact", "shown"),
    [
        ("See https://a.example/b_c_?d=e.", "See link(https://a.example/b_c_?d=e)."),
        (
            "(discord.gg/a_b), www.a.example",
            "(link(https://discord.gg/a_b)), link(https://www.a.example)",
        ),
        ("a_b_c@d.example or and/or", "code(a_b_c@d.example) or and/or"),
        ("# **a**\n> `b` ||c|| <#1>", "# **a** > `b` ||c|| <#1>"),
        ("@everyone <@1>", "@\u200beveryone <@\u200b1>"),
        ("[a](https://b.example)", "[a](link(https://b.example))"),
    ],
)
def test_a_contact_keeps_its_addresses_and_no_other_markup(contact, shown):
    assert spelt(parse(with_links(contact))) == shown
