"""Pictures on hands and tables, and the text that takes their place."""

import discord
import pytest

from bot.gateway.sender import TEXT_ONLY_SECONDS
from bot.services.workers import PaintingWorkerPool
from tests.support.deals import SCHNAPSEN
from tests.support.sim import press, reply_to, text_of

pytestmark = pytest.mark.usefixtures("painted")
FULL_TEXT = "9 in the stock"


def has_picture(sim, message):
    """A message has either a picture or the full text, and never both."""
    is_pictured = sim.picture_on(message) is not None
    assert is_pictured != (FULL_TEXT in text_of(message))
    assert is_pictured == bool(getattr(message, "message", message).embeds[0].image.url)
    return is_pictured


def pictured(sim, table):
    """For the table, Alice's hand and Bob's."""
    return [has_picture(sim, m) for m in (table.message, *map(table.hand, (sim.alice, sim.bob)))]


async def test_each_message_holds_one_picture_of_what_its_reader_may_see(sim):
    table = await sim.start("schnapsen", SCHNAPSEN)
    private = await table.my_hand(sim.bob)
    await table.make(sim.alice, "play AS")
    assert pictured(sim, table) == [True] * 3
    public, hand = sim.picture_on(table.message), sim.picture_on(table.hand(sim.bob))
    assert sim.picture_on(private) == hand
    assert ["AS" in public, "TD" in public, "TS" in public] == [True, False, False]
    assert ["AS" in hand, "TD" in hand, "TS" in hand] == [True, True, False]


async def test_a_picture_that_has_not_changed_is_not_painted_or_uploaded_again(sim, painted):
    table = await sim.start("schnapsen", SCHNAPSEN)
    (before,), count = table.hand(sim.bob).attachments, len(painted)
    await table.make(sim.bob, "play JS")
    assert "It is not your turn." in text_of(table.hand(sim.bob))
    assert ([each.id for each in table.hand(sim.bob).attachments], len(painted)) == (
        [before.id],
        count,
    )
    assert has_picture(sim, table.hand(sim.bob))


@pytest.mark.parametrize("choice", [{"pictures": False}, {"cards": "words"}])
async def test_a_player_can_turn_pictures_off_in_the_middle_of_a_match(sim, choice):
    table = await sim.start("schnapsen", SCHNAPSEN)
    await sim.bob.slash(sim.channel, "preferences", **choice)
    assert pictured(sim, table) == [True, True, False]
    await sim.restart()
    assert pictured(sim, table) == [True, True, False]


async def test_a_server_can_turn_them_off_for_all_who_have_not_asked_for_them(sim):
    staff = sim.member("Staff", manage_guild=True)
    assert "Pictures: **off**" in text_of(
        reply_to(await staff.slash(sim.channel, "settings pictures", on=False))
    )
    await sim.bob.slash(sim.channel, "preferences", pictures=True)
    assert pictured(sim, await sim.start("schnapsen", SCHNAPSEN)) == [False, False, True]


async def test_without_attach_files_the_table_is_text_and_nothing_is_refused(sim, caplog):
    overwrite = discord.PermissionOverwrite(attach_files=False)
    channel = sim.guild.create_text_channel("strict", overwrites={sim.me: overwrite})
    table = await sim.start("schnapsen", SCHNAPSEN, channel=channel)
    await table.make(sim.alice, "play AS")
    assert pictured(sim, table) == [False, True, True]
    assert "could not be sent" not in caplog.text


async def test_an_upload_that_is_refused_gives_way_to_text_for_a_while(sim):
    table = await sim.start("schnapsen", SCHNAPSEN)
    sim.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    await table.make(sim.alice, "exchange")
    assert pictured(sim, table) == [False, True, True]
    await sim.wait(TEXT_ONLY_SECONDS + 1)
    await table.make(sim.alice, "play AS")
    assert pictured(sim, table) == [True] * 3


async def test_a_picture_that_cannot_be_painted_gives_way_to_text(sim, monkeypatch, caplog):
    async def fail(*_):
        raise ValueError("no such card")

    table = await sim.start("schnapsen", SCHNAPSEN)
    monkeypatch.setattr(PaintingWorkerPool, "run", fail)
    await table.make(sim.alice, "play AS")
    assert pictured(sim, table) == [False] * 3
    assert "no such card" in caplog.text
    caplog.clear()


async def test_a_quick_game_uploads_nothing_until_its_result(sim, painted):
    table = await sim.start("war")
    painted.clear()
    for player in (sim.alice, sim.bob):
        await table.press(player, "Flip")
    assert (painted, sim.picture_on(table.message)) == ([], None)
    await table.resign(sim.bob)
    assert "Alice wins!" in sim.picture_on(table.message)


async def test_a_replay_shows_both_hands_and_ends_a_deal_on_its_own_cards(sim):
    table = await sim.start("schnapsen", SCHNAPSEN)
    for move in ("0 play AS", "1 play JS", "0 play TS", "1 play QC", "0 marry KH"):
        await table.make((sim.alice, sim.bob)[int(move[0])], move[2:])
    await table.resign(sim.bob)
    replay = reply_to(await table.press(sim.carol, "Replay"))
    assert ["AS" in sim.picture_on(replay), "TD" in sim.picture_on(replay)] == [True, True]
    for _ in range(5):
        await press(sim.carol, replay, "Next")
    assert "Alice wins the deal" in sim.picture_on(replay)
    assert "deal 1" in text_of(replay)


async def test_the_puzzle_has_a_picture(sim, quick_thought):
    assert "TablePicture" in sim.picture_on(reply_to(await sim.bob.slash(sim.channel, "puzzle")))
