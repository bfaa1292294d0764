"""The panel that /settings show opens."""

from dataclasses import fields, replace
from types import SimpleNamespace

import pytest

from bot.cogs.club.settings.pages import Pages
from bot.cogs.club.settings.panel import SettingsPanel
from db.clubs.store import Club
from tests.support.limits import check_limits
from tests.support.sim import controls_of, labels_of, press, reply_to, text_of, whisper_to


@pytest.fixture
def sam(sim):
    return sim.member("Sam", manage_guild=True)


async def walk(person, panel, *labels):
    """Press each button or pick each choice, turning the page where it must."""
    for label in labels:
        menu = next((each for each in controls_of(panel) if hasattr(each, "options")), None)
        values = [each.value for each in (menu.options if menu else ()) if label in each.label]
        if values:
            await person.select(panel, values[:1], custom_id=menu.custom_id)
        elif any(label in each for each in labels_of(panel)):
            await press(person, panel, label)
        else:
            await walk(person, panel, "Next", label)


async def test_every_setting_can_be_changed(sim, sam):
    role = sim.guild.create_role("Players", mentionable=True)
    await sim.env.settle()
    panel = reply_to(await sam.slash(sim.channel, "settings show"))
    for steps in [
        ("Channels", "#cards"),
        ("Threads", "On"),
        ("Pace", "24 hours"),
        ("Language", "Deutsch"),
        ("Pack", "Two colours"),
        ("Pictures", "Off"),
        ("Organisers", "Only the staff"),
        ("Role", "Players"),
    ]:
        await walk(sam, panel, *steps, "Back")
    await walk(sam, panel, "Time zone", "Europe", "Vienna", "All settings")
    await walk(sam, panel, "House rules", "Beggar", "200 flips", "50 flips", "All settings")
    assert "a limit of 50 flips" in text_of(panel)
    club, usual = await sim.core.clubs.get(sim.guild.id), Club(sim.guild.id)
    same = [f.name for f in fields(Club) if getattr(club, f.name) == getattr(usual, f.name)]
    assert same == ["guild_id", "season"]
    assert (club.player_role_id, club.time_zone) == (role.id, "Europe/Vienna")


async def test_a_refused_change_is_explained_on_the_panel(sim, sam):
    panel = reply_to(await sam.slash(sim.channel, "settings show"))
    await walk(sam, panel, "Channels", "#cards", "#cards")
    assert "⚠️ That's the last on the list" in text_of(panel)
    await walk(sam, panel, "Any channel")
    assert (await sim.core.clubs.get(sim.guild.id)).channels == []


async def test_each_press_checks_for_staff(sim, sam):
    first = reply_to(await sam.slash(sim.channel, "settings show"))
    second = reply_to(await sam.slash(sim.channel, "settings show"))
    await walk(sam, second, "Pictures")
    await sim.behind_its_back(lambda it: it.get_member(sim.guild.id, sam.id).role_ids.clear())
    menu = controls_of(first)[0]
    for result in (
        await press(sam, second, "Off"),
        await press(sam, second, "Back"),
        await press(sam, first, "Post the welcome"),
        await sam.select(first, [menu.options[0].value], custom_id=menu.custom_id),
    ):
        assert "Manage Server" in whisper_to(result)
    assert (await sim.core.clubs.get(sim.guild.id)).pictures


async def test_every_page_fits_discord_in_every_language(sim):
    interaction = SimpleNamespace(guild=None, user=None, app_permissions=None)
    click, club = SimpleNamespace(id=2**63, interaction=interaction), Club(1)
    club = replace(club, house_rules={"war": {"down": 1}})
    pages, panel = Pages(club, interaction, sim.games), SettingsPanel(sim.games, None, None, None)
    paths = [each.key for each in pages.settings()]
    for path in paths:
        offers = pages.at(path).offers
        paths += [f"{path}/{each.key}" for each in offers if not each.change]
        for language in ("en", "de", "fr"):
            voice = sim.core.emoji.voice(language, club.cards)
            check_limits(panel.screen(click, club, path).said(voice.say))
    assert {"rules/ratscrew/slaps", "timezone/Asia"} <= set(paths)
