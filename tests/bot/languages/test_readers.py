"""Whose language each message is in, with the real process and each person's own Discord."""

from random import Random

import pytest

from bot.cli.templates import untranslated_games
from bot.demo.standin.process import BotProcess
from bot.demo.standin.standin import StandIn
from bot.draw.language import language
from tests.support.crowd import Crowd
from tests.support.first_start import skip_the_first_start

pytestmark = pytest.mark.process


def said(code, english):
    return language(code).template(None, english, None, 1)


def reads(message, code):
    """Whether a table or a hand is in this language, going by its clock."""
    return said(code, "⏱️ Time runs out {when}").partition("{")[0] in message.text


@pytest.fixture
async def discord(empty_database, tmp_path):
    async with StandIn(limits=False) as discord:
        skip_the_first_start(discord, empty_database, tmp_path)
        yield discord
    assert discord.failures == []


async def dealt(discord, opener, guest, channel, code):
    crowd = Crowd(discord, Random(1))
    party = crowd.challenge("schnapsen", channel, players=[opener, guest])
    await discord.until(lambda: party.table, 20)
    discord.click(guest, party.table, said(code, "Accept"))
    hands = [discord.dm_channel(player) for player in party.players]
    await discord.until(lambda: all(channel.messages for channel in hands), 20)
    return party, [lambda channel=channel: channel.messages[-1] for channel in hands]


async def test_each_hand_is_in_its_owners_language_and_stays_so(discord, tmp_path):
    bot = await BotProcess(discord, tmp_path).start()
    anna, luc, channel = (
        discord.user("Anna", locale="de"),
        discord.user("Luc", locale="fr"),
        discord.channel(),
    )
    party, (annas, lucs) = await dealt(discord, anna, luc, channel, "de")
    await discord.until(lambda: reads(party.table, "de"))
    assert reads(annas(), "de")
    assert reads(lucs(), "fr")

    menu = await discord.click(luc, party.table, said("de", "More")).private_reply()
    assert menu.button(said("fr", "Resign"))
    await discord.slash(anna, channel, "preferences", language="en").private_reply()
    await discord.until(lambda: reads(annas(), "en"))

    await bot.kill()
    edits = len(lucs().versions)
    await bot.start()
    await discord.until(lambda: len(lucs().versions) > edits, 20)
    assert (reads(party.table, "de"), reads(annas(), "en"), reads(lucs(), "fr")) == (True,) * 3


async def test_a_servers_language_comes_first_and_any_other_gets_english(discord, tmp_path):
    await BotProcess(discord, tmp_path).start()
    sam, channel = discord.user("Sam", "manage_guild", locale="ja"), discord.channel()
    await discord.slash(sam, channel, "settings language", language="fr").private_reply()
    party, (sams, _) = await dealt(discord, sam, discord.user("Anna", locale="de"), channel, "fr")
    await discord.until(lambda: reads(party.table, "fr"))
    assert reads(sams(), "en")


async def test_commands_keep_their_names_and_have_all_else_translated(discord, tmp_path):
    await BotProcess(discord, tmp_path).start()
    *slash_commands, challenge = discord.commands.values()
    assert challenge["name_localizations"]["de"] == "Zum Kartenspiel fordern"
    for command in slash_commands:
        assert not command.get("name_localizations")
        if command["name"] not in untranslated_games():
            assert set(command["description_localizations"]) >= {"de", "fr"}
        for leaf in [command, *command.get("options", ())]:
            for code in ("de", "fr"):
                for entries in (leaf.get("options", ()), leaf.get("choices", ())):
                    names = [e.get("name_localizations", {}).get(code, e["name"]) for e in entries]
                    assert len(set(names)) == len(names), names
    assert discord.commands["war"]["options"][0]["name_localizations"]["de"] == "gegner"
