"""/preferences cards and /settings cards."""

import re

import pytest

from bot.draw import art
from db.values.matches import Pack
from games.catalogue import all_games
from tests.support.sim import controls_of, reply_to, text_of, whisper_to

HEARTS = {"hands": ["KH 2H 3H", "5H 6H 7H"]}


@pytest.fixture
async def staff(sim):
    return sim.member("Sam", manage_guild=True)


def packs_on(message):
    """Whose faces it shows. Spades, backs and gaps are shared, so they do not count."""
    message = getattr(message, "message", message)
    parts = [message.content, *(embed.description or "" for embed in message.embeds)]
    parts += [str(getattr(control, "emoji", "")) for control in controls_of(message)]
    names = set(re.findall(r"<:(card_.[CDH]_\w+):", " ".join(parts)))
    return {pack for pack in Pack if names & {e.name for e in art.designs(pack)}}


def uploaded(sim):
    posts = [request for request in sim.env.http_requests if request.method == "POST"]
    return [request.json["name"] for request in posts if request.path.endswith("/emojis")]


async def test_a_preference_changes_ones_own_messages_and_no_others(sim):
    await sim.alice.slash(sim.channel, "preferences", cards="two-colour")
    table = await sim.start("schnapsen")
    own = table.hand(sim.alice), await table.my_hand(sim.alice)
    assert [packs_on(message) for message in own] == [{Pack.TWO_COLOUR}] * 2
    assert packs_on(table.hand(sim.bob)) == {Pack.FOUR_COLOUR}
    assert Pack.TWO_COLOUR not in packs_on(table.message)


async def test_the_servers_pack_is_for_the_table_and_for_those_with_no_preference(sim, staff):
    await staff.slash(sim.channel, "settings cards", cards="two-colour")
    await sim.bob.slash(sim.channel, "preferences", cards="four-colour")
    table = await sim.start("biddingwar", HEARTS)
    await table.make(sim.alice, "guess 5")
    await table.make(sim.bob, "guess 12")
    await sim.restart()
    shown = table.message, table.hand(sim.alice), table.hand(sim.bob)
    assert list(map(packs_on, shown)) == [{Pack.TWO_COLOUR}, {Pack.TWO_COLOUR}, {Pack.FOUR_COLOUR}]


async def test_a_preference_reaches_a_match_in_play_and_can_be_taken_back(sim):
    table = await sim.start("biddingwar", HEARTS, pace="daily")
    chosen = await sim.alice.slash(sim.channel, "preferences", cards="two-colour")
    assert "two colours" in whisper_to(chosen)
    assert packs_on(table.hand(sim.alice)) == {Pack.TWO_COLOUR}
    await sim.alice.slash(sim.channel, "preferences", cards="automatic")
    assert packs_on(table.hand(sim.alice)) == {Pack.FOUR_COLOUR}


@pytest.mark.parametrize("is_first_start", [True])
async def test_a_pack_is_uploaded_once_and_only_when_it_is_first_wanted(sim):
    usual, german = ({e.name for e in art.designs(p)} for p in (Pack.FOUR_COLOUR, Pack.GERMAN))
    await sim.alice.slash(sim.channel, "preferences", cards="german")
    await sim.start("biddingwar")
    assert sorted(uploaded(sim)) == sorted(usual)
    await sim.start("schnapsen")
    await sim.restart()
    await sim.start("schnapsen")
    assert sorted(uploaded(sim)) == sorted(usual | german)


async def test_a_pack_that_cannot_be_uploaded_yet_is_text_and_spoils_no_other(sim):
    await sim.alice.slash(sim.channel, "preferences", cards="two-colour")
    sim.env.inject_error("POST", "/applications/*/emojis", status=503)
    table = await sim.start("biddingwar", HEARTS)
    assert "`K♥`" in text_of(table.hand(sim.alice))
    assert packs_on(table.hand(sim.bob)) == {Pack.FOUR_COLOUR}
    await sim.wait(6)
    assert packs_on(table.hand(sim.alice)) == {Pack.TWO_COLOUR}


async def test_the_german_pack_is_only_for_schnapsen(sim, staff):
    await staff.slash(sim.channel, "settings cards", cards="german")
    for game, pack in (("schnapsen", Pack.GERMAN), ("piquet", Pack.FOUR_COLOUR)):
        assert packs_on((await sim.start(game)).hand(sim.alice)) == {pack}


async def test_in_words_every_button_of_every_game_has_a_label_and_no_card_is_a_picture(sim, staff):
    await staff.slash(sim.channel, "settings cards", cards="words")
    for game in all_games():
        await sim.wait(7)  # One person may open ten tables a minute.
        table = await sim.start(game, channel=sim.guild.create_text_channel(game))
        for message in [table.message, *sim.dms(sim.alice)[-1:]]:
            assert not re.search(r"\[\w+\](?!\()", text_of(message))
            for button in (b for c in controls_of(message) for b in getattr(c, "options", [c])):
                assert button.emoji is None
                assert re.search(r"\w", button.label), text_of(message)


async def test_details_are_in_the_readers_pack(sim):
    await sim.alice.slash(sim.channel, "preferences", cards="words")
    table = await sim.start("schnapsen")
    for _ in range(2):
        position = await table.position()
        (seat,) = position.awaited
        card = next(move for move in position.legal(seat) if move.startswith("play"))
        await table.make((sim.alice, sim.bob)[seat], card)
    mine, theirs = [
        text_of(reply_to(await table.press(player, "Details"))) for player in (sim.alice, sim.bob)
    ]
    in_words = re.compile(r"of (hearts|spades|clubs|diamonds)`")
    assert (bool(in_words.search(mine)), bool(in_words.search(theirs))) == (True, False)
